"""The attributes of everything that clients search."""

from typing import Any

from flowlane.server.conventions import invalid
from flowlane.server.rest.attributes import (
    Attribute,
    Choice,
    Constant,
    Date,
    EvaluationId,
    Filter,
    Item,
    JsonText,
    Key,
    Translation,
    Word,
    listed,
)
from flowlane.server.rest.call import date_text, epoch_ms, json_text
from flowlane.server.rest.resource import Resource

_ABSENT = Constant(None)
_INSTANCE = {"processInstanceKey": Key("instance_key"), "rootProcessInstanceKey": Key("root_key")}
_PROCESS = {"processDefinitionId": Attribute("process_id"), "processDefinitionKey": Key("definition_key")}
_ELEMENT = {"elementId": Attribute("element_id"), "elementInstanceKey": Key("element_instance_key")}
_PLACE = {**_INSTANCE, **_PROCESS, **_ELEMENT, "businessId": Attribute("business_id")}
_LISTENER_EVENTS = ("start", "end", "creating", "assigning", "updating", "completing", "canceling", "cancel")
LISTENER_EVENT = Choice(
    "listener_event", {"beforeAll": "BEFORE_ALL"} | {event: event.upper() for event in _LISTENER_EVENTS}, "UNSPECIFIED"
)
# Clients refuse a word that Camunda does not have, so our own types of incident are UNKNOWN to them.
_ERROR_TYPES = (
    *(f"{job}_NO_RETRIES" for job in ("JOB", "EXECUTION_LISTENER", "TASK_LISTENER", "AD_HOC_SUB_PROCESS")),
    *(f"{cause}_ERROR" for cause in ("CALLED_DECISION", "CALLED_ELEMENT", "CONDITION", "DECISION_EVALUATION")),
    *("EXTRACT_VALUE_ERROR", "IO_MAPPING_ERROR", "FORM_NOT_FOUND", "UNHANDLED_ERROR_EVENT"),
)


def _of(relation: str, attribute: Attribute) -> Translation:
    return lambda wanted, name: {relation: attribute(wanted, name)}


def _has_variables(relation: str) -> Translation:
    def translate(wanted: Any, name: str) -> Filter:
        if not all(isinstance(each, dict) and each.keys() == {"name", "value"} for each in listed(wanted, name)):
            raise invalid(f"each of {name} must have a name and a value, and nothing else")
        return {"and": [{relation: VARIABLES.where(each)} for each in wanted]}

    return translate


def _has_tags(wanted: Any, name: str) -> Filter:
    return {"and": [{"tags": {"eq": tag}} for tag in listed(wanted, name)]}


def _is_latest(wanted: Any, name: str) -> Filter:
    return {} if wanted is False else {"is_latest": {"eq": wanted}}


def _has_retries_left(wanted: Any, name: str) -> Filter:
    if not isinstance(wanted, bool):
        raise invalid(f"{name} must be true or false")
    retrying: Filter = {"jobs": {"is_retrying": True}}
    return retrying if wanted else {"not": retrying}


def decision_step(evaluation: Item, place: int | None = None) -> dict[str, Any]:
    """An evaluation passes through several decisions, from 1. The last is the one that gave the result or failed."""
    steps = evaluation["report"]["decisions"] or [{"kind": None, "output": None}]
    step = steps[(place := place or len(steps)) - 1]
    return {
        "decisionEvaluationInstanceKey": f"{evaluation['key']}-{place}",
        "decisionDefinitionType": step["kind"]
        if step["kind"] in ("DECISION_TABLE", "LITERAL_EXPRESSION")
        else "UNKNOWN",
        "result": json_text(step["output"]),
    }


def _wait_details(wait: Item) -> dict[str, Any]:
    details: dict[str, Any]
    match wait["type"]:
        case "JOB":
            details = {"jobKey": str(wait["key"]), "jobType": wait["name"], "jobKind": wait["job_kind"]}
            details |= {
                "listenerEventType": wait["listener_event"] and LISTENER_EVENT.show(wait),
                "retries": wait["retries"],
            }
        case "USER_TASK":
            details = {"taskKey": str(wait["key"]), "dueDate": date_text(wait["due_at"])}
        case "TIMER":
            details = {"dueDate": epoch_ms(wait["due_at"]), "repetitions": wait["remaining"] or -1}
        case "MESSAGE":
            details = {"messageName": wait["name"], "correlationKey": wait["correlation_key"]}
        case "SIGNAL":
            details = {"signalName": wait["name"]}
        case _:
            details = {"expression": wait["name"], "events": []}
    return {"details": details | {"waitStateType": wait["type"]}}


