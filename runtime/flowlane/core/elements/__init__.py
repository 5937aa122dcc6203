"""One small behaviour for each kind of element."""

from flowlane.core.elements import (
    ad_hoc,
    call_activity,
    containers,
    events,
    gateways,
    multi_instance,
    tasks,
    user_task,
)
from flowlane.core.elements.behaviour import Behaviour
from flowlane_bpmn.model import ElementType

BEHAVIOURS: dict[ElementType, Behaviour] = {
    ElementType.PROCESS: containers.STARTED_BY_EVENT,
    ElementType.SUB_PROCESS: containers.STARTED_BY_EVENT,
    ElementType.EVENT_SUB_PROCESS: containers.STARTED_BY_EVENT,
    ElementType.AD_HOC_SUB_PROCESS: ad_hoc.SUB_PROCESS,
    ElementType.AD_HOC_SUB_PROCESS_INNER_INSTANCE: ad_hoc.INNER_INSTANCE,
    ElementType.MULTI_INSTANCE_BODY: multi_instance.BODY,
    ElementType.CALL_ACTIVITY: call_activity.CALL_ACTIVITY,
    ElementType.START_EVENT: events.START,
    ElementType.INTERMEDIATE_CATCH_EVENT: events.CATCH,
    ElementType.INTERMEDIATE_THROW_EVENT: events.THROW,
    ElementType.BOUNDARY_EVENT: events.BOUNDARY,
    ElementType.END_EVENT: events.THROW,
    ElementType.TASK: tasks.PLAIN,
    ElementType.MANUAL_TASK: tasks.PLAIN,
    ElementType.SERVICE_TASK: tasks.WITH_JOB,
    ElementType.SEND_TASK: tasks.WITH_JOB,
    ElementType.RECEIVE_TASK: tasks.WAITING,
    ElementType.SCRIPT_TASK: tasks.SCRIPT,
    ElementType.BUSINESS_RULE_TASK: tasks.BUSINESS_RULE,
    ElementType.USER_TASK: user_task.USER_TASK,
    ElementType.EXCLUSIVE_GATEWAY: gateways.EXCLUSIVE,
    ElementType.PARALLEL_GATEWAY: gateways.PARALLEL,
    ElementType.INCLUSIVE_GATEWAY: gateways.INCLUSIVE,
    ElementType.EVENT_BASED_GATEWAY: gateways.EVENT_BASED,
}
