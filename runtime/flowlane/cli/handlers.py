"""Finds the handlers that `--workers module:name` names."""

import importlib
import os
import sys
import traceback
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from flowlane import BlockingEngine, Engine, Workers
from flowlane.cli import terminal
from flowlane.cli.outcome import Failure, WrongUsage

HandlerSource = Workers | Engine | BlockingEngine

_DJANGO_ADVICE = "For Django, set DJANGO_SETTINGS_MODULE, or run this as `manage.py flowlane ...`."


def load_workers(reference: str) -> HandlerSource:
    """The module may be given as a file, and the name left out if the module has only one candidate."""
    location, colon, name = reference.rpartition(":")
    if not colon or name.endswith(".py"):
        location, name = reference, ""
    if not location:
        raise WrongUsage(f"--workers takes module:name, such as app.tasks:workers, not {reference!r}")
    module = _import(location)
    candidates = {name: value for name, value in vars(module).items() if isinstance(value, HandlerSource)}
    choice = " or ".join(f"{location}:{each}" for each in candidates)
    advice = f"Try {choice}" if choice else "The module has no Workers and no Engine"
    if not name:
        if len(candidates) != 1:
            raise WrongUsage(f"--workers takes module:name, not just {location}. {advice}")
        [name] = candidates
    found: object = module
    for attribute in name.split("."):
        if not hasattr(found, attribute):
            raise Failure(f"{location} has nothing called {name!r}. {advice}")
        found = getattr(found, attribute)
    if not isinstance(found, HandlerSource):
        raise Failure(f"{reference} is of type {type(found).__name__}, not a Workers or an Engine. {advice}")
    return found


def _import(location: str) -> ModuleType:
    folder, name = os.getcwd(), location
    if location.endswith(".py") or "/" in location or os.sep in location:
        path = Path(location if location.endswith(".py") else f"{location}.py").absolute()
        if not path.is_file():
            raise Failure(f"--workers names the file {path}, which does not exist")
        folder, name = str(path.parent), path.stem
    for each in (os.getcwd(), folder):  # a console script, unlike `python -m`, does not look there by itself
        if each not in sys.path:
            sys.path.insert(0, each)
    try:
        with terminal.results_kept_apart():
            _set_up_django()
            return importlib.import_module(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise Failure(f"--workers names the module {name}, which is neither in {folder} nor installed") from None
        advice = (
            f"\n{_DJANGO_ADVICE}" if type(error).__name__ in ("AppRegistryNotReady", "ImproperlyConfigured") else ""
        )
        raise Failure(f"{location} cannot be imported: {_describe(error)}{advice}") from None


def _set_up_django() -> None:
    """A module that imports Django's models needs this first."""
    if os.environ.get("DJANGO_SETTINGS_MODULE") and find_spec("django"):
        import django
        from django.apps import apps

        if not apps.ready:
            django.setup()


def _describe(error: BaseException) -> str:
    """The error, and the last line of the user's own code on the way to it."""
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}\n  {error.filename}:{error.lineno}: {(error.text or '').strip()}"
    libraries = (str(Path(__file__).parents[1]), os.path.dirname(os.__file__), "<")
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(libraries)]
    own = [frame for frame in frames if "site-packages" not in frame.filename] or frames
    place = f"\n  {own[-1].filename}:{own[-1].lineno}: {own[-1].line}" if own else ""
    return f"{type(error).__name__}: {error}{place}"
