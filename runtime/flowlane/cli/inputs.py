"""Reads variables and durations as people type them."""

import os
import re
import sys
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any

from flowlane.cli import terminal
from flowlane.cli.outcome import Failure, WrongUsage
from flowlane_mappings.documents import DocumentError, check_encoding, read_json

# Not 007, 1e5 or +49: those are far more often identifiers than numbers.
_SCALAR = re.compile(r"true|false|null|-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_PYTHON_WORDS = {"True": "true", "False": "false", "None": "null"}
_NUMBER = r"[0-9]+(?:\.[0-9]+)?"
_SECONDS_IN = {"w": 604_800, "d": 86_400, "h": 3600, "min": 60, "ms": 0.001, "m": 60, "s": 1}
_AMOUNT = re.compile(rf"({_NUMBER}) ?({'|'.join(_SECONDS_IN)}) ?")
_ISO_DURATION = re.compile(rf"p((?:{_NUMBER}[wd])*)(?:t((?:{_NUMBER}[hms])+))?")


def variables(assignments: Sequence[str] | None, file: str | None) -> dict[str, Any]:
    """An assignment wins over the file."""
    found = {} if file is None else _read_variables(file)
    for assignment in assignments or ():
        name, equals, text = assignment.partition("=")
        if not (name.strip() and equals):
            raise WrongUsage(f"a variable is given as name=value, not as {assignment!r}")
        found[name.strip()] = value(text, name)
    return found


def value(text: str, name: str) -> Any:
    if text in _PYTHON_WORDS:
        terminal.complain(f"{name} is the text {text!r}. JSON's word is {_PYTHON_WORDS[text]}", kind="warning")
    if not (_SCALAR.fullmatch(text) or text.lstrip().startswith(("{", "[", '"'))):
        return text
    try:
        return read_json(text.encode("utf-8", "surrogatepass"))
    except DocumentError as error:
        raise WrongUsage(
            f"{name} begins like JSON. {error.message.replace('The file', 'It')} "
            f"Keep the shell off its quotes, as in '{name}={{\"a\": 1}}', or make it text: '{name}=\"[a]\"'"
        ) from None


def duration(text: str, option: str, *, needs_unit: bool = False) -> timedelta:
    """`needs_unit` is for what deletes: 30 days mistaken for 30 seconds cannot be undone."""
    spelt = text.strip().lower()
    if iso := _ISO_DURATION.fullmatch(spelt):
        spelt = iso[1] + (iso[2] or "")
    elif re.fullmatch(_NUMBER, spelt) and not (needs_unit and float(spelt)):
        spelt += "s"
    if spelt and not _AMOUNT.sub("", spelt):
        try:
            return timedelta(seconds=sum(float(amount) * _SECONDS_IN[unit] for amount, unit in _AMOUNT.findall(spelt)))
        except OverflowError:
            raise WrongUsage(f"{option} is too long: {text}") from None
    raise WrongUsage(f"{option} takes a duration such as 90s, 15m, 1h30m, 30d or PT1H, not {text!r}")


def existing(files: Sequence[str]) -> Sequence[str]:
    """Checked first, so that a typo leaves no new database behind."""
    for file in files:
        if not os.path.exists(file):
            raise Failure(f"there is no file {file}")
    return files


def _read_variables(file: str) -> dict[str, Any]:
    name = "standard input" if file == "-" else file
    try:
        content = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        if warning := check_encoding(content, is_xml=False):
            terminal.complain(f"{name}: {warning}", kind="warning")
        document = read_json(content)
    except OSError as error:
        if file.lstrip().startswith("{"):
            raise WrongUsage("--vars takes a file, or - for standard input. For one value, use --var") from None
        raise Failure(f"{name} cannot be read: {error.strerror}") from None
    except DocumentError as error:
        raise Failure(f"{name}:{error.line}: {error.message}") from None
    if not isinstance(document, dict):
        raise Failure(f'{name} must hold one JSON object of variables by name, such as {{"orderId": "A-17"}}')
    return document
