"""What must hold after every commit: of the rows, and between an engine's cache and the rows."""

from msgspec import Struct
from msgspec.structs import asdict

from flowlane.core.state import ACTIVATED, Element, Loop, Subscription, Timer
from flowlane.store import loading
from flowlane.store.roots import build_root
from flowlane.store.sqlite import statements
from flowlane_bpmn.model import Node
from tests.simulation.models import START_MESSAGE

_ENDED = "NOT IN (SELECT key FROM element_instances WHERE ended_at IS NULL)"
_NOT_RECEIVED = "NOT EXISTS (SELECT 1 FROM deliveries d WHERE d.message_key = m.key AND d.process_id = {})"
_USABLE = "m.expires_at > ?1 AND m.expires_at > m.published_at"
_HOLDERS = "SELECT key, json_extract(details, '$.start_key') AS held FROM instances WHERE ended_at IS NULL"

# Each finds the keys of what is wrong.
_BREACHES = {
    "a job outlives its element": f"SELECT key FROM jobs WHERE element_key {_ENDED}",
    "a timer outlives its element": f"SELECT key FROM timers WHERE element_key {_ENDED}",
    "a subscription outlives its element": f"SELECT key FROM subscriptions WHERE element_key {_ENDED}",
    "a user task outlives its element": f"SELECT key FROM user_tasks WHERE ended_at IS NULL AND element_key {_ENDED}",
    "an incident outlives its element": f"SELECT key FROM incidents WHERE resolved_at IS NULL AND element_key {_ENDED}",
    "an element outlives its scope": (
        f"SELECT key FROM element_instances WHERE ended_at IS NULL AND parent_scope_key {_ENDED} AND parent_scope_key"
    ),
    "an instance outlives its caller": (
        f"SELECT key FROM instances WHERE ended_at IS NULL AND coalesce(caller_key, key) {_ENDED}"
    ),
    "a variable outlives its scope": (
        f"SELECT key FROM variable_instances WHERE scope_key <> instance_key AND scope_key {_ENDED}"
    ),
    "a loop's item outlives it": f"SELECT scope_key FROM loop_items WHERE scope_key {_ENDED}",
    "an agenda outlives its instance": f"SELECT root_key FROM agendas WHERE root_key {_ENDED}",
    "a start key outlives its holder": f"SELECT instance_key FROM start_keys WHERE instance_key {_ENDED}",
    "a signal's receiver outlives it": (
        f"SELECT root_key FROM signal_receivers WHERE root_key {_ENDED} OR signal_key NOT IN (SELECT key FROM signals)"
    ),
    "a suspension has missed a part of its root": """
        SELECT t.key FROM (
            SELECT key, root_key, suspended FROM jobs UNION ALL SELECT key, root_key, suspended FROM timers
            UNION ALL SELECT root_key, root_key, turn = 0 FROM agendas
            UNION ALL SELECT key, root_key, suspended_at IS NOT NULL FROM instances WHERE ended_at IS NULL
        ) t JOIN instances i ON i.key = t.root_key WHERE t.suspended <> (i.suspended_at IS NOT NULL)""",
    "an element has two jobs": "SELECT element_key FROM jobs GROUP BY element_key HAVING count(*) > 1",
    "a bug has raised an incident": "SELECT message FROM incidents WHERE error_type = 'INTERNAL_ERROR'",
    "two instances hold one start key": (
        f"SELECT min(key) FROM ({_HOLDERS}) WHERE held IS NOT NULL GROUP BY held HAVING count(*) > 1"
    ),
    # While a root has steps to take, a termination may be on its way to the owner.
    "a subscription has missed a message": f"""
        SELECT m.key FROM subscriptions s
        JOIN element_instances e ON e.key = s.element_key AND e.phase = 'ACTIVATED'
        JOIN messages m ON m.name = s.name AND m.correlation_key = s.correlation_key
        WHERE s.kind = 'MESSAGE' AND (m.key > s.key OR {_USABLE}) AND {_NOT_RECEIVED.format("s.process_id")}
            AND s.root_key NOT IN (SELECT root_key FROM agendas)""",
    "a start event has missed a message": f"""
        SELECT m.key FROM messages m WHERE m.name = '{START_MESSAGE}' AND {_USABLE} AND {_NOT_RECEIVED.format("'p'")}
            AND NOT EXISTS (SELECT 1 FROM ({_HOLDERS}) WHERE held = m.correlation_key)""",
}
_ANY_BREACH = " UNION ALL ".join(f"SELECT {number}, * FROM ({sql})" for number, sql in enumerate(_BREACHES.values()))
_NOT_STATE = {"instance", "variables", "watchers", "children", "stored", "gone"}
_SCALARS = {type(None), bool, int, str}


