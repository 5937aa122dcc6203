"""flowlane runs Camunda 8 BPMN files, unchanged and durably, inside a Python program."""

from typing import TYPE_CHECKING

from flowlane import feel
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
    from flowlane.blocking import BlockingEngine
    from flowlane.core.repair.public import Activate, MigrationPlan, Move, PlannedWait
    from flowlane.diagnosis.report import Finding, Report
    from flowlane.linting import lint
    from flowlane.query.overview import ElementCounts, ProcessCounts
    from flowlane.query.provenance import Scope, ScopeVariable, VariableWrite
    from flowlane.query.search import Evaluated, Form, Page
    from flowlane.query.stats import JobStats, Stats
    from flowlane.views.records import (
        Delivery,
        Element,
        Event,
        Incident,
        Instance,
        OpenJob,
        Pruned,
        PublishedMessage,
        Subscription,
        Timer,
        UserTask,
    )
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "blocking": ("BlockingEngine"),
            "core.repair.public": ("Activate MigrationPlan Move PlannedWait"),
            "diagnosis.report": ("Finding Report"),
            "linting": ("lint"),
            "query.overview": ("ElementCounts ProcessCounts"),
            "query.provenance": ("Scope ScopeVariable VariableWrite"),
            "query.search": ("Evaluated Form Page"),
            "query.stats": ("JobStats Stats"),
            "views.records": (
                "Instance Element OpenJob UserTask Incident Subscription Timer Delivery PublishedMessage Event Pruned"
            ),
        },
    )

__all__ = [
    "Activate",
    "AdHocResult",
    "BlockingEngine",
    "BpmnError",
    "Broadcast",
    "Clock",
    "DecisionDefinition",
    "DecisionGraphDefinition",
    "DecisionResult",
    "Delivery",
    "Deployment",
    "Element",
    "ElementCounts",
    "Engine",
    "EngineUnavailable",
    "Evaluated",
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
    "ManualClock",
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
    "Receipt",
    "Rejected",
    "Report",
    "Resource",
    "Scope",
    "ScopeVariable",
    "Started",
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
