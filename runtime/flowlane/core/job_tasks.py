"""A user task of the older kind is a job, with the task's data in its headers. Those never change, so a later claim is
kept in the element.
"""

from typing import Any

import msgspec

from flowlane.core.state import COMPLETED, COMPLETING, Job
from flowlane_bpmn.iso8601 import parse_moment

JOB_TYPE = "io.camunda.zeebe:userTask"
HEADER = "io.camunda.zeebe:"


def is_task(job: Job) -> bool:
    return job.type == JOB_TYPE and job.listener_event is None and job.element.node.user_task is not None


def assignee_of(job: Job) -> str | None:
    claim = job.element.claim
    return _header(job, "assignee") if claim is None else claim or None


def state_of(job: Job) -> str:
    if not job.gone:
        return "CREATED"
    return "COMPLETED" if job.element.closed_by or job.element.phase in (COMPLETING, COMPLETED) else "CANCELED"


def names_in(job: Job, header: str) -> list[str]:
    return _parsed(job, header, lambda text: msgspec.json.decode(text, type=list[str])) or []


def time_in(job: Job, header: str) -> int | None:
    time: int | None = _parsed(job, header, lambda text: parse_moment(text).epoch_ms)
    return time


def form_key_of(job: Job) -> int | None:
    """That of a linked form. Any other text in the header names an embedded form, or one that is kept elsewhere."""
    form = job.element.node.user_task and job.element.node.user_task.form
    key: int | None = _parsed(job, "formKey", int) if form and form.form_id else None
    return key


def _header(job: Job, name: str) -> str | None:
    text: str | None = job.headers.get(HEADER + name)
    return text


def _parsed(job: Job, header: str, parse: Any) -> Any:
    try:
        return (text := _header(job, header)) and parse(text)
    except ValueError:  # a model's own header can have the same name
        return None
