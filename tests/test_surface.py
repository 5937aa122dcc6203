"""What flowlane promises to keep, compared with the listing in surface.txt.

`python -m tests.test_surface` writes the listing again.
"""

import ast
import dataclasses
import importlib
import inspect
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Literal, get_args, get_origin

import typer.main

from flowlane import Engine
from flowlane.cli.app import app
from flowlane.contrib import django
from flowlane.core import history
from flowlane.server import Credentials, Settings
from flowlane.server.grpc import definitions, instances, jobs
from flowlane.server.probes import metrics_route, open_routes
from flowlane.server.rest import RestApi
from flowlane.server.services import Services
from flowlane.views.report import ORDER

LISTING = Path(__file__).with_name("surface.txt")
REFERENCE = Path(__file__).parents[1] / "docs" / "api.md"
MODULES = (
    "flowlane",
    "flowlane.feel",
    "flowlane.testing",
    "flowlane.server",
    *(f"flowlane.connectors.{name}" for name in ("http", "webhook", "agent", "mail", "message")),
    "flowlane.contrib.sqlalchemy",
    "flowlane.contrib.opentelemetry",
)
PROTOCOLS = ("__aenter__", "__enter__", "__call__", "__or__")
MADE_BY_THE_ENGINE = ("Query", "BlockingQuery")


def is_ours(thing):
    return (getattr(thing, "__module__", None) or "").startswith("flowlane")


def exports():
    for module in map(importlib.import_module, MODULES):
        yield from ((module.__name__, name, getattr(module, name)) for name in sorted(module.__all__))


def definition(thing):
    """Signatures are read from the source, since each version of Python prints annotations in its own way."""
    return ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]


def annotation(node):
    """The same, whether or not the source quotes it or names its module."""
    text = node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ast.unparse(node)
    return re.sub(r"(?<!Literal)\['(\w+)'\]", r"[\1]", text.replace("views.", ""))


def default(node, owner):
    """A constant stands as its value, so that changing the value shows."""
    if node is None:
        return ""
    text = ast.unparse(node)
    if isinstance(node, ast.Name | ast.BinOp):
        text = repr(eval(text, vars(sys.modules[owner.__module__])))
    return f" = {text}"


def signature(function):
    node = definition(function)
    given = node.args

    def parameter(each, value=None):
        return f"{each.arg}: {annotation(each.annotation)}{default(value, function)}"

    in_order = given.posonlyargs + given.args
    values = [None] * (len(in_order) - len(given.defaults)) + given.defaults
    parts = [parameter(*pair) for pair in zip(in_order, values, strict=True) if pair[0].arg not in ("self", "cls")]
    if given.vararg or given.kwonlyargs:
        parts.append(f"*{parameter(given.vararg) if given.vararg else ''}")
    parts += map(parameter, given.kwonlyargs, given.kw_defaults)
    if given.kwarg:
        parts.append(f"**{parameter(given.kwarg)}")
    awaited = ", awaited" if inspect.iscoroutinefunction(function) else ""
    return f"({', '.join(parts)}) -> {annotation(node.returns)}{awaited}"


def attributes(kind):
    """The fields that a class declares, and those that its methods assign."""
    node = definition(kind)
    for target in ast.walk(node):
        if isinstance(getattr(target, "ctx", None), ast.Store) and re.fullmatch(r"self\.\w+", ast.unparse(target)):
            yield target.attr, ""
    for field in node.body:
        if isinstance(field, ast.AnnAssign):
            yield field.target.id, f": {annotation(field.annotation)}{default(field.value, kind)}"


def members(kind):
    """By name, how each is declared. What a subclass of `Engine` only inherits is listed once, under `Engine`."""
    inherited = Engine.__mro__ if Engine in kind.__mro__[1:] else ()
    found = {}
    for base in reversed(kind.__mro__):
        if not is_ours(base) or base in inherited:
            continue
        for name, declaration in attributes(base):
            found[name] = declaration or found.get(name, "")
        for name, value in vars(base).items():
            if name.startswith("_") and name not in PROTOCOLS:
                continue
            getter = getattr(value, "fget", None) or getattr(value, "func", None)
            function = getattr(value, "__func__", value)
            if getter:
                found[name] = f": {annotation(definition(getter).returns)}"
            elif not inspect.isfunction(function):
                found.setdefault(name, "")
            elif base.__name__.startswith("Blocking") and hasattr(function, "__wrapped__"):
                found[name] = " is the same call, not awaited"
            elif inspect.unwrap(function).__qualname__.startswith("Requests."):
                awaited = ", awaited" if inspect.iscoroutinefunction(function) else ""
                found[name] = f"(session, /, {signature(inspect.unwrap(function))[1:]}".replace(
                    "Request", f"None{awaited}"
                )
            else:
                found[name] = signature(inspect.unwrap(function))
    return {name: found[name] for name in sorted(found) if not name.startswith("_") or name in PROTOCOLS}


