"""The SQL behind the core's look-ups. All look-ups of one kind are answered by one statement."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.json import decode

from flowlane.core import lookups
from flowlane.core.lookups import Buffered, Due, Listener, Message, Waiter
from flowlane.store.likeness import likeness
from flowlane.store.sql import (
    UNINDEXED,
    Row,
    Select,
    Shape,
    among,
    by_keys,
    byte_length,
    columns,
    digest,
    either,
    exists,
    probe,
    shape,
    type_digest,
)


class _Statement(NamedTuple):
    """Its `{rows}` have a column `n`, the number of the look-up, which is also the first column of its result."""

    shape: Shape
    request: Callable[[Any, int], Row]  # from a look-up and the time
    columns: tuple[str, ...]
    rest: str
    answer: Callable[[Any, Row], Any] = lambda _, row: row[1:]


def _same_name(alias: str) -> str:
    return " AND ".join(f"{alias}.{column} = r.{column}" for column in ("likeness", "name", "correlation_key"))


def recent_activations(type: str, since: str) -> list[str]:
    """Gives the columns of `RecentActivations`."""
    source = f"FROM activations a WHERE a.type_digest = {type}"
    latest = f"{source} ORDER BY a.time DESC, a.total DESC LIMIT 1"
    first = f"{source} AND a.time > {since} ORDER BY a.time, a.total LIMIT 1"
    parts = (("time", latest), ("total", latest), ("time", first), ("total_before", first))
    return [f"(SELECT a.{name} {rest})" for name, rest in parts]


def live_lease(job: str, type: str, now: str) -> str:
    return f"{job}.type_digest = {type} AND {job}.leased = 1 AND {job}.available_at{UNINDEXED} > {now}"


def live_document(digest: str, id: str, now: str) -> str:
    return f"d.digest = {digest} AND d.id = {id} AND (d.expires_at IS NULL OR d.expires_at{UNINDEXED} > {now})"


_IS_MESSAGE = " AND s.kind = 'MESSAGE'"
_STATEMENTS: dict[type, _Statement] = {
    lookups.OwnerOf: _Statement(
        shape("n, key"),
        lambda lookup, _: (lookup.key,),
        columns("n root_key"),
        """FROM (
            SELECT r.n, COALESCE(
                (SELECT root_key FROM jobs WHERE key = r.key),
                (SELECT root_key FROM element_instances WHERE key = r.key AND ended_at IS NULL),
                (SELECT root_key FROM user_tasks WHERE key = r.key AND ended_at IS NULL),
                (SELECT root_key FROM incidents WHERE key = r.key AND resolved_at IS NULL)
            ) AS root_key FROM {rows}
        ) owners WHERE root_key IS NOT NULL""",
    ),
    lookups.OpenSubscriptions: _Statement(
        shape("n, name:text, correlation_key:text, likeness:text, depth"),
        lambda lookup, _: (lookup.name, lookup.correlation_key, likeness(lookup.correlation_key), lookup.depth),
        columns("n key root_key process_id"),
        f"""FROM (
            SELECT r.n, r.depth, s.key, s.element_key, s.root_key, s.process_id,
                row_number() OVER (PARTITION BY r.n, s.process_id ORDER BY s.element_key, s.key) AS place
            FROM {{rows}} {probe("subscriptions", "s", _same_name("s") + _IS_MESSAGE)}
        ) waiters WHERE place <= depth ORDER BY element_key, key""",
        lambda _, row: Waiter(*row[1:]),
    ),
    lookups.SignalSubscriptions: _Statement(
        shape("n, name:text, likeness:text"),
        lambda lookup, _: (lookup.name, likeness(lookup.name)),
        (
            *columns("r.n s.key s.root_key s.instance_key e.phase"),
            " OR ".join(exists(name, "x", "x.root_key = s.root_key") for name in ("agendas", "signal_receivers")),
        ),
        "FROM {rows} "
        + probe("subscriptions", "s", "s.likeness = r.likeness AND s.name = r.name AND s.kind = 'SIGNAL'")
        + f" {probe('element_instances', 'e', 'e.key = s.element_key')} ORDER BY s.element_key, s.key",
        lambda _, row: Listener(row[1], row[2], row[3], row[4] == "ACTIVATED", not row[5]),
    ),
    lookups.ActiveInstances: _Statement(
        shape("n, key"),
        lambda lookup, _: (lookup.root_key,),
        columns("r.n i.key i.process_id"),
        f"FROM {{rows}} {probe('instances', 'i', 'i.root_key = r.key AND i.ended_at IS NULL')} ORDER BY i.key",
    ),
    lookups.BufferedId: _Statement(
        shape("n, digest, message_id:text, now"),
        lambda lookup, now: (digest(lookup.name, lookup.correlation_key, lookup.message_id), lookup.message_id, now),
        columns("r.n m.key"),
        "FROM {rows} "
        + probe("messages", "m", "m.id_digest = r.digest AND m.message_id = r.message_id AND m.expires_at > r.now"),
    ),
    lookups.StartKeyHolder: _Statement(
        shape("n, digest"),
        lambda lookup, _: (digest(lookup.process_id, lookup.correlation_key),),
        columns("r.n k.instance_key"),
        "FROM {rows} " + probe("start_keys", "k", "k.digest = r.digest"),
    ),
    lookups.BusinessId: _Statement(
        shape("n, digest, process_id:text"),
        lambda lookup, _: (digest(lookup.business_id), lookup.process_id),
        columns("r.n i.key i.definition_key"),
        "FROM {rows} " + probe("instances", "i", "i.business_digest = r.digest AND i.process_id = r.process_id"),
    ),
    lookups.RecentActivations: _Statement(
        shape("n, type_digest, since"),
        lambda lookup, now: (type_digest(lookup.type), now - lookup.per_ms),
        ("r.n", *recent_activations("r.type_digest", "r.since")),
        "FROM {rows}",
    ),
    lookups.LiveLeases: _Statement(
        shape("n, type_digest, now"),
        lambda lookup, now: (type_digest(lookup.type), now),
        columns("r.n j.key j.available_at"),
        "FROM {rows} " + probe("jobs", "j", live_lease("j", "r.type_digest", "r.now")),
    ),
    lookups.DocumentId: _Statement(
        shape("n, digest, id:text, now"),
        lambda lookup, now: (digest(lookup.id), lookup.id, now),
        columns("r.n d.key"),
        "FROM {rows} " + probe("documents", "d", live_document("r.digest", "r.id", "r.now")),
    ),
    lookups.RecordedRequest: _Statement(
        shape("n, id:text"),
        lambda lookup, _: (lookup.id,),
        columns("r.n q.recorded_at q.refusal"),
        f"FROM {{rows}} {probe('requests', 'q', 'q.id = r.id')} ORDER BY q.recorded_at",
    ),
}

_JOB_COLUMNS = columns("key root_key available_at priority")
# To PostgreSQL, walking the whole table in order of its keys looks cheap whenever a LIMIT might end that early.
_IN_THEIR_ORDER = either("= 0 ORDER BY", "BETWEEN 0 AND 0 ORDER BY available_at,") + " priority DESC, key"
_OTHER_ROOTS = "root_key NOT IN (SELECT key FROM {rows})"
_WAITING_JOBS = f"type_digest = ? AND suspended = 0 AND available_at {_IN_THEIR_ORDER} LIMIT ?"
_TIMED_JOBS = "type_digest = ? AND suspended = 0 AND available_at > 0 ORDER BY available_at LIMIT ?"

_CHANNELS = shape("n, name:text, correlation_key:text, likeness:text, process_id:text, digest, now")
_CURSOR = "COALESCE((SELECT message_key FROM buffer_cursors WHERE digest = r.digest), 0)"
# The comparison of rows leaves PostgreSQL no other index that gives this order.
_FROM_CURSOR = (
    "SELECT x.key FROM messages x "
    + either(
        f"INDEXED BY messages_in_order WHERE x.likeness = r.likeness AND x.key >= {_CURSOR}",
        f"WHERE (x.likeness, x.key) >= (r.likeness, {_CURSOR}) AND x.likeness <= r.likeness",
    )
    + " AND x.expires_at > x.published_at"
)
_UNRECEIVED = f"""{_FROM_CURSOR} AND x.name = r.name AND x.correlation_key = r.correlation_key
    AND x.expires_at{UNINDEXED} > r.now
    AND NOT {exists("deliveries", "d", "d.message_key = x.key AND d.process_id = r.process_id")}
    ORDER BY x.likeness, x.key"""
WORTH_A_CURSOR = 32  # messages that a look-up passes over


class Plan(NamedTuple):
    """The statements for some look-ups, and how their results become the answers, in the same order."""

    selects: list[Select]
    answers: Callable[[Sequence[list[Row]]], list[Any]]


def plan_answers(kind: type, asked: Sequence[Any], now: int) -> Plan:
    if kind is lookups.AvailableJobs:
        return _plan_jobs(asked)
    if kind is lookups.BufferedMessages:
        return _plan_buffer(asked, now)
    statement = _STATEMENTS[kind]
    requests = [(number, *statement.request(lookup, now)) for number, lookup in enumerate(asked)]

    def answers(results: Sequence[list[Row]]) -> list[list[Any]]:
        found: list[list[Any]] = [[] for _ in asked]
        for row in results[0]:
            found[row[0]].append(statement.answer(asked[row[0]], row))
        return found

    return Plan([Select(statement.columns, statement.rest, (), statement.shape, requests)], answers)


def _plan_jobs(asked: Sequence[lookups.AvailableJobs]) -> Plan:
    def answers(results: Sequence[list[Row]]) -> list[list[Any]]:
        pairs = zip(results[::2], results[1::2], strict=True)
        return [sorted((Due(*row) for row in waiting + timed), key=Due.place) for waiting, timed in pairs]

    selects = [
        by_keys(_JOB_COLUMNS, f"FROM jobs WHERE {_OTHER_ROOTS} AND {test}", lookup.except_roots, *parameters)
        if lookup.except_roots
        else Select(_JOB_COLUMNS, f"FROM jobs WHERE {test}", parameters)
        for lookup in asked
        for parameters in [(type_digest(lookup.type), lookup.depth)]
        for test in (_WAITING_JOBS, _TIMED_JOBS)
    ]
    return Plan(selects, answers)


def _plan_buffer(asked: Sequence[lookups.BufferedMessages], now: int) -> Plan:
    """One select for each depth, since SQLite's LIMIT cannot come from a row, and a last one for the cursors."""
    requests, by_depth = [], defaultdict[int, list[Row]](list)
    for n, each in enumerate(asked):
        name, key, process_id = each.name, each.correlation_key, each.process_id
        requests.append((n, name, key, likeness(key), process_id, digest(name, key, process_id), now))
        by_depth[each.depth].append(requests[-1])
    selects = [
        Select(columns("r.n m.key m.variables m.trace"), _unreceived(depth), (), _CHANNELS, rows)
        for depth, rows in by_depth.items()
    ]
    far = f"({_FROM_CURSOR} ORDER BY x.likeness, x.key LIMIT 1 OFFSET {WORTH_A_CURSOR})"
    last = f"({_FROM_CURSOR} ORDER BY x.likeness DESC, x.key DESC LIMIT 1)"
    selects.append(Select(("r.n", far, last), f"FROM {{rows}} WHERE {far} IS NOT NULL", (), _CHANNELS, requests))

    def answers(results: Sequence[list[Row]]) -> list[Any]:
        found = [Buffered([], None) for _ in asked]
        for n, key, text, trace in sorted(tuple(row) for rows in results[:-1] for row in rows):
            found[n].messages.append(Message(key, asked[n].name, asked[n].correlation_key, decode(text), trace=trace))
        for n, far_key, last_key in results[-1]:
            messages = found[n].messages
            if (start := messages[0].key if messages else last_key) >= far_key:
                found[n] = Buffered(messages, start)
        return found

    return Plan(selects, answers)


