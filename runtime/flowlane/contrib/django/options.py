"""Reads the setting FLOWLANE, and works out the default database."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DEFAULT_DB_ALIAS, connections
from django.utils.module_loading import import_string

from flowlane import Limits
from flowlane.database_names import MEMORY
from flowlane.keyring import keyring_of
from flowlane_mappings.spelling import did_you_mean

_NAMES = ("DATABASE", "USING", "LIMITS", "ENCRYPTION_KEYS", "MIDDLEWARE", "THREAD_MIDDLEWARE")
# Django and psycopg read these themselves. Any other option is libpq's.
_NOT_FOR_LIBPQ = {
    *("isolation_level", "server_side_binding", "pool", "cursor_factory", "prepare_threshold", "context"),
    *("assume_role", "row_factory", "autocommit"),
}


class Options(NamedTuple):
    database: str | None
    using: str
    limits: Limits | None
    encryption_keys: list[str | bytes] | None
    middleware: list[str]
    thread_middleware: list[str]

    def locate_database(self) -> str:
        """Is asked on opening, since Django's test runner changes the database after the settings are read."""
        if self.database is not None:
            return self.database
        connection: Any = connections[self.using]
        if connection.vendor == "postgresql":
            return _postgres_url(connection.settings_dict)
        if connection.vendor != "sqlite":
            raise ImproperlyConfigured(
                f"flowlane cannot keep its state in {connection.display_name}. "
                'Set FLOWLANE = {"DATABASE": ...} to the path of a SQLite file, or to a postgresql:// URL.'
            )
        if connection.is_in_memory_db():
            return MEMORY
        stem, suffix = os.path.splitext(os.path.abspath(connection.settings_dict["NAME"]))
        return f"{stem}.flowlane{suffix}"


def read_options() -> Options:
    given = getattr(settings, "FLOWLANE", {})
    if not isinstance(given, Mapping):
        raise ImproperlyConfigured(f"FLOWLANE must be a dict, with any of {', '.join(_NAMES)}.")
    for name in given:
        if name not in _NAMES:
            advice = did_you_mean(str(name).upper(), _NAMES) or f"It takes {', '.join(_NAMES)}."
            raise ImproperlyConfigured(f"FLOWLANE has no setting {name!r}. {advice}")
    database, using, limits = given.get("DATABASE"), given.get("USING", DEFAULT_DB_ALIAS), given.get("LIMITS")
    if database is not None and (not database or not isinstance(database, str | os.PathLike)):
        raise ImproperlyConfigured('FLOWLANE["DATABASE"] must be a path or a postgresql:// URL.')
    if isinstance(database, str) and database in connections:
        raise ImproperlyConfigured(
            f'FLOWLANE["DATABASE"] takes a path or a URL, and {database!r} is an alias. Give that as FLOWLANE["USING"].'
        )
    if using not in connections:
        raise ImproperlyConfigured(f'FLOWLANE["USING"] is {using!r}, which is not in DATABASES.')
    try:
        limits = limits if limits is None or isinstance(limits, Limits) else Limits(**limits)
    except (TypeError, ValueError) as error:
        raise ImproperlyConfigured(f'FLOWLANE["LIMITS"] is wrong: {error}') from None
    try:
        keyring_of(keys := given.get("ENCRYPTION_KEYS"))
    except (TypeError, ValueError) as error:
        raise ImproperlyConfigured(f'FLOWLANE["ENCRYPTION_KEYS"] is wrong: {error}') from None
    middleware = (_paths(given, name) for name in ("MIDDLEWARE", "THREAD_MIDDLEWARE"))
    return Options(None if database is None else os.fspath(database), using, limits, keys, *middleware)


def load(path: str) -> Any:
    try:
        return import_string(path)
    except ImportError as error:
        raise ImproperlyConfigured(
            f"FLOWLANE names the middleware {path!r}, which cannot be imported: {error}"
        ) from error


def _paths(given: Mapping[str, Any], name: str) -> list[str]:
    paths = given.get(name, ())
    if not isinstance(paths, list | tuple) or not all(isinstance(each, str) for each in paths):
        raise ImproperlyConfigured(f'FLOWLANE["{name}"] must be a list of dotted paths.')
    return list(paths)


def _postgres_url(database: Mapping[str, Any]) -> str:
    named = {"host": "HOST", "port": "PORT", "user": "USER", "password": "PASSWORD"}
    parameters = {name: value for name, value in database["OPTIONS"].items() if name not in _NOT_FOR_LIBPQ}
    parameters |= {name: database[setting] for name, setting in named.items() if database[setting]}
    if role := database["OPTIONS"].get("assume_role"):
        escaped = role.replace("\\", "\\\\").replace(" ", "\\ ")
        parameters["options"] = f"{parameters.get('options', '')} -c role={escaped}"
    return f"postgresql:///{quote(database['NAME'] or '', safe='')}?{urlencode(parameters, quote_via=quote)}"
