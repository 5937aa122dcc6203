"""Builds the public types from the core's state. What a view holds is copied, since that state changes in place."""

from copy import deepcopy
from typing import TYPE_CHECKING, Any

from flowlane import views
from flowlane.clock import to_datetime, to_optional_datetime
from flowlane.core import state
from flowlane.core.catalog import Definition, Kind
from flowlane.core.changes import DecisionRecord
from flowlane.core.commands.deployments import Deployed
from flowlane.core.commands.instances import Start
from flowlane.core.jobs import TASK_LISTENER
from flowlane.core.state import Incident, UserTask
from flowlane.views.job import Job

if TYPE_CHECKING:
    from flowlane.core.repair.migration import Migration
    from flowlane.views.repair import MigrationPlan


def started_view(start: Start) -> views.Started:
    key, definition, created = start
    return views.Started(key, created, definition.id, definition.version, definition.key)


def job_view(job: state.Job, database_id: str) -> Job:
    element = job.element
    instance = element.instance
    definition = instance.definition
    return Job(
        job.key,
        job.type,
        job.kind,  # type: ignore[arg-type]  # a StrEnum of the same names
        job.listener_event,
        element.node.id,
        element.key,
        instance.key,
        instance.root.key,
        definition.id,
        definition.version,
        definition.key,
        instance.business_id,
        instance.tags,
        dict(job.headers),
        job.retries,
        job.attempts,
        user_task_view(element.user_task) if job.kind is TASK_LISTENER and element.user_task else None,
        job.available_at or 0,
        job.failures,
        database_id,
        job.nonce,
        element.snapshot(),
        job.priority,
        instance.trace,
    )


def user_task_view(task: UserTask) -> "views.UserTask":
    """The task as its listeners see it: with the changes that are under way."""
    element = task.element
    changes: dict[str, Any] = task.transition.changes if task.transition else {}
    return views.UserTask(
        task.key,
        element.node.id,
        element.key,
        element.instance.key,
        element.node.name,
        task.state,
        changes.get("assignee", task.assignee),
        list(changes.get("candidate_users", task.candidate_users)),
        list(changes.get("candidate_groups", task.candidate_groups)),
        to_optional_datetime(changes.get("due_date", task.due_date)),
        to_optional_datetime(changes.get("follow_up_date", task.follow_up_date)),
        changes.get("priority", task.priority),
        task.form_id,
        task.form_key,
        task.external_form_reference,
        dict(task.headers),
        to_datetime(task.created_at),
        None,
    )


def incident_view(incident: Incident) -> "views.Incident":
    element, job = incident.element, incident.job
    return views.Incident(
        incident.key,
        element.node.id,
        element.key,
        element.instance.key,
        job.key if job else None,
        job.type if job else None,
        incident.error_type,
        incident.message,
        incident.expression,
        to_datetime(incident.created_at),
    )


def deployment_view(deployed: Deployed) -> views.Deployment:
    deployment = views.Deployment(deployed.key, deployed.created, [], [], [], [])
    graphs = {each.resource_key: each for each in deployed.definitions if each.kind is Kind.DECISION_GRAPH}
    for each in deployed.definitions:
        head, file = (each.key, each.id, each.version), each.resource_name
        if each.kind is Kind.PROCESS:
            deployment.processes.append(views.ProcessDefinition(*head, each.version_tag, each.name, file, each.zone))
        elif each.kind is Kind.DECISION:
            deployment.decisions.append(_decision_view(each, graphs[each.resource_key]))
        elif each.kind is Kind.DECISION_GRAPH:
            deployment.decision_graphs.append(views.DecisionGraphDefinition(*head, each.name, file))
        else:
            deployment.forms.append(views.FormDefinition(*head, each.version_tag, file))
    return deployment


def decision_result_view(record: DecisionRecord, graph: Definition) -> views.DecisionResult:
    evaluation = deepcopy(record.evaluation)  # it may share values with the model's own constants
    return views.DecisionResult(
        record.key,
        _decision_view(record.definition, graph),
        evaluation.output,
        evaluation.failure,
        evaluation.failed_decision_id,
        evaluation.decisions,
    )


def migration_view(instance_key: int, migration: "Migration") -> "MigrationPlan":
    from flowlane.views.repair import MigrationPlan, PlannedWait

    source, target, pairs, *waits = migration
    closed, opened = ([PlannedWait(*each[:5], to_optional_datetime(each.due_at)) for each in part] for part in waits)
    return MigrationPlan(
        instance_key, target.id, target.version, target.key, source.id, source.version, pairs, closed, opened
    )


def _decision_view(decision: Definition, graph: Definition) -> views.DecisionDefinition:
    head = (decision.key, decision.id, decision.version, decision.version_tag, decision.name)
    return views.DecisionDefinition(*head, decision.resource_name, graph.key, graph.id)
