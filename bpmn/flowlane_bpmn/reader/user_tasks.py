"""Who does a user task, by when, with which form, and who is told."""

from flowlane_bpmn.faults import quote
from flowlane_bpmn.iso8601 import parse_moment
from flowlane_bpmn.model import FormReference, JobDefinition, TaskListenerEvent, UserTaskDefinition
from flowlane_bpmn.reader.source import BPMN, ZEEBE, Tag
from flowlane_bpmn.reader.work import read_binding, read_job, static_integer
from flowlane_mappings.feel import Expression, constant

_LISTENER_EVENTS: dict[str, TaskListenerEvent] = {
    "creating": "creating",
    "assigning": "assigning",
    "updating": "updating",
    "completing": "completing",
    "canceling": "canceling",
    # The spellings of earlier releases
    "create": "creating",
    "assignment": "assigning",
    "update": "updating",
    "complete": "completing",
    "cancel": "canceling",
}


def is_native_user_task(tag: Tag) -> bool:
    return tag.kind == "userTask" and "userTask" in tag.extensions


def read_embedded_forms(process: Tag) -> dict[str, str]:
    forms = {}
    for element in process.element.iterfind(f"{BPMN}extensionElements/{ZEEBE}userTaskForm"):
        id, text = element.get("id", "").strip(), "".join(map(str, element.itertext())).strip()
        if not text:
            process.refuse(
                f"has the embedded form {quote(id)}, which is empty. Paste the form's JSON in, or remove it."
            )
        forms[id] = text
    return forms


def read_user_task(tag: Tag) -> UserTaskDefinition:
    native = is_native_user_task(tag)
    assignment, schedule = tag.extensions.get("assignmentDefinition"), tag.extensions.get("taskSchedule")
    priority = _read_priority(tag.extensions.get("priorityDefinition"))
    return UserTaskDefinition(
        native=native,
        assignee=assignment.expression("assignee") if assignment else None,
        candidate_groups=_read_candidates(assignment, "candidateGroups"),
        candidate_users=_read_candidates(assignment, "candidateUsers"),
        due_date=_read_date(schedule, "dueDate"),
        follow_up_date=_read_date(schedule, "followUpDate"),
        priority=priority if native else None,
        form=_read_form(tag.extensions.get("formDefinition"), native=native),
        listeners=_read_listeners(tag) if native else {},
    )


def _read_candidates(tag: Tag | None, attribute: str) -> Expression | None:
    if tag is None or (text := tag.get(attribute)) is None:
        return None
    if text.startswith("="):
        return tag.compile(text, attribute)
    names = [name.strip() for name in text.rstrip(",").split(",")]
    if not all(names):
        tag.refuse(f"has an empty name among its {attribute}, {quote(text)}. Write them like 'anna, ben'.")
    return constant([name for name in names if name])


def _read_date(tag: Tag | None, attribute: str) -> Expression | None:
    if tag is None or (text := tag.get(attribute)) is None:
        return None
    if not text.startswith("="):
        try:
            parse_moment(text)
        except ValueError as error:
            tag.refuse(f"has an invalid {attribute}: {error}")
    return tag.compile(text, attribute)


def _read_priority(tag: Tag | None) -> Expression | None:
    if tag is None or (text := tag.get("priority")) is None:
        return None
    if text.startswith("="):
        return tag.compile(text, "priority")
    priority = static_integer(text)
    if priority is None or not 0 <= priority <= 100:
        tag.refuse(f"has the priority {quote(text)}. Use a whole number from 0 to 100.")
    return constant(text if priority is None else priority)


def _read_form(tag: Tag | None, *, native: bool) -> FormReference | None:
    if tag is None:
        return None
    other = "externalReference" if native else "formKey"
    if (tag.get("formId") is None) == (tag.get(other) is None):
        task = "with" if native else "without"
        tag.refuse(
            f"needs exactly one of formId and {other} on its <zeebe:formDefinition>, as a user task {task} "
            "<zeebe:userTask/>. Set one, or remove the form definition."
        )
    return FormReference(
        form_id=tag.get("formId"),
        binding=read_binding(tag),
        form_key=None if native else tag.get("formKey"),
        external_reference=tag.expression("externalReference") if native else None,
    )


def _read_listeners(tag: Tag) -> dict[TaskListenerEvent, tuple[JobDefinition, ...]]:
    listeners: dict[TaskListenerEvent, list[JobDefinition]] = {}
    for item in tag.extension_items("taskListeners", "taskListener"):
        event_type, job = item.require("eventType"), read_job(item)
        if event_type in _LISTENER_EVENTS:
            listeners.setdefault(_LISTENER_EVENTS[event_type], []).append(job)
        elif event_type:
            item.refuse(
                f"has a task listener for the unknown event {quote(event_type)}. "
                "Use creating, assigning, updating, completing or canceling."
            )
    return {event: tuple(jobs) for event, jobs in listeners.items()}
