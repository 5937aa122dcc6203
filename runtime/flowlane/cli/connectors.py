"""Turns on the connectors that `--connectors` names."""

import os
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from flowlane import Workers
from flowlane.cli.outcome import Failure, WrongUsage
from flowlane_bpmn.connectors import CONNECTORS
from flowlane_mappings.spelling import did_you_mean

_NAMES = list(dict.fromkeys(name for name, _ in CONNECTORS.values()))


def load_connectors(lists: Sequence[str] | None, hosts: Sequence[str] | None, *, serves: bool = False) -> list[Workers]:
    names = list(dict.fromkeys(_split(lists)))
    if hosts and not names:
        raise WrongUsage("--connector-host needs --connectors")
    for name in names:
        if name not in _NAMES:
            raise WrongUsage(
                f"there is no connector {name!r}. {did_you_mean(name, _NAMES) or 'There are ' + ', '.join(_NAMES)}"
            )
    if "webhook" in names and not serves:
        raise WrongUsage("webhooks need a server: run `flowlane serve --connectors webhook` on the same database")
    return [_load(name, _split(hosts)) for name in names]


def _load(name: str, hosts: list[str]) -> Workers:
    options: dict[str, Any] = {} if name == "message" else {"allowed_hosts": hosts}
    try:
        make = getattr(import_module(f"flowlane.connectors.{name}"), f"{name}_connector")
    except ModuleNotFoundError as error:
        raise Failure(str(error)) from None
    try:
        workers: Workers = make(secrets=lambda secret: os.environ.get(f"FLOWLANE_SECRET_{secret}"), **options)
    except ValueError as error:
        raise WrongUsage(f"--connector-host: {error}") from None
    return workers


def _split(lists: Sequence[str] | None) -> list[str]:
    return [word for each in lists or () for word in map(str.strip, each.split(",")) if word]
