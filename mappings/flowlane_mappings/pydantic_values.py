"""The JSON form of pydantic's models and types. The module does not import pydantic unless such a value exists."""

import dataclasses
import math
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any, get_args

from msgspec import Struct, structs


def is_model(value: Any) -> bool:
    """Pydantic's own dataclasses count."""
    return hasattr(value, "__pydantic_decorators__") and not isinstance(value, type)


def dump_model(model: Any, *, is_document: bool = False) -> Any:
    """The model as its own serializers write it for JSON, except that a decimal stays a number, and NaN stays NaN.

    The fields of a whole document become variables, which are read one by one. So its bytes are left as they are, to
    be written like any others.
    """
    serializer, raw = model.__pydantic_serializer__, _plain_bytes_fields(model) if is_document else {}
    try:
        stored = serializer.to_python(model, mode="json", by_alias=True, exclude=set(raw) or None, warnings=False)
    except (ValueError, RuntimeError) as error:  # its text may quote the value
        is_binary = isinstance(error, UnicodeError) or "utf-8" in str(error)
        advice = (
            ' For bytes, configure it with ser_json_bytes="base64" and val_json_bytes="base64"' if is_binary else ""
        )
        raise TypeError(
            f"pydantic cannot write the model {type(model).__name__} as JSON.{advice}".rstrip(".")
        ) from None
    original = {}
    try:
        original = serializer.to_python(model, by_alias=True, exclude=set(raw) or None, warnings=False)
    except (TypeError, ValueError, RuntimeError):  # as for a set of models, which must not cost the other fields
        for name in getattr(type(model), "model_fields", ()):
            with suppress(TypeError, ValueError, RuntimeError):
                original |= serializer.to_python(model, by_alias=True, include={name}, warnings=False)
        original = {name: original.get(name) for name in stored} if isinstance(stored, dict) else {}
    stored = _with_numbers(stored, original)
    return stored | dict(raw.values()) if raw else stored


def dump_value(value: Any) -> Any:
    """For such types as `HttpUrl` and `Path`, outside a model."""
    import pydantic

    if hasattr(value, "get_secret_value"):
        raise TypeError(
            f"a {type(value).__name__} would be stored as asterisks, and history keeps whatever is stored. "
            "Let the handler read the secret, or pass get_secret_value()"
        )
    try:
        return pydantic.TypeAdapter(type(value)).dump_python(value, mode="json")
    except (pydantic.PydanticUserError, RuntimeError):
        raise TypeError(f"a value of type {type(value).__name__} is not JSON") from None


def with_dataclasses_dumped(value: Any) -> Any:
    """The JSON encoder takes pydantic's dataclasses for plain ones, and would pass over their serializers."""
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        if is_model(value):
            return dump_model(value)
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Struct):
        return structs.replace(value, **with_dataclasses_dumped(structs.asdict(value)))
    if isinstance(value, Mapping):
        return {name: with_dataclasses_dumped(entry) for name, entry in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [with_dataclasses_dumped(item) for item in value]
    return value


def _plain_bytes_fields(model: Any) -> dict[str, tuple[str, Any]]:
    """By field, the alias and the value of those that hold only bytes, and for which the model has no serializer."""
    decorators = model.__pydantic_decorators__
    serialized = {name for each in decorators.field_serializers.values() for name in each.info.fields}
    if decorators.model_serializers or "*" in serialized or getattr(model, "__pydantic_root_model__", False):
        return {}
    return {
        name: (field.serialization_alias or name, value)
        for name, field in getattr(type(model), "model_fields", {}).items()
        if _is_all_bytes(value := getattr(model, name, None))
        and not (field.exclude or name in serialized or any(map(_has_own_form, [field.annotation, *field.metadata])))
    }


def _is_all_bytes(value: Any) -> bool:
    if isinstance(value, dict | list | tuple | set | frozenset):
        return bool(value) and all(map(_is_all_bytes, value.values() if isinstance(value, dict) else value))
    return type(value) is bytes


def _has_own_form(annotation: Any) -> bool:
    return hasattr(annotation, "__get_pydantic_core_schema__") or any(map(_has_own_form, get_args(annotation)))


def _with_numbers(stored: Any, original: Any) -> Any:
    if isinstance(original, dict) and isinstance(stored, dict) and len(stored) == len(original):
        return {
            name: _with_numbers(entry, own)
            for (name, entry), own in zip(stored.items(), original.values(), strict=True)
        }
    if isinstance(original, list | tuple) and isinstance(stored, list) and len(stored) == len(original):
        return list(map(_with_numbers, stored, original))
    if isinstance(original, set | frozenset) and isinstance(stored, list):
        decimals = {str(each): each for each in original if isinstance(each, Decimal)}
        return [decimals.get(item, item) if isinstance(item, str) else item for item in stored]
    if isinstance(original, Decimal) and stored == str(original):
        return original
    return original if isinstance(original, float) and stored is None and not math.isfinite(original) else stored
