"""Decodes JSON that a query has read, and says so if it is damaged."""

from typing import Any

import msgspec

from flowlane.errors import InternalError


def decode(text: str | bytes | msgspec.Raw, *, type: Any = Any) -> Any:
    try:
        return msgspec.json.decode(text, type=type)
    except msgspec.DecodeError as error:
        raise InternalError(
            f"a stored value is damaged: {error}. Mend its row, or cancel and delete what it belongs to"
        ) from None