@lru_cache(maxsize=16)
def _unreceived(depth: int) -> str:
    return "FROM {rows} " + probe("messages", "m", among("m.key", f"{_UNRECEIVED} LIMIT {depth}"))


def resource_select(keys: Collection[int]) -> Select:
    return by_keys(columns("key name content", "f"), "FROM {rows} " + probe("resources", "f", "f.key = r.key"), keys)


def due_work_selects(timers: int, agendas: int, except_roots: Collection[int]) -> list[Select]:
    """Finds the earliest timers, the roots that have waited longest for a turn, and the size of a stored signal."""
    return [
        by_keys(
            columns("key root_key due_at"),
            f"FROM timers WHERE suspended = 0 AND {_OTHER_ROOTS} ORDER BY due_at, key LIMIT ?",
            except_roots,
            timers,
        ),
        by_keys(
            ("turn", "root_key", "0"),
            f"FROM agendas WHERE turn > 0 AND {_OTHER_ROOTS} ORDER BY turn LIMIT ?",
            except_roots,
            agendas,
        ),
        Select((byte_length("variables"),), "FROM signals ORDER BY key DESC LIMIT 1"),
    ]


def signal_work_selects(count: int, except_roots: Collection[int]) -> list[Select]:
    """Finds roots that have a stored signal to take, and the signals that no root has left to take."""
    receivers = f"FROM signal_receivers WHERE {_OTHER_ROOTS} ORDER BY root_key LIMIT ?"
    is_awaited = exists("signal_receivers", "x", "x.signal_key = s.key")
    return [
        by_keys(("subscription_key", "root_key", "0"), receivers, except_roots, count),
        Select(("s.key",), f"FROM signals s WHERE NOT {is_awaited} ORDER BY s.key LIMIT ?", (count,)),
    ]
