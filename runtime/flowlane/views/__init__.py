"""What calls and queries give back: plain, frozen data that the caller may keep."""

from typing import TYPE_CHECKING

from flowlane.lazy import lazy_exports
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

if TYPE_CHECKING:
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
            "records": (
                "Instance Element OpenJob UserTask Incident Subscription Timer Delivery "
                "PublishedMessage Event Pruned State"
            ),
        },
    )

__all__ = [
    "Broadcast",
    "DecisionDefinition",
    "DecisionGraphDefinition",
    "DecisionResult",
    "Delivery",
    "Deployment",
    "Element",
    "Event",
    "FormDefinition",
    "Incident",
    "Instance",
    "OpenJob",
    "ProcessDefinition",
    "Pruned",
    "PublishedMessage",
    "Receipt",
    "Started",
    "State",
    "Subscription",
    "Timer",
    "UserTask",
]
