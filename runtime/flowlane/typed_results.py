"""Turns an instance's final variables into the type that the caller has asked for."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from msgspec.json import encode

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    Result = TypeVar("Result", default=dict[str, Any])
else:
    from typing import TypeVar

    Result = TypeVar("Result")


def converter(result_type: Any) -> Callable[[int, dict[str, Any]], Any]:
    """Gives a function of an instance's key and its variables."""
    return _unchanged if result_type is None else _validating(result_type)


def _unchanged(key: int, variables: dict[str, Any]) -> dict[str, Any]:
    return variables


@lru_cache(maxsize=64)
def _validating(result_type: Any) -> Callable[[int, dict[str, Any]], Any]:
    import pydantic  # slow to import

    try:
        # Bytes are stored as Base64. Inside a tuple, the setting reaches dataclasses too.
        adapter = pydantic.TypeAdapter(tuple[result_type], config={"val_json_bytes": "base64"})
    except pydantic.PydanticUserError as error:
        raise TypeError(
            f"the result_type must be one that pydantic can validate, such as a model or a dataclass: {error.message}"
        ) from None

    def convert(key: int, variables: dict[str, Any]) -> Any:
        try:
            return adapter.validate_json(encode([variables]))[0]
        except pydantic.ValidationError as error:
            error.add_note(f"Instance {key} has completed, but its variables do not fit {result_type!r}.")
            raise

    return convert
