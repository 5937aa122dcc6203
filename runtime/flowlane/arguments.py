"""Checks and converts what callers pass, so that the core gets only valid arguments."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from flowlane.clock import LAST_MS, to_ms
from flowlane.core.commands.instances import StartOptions
from flowlane.core.commands.jobs import Instruction, Verdict
from flowlane.errors import Rejected
from flowlane.limits import Limits
from flowlane.views.answers import Started
from flowlane.views.job import AdHocResult, TaskListenerResult
from flowlane_bpmn.iso8601 import parse_moment
from flowlane_mappings.spelling import did_you_mean
from flowlane_mappings.values import MAX_NAME_UNITS, InvalidDocument, is_too_long, to_document

Duration = timedelta | float
_INT32_MAX = 2**31 - 1
PLAIN_START = StartOptions()


def invalid(message: str) -> Rejected:
    return Rejected("INVALID_ARGUMENT", message)


def document(variables: Any, limits: Limits) -> dict[str, Any]:
    try:
        return to_document(variables, limits.variables_bytes, limits.variables_nesting)
    except InvalidDocument as error:
        raise invalid(str(error)) from None


def key(value: Any, what: str = "key") -> int:
    if type(value) is not int:
        raise invalid(f"the {what} must be an integer, not {type(value).__name__}")
    # No record has the key 0, so a number that no database could hold is simply not found.
    return value if 0 < value < 2**63 else 0


def instance_key(value: Any, what: str = "key") -> int:
    return key(value.key if isinstance(value, Started) else value, what)


def id_or_key(value: Any, what: str) -> str | int:
    return key(value) if type(value) is int else text(value, what)


def whole_number(value: Any, what: str, *, least: int = -_INT32_MAX, most: int = _INT32_MAX) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise invalid(f"{what} must be a whole number from {least:,} to {most:,}, not {value!r:.40}")
    return int(value)


def text(value: Any, what: str, *, may_be_empty: bool = False) -> str:
    if not isinstance(value, str):
        raise invalid(f"{what} must be a string, not {type(value).__name__}")
    if not value and not may_be_empty:
        raise invalid(f"{what} must not be empty")
    if len(value) > MAX_NAME_UNITS // 2 and is_too_long(value):
        raise invalid(f"{what} must not be longer than {MAX_NAME_UNITS:,} characters")
    if not value.isascii() and value != readable(value):
        raise invalid(f"{what} holds a lone surrogate, which is not Unicode text")
    return value if type(value) is str else str.__str__(value)


def optional_text(value: Any, what: str) -> str | None:
    """An empty string counts as none."""
    return None if value is None else text(value, what, may_be_empty=True) or None


def texts(values: Any, what: str) -> tuple[str, ...]:
    """One string counts as a list of one."""
    if isinstance(values, str):
        values = [values]
    if not isinstance(values, Iterable):
        raise invalid(f"{what} must be a list of strings, not {type(values).__name__}")
    return tuple(text(value, f"each of {what}") for value in values)


def identifier(value: Any, what: str, *, may_be_empty: bool = False) -> str:
    """Text, for which an integer or a UUID may stand."""
    if type(value) is not str and (type(value) is int or type(value).__name__ == "UUID"):
        value = str(value)
    return text(value, what, may_be_empty=may_be_empty)


def readable(value: Any) -> str:
    """For messages meant for people, which are mended rather than refused."""
    return str(value).encode("utf-8", "backslashreplace").decode()


def milliseconds(value: Any, what: str, *, positive: bool = False) -> int:
    seconds = value.total_seconds() if isinstance(value, timedelta) else value
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or seconds != seconds:
        raise invalid(f"{what} must be a timedelta or a number of seconds, not {value!r:.40}")
    if positive and seconds <= 0:
        raise invalid(f"{what} must be above zero")
    return math.ceil(round(max(-LAST_MS, min(seconds * 1000, LAST_MS)), 4))


def seconds(value: Any, what: str, *, positive: bool = False) -> float:
    return milliseconds(value, what, positive=positive) / 1000


def moment(value: Any, what: str) -> int | None:
    if value is None or value == "":
        return None
    if isinstance(value, datetime) and value.tzinfo:
        return to_ms(value)
    if isinstance(value, str):
        with suppress(ValueError):
            return parse_moment(value).epoch_ms
    raise invalid(f"{what} must be a datetime with a time zone, or its ISO 8601 text, not {value!r:.60}")


def zone_name(value: Any) -> str:
    """The name must mean the same to every process that opens the database, which the machine's own zone does not."""
    from zoneinfo import ZoneInfo, available_timezones  # slow to import

    name = value.key if isinstance(value, ZoneInfo) else "UTC" if value is UTC else value
    known = available_timezones() - {"localtime"}
    if not isinstance(name, str) or name not in known:
        advice = did_you_mean(str(name), known) or "Use a name such as 'Europe/Berlin'."
        raise invalid(f"{name!r:.80} is not the name of a time zone. {advice}")
    return name


def start_options(version: Any, business_id: Any, start_at: Any, terminate_after: Any, tags: Any) -> StartOptions:
    if version is None and business_id is None and not (start_at or terminate_after or tags):
        return PLAIN_START
    return StartOptions(
        None if version is None else whole_number(version, "the version"),
        None if business_id is None else identifier(business_id, "the business id"),
        texts(start_at or (), "start_at"),
        texts(terminate_after or (), "terminate_after"),
        texts(tags or (), "the tags"),
    )


def message_identity(name: Any, correlation_key: Any, message_id: Any) -> tuple[str, str, str | None]:
    return (
        text(name, "the message name"),
        identifier(correlation_key, "the correlation key", may_be_empty=True),
        None if message_id is None else identifier(message_id, "the message id", may_be_empty=True) or None,
    )


def user_task_changes(changes: Mapping[str, Any]) -> dict[str, Any]:
    checked: dict[str, Any] = {}
    for name, value in changes.items():
        if name == "assignee":
            checked[name] = optional_text(value, "the assignee")
        elif name in ("candidate_users", "candidate_groups"):
            checked[name] = list(texts(() if value is None else value, name))
        elif name in ("due_date", "follow_up_date"):
            checked[name] = moment(value, name)
        elif name == "priority":
            checked[name] = whole_number(value, "the priority", least=0, most=100)
        else:
            raise invalid(f"a user task has no property {name!r} that can be changed")
    return checked


def activations(elements: Any, limits: Limits) -> list[tuple[str, dict[str, Any]]]:
    """Each is an element's id, or a pair of that and variables."""
    checked = []
    for each in [elements] if isinstance(elements, str) else elements:
        pair = each if isinstance(each, tuple | list) and len(each) == 2 else (each, None)
        checked.append((text(pair[0], "an element's id"), document(pair[1], limits)))
    return checked


def job_result(result: Any, limits: Limits) -> tuple[dict[str, Any], Verdict | Instruction | None]:
    """Splits what completes a job into its variables and, for the kinds of job that take one, the rest."""
    if type(result) is not dict:
        if isinstance(result, TaskListenerResult):
            return {}, Verdict(bool(result.denied), readable(result.reason), user_task_changes(result.corrections))
        if isinstance(result, AdHocResult):
            chosen = activations(result.activate, limits)
            return document(result.variables, limits), Instruction(chosen, result.complete, result.cancel_remaining)
    return document(result, limits), None


def containing_text(text: str) -> dict[str, str]:
    """The test of a search for this text anywhere in a field."""
    return {"like": "*" + "".join(f"\\{each}" if each in "*?\\" else each for each in text) + "*"}
