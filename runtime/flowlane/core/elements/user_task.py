"""A user task element: a task of its own kind or, in older models, a job with the task's data in its headers."""

from typing import NamedTuple

import msgspec

from flowlane.core import job_tasks, user_tasks
from flowlane.core.catalog import Kind
from flowlane.core.context import Context, Failure
from flowlane.core.elements.behaviour import Behaviour
from flowlane.core.expressions import (
    EXTRACT_VALUE_ERROR,
    evaluate,
    evaluate_number,
    evaluate_text,
    evaluate_texts,
    wrong_result,
)
from flowlane.core.instances import bound_definition
from flowlane.core.jobs import create_job
from flowlane.core.state import Element, Transition, UserTask
from flowlane.core.waits import open_waits
from flowlane_bpmn.iso8601 import parse_moment
from flowlane_bpmn.model import FormReference, UserTaskDefinition
from flowlane_mappings.feel import Expression

_JOB_PLAN = (job_tasks.JOB_TYPE, 1, 0)
_DEFAULT_PRIORITY = 50


class Properties(NamedTuple):
    assignee: str | None
    candidate_users: list[str]
    candidate_groups: list[str]
    due_date: str | None
    follow_up_date: str | None
    priority: int
    form_key: int | None
    external_form_reference: str | None


def _enter(ctx: Context, element: Element) -> None:
    definition = element.node.user_task
    assert definition is not None
    properties = evaluate_properties(ctx, element, definition)
    open_waits(ctx, element)
    if definition.native:
        create_user_task(ctx, element, properties)
    else:
        create_job(ctx, element, _JOB_PLAN, {**element.node.headers, **_as_headers(properties, definition)})


def create_user_task(ctx: Context, element: Element, properties: Properties) -> None:
    definition = element.node.user_task
    task = element.user_task = UserTask(
        ctx.next_key(),
        element,
        ctx.now,
        properties.candidate_users,
        properties.candidate_groups,
        parse_moment(properties.due_date).epoch_ms if properties.due_date else None,
        parse_moment(properties.follow_up_date).epoch_ms if properties.follow_up_date else None,
        properties.priority,
        definition.form.form_id if definition and definition.form else None,
        properties.form_key,
        properties.external_form_reference,
        element.node.headers,
    )
    assignee = properties.assignee if element.claim is None else element.claim or None  # from before a migration
    user_tasks.begin_transition(ctx, task, Transition("creating", first_assignee=assignee))


def evaluate_properties(ctx: Context, element: Element, definition: UserTaskDefinition) -> Properties:
    users, groups, form = definition.candidate_users, definition.candidate_groups, definition.form or FormReference()
    external, form_id = form.external_reference, form.form_id
    return Properties(
        _optional_text(ctx, definition.assignee, element, "The assignee"),
        evaluate_texts(ctx, users, element, "The candidate users") if users else [],
        evaluate_texts(ctx, groups, element, "The candidate groups") if groups else [],
        _date(ctx, definition.due_date, element, "The due date"),
        _date(ctx, definition.follow_up_date, element, "The follow-up date"),
        _priority(ctx, definition.priority if definition.native else None, element),
        bound_definition(ctx, element, Kind.FORM, form_id, form.binding, "FORM_NOT_FOUND").key if form_id else None,
        evaluate_text(ctx, external, element, "The external form reference") if external else None,
    )


def _optional_text(ctx: Context, expression: Expression | None, element: Element, what: str) -> str | None:
    if expression is None:
        return None
    value = evaluate(ctx, expression, element)
    if value is not None and not isinstance(value, str):
        raise wrong_result(what, expression, "a string", value)
    return value or None


def _date(ctx: Context, expression: Expression | None, element: Element, what: str) -> str | None:
    text = _optional_text(ctx, expression, element, what)
    if expression and text:
        try:
            parse_moment(text)
        except ValueError:
            wanted = "a date and time with an offset, such as 2030-01-31T12:00:00Z"
            message = f"{what} must be {wanted}, but it is {text!r}."
            raise Failure(EXTRACT_VALUE_ERROR, message, expression.text) from None
    return text


def _priority(ctx: Context, expression: Expression | None, element: Element) -> int:
    if expression is None:
        return _DEFAULT_PRIORITY
    number = evaluate_number(ctx, expression, element, "The priority")
    if number != int(number) or not 0 <= number <= 100:
        message = f"The priority must be a whole number from 0 to 100, but it is {number}."
        raise Failure(EXTRACT_VALUE_ERROR, message, expression.text)
    return int(number)


def _as_headers(properties: Properties, definition: UserTaskDefinition) -> dict[str, str]:
    users, groups = properties.candidate_users, properties.candidate_groups
    values = {
        "assignee": properties.assignee,
        "candidateGroups": groups and msgspec.json.encode(groups).decode(),
        "candidateUsers": users and msgspec.json.encode(users).decode(),
        "dueDate": properties.due_date,
        "followUpDate": properties.follow_up_date,
        "formKey": properties.form_key or (definition.form and definition.form.form_key),
    }
    return {job_tasks.HEADER + name: str(value) for name, value in values.items() if value}


USER_TASK = Behaviour(_enter, proceed=user_tasks.proceed)
