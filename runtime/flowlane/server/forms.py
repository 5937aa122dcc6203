"""Lays what a person has changed in a form over the variables as they are now, so that nothing else is lost.

A change is one of these, and the outermost is always of the third kind:

    {"set": value}
    {"fill": value}                  only if there is none: a default, or a box that was left unticked
    {"entries": {name: change}}      within an object
    {"rows": [row], "seen": [mark]}  of a list. A row is {"from": mark or null, "entries": {name: change}}

A mark stands for a row as the form was given it, since the list may have been changed meanwhile.
"""

from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any, Literal

import msgspec

from flowlane.server.conventions import Refusal, invalid
from flowlane_mappings.values import same_json

MARK = "__row"
Change = dict[str, Any]


@dataclass
class Field:
    kind: Literal["value", "entries", "rows"] = "entries"
    inside: dict[str, "Field"] = field(default_factory=dict)
    is_locked: bool = False
    has_fixed_rows: bool = False
    default: Any = None


def fields_of(schema: str) -> Field:
    """A form that cannot be read has no fields."""
    root = Field()
    try:
        _add(root, msgspec.json.decode(schema)["components"], False)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return Field()
    return root


def _add(holder: Field, components: list[dict[str, Any]], is_locked: bool) -> None:
    for component in components:
        locks = is_locked or component.get("readonly") is True or component.get("disabled") is True
        is_container, place = "components" in component, holder
        for name in filter(None, (component.get("path" if is_container else "key") or "").split(".")):
            place = place.inside.setdefault(name, Field(is_locked=True))
            place.is_locked &= locks  # of two fields with one key, one that can be edited is enough
        if is_container:
            if component.get("type") == "dynamiclist" and component.get("isRepeating") and place is not holder:
                place.kind, place.has_fixed_rows = "rows", locks or not component.get("allowAddRemove")
            _add(place, component["components"], locks)
        elif place is not holder:
            place.kind = "value"
            place.default = component.get("defaultValue", False if component.get("type") == "checkbox" else None)


def with_marks(value: Any, field: Field) -> Any:
    """The value as a form is given it: each row of its lists has its mark."""
    if field.kind == "rows" and isinstance(value, list):
        within = Field(inside=field.inside)
        return [
            (with_marks(row, within) if isinstance(row, dict) else {}) | {MARK: mark}
            for row, mark in zip(value, _marks(value), strict=True)
        ]
    if field.kind == "entries" and isinstance(value, dict):
        return {
            name: with_marks(each, field.inside[name]) if name in field.inside else each for name, each in value.items()
        }
    return value


def apply(change: Change, variables: dict[str, Any]) -> dict[str, Any]:
    """Gives those of the variables that it changes, with their new values."""
    try:
        changed = _applied(change, variables)
        names = [name for name in change["entries"] if name in changed]
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError):
        raise invalid("the form's changes cannot be read. Reload the page") from None
    return {
        name: changed[name] for name in names if name not in variables or not same_json(changed[name], variables[name])
    }


def _applied(change: Change, value: Any) -> Any:
    if "set" in change:
        return change["set"]
    if "fill" in change:
        return change["fill"] if value is None else value
    if "rows" in change:
        return _applied_to_rows(change, value if isinstance(value, list) else [])
    if not change["entries"]:
        return value
    entries = value if isinstance(value, dict) else {}
    return entries | {name: _applied(each, entries.get(name)) for name, each in change["entries"].items()}


def _applied_to_rows(change: Change, rows: list[Any]) -> list[Any]:
    places, kept = _places(change["seen"], _marks(rows)), {row["from"]: row for row in change["rows"]}
    for mark in change["seen"]:
        if mark not in places and (mark not in kept or _is_edit(kept[mark])):
            raise Refusal(
                "INVALID_STATE", "a list in this form has been changed meanwhile. Discard the draft, and enter it again"
            )
    own = [
        _applied(row, {} if row["from"] is None else rows[places[row["from"]]])
        for row in change["rows"]
        if row["from"] is None or row["from"] in places
    ]
    taken = set(places.values())
    return own + [row for place, row in enumerate(rows) if place not in taken]


def _is_edit(change: Change) -> bool:
    return "set" in change or "rows" in change or any(map(_is_edit, change.get("entries", {}).values()))


def _places(seen: list[str], present: list[str]) -> dict[str, int]:
    """Where each row is now: one with its content or, if none has been added or removed, the one in its place."""
    by_content: dict[str, list[int]] = {}
    for place, mark in reversed(list(enumerate(present))):
        by_content.setdefault(mark.partition(":")[2], []).append(place)
    places = {mark: free.pop() for mark in seen if (free := by_content.get(mark.partition(":")[2]))}
    if len(seen) == len(present):
        taken = set(places.values())
        places |= {mark: place for place, mark in enumerate(seen) if mark not in places and place not in taken}
    return places


def _marks(rows: list[Any]) -> list[str]:
    return [f"{place}:{blake2b(msgspec.json.encode(row), digest_size=8).hexdigest()}" for place, row in enumerate(rows)]


def change_to(wanted: Any, value: Any, field: Field | None) -> Change:
    """The change that gives the wanted value, and keeps whatever that leaves out of an object or a row."""
    if field is not None and field.kind == "entries" and isinstance(wanted, dict):
        entries = value if isinstance(value, dict) else {}
        differing = (name for name in wanted if not same_json(wanted[name], entries.get(name)))
        return {
            "entries": {name: change_to(wanted[name], entries.get(name), field.inside.get(name)) for name in differing}
        }
    if (
        field is not None
        and field.kind == "rows"
        and isinstance(wanted, list)
        and all(isinstance(each, dict) for each in wanted)
    ):
        rows, within = value if isinstance(value, list) else [], Field(inside=field.inside)
        marks = _marks(rows)
        before: list[tuple[str | None, Any]] = [*zip(marks, rows, strict=True), *[(None, {})] * len(wanted)]
        changed = [
            {"from": mark} | change_to(each, row, within) for each, (mark, row) in zip(wanted, before, strict=False)
        ]
        return {"rows": changed, "seen": marks}
    return {"fill" if value is None and field and same_json(wanted, field.default) else "set": wanted}


def check_within(change: Change, field: Field | None, path: str = "") -> None:
    """Refuses a change of anything but the form's own fields. It must have passed `apply`."""
    kind = "value" if "set" in change or "fill" in change else "rows" if "rows" in change else "entries"
    if field is None or field.kind != kind:
        is_allowed = False
    elif kind == "value":
        is_allowed = not field.is_locked or ("set" not in change and same_json(change["fill"], field.default))
    elif kind == "rows":
        origins = [row["from"] for row in change["rows"]]
        is_allowed = not (field.has_fixed_rows and change["seen"]) or origins == change["seen"]
        for row in change["rows"]:
            check_within(row, Field(inside=field.inside), path)
    else:
        is_allowed = True
        for name, each in change["entries"].items():
            check_within(each, field.inside.get(name), f"{path}.{name}" if path else name)
    if not is_allowed:
        raise Refusal(
            "FORBIDDEN",
            f"a clerk may set only the fields of the task's form, and {path!r:.200} is none that can be changed",
        )
