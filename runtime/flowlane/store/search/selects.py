"""The statements for a list, and for a page of a search."""

from collections.abc import Mapping, Sequence
from typing import Any

from flowlane.store.search.fields import Condition
from flowlane.store.search.filters import check_size, source_of
from flowlane.store.search.kinds import Kind
from flowlane.store.search.ordering import Ordering
from flowlane.store.sql import UNINDEXED, Select

_WITHIN_AN_INSTANCE = frozenset(["instance_key", "open_in", "open_under"])


def list_select(
    kind: Kind, names: Sequence[str], where: Mapping[str, Any], now: int, limit: int | None, newest_first: bool = False
) -> Select:
    """Gives the items in order of creation."""
    source, parameters = source_of(kind, where, now)
    # To PostgreSQL, walking a whole table in order of its keys looks cheap whenever a LIMIT might end that early.
    order = f"t.key{UNINDEXED if _WITHIN_AN_INSTANCE & where.keys() else ''}{' DESC' if newest_first else ''}"
    page, size = ("", ()) if limit is None else (" LIMIT ?", (limit,))
    return Select(_columns(kind, names), f"{source} ORDER BY {order}{page}", (*parameters, *size))


def page_selects(
    kind: Kind,
    names: Sequence[str],
    where: Any,
    now: int,
    ordering: Ordering,
    cursor: str | None,
    backwards: bool,
    limit: int,
    offset: int,
) -> list[Select]:
    """Gives the page, whose rows end with the values of their cursor, and the count of all that match."""
    check_size(source := source_of(kind, where, now))
    beyond = Condition("true") if cursor is None else ordering.beyond(cursor, backwards)
    page = Select(
        (*_columns(kind, names), *ordering.columns),
        f"{source.sql} AND {beyond.sql} ORDER BY {ordering.sql(backwards)} LIMIT ? OFFSET ?",
        (*source.parameters, *beyond.parameters, limit, offset),
    )
    return [page, Select(("count(*)",), *source)]


def _columns(kind: Kind, names: Sequence[str]) -> tuple[str, ...]:
    return tuple(kind.fields[name].column for name in names)
