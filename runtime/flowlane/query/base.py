"""What every group of queries builds on."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeVar, get_args

from flowlane import arguments, views
from flowlane.clock import to_datetime
from flowlane.errors import Rejected
from flowlane.query.database import Database
from flowlane.store import reads
from flowlane.store.search import kinds
from flowlane.store.search.kinds import Kind
from flowlane.store.search.selects import list_select
from flowlane.store.sql import Row, Select

T = TypeVar("T")

_MESSAGE_FIELDS = ("key", "name", "correlation_key", "message_id", "published_at", "expires_at")


class Queries:
    def __init__(self, database: Callable[[], Database]) -> None:
        self._database = database  # it raises `EngineUnavailable` unless the engine is open

    async def _list(self, view: type[T], kind: Kind, where: Mapping[str, Any], *page: Any, **order: bool) -> list[T]:
        """A view's fields are filled from those of the kind that have the same names."""
        return [view(*values) for values in await self._values(fields_of(view), kind, where, *page, **order)]

    async def _messages(self, where: Mapping[str, Any], *page: Any, **order: bool) -> list[views.PublishedMessage]:
        messages = await self._values(_MESSAGE_FIELDS, kinds.MESSAGES, where, *page, **order)
        [rows] = await self._read([reads.deliveries(key for key, *_ in messages)])
        deliveries = defaultdict(list)
        for message_key, process_id, instance_key, element_id, at in rows:
            deliveries[message_key].append(views.Delivery(process_id, instance_key, element_id, to_datetime(at)))
        now = to_datetime(self._database().now_ms())
        found = []
        for key, name, correlation_key, message_id, published_at, expires_at in messages:
            outcome: Literal["CORRELATED", "BUFFERED", "EXPIRED", "DROPPED"]
            if deliveries[key]:
                outcome = "CORRELATED"
            else:
                outcome = "DROPPED" if expires_at == published_at else "BUFFERED" if now < expires_at else "EXPIRED"
            identity = (key, name, correlation_key, message_id)
            found.append(views.PublishedMessage(*identity, published_at, expires_at, outcome, deliveries[key]))
        return found

    async def _values(
        self,
        names: Sequence[str],
        kind: Kind,
        where: Mapping[str, Any],
        limit: int | None = None,
        last_key: int | None = None,
        *,
        newest_first: bool = False,
    ) -> list[list[Any]]:
        """A filter of None filters nothing. `last_key` is that of the last item of the previous page."""
        where = {name: wanted for name, wanted in where.items() if wanted is not None}
        if last_key is not None:
            where["key"] = {"lt" if newest_first else "gt": arguments.key(last_key)}
        if limit is not None or newest_first:
            limit = arguments.whole_number(limit, "the limit", least=0)
        [rows] = await self._read([list_select(kind, names, where, self._database().now_ms(), limit, newest_first)])
        return kind.read(names, rows)

    async def _read(self, selects: Sequence[Select]) -> list[list[Row]]:
        return await self._database().store.read(selects)


def fields_of(view: Any) -> tuple[str, ...]:
    names: tuple[str, ...] = view.__match_args__
    return names


def key_filter(key: int | None) -> int | None:
    return None if key is None else arguments.key(key)


def instance_key_filter(key: int | views.Started | None) -> int | None:
    return None if key is None else arguments.instance_key(key)


def text_filter(text: str | None) -> str | None:
    return None if text is None else arguments.text(text, "a filter", may_be_empty=True)


def instance_filter(process_id: str | None, state: str | None, business_id: str | int | None) -> dict[str, Any]:
    if state not in (None, *get_args(views.State)):
        raise arguments.invalid(f"the state must be one of {', '.join(get_args(views.State))}, not {state!r}")
    own_id = None if business_id is None else arguments.identifier(business_id, "the business id", may_be_empty=True)
    return {"process_id": text_filter(process_id), "state": state, "own_business_id": own_id}


def no_instance(key: int | views.Started) -> Rejected:
    return Rejected("NOT_FOUND", f"no instance has the key {getattr(key, 'key', key)}")
