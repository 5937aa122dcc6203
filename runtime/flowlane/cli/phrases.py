"""Short words for times, values, elements and waits, alike in every command."""

import json
import os
import shlex
from datetime import datetime, timedelta
from typing import Any

from rich.text import Text

from flowlane import views, wording
from flowlane.cli.options import DEFAULT_DATABASE
from flowlane.cli.terminal import Part, line

_STATE_STYLES = {"ACTIVE": "cyan", "COMPLETED": "green", "TERMINATED": "red"}


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def span(length: timedelta) -> str:
    # Rounded, since a timer that was set a moment ago for an hour should not read as 59 minutes.
    seconds = length.total_seconds()
    return wording.span(round(seconds * 1000) if seconds < 1 else round(seconds) * 1000)


def moment(time: datetime | None) -> str:
    return "" if time is None else f"{_local(time):%Y-%m-%d %H:%M:%S}"


def time_of_day(time: datetime) -> Part:
    return f"{_local(time):%H:%M:%S} ", "dim"


def distance(time: datetime, now: datetime) -> str:
    return f"in {span(time - now)}" if time > now else f"{span(now - time)} ago"


def size(byte_count: float) -> str:
    for unit in ("KiB", "MiB", "GiB"):
        byte_count /= 1024
        if byte_count < 1024 or unit == "GiB":
            break
    return f"{byte_count:,.1f} {unit}"


def state(name: str) -> Part:
    return name, _STATE_STYLES[name]


def instance_state(instance: views.Instance) -> Part:
    return ("ACTIVE, suspended", "yellow") if instance.suspended else state(instance.state)


def value(json_value: Any, most: int | None = 80) -> str:
    return shortened(json.dumps(json_value, ensure_ascii=False), most)


def first_line(message: str, most: int = 100) -> str:
    return shortened(message.strip().partition("\n")[0], most)


def shortened(text: str, most: int | None) -> str:
    return text if most is None or len(text) <= most else text[: most - 1] + "…"


def element(element_id: str, name: str | None, element_type: str) -> Text:
    kind, label = element_type.lower().replace("sub_", "sub-").replace("_", " "), " ".join((name or "").split())
    return line((label or element_id, "bold"), (f"  {kind} {element_id}" if label else f"  {kind}", "dim"))


def assignment(name: str, json_value: Any, most: int | None = 80) -> Text:
    return line((name, "cyan"), " = ", value(json_value, most))


def message(name: str, correlation_key: str) -> Text:
    return line("message ", (value(name), "bold"), " with key ", (value(correlation_key), "bold"))


def command(database: str, name: str, *arguments: object) -> Text:
    """One to paste into a shell. It is empty if a shell could not pass the arguments."""
    return next((on_database(database, each) for each in wording.command(name, arguments)), Text())


def on_database(database: str, command_line: str) -> Text:
    if database != (os.environ.get("FLOWLANE_DB") or DEFAULT_DATABASE):
        option = f"--db {'URL' if '://' in database else shlex.quote(database)}"  # a URL may hold a password
        program, name, *rest = command_line.split(" ", 2)
        command_line = " ".join([program, name, option, *rest])
    return line(("$ ", "dim"), (command_line, "green"))


def _local(time: datetime) -> datetime:
    try:
        return time.astimezone()
    except (OverflowError, ValueError, OSError):  # at the end of the calendar
        return time
