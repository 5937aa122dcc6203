"""Runs a search."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.json import decode, encode

from flowlane import arguments
from flowlane.query.base import Queries
from flowlane.query.search.fields import Condition
from flowlane.query.search.filters import source_of, unknown
from flowlane.query.search.kinds import KINDS, PREVIEW_CHARACTERS, KindName
from flowlane.query.search.ordering import Ordering
from flowlane.store.sql import KEYS, Select, columns

_LONGEST_PAGE = 10_000
_FILLING_LISTS = """FROM {rows} CROSS JOIN variable_instances v WHERE v.key = r.key
    AND EXISTS (SELECT 1 FROM loop_items l WHERE l.scope_key = v.scope_key AND l.variable_key = v.key)"""
_THEIR_ITEMS = """FROM {rows} CROSS JOIN variable_instances v CROSS JOIN loop_items l
    WHERE v.key = r.key AND l.scope_key = v.scope_key AND l.variable_key = v.key"""


@dataclass(frozen=True, slots=True)
class Page:
    items: list[dict[str, Any]]
    total: int  # all that match, on whichever page
    start_cursor: str | None  # None, like the next, if there are no items
    end_cursor: str | None


class PageQueries(Queries):
    async def search(
        self,
        kind: KindName,
        where: Mapping[str, Any] | None = None,
        *,
        sort: str | Iterable[str] = (),
        limit: int = 100,
        offset: int = 0,
        after: str | None = None,
        before: str | None = None,
        fields: Iterable[str] | None = None,
    ) -> Page:
        """A page of the items that match, as dicts of their key and `fields`, which by default are all.

        `where` gives each field a value, or a dict of operators: eq, neq, in, not_in, exists, like, gt, gte, lt, lte.
        Under "or" and "and" it takes a list of such filters, and under "not" one. A name in `sort` that begins with "-"
        sorts downwards. `after` takes a page's `end_cursor`, and `before` its `start_cursor`.
        """
        if not isinstance(kind, str) or kind not in KINDS:
            raise unknown("kind of item", kind, KINDS)
        known = KINDS[kind].fields
        names = list(dict.fromkeys(known if fields is None else ("key", *arguments.texts(fields, "the fields"))))
        if missing := [name for name in names if name not in known]:
            raise unknown("field", missing[0], known)
        limit = arguments.whole_number(limit, "the limit", least=0, most=_LONGEST_PAGE)
        offset = arguments.whole_number(offset, "the offset", least=0)
        if bool(offset) + (after is not None) + (before is not None) > 1:
            raise arguments.invalid("page by an offset, `after` or `before`, not by several")

        source = source_of(KINDS[kind], {} if where is None else where, self._scheduler().now_ms())
        ordering, backwards = Ordering(KINDS[kind], sort), before is not None
        cursor = before if backwards else after
        beyond = Condition("true") if cursor is None else ordering.beyond(cursor, backwards)
        page = Select(
            (*(known[name].column for name in names), *ordering.columns),
            f"{source.sql} AND {beyond.sql} ORDER BY {ordering.sql(backwards)} LIMIT ? OFFSET ?",
            (*source.parameters, *beyond.parameters, limit, offset),
        )
        rows, [[total]] = await self._read([page, Select(("count(*)",), *source)])
        if backwards:
            rows.reverse()
        items = [{name: known[name].read(value) for name, value in zip(names, row, strict=False)} for row in rows]
        if kind == "variables" and items:
            await self._fill_lists({item["key"]: item for item in items})
        if not rows:
            return Page(items, total, None, None)
        return Page(items, total, ordering.cursor(rows[0][len(names) :]), ordering.cursor(rows[-1][len(names) :]))

    async def _fill_lists(self, variables: dict[int, dict[str, Any]]) -> None:
        """While a multi-instance runs, the outputs that it has collected are stored apart from their list."""
        keys = [(key,) for key in variables]
        bases, outputs = await self._read(
            [
                Select(columns("key value", "v"), _FILLING_LISTS, (), KEYS, keys),
                Select(columns("variable_key place value", "l"), _THEIR_ITEMS, (), KEYS, keys),
            ]
        )
        lists = {key: decode(text) for key, text in bases}
        for key, place, text in outputs:
            lists[key][place] = decode(text)
        for key, value in lists.items():
            text = encode(value).decode()
            whole = {
                "value": value,
                "preview": text[:PREVIEW_CHARACTERS],
                "is_truncated": len(text) > PREVIEW_CHARACTERS,
            }
            variables[key].update({name: each for name, each in whole.items() if name in variables[key]})
