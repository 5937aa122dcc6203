"""Values as PostgreSQL takes them. Rows travel as one array for each column, which costs both sides least."""

import re
import struct
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from flowlane.store.sql import ColumnType, Row, Shape, escape, unescape

UNKNOWN, BIGINT, TEXT, DOUBLE = 0, 20, 25, 701  # the numbers of PostgreSQL's types

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder().decode
_CONTROL_CHARACTER = re.compile(rb"\\[bfnrtu]")
_LENGTH = struct.Struct("!i").pack
_ARRAY_HEADER = struct.Struct("!5i").pack


def encode_value(value: Any) -> tuple[bytes | None, int]:
    """With its type."""
    if value is None:
        return None, UNKNOWN
    if isinstance(value, str):
        return escape(value).encode(), TEXT
    return (repr(value).encode(), DOUBLE) if isinstance(value, float) else (b"%d" % value, BIGINT)


def encode_integers(values: Iterable[int]) -> bytes:
    return _array(list(values), "int")


def encode_columns(shape: Shape, rows: Sequence[Row]) -> list[bytes]:
    if not rows:
        return [b"{}"] * len(shape)
    return [_array(values, type) for (_, type), values in zip(shape, zip(*rows, strict=True), strict=True)]


def encode_batch(shape: Shape, rows: Sequence[Row]) -> bytes:
    """All columns in one binary `text[]`, since a function takes at most 100 arguments."""
    parts = [_ARRAY_HEADER(1, 0, TEXT, len(shape), 1)]
    for column in encode_columns(shape, rows):
        parts += (_LENGTH(len(column)), column)
    return b"".join(parts)


def decode_rows(text: bytes) -> list[Row]:
    rows: list[Row] = _decode(text) if text else []
    return [list(map(unescape, row)) for row in rows] if b"\\u0001" in text else rows


def _array(values: Sequence[Any], type: ColumnType) -> bytes:
    if type == "json":
        values = [value if value is None or isinstance(value, str) else _encode(value).decode() for value in values]
    # Between its brackets, a JSON list is an array's literal too, but for the way it writes control characters.
    encoded = _encode(values)
    if type == "text" and _CONTROL_CHARACTER.search(encoded):
        return ("{" + ",".join(map(_quoted, values)) + "}").encode()
    return b"{%b}" % encoded[1:-1]


def _quoted(value: str | None) -> str:
    return "NULL" if value is None else '"' + escape(value).replace("\\", "\\\\").replace('"', '\\"') + '"'
