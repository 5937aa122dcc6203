"""Fills a handler's parameters from a job, its variables and the values that the engine provides."""

import inspect
import re
import sys
import types
import typing
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

import msgspec

from flowlane.views.job import Job
from flowlane_mappings.values import copy_json

_EMPTY = inspect.Parameter.empty
_SCALARS = (str, int, float, bool)
_ERRORS_SHOWN = 5
_BASE64 = re.compile(r"(?:[\w+/-]{4})*+(?:[\w+/-]{2}==|[\w+/-]{3}=)?", re.ASCII)


class BadArgument(Exception):
    """No retry can mend it. The message names the variable, and never shows its value."""


class Parameters:
    def __init__(self, handler: Callable[..., Any], local_names: Mapping[str, Any]) -> None:
        self._handler_name = getattr(handler, "__qualname__", type(handler).__qualname__)
        declared = _signature(handler).parameters.values()
        self._takes_the_rest = any(each.kind is each.VAR_KEYWORD for each in declared)
        self._parameters = [
            _Parameter(each, _globals_of(handler), local_names)
            for each in declared
            if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        ]

    def classes(self) -> list[type] | None:
        """Those that its parameters are annotated with. None while an annotation names what is not defined yet."""
        for parameter in self._parameters:
            try:
                parameter.resolve()
            except BadArgument:
                return None
        return [each.bare for each in self._parameters if isinstance(each.bare, type)]

    def fill(self, job: Job, provided: Mapping[Any, Any]) -> tuple[list[Any], dict[str, Any]]:
        positional, named = [], {}
        for parameter in self._parameters:
            try:
                value = parameter.value_for(job, provided)
            except BadArgument as error:
                raise BadArgument(f"The handler {self._handler_name} cannot be called: {error}") from None
            if parameter.is_positional:
                positional.append(value)
            else:
                named[parameter.name] = value
        if self._takes_the_rest:
            taken = {name for parameter in self._parameters for name in (parameter.name, parameter.camel_name)}
            named.update((name, value) for name, value in job.variables.items() if name not in taken)
        return positional, named


class _Parameter:
    def __init__(self, declared: inspect.Parameter, globals: dict[str, Any], locals: Mapping[str, Any]) -> None:
        self.name = declared.name
        first, *others = declared.name.strip("_").split("_")
        self.camel_name = first + "".join(word[:1].upper() + word[1:] for word in others)
        self.is_positional = declared.kind is declared.POSITIONAL_ONLY
        self._default = declared.default
        self._annotation: Any = Any if declared.annotation is _EMPTY else declared.annotation
        self._names: tuple[dict[str, Any], Mapping[str, Any]] | None = (globals, dict(locals))
        self.bare: Any = None
        self._is_optional = False
        self._validate: Callable[[bytes], Any] | None = None
        with suppress(BadArgument):  # it may name a class that is defined further down
            self.resolve()

    def value_for(self, job: Job, provided: Mapping[Any, Any]) -> Any:
        if self._names is not None:
            self.resolve()
        annotation = self._annotation
        if self.bare is Job:
            return job
        for type_ in (annotation, self.bare) if provided else ():
            with suppress(KeyError, TypeError):  # not every annotation can be hashed
                return provided[type_]
        name = self.name if self.name in job._visible else self.camel_name
        if name not in job._visible:
            return self._without_variable(job)
        value = job._visible[name].value
        if annotation is Any:
            return copy_json(value)
        if type(value) is annotation and annotation in _SCALARS:
            return value
        return self._validated(name, value)

    def resolve(self) -> None:
        """Several threads may be in here at once."""
        if (names := self._names) is None:
            return
        holder = types.SimpleNamespace(__annotations__={"it": self._annotation})
        try:
            self._annotation = typing.get_type_hints(holder, *names, include_extras=True)["it"]
        except Exception as error:
            raise BadArgument(
                f"the annotation of its parameter {self.name!r} cannot be resolved ({error}). "
                "Import what it names at run time, not only under TYPE_CHECKING."
            ) from None
        self.bare, self._is_optional = _unwrapped(self._annotation)
        self._names = None

    def _without_variable(self, job: Job) -> Any:
        if self._default is not _EMPTY:
            return self._default
        if self._is_optional:
            return None
        names = " or ".join(map(repr, dict.fromkeys((self.name, self.camel_name))))
        visible = ", ".join(sorted(job._visible)[:30]) or "none"
        raise BadArgument(
            f"there is no variable {names} for its parameter {self.name!r}. Set it, give the parameter a default or, "
            f"if it is not a variable, `provide` its type. The visible variables are: {visible}."
        )

    def _validated(self, name: str, value: Any) -> Any:
        import pydantic  # slow to import, and many handlers never need it

        if self._validate is None:
            try:
                # Bytes are stored as Base64. Inside a tuple, the setting reaches dataclasses too.
                holder: Any = types.GenericAlias(tuple, self._annotation)
                self._validate = pydantic.TypeAdapter(holder, config={"val_json_bytes": "base64"}).validate_json
            except pydantic.PydanticUserError:
                raise BadArgument(
                    f"the variable {name!r} cannot be turned into {self._annotation!r}, the type of its parameter. "
                    "If that is a service rather than data, give it to `engine.provide`."
                ) from None
        if self.bare is datetime and isinstance(value, str):
            value = value.partition("[")[0]  # FEEL writes a zone's name after the offset
        if self.bare is bytes and isinstance(value, str) and not _BASE64.fullmatch(value):
            value = value.encode()  # text that was never bytes
        try:
            return self._validate(msgspec.json.encode([value]))[0]
        except pydantic.ValidationError as error:
            faults = [
                f"{'.'.join(map(str, (name, *each['loc'][1:])))}: {each['msg']}"
                for each in error.errors()[:_ERRORS_SHOWN]
            ]
            raise BadArgument(
                f"the variable {name!r} does not fit its parameter {self.name!r} ({'; '.join(faults)})."
            ) from None


def _signature(handler: Callable[..., Any]) -> inspect.Signature:
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        # An annotation may name a class that is defined further down, without quotes.
        return inspect.signature(handler, annotation_format=Format.FORWARDREF)
    return inspect.signature(handler)


def _unwrapped(annotation: Any) -> tuple[Any, bool]:
    """The type inside `Annotated[...]` and `... | None`, and whether None is allowed."""
    if typing.get_origin(annotation) is typing.Annotated:
        annotation = typing.get_args(annotation)[0]
    if typing.get_origin(annotation) not in (typing.Union, types.UnionType):
        return annotation, False
    members = typing.get_args(annotation)
    others = [member for member in members if member is not type(None)]
    return others[0] if len(others) == 1 else annotation, len(others) < len(members)


def _globals_of(handler: Any) -> dict[str, Any]:
    while isinstance(handler, partial):
        handler = handler.func
    function = inspect.unwrap(handler)
    found: dict[str, Any] = getattr(function, "__globals__", None) or getattr(
        type(function).__call__, "__globals__", {}
    )
    return found
