"""flowlane runs Camunda 8 BPMN files, unchanged and durably, inside a Python program."""

from typing import TYPE_CHECKING

from flowlane import feel
from flowlane.arguments import Duration
from flowlane.clock import Clock, ManualClock
from flowlane.engine import Engine
from flowlane.errors import (
    BpmnError,
    EngineUnavailable,
    FlowlaneError,
    IncidentError,
    InstanceTerminated,
    InternalError,
    JobFailure,
    Rejected,
    RejectionCode,
    StorageError,
)
from flowlane.files import Resource
from flowlane.job import AdHocResult, Job, TaskListenerResult
from flowlane.lazy import lazy_exports
from flowlane.limits import Limits
from flowlane.views.answers import (
    Broadcast,
    DecisionDefinition,
    DecisionGraphDefinition,
    DecisionResult,
    Deployment,
    FormDefinition,
    ProcessDefinition,
    Receipt,
    Started,
)
from flowlane.workers import Middleware, Workers

if TYPE_CHECKING:
    from flowlane.blocking.facade import BlockingEngine, BlockingQuery
    from flowlane.core.repair.public import Activate, MigrationPlan, Move, PlannedWait
    from flowlane.diagnosis.report import Finding, Report
    from flowlane.linting import lint
    from flowlane.query import Query
    from flowlane.query.overview import ElementCounts, ProcessCounts
    from flowlane.query.provenance import Scope, ScopeVariable, VariableWrite
    from flowlane.query.search import Evaluated, Form, Page
    from flowlane.query.stats import JobStats, Stats
    from flowlane.views.borrowed import EvaluatedDecision, EvaluatedInput, EvaluatedOutput, LintFinding, MatchedRule
    from flowlane.views.records import (
        Delivery,
        Element,
        Event,
        Incident,
        Instance,
        OpenJob,
        Pruned,
        PublishedMessage,
        State,
        Subscription,
        Timer,
        UserTask,
    )
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "blocking.facade": "BlockingEngine BlockingQuery",
            "core.repair.public": "Activate MigrationPlan Move PlannedWait",
            "diagnosis.report": "Finding Report",
            "linting": "lint",
            "query": "Query",
            "query.overview": "ElementCounts ProcessCounts",
            "query.provenance": "Scope ScopeVariable VariableWrite",
            "query.search": "Evaluated Form Page",
            "query.stats": "JobStats Stats",
            "views.borrowed": "EvaluatedDecision EvaluatedInput EvaluatedOutput LintFinding MatchedRule",
            "views.records": (
                "Delivery Element Event Incident Instance OpenJob Pruned PublishedMessage State Subscription Timer "
                "UserTask"
            ),
        },
    )

__all__ = [
    "Activate",
    "AdHocResult",
    "BlockingEngine",
    "BlockingQuery",
    "BpmnError",
    "Broadcast",
    "Clock",
    "DecisionDefinition",
    "DecisionGraphDefinition",
    "DecisionResult",
    "Delivery",
    "Deployment",
    "Duration",
    "Element",
    "ElementCounts",
    "Engine",
    "EngineUnavailable",
    "Evaluated",
    "EvaluatedDecision",
    "EvaluatedInput",
    "EvaluatedOutput",
    "Event",
    "Finding",
    "FlowlaneError",
    "Form",
    "FormDefinition",
    "Incident",
    "IncidentError",
    "Instance",
    "InstanceTerminated",
    "InternalError",
    "Job",
    "JobFailure",
    "JobStats",
    "Limits",
    "LintFinding",
    "ManualClock",
    "MatchedRule",
    "Middleware",
    "MigrationPlan",
    "Move",
    "OpenJob",
    "Page",
    "PlannedWait",
    "ProcessCounts",
    "ProcessDefinition",
    "Pruned",
    "PublishedMessage",
    "Query",
    "Receipt",
    "Rejected",
    "RejectionCode",
    "Report",
    "Resource",
    "Scope",
    "ScopeVariable",
    "Started",
    "State",
    "Stats",
    "StorageError",
    "Subscription",
    "TaskListenerResult",
    "Timer",
    "UserTask",
    "VariableWrite",
    "Workers",
    "feel",
    "lint",
]


def __dir__() -> list[str]:
    """For completion in a shell: the names that are not loaded yet, too."""
    return sorted({*globals(), *__all__})
