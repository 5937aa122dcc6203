"""The SQL behind the core's look-ups. All look-ups of one kind are answered by one statement."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from msgspec.json import decode

from flowlane.core import lookups
from flowlane.core.lookups import Due, Message, Waiter
from flowlane.core.waits import MESSAGE
from flowlane.store.likeness import likeness
from flowlane.store.sql import KEYS, Row, Select, Shape, columns, digest, shape, type_digest


class _Statement(NamedTuple):
    """Its `{rows}` have a column `n`, the number of the look-up, which is also the first column of its result."""

    shape: Shape
    request: Callable[[Any, int], Row]  # from a look-up and the time
    columns: tuple[str, ...]
    rest: str
    answer: Callable[[Any, Row], Any] = lambda _, row: row[1:]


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
        shape("n, kind:text, name:text, correlation_key:text, likeness:text, depth"),
        lambda lookup, _: (
            lookup.kind,
            lookup.name,
            lookup.correlation_key,
            likeness(lookup.correlation_key if lookup.kind is MESSAGE else lookup.name),
            lookup.depth,
        ),
        columns("n key root_key process_id"),
        """FROM (
            SELECT r.n, r.depth, s.key, s.element_key, s.root_key, s.process_id,
                row_number() OVER (PARTITION BY r.n, s.process_id ORDER BY s.element_key, s.key) AS place
            FROM {rows} CROSS JOIN subscriptions s
            WHERE s.likeness = r.likeness AND s.kind = r.kind AND s.name = r.name
                AND s.correlation_key = r.correlation_key
        ) waiters WHERE place <= depth ORDER BY element_key, key""",
        lambda _, row: Waiter(*row[1:]),
    ),
    lookups.BufferedMessages: _Statement(
        shape("n, name:text, correlation_key:text, likeness:text, process_id:text, depth, now"),
        lambda lookup, now: (
            lookup.name,
            lookup.correlation_key,
            likeness(lookup.correlation_key),
            lookup.process_id,
            lookup.depth,
            now,
        ),
        ("n", "usable.key", "(SELECT variables FROM messages WHERE key = usable.key)"),
        """FROM (
            SELECT r.n, r.depth, m.key, row_number() OVER (PARTITION BY r.n ORDER BY m.key) AS place
            FROM {rows} CROSS JOIN messages m
            WHERE m.likeness = r.likeness AND m.expires_at > r.now AND m.expires_at > m.published_at
                AND m.name = r.name AND m.correlation_key = r.correlation_key
                AND NOT EXISTS (SELECT 1 FROM deliveries d WHERE d.message_key = m.key AND d.process_id = r.process_id)
        ) usable WHERE place <= depth ORDER BY usable.key""",
        lambda lookup, row: Message(row[1], lookup.name, lookup.correlation_key, decode(row[2])),
    ),
    lookups.BufferedId: _Statement(
        shape("n, digest, message_id:text, now"),
        lambda lookup, now: (digest(lookup.name, lookup.correlation_key, lookup.message_id), lookup.message_id, now),
        columns("r.n m.key"),
        """FROM {rows} CROSS JOIN messages m
        WHERE m.id_digest = r.digest AND m.message_id = r.message_id AND m.expires_at > r.now""",
    ),
    lookups.StartKeyHolder: _Statement(
        shape("n, digest"),
        lambda lookup, _: (digest(lookup.process_id, lookup.correlation_key),),
        columns("r.n k.instance_key"),
        "FROM {rows} CROSS JOIN start_keys k WHERE k.digest = r.digest",
    ),
    lookups.BusinessId: _Statement(
        shape("n, digest, process_id:text"),
        lambda lookup, _: (digest(lookup.business_id), lookup.process_id),
        columns("r.n i.key i.definition_key"),
        "FROM {rows} CROSS JOIN instances i WHERE i.business_digest = r.digest AND i.process_id = r.process_id",
    ),
}

_JOB_COLUMNS = columns("key root_key available_at")
_WAITING_JOBS = "FROM jobs WHERE type_digest = ? AND available_at = 0 ORDER BY key LIMIT ?"
_TIMED_JOBS = "FROM jobs WHERE type_digest = ? AND available_at > 0 ORDER BY available_at LIMIT ?"


class Plan(NamedTuple):
    """The statements for some look-ups, and how their results become the answers, in the same order."""

    selects: list[Select]
    answers: Callable[[Sequence[list[Row]]], list[list[Any]]]


def plan_answers(kind: type, asked: Sequence[Any], now: int) -> Plan:
    if kind is lookups.AvailableJobs:
        return _plan_jobs(asked)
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
        return [sorted(Due(*row) for row in waiting + timed) for waiting, timed in pairs]

    selects = [
        Select(_JOB_COLUMNS, rest, (type_digest(lookup.type), lookup.depth), due_by=due_by)
        for lookup in asked
        for rest, due_by in ((_WAITING_JOBS, 0), (_TIMED_JOBS, None))
    ]
    return Plan(selects, answers)


def resource_select(keys: Collection[int]) -> Select:
    rest = "FROM {rows} CROSS JOIN resources f WHERE f.key = r.key"
    return Select(columns("f.key f.name f.content"), rest, (), KEYS, [(key,) for key in keys])


def due_work_selects(timers: int, agendas: int, except_roots: Collection[int], now: int) -> list[Select]:
    """The earliest timers, due or not, and the roots that have waited longest for their next turn."""
    excepted = [(key,) for key in except_roots]
    others = "WHERE root_key NOT IN (SELECT key FROM {rows})"
    return [
        Select(
            columns("key root_key due_at"),
            f"FROM timers {others} ORDER BY due_at, key LIMIT ?",
            (timers,),
            KEYS,
            excepted,
            due_by=now,
        ),
        Select(("root_key",), f"FROM agendas {others} ORDER BY turn LIMIT ?", (agendas,), KEYS, excepted),
    ]