DEFINITIONS = Resource(
    "process definition",
    "definitions",
    {
        "processDefinitionKey": Key("key"),
        "processDefinitionId": Attribute("process_id"),
        "name": Attribute("name"),
        "version": Attribute("version"),
        "versionTag": Attribute("version_tag"),
        "resourceName": Attribute("resource_name"),
        "state": Choice("is_deleted", {False: "ACTIVE", True: "DELETED"}),
    },
    {"isLatestVersion": _is_latest},
)
DECISIONS = Resource(
    "decision definition",
    "decisions",
    {
        "decisionDefinitionKey": Key("key"),
        "decisionDefinitionId": Attribute("decision_id"),
        "name": Attribute("name", ""),
        "version": Attribute("version"),
        "decisionRequirementsKey": Key("graph_key"),
        "decisionRequirementsId": Attribute("graph_id"),
        "decisionRequirementsName": Attribute("graph_name", ""),
        "decisionRequirementsVersion": Attribute("graph_version"),
    },
    {"isLatestVersion": _is_latest},
)
GRAPHS = Resource(
    "decision graph",
    "decision_graphs",
    {
        "decisionRequirementsKey": Key("key"),
        "decisionRequirementsId": Attribute("graph_id"),
        "decisionRequirementsName": Attribute("name", ""),
        "version": Attribute("version"),
        "resourceName": Attribute("resource_name"),
    },
)
VARIABLES = Resource(
    "variable",
    "variables",
    {**_INSTANCE, "variableKey": Key("key"), "scopeKey": Key("scope_key"), "name": Attribute("name")},
    {"value": JsonText("value"), "isTruncated": Attribute("is_truncated")},
    lambda item: (
        {"value": json_text(item["value"]), "isTruncated": False}
        if "value" in item
        else {"value": item["preview"], "isTruncated": item["is_truncated"]}
    ),
)
INSTANCES = Resource(
    "process instance",
    "instances",
    {
        **_PROCESS,
        "processInstanceKey": Key("key"),
        "processDefinitionName": Attribute("process_name"),
        "processDefinitionVersion": Attribute("version"),
        "processDefinitionVersionTag": Attribute("version_tag"),
        "state": Word("status"),
        "hasIncident": Attribute("has_incident"),
        "startDate": Date("started_at"),
        "endDate": Date("ended_at"),
        "suspendedDate": Date("suspended_at"),
        "parentProcessInstanceKey": Key("parent_key"),
        "parentElementInstanceKey": Key("caller_key"),
        "rootProcessInstanceKey": Key("root_key"),
        "businessId": Attribute("business_id"),
        "tags": Attribute("tags"),
    },
    {
        "tags": _has_tags,
        "variables": _has_variables("variables"),
        "elementId": _of("elements", Attribute("element_id")),
        "elementInstanceState": _of("elements", Word("state")),
        "hasElementInstanceIncident": _of("elements", Attribute("has_incident")),
        "errorMessage": lambda wanted, name: {"incidents": Attribute("message")(wanted, name) | {"is_open": True}},
        "hasRetriesLeft": _has_retries_left,
        **dict.fromkeys(("batchOperationId", "batchOperationKey", "incidentErrorHashCode"), _ABSENT),
    },
)
ELEMENTS = Resource(
    "element instance",
    "elements",
    {
        **_INSTANCE,
        **_PROCESS,
        "elementInstanceKey": Key("key"),
        "elementId": Attribute("element_id"),
        "elementName": Attribute("label"),
        "type": Word("element_type"),
        "state": Word("state"),
        "startDate": Date("started_at"),
        "endDate": Date("ended_at"),
        "hasIncident": Attribute("has_incident"),
        "incidentKey": Key("incident_key"),
    },
    {"elementInstanceScopeKey": Key("parent_key")},
)
INCIDENTS = Resource(
    "incident",
    "incidents",
    {
        **_PLACE,
        "incidentKey": Key("key"),
        "errorType": Choice("error_type", {word: word for word in _ERROR_TYPES}, "UNKNOWN"),
        "errorMessage": Attribute("message"),
        "creationTime": Date("created_at"),
        "state": Choice("is_open", {True: "ACTIVE", False: "RESOLVED"}),
        "jobKey": Key("job_key"),
    },
)
USER_TASKS = Resource(
    "user task",
    "user_tasks",
    {
        **_PLACE,
        "userTaskKey": Key("key"),
        "processName": Attribute("process_name"),
        "processDefinitionVersion": Attribute("version"),
        "name": Attribute("name"),
        "state": Word("state"),
        "assignee": Attribute("assignee"),
        "candidateUsers": Attribute("candidate_users"),
        "candidateGroups": Attribute("candidate_groups"),
        "priority": Attribute("priority"),
        "creationDate": Date("created_at"),
        "completionDate": Date("ended_at"),
        "dueDate": Date("due_date"),
        "followUpDate": Date("follow_up_date"),
        "formKey": Key("form_key"),
        "externalFormReference": Attribute("external_form_reference"),
        "customHeaders": Attribute("headers"),
        "tags": Attribute("tags"),
    },
    {
        "tags": _has_tags,
        "candidateUser": Attribute("candidate_users"),
        "candidateGroup": Attribute("candidate_groups"),
        "processInstanceVariables": _has_variables("variables"),
        "localVariables": _has_variables("local_variables"),
    },
)
JOBS = Resource(
    "job",
    "jobs",
    {
        **_PLACE,
        "jobKey": Key("key"),
        "type": Attribute("type"),
        "kind": Word("kind"),
        "listenerEventType": LISTENER_EVENT,
        "state": Choice("is_held_back", {False: "CREATED", True: "FAILED"}),
        "retries": Attribute("retries"),
        "hasFailedWithRetriesLeft": Attribute("is_retrying"),
        "errorMessage": Attribute("error_message"),
        "worker": Attribute("worker", ""),
        "deadline": Date("deadline"),
        "creationTime": Date("created_at"),
        "customHeaders": Attribute("headers"),
        "priority": Attribute("priority"),
        **dict.fromkeys(("endTime", "lastUpdateTime", "errorCode", "isDenied", "deniedReason"), _ABSENT),
    },
)
SUBSCRIPTIONS = Resource(
    "message subscription",
    "subscriptions",
    {
        **_PLACE,
        "messageSubscriptionKey": Key("key"),
        "processDefinitionName": Attribute("process_name"),
        "processDefinitionVersion": Attribute("version"),
        "messageName": Attribute("message_name"),
        "correlationKey": Attribute("correlation_key"),
        "lastUpdatedDate": Date("opened_at"),
        "messageSubscriptionState": Constant("CREATED"),
        "messageSubscriptionType": Constant("PROCESS_EVENT"),
        **dict.fromkeys(("toolName", "inboundConnectorType"), _ABSENT),
        **dict.fromkeys(("toolProperties", "extensionProperties"), Constant({})),
    },
)
DELIVERIES = Resource(
    "correlated message subscription",
    "deliveries",
    {
        **_PLACE,
        "messageKey": Key("message_key"),
        "messageName": Attribute("message_name"),
        "correlationKey": Attribute("correlation_key"),
        "correlationTime": Date("delivered_at"),
        "subscriptionKey": Key("subscription_key"),
        "partitionId": Constant(1),
    },
    more=lambda item: {"subscriptionKey": str(item["subscription_key"] or item["definition_key"])},
)
WAITS = Resource(
    "wait state",
    "waits",
    {**_INSTANCE, **_ELEMENT, "elementType": Word("element_type"), "bpmnProcessId": Attribute("process_id")},
    {"waitStateType": Word("type")},
    _wait_details,
)
EVALUATIONS = Resource(
    "decision evaluation",
    "evaluations",
    {
        **_INSTANCE,
        "decisionEvaluationKey": Key("key"),
        "decisionDefinitionKey": Key("decision_key"),
        "rootDecisionDefinitionKey": Key("decision_key"),
        "decisionDefinitionId": Attribute("decision_id"),
        "decisionDefinitionName": Attribute("decision_name", ""),
        "decisionDefinitionVersion": Attribute("decision_version"),
        "state": Choice("has_failed", {False: "EVALUATED", True: "FAILED"}),
        "evaluationDate": Date("evaluated_at"),
        "evaluationFailure": Attribute("failure"),
        "processDefinitionKey": Key("definition_key"),
        "elementInstanceKey": Key("element_instance_key"),
        "businessId": Attribute("business_id"),
    },
    {"decisionEvaluationInstanceKey": EvaluationId("key"), "decisionRequirementsKey": Key("graph_key")},
    decision_step,
)
