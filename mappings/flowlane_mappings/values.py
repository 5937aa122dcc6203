"""What a variable may hold: JSON within limits, converted from Python's richer values on the way in."""

import dataclasses
import math
import sys
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import accumulate
from typing import Any

import msgspec

from flowlane_mappings.pydantic_values import dump_model, dump_value, is_model, with_dataclasses_dumped

MAX_NAME_UNITS = 32_768
_SURELY_SHORT = MAX_NAME_UNITS // 2
_SHORT_BYTES, _LARGE_BYTES = 128, 2048
_INT64 = range(-(2**63), 2**63)
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"000000000")
_LONG_NUMBER = b"0" * 19
_ALL_BUT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_BRACKETS_TO_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # 1 and -1


class InvalidDocument(ValueError):
    """The message names the variable and the cause, and never shows a value."""


class LargeDocument(dict[str, Any]):
    """Variables that are large enough to count towards the bounds on queues and rounds."""

    __slots__ = ("memory_bytes",)
    memory_bytes: int


def memory_bytes(json: bytes) -> int:
    """Estimates what the decoded value takes in memory, which for a list of small objects is eight times its text."""
    if len(json) < _SHORT_BYTES:
        return 100 + 8 * len(json)
    text = len(json) if json.isascii() else 3 * len(json)  # one wide character widens its whole string
    if json[0] not in b"[{":
        return 100 + text
    return text + 36 * json.count(b",") + 18 * json.count(b'"') + 110 * json.count(b"{") + 64 * json.count(b"[")


def _convert(value: Any) -> Any:
    if is_model(value):
        return dump_model(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, str):
        return str.__str__(value)
    for plain in (int, float):
        if isinstance(value, plain):
            return plain(value)
    if hasattr(value, "get_secret_value") or type(value).__module__.startswith(("pydantic", "pathlib", "ipaddress")):
        return dump_value(value)
    raise TypeError(f"a value of type {type(value).__name__} is not JSON")


_encode = msgspec.json.Encoder(enc_hook=_convert, decimal_format="number").encode
_decode = msgspec.json.Decoder().decode


def copy_json(value: Any) -> Any:
    """A copy that user code may keep and change."""
    return _decode(_encode(value)) if isinstance(value, dict | list) else value


def copy_document(document: dict[str, Any]) -> dict[str, Any]:
    copy: dict[str, Any] = _decode(_encode(document))
    return copy


def to_document(variables: Any, max_bytes: int, max_nesting: int) -> dict[str, Any]:
    """Converts a user's variables to a JSON object that shares nothing with them."""
    if variables is None:
        return {}
    try:
        if type(variables) is not dict and is_model(variables):
            variables = dump_model(variables, is_document=True)
        encoded = _encode(variables)
        if encoded[:1] != b"{":
            raise InvalidDocument(
                f"variables must be an object (a dict, a model or a dataclass), not {type(variables).__name__}"
            )
        if len(encoded) > max_nesting or len(encoded) > max_bytes:
            _check_size(encoded, max_bytes, max_nesting)
        document: dict[str, Any] = _decode(encoded)
        # Plain JSON equals its copy, which spares nearly every document the walk.
        if "pydantic.dataclasses" in sys.modules and document != variables:
            variables = with_dataclasses_dumped(variables)
            _check_size(encoded := _encode(variables), max_bytes, max_nesting)
            document = _decode(encoded)
    except InvalidDocument:
        raise
    except (TypeError, ValueError, RecursionError, OverflowError, msgspec.MsgspecError) as error:
        raise InvalidDocument(_blame(variables, max_nesting) or f"the variables are not JSON: {error}") from None
    # The encoder writes NaN as null, and integers of any size. Only a walk can tell, so walk only on suspicion.
    suspect = b"null" in encoded or _LONG_NUMBER in encoded.translate(_DIGITS_TO_ZERO)
    if suspect and (fault := _blame(variables, max_nesting)):
        raise InvalidDocument(fault)
    if len(encoded) > _LARGE_BYTES:
        check_names(document)
        document = large = LargeDocument(document)
        large.memory_bytes = memory_bytes(encoded)
    return document


