"""The kinds of event in an instance's history.

An event is stored as `[code, key, *fields]`. The codes are part of the database's format: a kind is never renumbered,
and its fields only grow at the end. A last field `user` is left out where nobody is known.
"""

from flowlane.vocabulary import EventType

KINDS: dict[int, tuple[EventType, tuple[str, ...]]] = {}


def _kind(code: int, name: EventType, *fields: str) -> int:
    KINDS[code] = (name, fields)
    return code


ELEMENT_ACTIVATED = _kind(1, "ELEMENT.ACTIVATED", "element_id", "element_type", "parent_key")
ELEMENT_COMPLETED = _kind(2, "ELEMENT.COMPLETED", "element_id")
ELEMENT_TERMINATED = _kind(3, "ELEMENT.TERMINATED", "element_id")
FLOW_TAKEN = _kind(4, "FLOW.TAKEN", "flow_id")  # its key is that of the scope

# `element_id` is the element that wrote; the variable lives in the scope `scope_key`.
VARIABLE_CREATED = _kind(5, "VARIABLE.CREATED", "name", "value", "scope_key", "source", "element_id", "user")
VARIABLE_UPDATED = _kind(6, "VARIABLE.UPDATED", "name", "value", "scope_key", "source", "element_id", "user")
VARIABLE_ITEM_SET = _kind(7, "VARIABLE.ITEM_SET", "name", "value", "scope_key", "source", "element_id", "index")

JOB_CREATED = _kind(10, "JOB.CREATED", "type", "element_id", "element_instance_key")
JOB_ACTIVATED = _kind(11, "JOB.ACTIVATED", "attempt", "worker")
JOB_COMPLETED = _kind(12, "JOB.COMPLETED")
JOB_FAILED = _kind(13, "JOB.FAILED", "retries", "message")
JOB_ERROR_THROWN = _kind(14, "JOB.ERROR_THROWN", "code", "message")
JOB_CANCELED = _kind(15, "JOB.CANCELED")
JOB_UPDATED = _kind(16, "JOB.UPDATED", "retries")
JOB_RELEASED = _kind(17, "JOB.RELEASED")
JOB_TIMED_OUT = _kind(18, "JOB.TIMED_OUT")

TIMER_CREATED = _kind(20, "TIMER.CREATED", "element_id", "due_at")
TIMER_FIRED = _kind(21, "TIMER.FIRED", "element_id")
TIMER_CANCELED = _kind(22, "TIMER.CANCELED", "element_id")
SUBSCRIPTION_OPENED = _kind(23, "SUBSCRIPTION.OPENED", "element_id", "kind", "name", "correlation_key")
SUBSCRIPTION_CLOSED = _kind(24, "SUBSCRIPTION.CLOSED", "element_id")
MESSAGE_RECEIVED = _kind(25, "MESSAGE.RECEIVED", "element_id", "name", "correlation_key")
SIGNAL_RECEIVED = _kind(26, "SIGNAL.RECEIVED", "element_id", "name")
SIGNAL_THROWN = _kind(27, "SIGNAL.THROWN", "element_id", "name")
ERROR_THROWN = _kind(28, "ERROR.THROWN", "element_id", "code", "caught_by")
ESCALATION_THROWN = _kind(29, "ESCALATION.THROWN", "element_id", "code", "caught_by")

INCIDENT_CREATED = _kind(30, "INCIDENT.CREATED", "element_id", "element_instance_key", "error_type", "message")
INCIDENT_RESOLVED = _kind(31, "INCIDENT.RESOLVED", "element_id", "user")
EXPRESSION_WARNING = _kind(32, "EXPRESSION.WARNING", "element_id", "expression", "message")
DECISION_EVALUATED = _kind(33, "DECISION.EVALUATED", "element_id", "decision_id", "version", "failure", "decisions")
INSTANCE_CALLED = _kind(34, "INSTANCE.CALLED", "element_id", "process_id")  # its key is that of the called instance
INSTANCE_MODIFIED = _kind(35, "INSTANCE.MODIFIED", "activated", "terminated", "user")
INSTANCE_MIGRATED = _kind(36, "INSTANCE.MIGRATED", "process_id", "version", "from_definition_key", "mapping", "user")
INSTANCE_SUSPENDED = _kind(37, "INSTANCE.SUSPENDED", "user")
INSTANCE_RESUMED = _kind(38, "INSTANCE.RESUMED", "user")
INSTANCE_CANCELED = _kind(39, "INSTANCE.CANCELED", "user")  # only if the user is known

USER_TASK_CREATED = _kind(40, "USER_TASK.CREATED", "element_id", "user", "action", "changes")
USER_TASK_ASSIGNED = _kind(41, "USER_TASK.ASSIGNED", "element_id", "user", "action", "changes")
USER_TASK_UPDATED = _kind(42, "USER_TASK.UPDATED", "element_id", "user", "action", "changes")
USER_TASK_COMPLETED = _kind(43, "USER_TASK.COMPLETED", "element_id", "user", "action", "changes")
USER_TASK_CANCELED = _kind(44, "USER_TASK.CANCELED", "element_id", "user", "action", "changes")
USER_TASK_DENIED = _kind(45, "USER_TASK.DENIED", "element_id", "event", "reason")