def describe_class(path, kind):
    bases = [base.__name__ for base in kind.__bases__ if issubclass(base, Exception | Engine)]
    yield f"{path} is a class" + "".join(f", derived from {base}" for base in bases)
    if dataclasses.is_dataclass(kind):
        if in_order := [field.name for field in dataclasses.fields(kind) if not field.kw_only]:
            yield f"{path}({', '.join(in_order)})"
    elif is_ours(kind.__init__) and kind.__name__ not in MADE_BY_THE_ENGINE:
        yield path + signature(kind.__init__).removesuffix(" -> None")
    yield from (f"{path}.{name}{declaration}" for name, declaration in members(kind).items())


def python_surface():
    for module, name, thing in exports():
        path = f"{module}.{name}"
        if inspect.isclass(thing):
            yield from describe_class(path, thing)
        elif inspect.isfunction(thing):
            yield path + signature(thing)
        elif get_origin(thing) is Literal:
            yield from (f"{path} may be {value}" for value in get_args(thing))
        else:
            yield f"{path} = {thing!r}" if isinstance(thing, str) else path
    yield from (f"flowlane.contrib.django.{name}" for name in django.__all__)  # loading them takes a project
    yield from (f"flowlane.Finding.code may be {code}" for code in sorted(ORDER))
    yield from (f"event {name}({', '.join(fields)})" for name, fields in sorted(history.KINDS.values()))


def command_line_surface():
    root = typer.main.get_command(app)
    for words, command in [("flowlane", root), *((f"flowlane {name}", each) for name, each in root.commands.items())]:
        places = [each.name.upper() for each in command.params if each.param_type_name == "argument"]
        options = [each for each in command.params if each.param_type_name == "option"]
        yield " ".join(["$", words, *places])
        yield from sorted(
            f"$ {words} {flag}{'' if option.is_flag else ' VALUE'}"
            for option in options
            for flag in option.opts + option.secondary_opts
        )


def server_surface():
    """The routes that the console's own pages read are not promised."""
    services = Services(Engine(":memory:"), Settings(credentials=Credentials()), None)
    for route in [*open_routes(services), metrics_route(services)]:
        yield from (f"{method} {route.path}" for method in sorted(route.methods - {"HEAD"}))
    for path, methods in sorted(RestApi(services)._operations.items()):
        yield from (f"{method} /v2{path}" for method in sorted(methods))
    yield from sorted(f"rpc {rpc.name}" for part in (definitions, instances, jobs) for rpc in part.rpcs)


def surface():
    return [*python_surface(), *command_line_surface(), *server_surface()]


def test_the_surface_is_the_promised_one():
    promised, present = set(LISTING.read_text(encoding="utf-8").splitlines()), set(surface())
    changes = [f"- {line}" for line in promised - present] + [f"+ {line}" for line in present - promised]
    assert not changes, (
        "The public surface has changed. Only additions are allowed: a new name, or a new optional parameter or field "
        "at the end. Put back whatever else went. Then describe what is new in docs/api.md, and run "
        "`python -m tests.test_surface`.\n" + "\n".join(sorted(changes, key=lambda line: line[2:]))
    )


def test_the_reference_names_everything():
    in_code = " ".join(re.findall(r"`([^`\n]+)`", REFERENCE.read_text(encoding="utf-8")))
    named = {*re.findall(r"\w+", in_code), *re.findall(r"\w+\.\w+", in_code), *PROTOCOLS}
    wanted = {name for name, _ in history.KINDS.values()}
    for _, name, thing in exports():
        wanted |= {name, *(members(thing) if inspect.isclass(thing) else ())}
    assert sorted(wanted - named) == []


def test_importing_flowlane_loads_no_heavy_library():
    code = "import sys, flowlane; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "flowlane.engine" in loaded
    assert {
        "typer",
        "rich",
        "pydantic",
        "starlette",
        "psycopg",
        "httpx",
        "sqlalchemy",
        "django",
        "flowlane.outbox",
    } & set(loaded) == set()


if __name__ == "__main__":
    LISTING.write_text("".join(f"{line}\n" for line in surface()), encoding="utf-8")
