"""Lays what a person has changed in a form over the variables as they are now, so that nothing else is lost.

A change is one of these, and the outermost is always of the third kind:

    {"set": value}
    {"fill": value}                  only if there is none: a default, an unticked box or an empty list
    {"entries": {name: change}}      within an object
    {"rows": [row], "seen": [mark]}  of a list. A row is {"from": mark or null, "entries": {name: change}}

A mark stands for a row as the form was given it, since the list may have been changed meanwhile. It has the row's
place, a digest of it, and a digest of what the form shows of it.
"""

from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any, Literal

import msgspec

from flowlane.server.conventions import Refusal, invalid
from flowlane_mappings.values import same_json

MARK = "__row"
_EMPTY: dict[Any, Any] = {"checkbox": False, "checklist": [], "taglist": [], "filepicker": []}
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
            if component.get("type") == "dynamiclist" and component.get("isRepeating", True) and place is not holder:
                place.kind, place.has_fixed_rows = "rows", locks or not component.get("allowAddRemove", True)
            _add(place, component["components"], locks)
        elif place is not holder:
            place.kind = "value"
            place.default = component.get("defaultValue", _EMPTY.get(component.get("type")))


def with_marks(value: Any, field: Field) -> Any:
    """The value as a form is given it: each row of its lists has its mark."""
    if field.kind == "rows" and isinstance(value, list):
        within = Field(inside=field.inside)
        return [
            (with_marks(row, within) if isinstance(row, dict) else {}) | {MARK: mark}
            for row, mark in zip(value, _marks(value, field), strict=True)
        ]
    if field.kind == "entries" and isinstance(value, dict):
        return {
            name: with_marks(each, field.inside[name]) if name in field.inside else each for name, each in value.items()
        }
    return value


def apply(change: Change, variables: dict[str, Any], form: Field) -> dict[str, Any]:
    """Gives those of the variables that it changes, with their new values."""
    try:
        changed = _applied(change, variables, form)
        names = [name for name in change["entries"] if name in changed]
    except (KeyError, TypeError, AttributeError, ValueError, IndexError, RecursionError):
        raise invalid("the form's changes cannot be read. Reload the page") from None
    return {
        name: changed[name] for name in names if name not in variables or not same_json(changed[name], variables[name])
    }


def _applied(change: Change, value: Any, field: Field) -> Any:
    if "set" in change:
        return change["set"]
    if "fill" in change:
        return change["fill"] if value is None else value
    if "rows" in change:
        return _applied_to_rows(change, value if isinstance(value, list) else [], field)
    if not (_is_edit(change) or (change["entries"] and isinstance(value, dict | None))):
        return value
    entries = value if isinstance(value, dict) else {}
    return entries | {
        name: _applied(each, entries.get(name), field.inside.get(name, Field()))
        for name, each in change["entries"].items()
    }


def _applied_to_rows(change: Change, rows: list[Any], field: Field) -> list[Any]:
    seen, kept = change["seen"], {row["from"]: row for row in change["rows"]}
    free = dict(enumerate(_marks(rows, field)))
    places = _take_alike(seen, free, 1)
    # A row that has changed is known by what the form shows of it. That is too little to remove one by.
    places |= _take_alike([mark for mark in seen if mark not in places and mark in kept], free, 2)
    lost = [(place, mark) for place, mark in enumerate(seen) if mark not in places]
    if (rows and not seen) or any(mark not in kept or _is_edit(kept[mark]) for _, mark in lost):
        raise Refusal(
            "INVALID_STATE", "a list in this form has been changed meanwhile. Reload the page to see it as it is now"
        )
    if len(seen) == len(rows):  # so that untouched rows keep their order
        places |= {mark: place for place, mark in lost if free.pop(place, None)}
    own = [
        _applied(row, {} if row["from"] is None else rows[places[row["from"]]], field)
        for row in change["rows"]
        if row["from"] is None or row["from"] in places
    ]
    return own + [rows[place] for place in free]


def _is_edit(change: Change) -> bool:
    return "set" in change or "rows" in change or any(map(_is_edit, change.get("entries", {}).values()))


def _take_alike(marks: list[str], free: dict[int, str], part: int) -> dict[str, int]:
    """Gives the marks the free places whose own marks agree in that part, in order."""
    alike: dict[str, list[int]] = {}
    for place, mark in reversed(free.items()):
        alike.setdefault(mark.split(":")[part], []).append(place)
    places = {mark: left.pop() for mark in marks if (left := alike.get(mark.split(":")[part]))}
    for place in places.values():
        del free[place]
    return places


def _marks(rows: list[Any], field: Field) -> list[str]:
    def digest(value: Any) -> str:
        return blake2b(msgspec.json.encode(value), digest_size=8).hexdigest()

    return [f"{place}:{digest(row)}:{digest(_shown(row, field))}" for place, row in enumerate(rows)]


def _shown(value: Any, field: Field) -> Any:
    if field.inside and isinstance(value, list):
        return [_shown(row, field) for row in value]
    if field.inside and isinstance(value, dict):
        return [_shown(value.get(name), each) for name, each in field.inside.items()]
    return value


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
        marks = _marks(rows, field)
        changed = [
            {"from": None if place is None else marks[place]}
            | change_to(each, {} if place is None else rows[place], within)
            for each, place in zip(wanted, _origins(wanted, rows, field), strict=True)
        ]
        return {"rows": changed, "seen": marks}
    return {"fill" if value is None and field and same_json(wanted, field.default) else "set": wanted}


def _origins(wanted: list[dict[str, Any]], rows: list[Any], field: Field) -> list[int | None]:
    """The place of the row that each continues. A wrong guess would give one row the hidden entries of another."""
    free, origins = dict(enumerate(rows)), dict[int, int]()

    def repeats(new: dict[str, Any], row: Any) -> bool:
        return isinstance(row, dict) and all(same_json(each, row.get(name)) for name, each in new.items())

    if not field.has_fixed_rows:
        for place, new in enumerate(wanted):
            alike = (each for each in (place, *free) if each in free and repeats(new, free[each]))
            if (origin := next(alike, None)) is not None:
                origins[place] = origin
                del free[origin]
    edited = [place for place in range(len(wanted)) if place not in origins]
    if field.has_fixed_rows or edited == list(free):
        origins |= {place: place for place in edited if place in free}
    elif edited and any(isinstance(row, dict) and row.keys() - field.inside.keys() for row in free.values()):
        raise invalid("it is not clear which rows of a list were edited. Do not also add, remove or reorder rows")
    return [origins.get(place) for place in range(len(wanted))]


def check_within(change: Change, field: Field | None, path: str = "") -> None:
    """Refuses a change of anything but the form's own fields. It must have passed `apply`."""
    kind = "value" if "set" in change or "fill" in change else "rows" if "rows" in change else "entries"
    if field is None or field.kind != kind:
        is_allowed = field is not None and field.kind == "rows" and change == {"fill": []}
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
