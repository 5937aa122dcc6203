"""Conversions between strings, numbers and JSON text."""

import re
from typing import Any

from flowlane_mappings.feel.builtins.registry import builtin
from flowlane_mappings.feel.errors import Mistake
from flowlane_mappings.feel.numbers import Number, parse_number
from flowlane_mappings.feel.run import Run
from flowlane_mappings.feel.text import as_json_text, as_text


@builtin("string(from)", walks_arguments=False)
def string(run: Run, value: Any) -> str | None:
    return None if value is None else as_text(value, run)


@builtin("number(from: string, grouping separator?: string|null, decimal separator?: string|null)")
def number(run: Run, text: str, grouping: str | None = None, decimal: str | None = None) -> Number:
    if grouping not in (None, " ", ",", ".") or decimal not in (None, ",", ".") or (grouping and grouping == decimal):
        raise Mistake('the separators must be different ones of "," and ".", or a space for grouping')
    if grouping:
        text = text.replace(grouping, "")
    if decimal:
        text = text.replace(decimal, ".")
    if not re.fullmatch(r"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]{1,9})?", text):
        raise Mistake("the text is not a number")
    return parse_number(text)


@builtin("to json(value)", walks_arguments=False)
def to_json(run: Run, value: Any) -> str:
    return as_json_text(value, run)


@builtin("from json(value: string)", "from json(json: string)")
def from_json(run: Run, text: str) -> Any:
    import json

    # Dense JSON makes a Python object of every few characters.
    run.spend(len(text) // 4)
    try:
        if "\\ud" in text or "\\uD" in text:  # a lone surrogate could be stored nowhere, and fails to encode
            json.dumps(json.loads(text, parse_int=str), ensure_ascii=False).encode()
        return json.loads(text, parse_int=parse_number, parse_float=parse_number, parse_constant=_not_json)
    except ValueError:
        raise Mistake("the text is not JSON") from None


def _not_json(constant: str) -> Any:
    raise ValueError(constant)