def check_rows(disk, now_ms):
    for number, key in disk.rows(_ANY_BREACH, now_ms):
        raise AssertionError(f"{list(_BREACHES)[number]}: {key}")


def snapshot(ctx, is_thorough):
    """How much a round has recorded so far and, if thorough, all the state that it can reach."""
    recorded = [len(part) for part in vars(ctx.changes).values()]
    recorded += [sum(map(len, part.values())) for part in (ctx.history, ctx.opened, ctx.buffered)]
    recorded += [len(ctx.offered_jobs), len(ctx.withdrawn_jobs), sum(len(root.agenda) for root in ctx.runnable)]
    records = (ctx._cached_records | ctx.dirty).values() if is_thorough else ()
    return recorded, [(record.gone, repr(_state(record))) for record in records]


def check_cache(disk, scheduler, postgres):
    cache = scheduler._cache
    keys = [key for key, root in cache.roots.items() if not root.is_stale][-2:]  # those used last
    if any(batch.round for batch in list(scheduler._batches)[1:]):
        return  # the next round is changing the cache already
    if postgres:
        is_behind = postgres.log[-1][:2] != scheduler.store._log.latest
    else:
        is_behind = disk.rows("SELECT max(number) FROM commits") != [(scheduler.store._number,)]
    if not keys or is_behind:
        return  # another engine has committed since, so the rows are rightly ahead
    sql, parameters = statements.select_all(loading.root_selects(keys))
    found = loading.group_by_root([statements.decode_rows(text) for text in disk.rows(sql, *parameters)[0]])
    for key in keys:
        root = cache.roots[key]
        fresh, records = build_root(key, found[key], scheduler.catalog)
        _same(f"the records of {key}", root.stored_keys, set(records))
        _same(f"the signals of {key}", [], found[key].signal_receivers)
        _same(f"the agenda of {key}", _agenda(root), _agenda(fresh))
        _same(f"the incidents of {key}", set(root.incidents), set(fresh.incidents))
        for record in records.values():
            _same(f"{type(record).__name__} {record.key}", _state(cache.records[record.key]), _state(record))
            if isinstance(record, Element) and not (fresh.agenda or fresh.held):
                assert _waits_for_something(record), f"nothing will ever move {record!r} on"


def _same(what, cached, stored):
    assert cached == stored, f"the cache differs from the database in {what}:\n{cached}\n{stored}"


def _agenda(root):
    groups = (root.agenda, *(root.held or ()))
    steps, *held = ([(step, target.key) for step, target in group if not target.gone] for group in groups)
    return root.is_suspended, steps, list(filter(None, held))


def _state(record):
    state = {
        name: value if type(value) in _SCALARS else _plain(value)
        for name, value in asdict(record).items()
        if name not in _NOT_STATE
    }
    if isinstance(record, Element):
        instance = record.instance
        state["variables"] = [(name, each.key, each.value) for name, each in record.variables.items()]
        state["watchers"] = {name: set(each) for name, each in (record.watchers or {}).items()}
        state["children"] = sorted(record.children or ())
        state["instance"] = (
            instance.definition.key,
            instance.start_key,
            instance.depth,
            instance.business_id,
            instance.suspended_at,
        )
    return state


def _plain(value):
    kind = type(value)
    if kind is Node:
        return value.id, value.type
    if kind is Loop:
        return value.items, value.started, value.completed, value.terminated
    if isinstance(value, Struct) and hasattr(value, "gone"):
        return None if value.gone else value.key
    if kind is list and value and isinstance(value[0], Timer | Subscription):
        return [wait.key for wait in value]
    return None if kind in (dict, list) and not value else value


def _waits_for_something(element):
    if element.children or element.job or element.user_task or element.incident or element.called:
        return True
    own_event = any(
        wait.node.attached_to is None and wait.node.parent is not element.node for wait in element.waits or ()
    )
    is_idle_ad_hoc = element.node.ad_hoc and not element.draining and not element.interrupted
    return element.phase is ACTIVATED and (own_event or element.joins or element.handlers_running or is_idle_ad_hoc)
