"""From a caller's filter to an SQL condition."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from flowlane import arguments
from flowlane.errors import Rejected
from flowlane.store.search.fields import Condition, joined
from flowlane.store.search.kinds import KINDS, Kind, Relation
from flowlane_mappings.spelling import did_you_mean

# Within what every build of SQLite can parse.
_DEEPEST = 8
_MOST_TESTS = 500
_MOST_VALUES = 10_000


def check_size(source: Condition) -> None:
    if len(source.parameters) > _MOST_VALUES or source.sql.count(" OR ") + source.sql.count(" AND ") > _MOST_TESTS:
        raise arguments.invalid(f"a filter may hold at most {_MOST_TESTS} tests and {_MOST_VALUES:,} values")


def refuse_sealed(kind: Kind, where: Mapping[str, Any], sorted_by: Iterable[str] = ()) -> None:
    """For an encrypted database, and a filter that is otherwise valid."""
    from flowlane.store.sealing import reads_sealed

    for name in (*where, *sorted_by):
        if name in ("and", "or", "not"):
            for each in [where[name]] if name == "not" else where[name]:
                refuse_sealed(kind, each)
        elif name in kind.relations:
            refuse_sealed(KINDS[kind.relations[name].kind], where[name])
        elif (field := kind.fields.get(name)) and reads_sealed(field.sql) and not field.sql.endswith("IS NOT NULL"):
            raise arguments.invalid(
                f"{name!r} is encrypted, so nothing can be searched or sorted by it. Use a business id, a tag or a name"
            )


def unknown(what: str, name: object, known: Iterable[str]) -> Rejected:
    names = sorted(known)
    hint = did_you_mean(str(name), names) or f"There are {', '.join(names)}"
    return arguments.invalid(f"there is no {what} {name!r:.100}. {hint}")


def source_of(kind: Kind, where: Any, now: int, depth: int = 0) -> Condition:
    """Gives the SQL from FROM to the end of WHERE."""
    sql, parameters = joined("AND", _conditions(kind, where, now, depth))
    return Condition(
        f"FROM {kind.source} WHERE {kind.condition} AND {sql}", (now,) * kind.source.count("?") + parameters
    )


def _conditions(kind: Kind, where: Any, now: int, depth: int) -> Iterator[Condition]:
    if not isinstance(where, Mapping):
        raise arguments.invalid(f"a filter must map fields to values, and not be a {type(where).__name__}")
    if depth > _DEEPEST:
        raise arguments.invalid(f"filters may be nested at most {_DEEPEST} deep")
    for name, wanted in where.items():
        if name in ("and", "or"):
            if not isinstance(wanted, list | tuple):
                raise arguments.invalid(f"{name!r} takes a list of filters")
            yield joined(name.upper(), (joined("AND", _conditions(kind, each, now, depth + 1)) for each in wanted))
        elif name == "not":
            sql, parameters = joined("AND", _conditions(kind, wanted, now, depth + 1))
            yield Condition(f"NOT coalesce({sql}, false)", parameters)
        elif name in kind.places:
            yield Condition(f"({kind.places[name]})", (arguments.key(wanted),) * kind.places[name].count("?"))
        elif name in kind.relations:
            yield _related(kind.relations[name], wanted, now, depth + 1)
        elif field := kind.fields.get(name) or kind.filters.get(name):
            tests = wanted if isinstance(wanted, Mapping) else {"eq": wanted}
            yield from (field.condition(operator, value, name) for operator, value in tests.items())
        else:
            raise unknown("field", name, [*kind.fields, *kind.relations, *kind.places, *kind.filters])


def _related(relation: Relation, where: Any, now: int, depth: int) -> Condition:
    other = KINDS[relation.kind]
    source, parameters = source_of(other, where, now, depth)
    # The inner select keeps its table names to itself, so that `ours` still means the outer ones.
    owners = f"SELECT {other.fields[relation.their].sql} AS owner {source}"
    return Condition(f"EXISTS (SELECT 1 FROM ({owners}) o WHERE o.owner = {relation.ours})", parameters)
