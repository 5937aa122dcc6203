"""flowlane runs Camunda 8 BPMN files, unchanged and durably, inside a Python program."""

from flowlane import feel, views
from flowlane.clock import ManualClock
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
from flowlane.query.stats import JobStats, Stats
from flowlane.workers import Workers

__all__ = [
    "AdHocResult",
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
    "Rejected",
    "Resource",
    "Stats",
    "StorageError",
    "TaskListenerResult",
    "Workers",
    "feel",
    "views",
]
