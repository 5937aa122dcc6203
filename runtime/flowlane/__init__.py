"""flowlane runs Camunda 8 BPMN files, unchanged and durably, inside a Python program."""

from flowlane import feel, views
from flowlane.blocking import BlockingEngine
from flowlane.calls.upkeep import Pruned
from flowlane.clock import ManualClock
from flowlane.core.repair.public import Activate, MigrationPlan, Move, PlannedWait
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
from flowlane.limits import Limits
from flowlane.linting import lint
from flowlane.query.provenance import Scope, ScopeVariable, VariableWrite
from flowlane.query.search import Page
from flowlane.query.stats import JobStats, Stats
from flowlane.workers import Workers

__all__ = [
    "Activate",
    "AdHocResult",
    "BlockingEngine",
    "BpmnError",
    "Engine",
    "EngineUnavailable",
    "FlowlaneError",
    "IncidentError",
    "InstanceTerminated",
    "InternalError",
    "Job",
    "JobFailure",
    "JobStats",
    "Limits",
    "ManualClock",
    "MigrationPlan",
    "Move",
    "Page",
    "PlannedWait",
    "Pruned",
    "Rejected",
    "Resource",
    "Scope",
    "ScopeVariable",
    "Stats",
    "StorageError",
    "TaskListenerResult",
    "VariableWrite",
    "Workers",
    "feel",
    "lint",
    "views",
]