def check_computed(document: Mapping[str, Any], max_bytes: int, max_nesting: int) -> int:
    """Holds what expressions gave to the limits on what comes from outside, and gives its size."""
    try:
        encoded = _encode(document)
    except (UnicodeError, RecursionError):
        raise InvalidDocument(_blame(document, max_nesting)) from None
    if len(encoded) > max_nesting or len(encoded) > max_bytes:
        _check_size(encoded, max_bytes, max_nesting)
    if len(encoded) > _SURELY_SHORT:
        check_names(document)
    return len(encoded)


def check_names(names: Iterable[str]) -> None:
    for name in names:
        if len(name) > _SURELY_SHORT and is_too_long(name):
            raise InvalidDocument(f"the variable name {name[:40]!r}... is over {MAX_NAME_UNITS:,} characters long")


def is_too_long(name: str) -> bool:
    """Camunda counts UTF-16 code units."""
    return len(name) > _SURELY_SHORT and len(name.encode("utf-16-le", "surrogatepass")) > 2 * MAX_NAME_UNITS


def same_json(a: Any, b: Any) -> bool:
    """Python's equality, except that true is not 1."""
    if a != b:
        return False
    pairs = [(a, b)]
    while pairs:
        a, b = pairs.pop()
        if a is b:
            continue
        if isinstance(a, dict):
            pairs.extend((value, b[name]) for name, value in a.items())
        elif isinstance(a, list):
            pairs.extend(zip(a, b, strict=True))
        elif isinstance(a, bool) != isinstance(b, bool):
            return False
    return True


def _check_size(encoded: bytes, max_bytes: int, max_nesting: int) -> None:
    if len(encoded) > max_bytes:
        raise InvalidDocument(
            f"the variables take {len(encoded):,} bytes, over the limit `variables_bytes` of {max_bytes:,}. "
            "Keep large data elsewhere and pass a reference to it"
        )
    if encoded.count(b"[") + encoded.count(b"{") > max_nesting:
        unescaped = encoded.replace(b"\\\\", b"").replace(b'\\"', b"")
        outside_strings = b"".join(unescaped.translate(_BRACKETS_TO_STEPS, _ALL_BUT_STRUCTURE).split(b'"')[::2])
        if max(accumulate(memoryview(outside_strings).cast("b"))) > max_nesting:
            raise InvalidDocument(f"the variables are {_too_deep(max_nesting)}")


def _too_deep(max_nesting: int) -> str:
    return f"nested deeper than the limit `variables_nesting` of {max_nesting}"


def _blame(variables: Any, max_nesting: int) -> str:
    """Names the first variable that is not JSON, if there is one."""
    try:
        entries = _parts(variables)
    except (TypeError, ValueError):
        return ""
    for name, value in entries.items() if isinstance(entries, dict) else ():
        if fault := _fault_in([name, value], max_nesting):
            return f"the variable {name!r:.80} cannot be stored: {fault}"
    return ""


def _fault_in(values: list[Any], max_nesting: int) -> str:
    stack = [(value, 1) for value in values]
    while stack:
        value, depth = stack.pop()
        if depth > max_nesting:
            return f"it is {_too_deep(max_nesting)}, or contains itself"
        try:
            value = _parts(value)
            if isinstance(value, dict):
                _encode(dict.fromkeys(value))
                stack.extend((part, depth + 1) for part in value.values())
            elif isinstance(value, list):
                stack.extend((part, depth + 1) for part in value)
            elif fault := _fault_of_leaf(value):
                return fault
        except UnicodeError:
            return "it holds a lone surrogate, which is not Unicode text"
        except (TypeError, ValueError) as error:
            return str(error)
    return ""


def _fault_of_leaf(value: Any) -> str:
    if isinstance(value, float | Decimal) and not math.isfinite(value):
        return "NaN and infinity are not JSON"
    whole = isinstance(value, int) or (isinstance(value, Decimal) and value.as_tuple().exponent == 0)
    if whole and int(value) not in _INT64:
        return "an integer must fit in 64 bits; pass a larger one as text"
    _encode(value)
    return ""


def _parts(value: Any) -> Any:
    """One level of the conversion to JSON."""
    if isinstance(value, list | tuple | set | frozenset):
        return list(value)
    if isinstance(value, msgspec.Struct):
        return msgspec.structs.asdict(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping) or is_model(value):
        return _convert(value)
    return value
