"""Runs a search."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.json import encode

from flowlane import arguments
from flowlane.query.base import Queries
from flowlane.store import reads
from flowlane.store.search.filters import refuse_sealed, unknown
from flowlane.store.search.kinds import KINDS, PREVIEW_CHARACTERS
from flowlane.store.search.ordering import Ordering
from flowlane.store.search.selects import page_selects
from flowlane.store.stored_json import decode
from flowlane.views.records import KindName, Page

__all__ = ["KindName", "SearchQueries"]

_LONGEST_PAGE = 10_000
_CUT_FROM_THE_VALUE = frozenset(["preview", "is_truncated"])  # by SQL, unless it is sealed


class SearchQueries(Queries):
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

        ordering, backwards = Ordering(KINDS[kind], sort), before is not None
        is_encrypted, wanted = self._database().is_encrypted, names
        if is_encrypted and kind == "variables" and not _CUT_FROM_THE_VALUE.isdisjoint(names):
            names = list(dict.fromkeys(name if name not in _CUT_FROM_THE_VALUE else "value" for name in names))
        place, now = (before if backwards else after, backwards, limit, offset), self._database().now_ms()
        selects = page_selects(KINDS[kind], names, {} if where is None else where, now, ordering, *place)
        if is_encrypted:
            refuse_sealed(KINDS[kind], where or {}, ordering.names)
        rows, [[total]] = await self._read(selects)
        if backwards:
            rows.reverse()
        items = [dict(zip(names, values, strict=True)) for values in KINDS[kind].read(names, rows)]
        if names is not wanted:
            items = [
                {name: each[name] for name in wanted} for item in items for each in [item | _forms_of(item["value"])]
            ]
        if kind == "variables" and items:
            await self._fill_lists({item["key"]: item for item in items})
        if not rows:
            return Page(items, total, None, None)
        return Page(items, total, ordering.cursor(rows[0][len(names) :]), ordering.cursor(rows[-1][len(names) :]))

    async def _fill_lists(self, variables: dict[int, dict[str, Any]]) -> None:
        """While a multi-instance runs, the outputs that it has collected are stored apart from their list."""
        bases, outputs = await self._read(reads.lists_being_filled(variables))
        lists = {key: decode(text) for key, text in bases}
        for key, place, text in outputs:
            lists[key][place] = decode(text)
        for key, value in lists.items():
            variables[key].update({name: each for name, each in _forms_of(value).items() if name in variables[key]})


def _forms_of(value: Any) -> dict[str, Any]:
    text = encode(value).decode()
    return {"value": value, "preview": text[:PREVIEW_CHARACTERS], "is_truncated": len(text) > PREVIEW_CHARACTERS}
