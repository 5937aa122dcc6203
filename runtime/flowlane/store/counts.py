"""The statements that count: for the whole database, for each process and for each element."""

from flowlane.store.answers import live_lease, recent_activations
from flowlane.store.sql import Select, columns
from flowlane.store.tables import THROTTLES, job_states

_OPEN_INCIDENTS = "FROM incidents n CROSS JOIN instances i WHERE n.resolved_at IS NULL AND i.key = n.instance_key"
_JOB_IS = job_states("t", "c.now")
_IS_QUEUED = f"suspended = 0 AND {_JOB_IS['WAITING']}"
# The inner select reads nothing but an index, which does not say whether a job is leased.
_JOBS_BY_TYPE = f"""FROM (
    SELECT type_digest, min(c.now) AS now, min(key) AS any_key, count(*) AS total,
        count(CASE WHEN {_IS_QUEUED} THEN 1 END) AS waiting,
        count(CASE WHEN suspended = 1 AND {_JOB_IS["WAITING"]} THEN 1 END) AS suspended,
        count(CASE WHEN {_JOB_IS["STOPPED"]} THEN 1 END) AS stopped,
        min(CASE WHEN available_at = 0 AND suspended = 0 THEN key END) AS first_waiting,
        min(CASE WHEN available_at > 0 AND {_IS_QUEUED} THEN available_at END) AS lapsed_at
    FROM jobs t CROSS JOIN (SELECT CAST(? AS BIGINT) AS now) c GROUP BY type_digest
) c"""
_JOB_COLUMNS = (
    "(SELECT type FROM jobs WHERE key = c.any_key)",
    *columns("total waiting suspended stopped lapsed_at", "c"),
    "(SELECT created_at FROM jobs WHERE key = c.first_waiting)",
    f"(SELECT count(*) FROM jobs t WHERE t.type_digest = c.type_digest AND {_JOB_IS['ACTIVATED']})",
)


def jobs_by_type(now: int) -> Select:
    """Gives the type, how many there are, wait, are suspended and stopped, two times since which one waits,
    and the activated.
    """
    return Select(_JOB_COLUMNS, _JOBS_BY_TYPE, (now,))


def candidate_groups() -> Select:
    of_each = (f"SELECT candidate_groups FROM {table} WHERE ended_at IS NULL" for table in ("user_tasks", "job_tasks"))
    return Select(("candidate_groups",), f"FROM ({' UNION '.join(of_each)}) offers")


def throttles(now: int) -> Select:
    """Gives each one's settings, its recent activations, and its number of leases."""
    leases = f"(SELECT count(*) FROM jobs j WHERE {live_lease('j', 't.type_digest', 'c.now')})"
    names = (
        *columns(" ".join(THROTTLES.loaded), "t"),
        *recent_activations("t.type_digest", "c.now - t.per_ms"),
        leases,
    )
    return Select(names, "FROM throttles t CROSS JOIN (SELECT CAST(? AS BIGINT) AS now) c", (now,))


def figures(now: int) -> dict[str, Select]:
    """Each gives one value."""
    counted = {
        "instances": "instances",
        "active_instances": "instances WHERE ended_at IS NULL",
        "open_user_tasks": "user_tasks WHERE ended_at IS NULL",
        "open_incidents": "incidents WHERE resolved_at IS NULL",
        "timers": "timers",
        "start_timers": "start_timers",
        "subscriptions": "subscriptions",
    }
    return {
        **{name: Select(("count(*)",), f"FROM {rows}") for name, rows in counted.items()},
        "buffered_messages": Select(("count(*)",), "FROM messages WHERE expires_at > ?", (now,)),
        "timer_due_at": Select(("min(due_at)",), "FROM timers WHERE suspended = 0"),
        "start_timer_due_at": Select(("min(due_at)",), "FROM start_timers"),
        "last_position": Select(("max(position)",), "FROM history"),
    }


def by_definition() -> list[Select]:
    """Gives the active instances, and the open incidents."""
    active = "FROM instances WHERE ended_at IS NULL GROUP BY definition_key ORDER BY definition_key"
    return [
        Select(("definition_key", "count(*)"), active),
        Select(("i.definition_key", "count(*)"), f"{_OPEN_INCIDENTS} GROUP BY i.definition_key"),
    ]


def by_element(key: int, *, is_definition: bool) -> list[Select]:
    """Gives the elements by id, type and phase, and the open incidents: of an instance, or of a definition's."""
    if is_definition:
        elements = """instances i CROSS JOIN element_instances e
            WHERE i.ended_at IS NULL AND i.definition_key = ? AND e.instance_key = i.key AND e.ended_at IS NULL"""
        incidents = f"{_OPEN_INCIDENTS} AND i.definition_key = ?"
    else:
        elements = "element_instances e WHERE e.instance_key = ?"
        incidents = "FROM incidents n WHERE n.instance_key = ? AND n.resolved_at IS NULL"
    groups = ("e.element_id", "e.element_type", "e.phase")
    shown = "e.phase <> 'QUEUED' AND e.parent_scope_key IS NOT NULL"
    return [
        Select((*groups, "count(*)"), f"FROM {elements} AND {shown} GROUP BY {', '.join(groups)}", (key,)),
        Select(("n.element_id", "count(*)"), f"{incidents} GROUP BY n.element_id", (key,)),
    ]
