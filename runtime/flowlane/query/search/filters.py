"""From a caller's filter to an SQL condition."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from flowlane import arguments
from flowlane.errors import Rejected
from flowlane.query.search.fields import Condition, joined
from flowlane.query.search.kinds import KINDS, Kind, Relation

# Within what every build of SQLite can parse.
_DEEPEST = 8
_MOST_TESTS = 500
_MOST_VALUES = 10_000


def source_of(kind: Kind, where: Any, now: int) -> Condition:
    """From FROM to the end of WHERE."""
    source = _source(kind, where, now, 0)
    if len(source.parameters) > _MOST_VALUES or source.sql.count(" OR ") + source.sql.count(" AND ") > _MOST_TESTS:
        raise arguments.invalid(f"a filter may hold at most {_MOST_TESTS} tests and {_MOST_VALUES:,} values")
    return source


def unknown(what: str, name: object, known: Iterable[str]) -> Rejected:
    names = sorted(known)
    close = get_close_matches(str(name)[:100], names, n=1)
    hint = f"Did you mean {close[0]!r}?" if close else f"There are {', '.join(names)}"
    return arguments.invalid(f"there is no {what} {name!r:.100}. {hint}")


def _source(kind: Kind, where: Any, now: int, depth: int) -> Condition:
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
        elif name in kind.fields:
            tests = wanted if isinstance(wanted, Mapping) else {"eq": wanted}
            yield from (kind.fields[name].condition(operator, value, name) for operator, value in tests.items())
        else:
            raise unknown("field", name, [*kind.fields, *kind.relations, *kind.places])


def _related(relation: Relation, where: Any, now: int, depth: int) -> Condition:
    other = KINDS[relation.kind]
    source, parameters = _source(other, where, now, depth)
    # The inner select keeps its table names to itself, so that `ours` still means the outer ones.
    owners = f"SELECT {other.fields[relation.their].sql} AS owner {source}"
    return Condition(f"EXISTS (SELECT 1 FROM ({owners}) o WHERE o.owner = {relation.ours})", parameters)
