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
from flowlane.views.job import AdHocResult, Job, TaskListenerResult
from flowlane.views.resource import Resource
from flowlane.vocabulary import ErrorType, EventType, JobKind
from flowlane.workers import Middleware, ThreadMiddleware, Workers

if TYPE_CHECKING:
    from flowlane.blocking.facade import BlockingEngine, BlockingQuery
    from flowlane.linting import lint
    from flowlane.query import Query
    from flowlane.views.borrowed import EvaluatedDecision, EvaluatedInput, EvaluatedOutput, LintFinding, MatchedRule
    from flowlane.views.counts import ElementCounts, JobStats, ProcessCounts, Stats, Throttle
    from flowlane.views.diagram import Diagram
    from flowlane.views.records import (
        Delivery,
        Element,
        Evaluated,
        Event,
        FailedRequest,
        Form,
        Incident,
        Instance,
        OpenJob,
        Page,
        Pruned,
        PublishedMessage,
        State,
        Subscription,
        Timer,
        UserTask,
    )
    from flowlane.views.repair import Activate, MigrationPlan, Move, PlannedWait
    from flowlane.views.report import Finding, Report
    from flowlane.views.scopes import Scope, ScopeVariable, VariableWrite
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "blocking.facade": "BlockingEngine BlockingQuery",
            "views.repair": "Activate MigrationPlan Move PlannedWait",
            "linting": "lint",
            "query": "Query",
            "views.counts": "ElementCounts JobStats ProcessCounts Stats Throttle",
            "views.diagram": "Diagram",
            "views.report": "Finding Report",
            "views.scopes": "Scope ScopeVariable VariableWrite",
            "views.borrowed": "EvaluatedDecision EvaluatedInput EvaluatedOutput LintFinding MatchedRule",
            "views.records": (
                "Delivery Element Event Incident Instance OpenJob Pruned PublishedMessage State Subscription Timer "
                "UserTask Evaluated FailedRequest Form Page"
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
    "Diagram",
    "Duration",
    "Element",
    "ElementCounts",
    "Engine",
    "EngineUnavailable",
    "ErrorType",
    "Evaluated",
    "EvaluatedDecision",
    "EvaluatedInput",
    "EvaluatedOutput",
    "Event",
    "EventType",
    "FailedRequest",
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
    "JobKind",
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
    "ThreadMiddleware",
    "Throttle",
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
