"""Refuses names that BPMN does not have, or not in that place. Ignoring a misspelt one would change what runs."""

from collections.abc import Collection

from lxml import etree

from flowlane_bpmn.reader.source import BPMN, ZEEBE, Tag
from flowlane_mappings.spelling import did_you_mean


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TASKS = _names("task manualTask serviceTask sendTask receiveTask scriptTask businessRuleTask userTask callActivity")
_SUB_PROCESSES = _names("subProcess adHocSubProcess transaction")
_EVENTS = _names("startEvent intermediateCatchEvent intermediateThrowEvent boundaryEvent endEvent")
_GATEWAYS = _names("exclusiveGateway parallelGateway inclusiveGateway eventBasedGateway complexGateway")
_DEFINITIONS = frozenset(
    f"{kind}EventDefinition"
    for kind in _names("message timer signal error escalation conditional link compensate terminate cancel")
)
_BASE = _names("documentation extensionElements")
_FLOW_ELEMENT = _BASE | _names("auditing monitoring categoryValueRef")
_FLOW_NODE = _FLOW_ELEMENT | _names("incoming outgoing")
_DATA = _names("property dataInputAssociation dataOutputAssociation")
_ROLES = _names("resourceRole performer humanPerformer potentialOwner")
_LOOPS = _names("standardLoopCharacteristics multiInstanceLoopCharacteristics")
_ACTIVITY = _FLOW_NODE | _DATA | _ROLES | _LOOPS | {"ioSpecification"}
_DRAWN_ONLY = _names("laneSet dataObject dataObjectReference dataStoreReference association group textAnnotation")
_CONTENT = _TASKS | _SUB_PROCESSES | _EVENTS | _GATEWAYS | _DRAWN_ONLY | {"sequenceFlow"}
_ROOT_ELEMENTS = _names(
    "process message signal error escalation import extension relationship category collaboration choreography "
    "correlationProperty dataStore endPoint interface itemDefinition partnerEntity partnerRole resource globalTask "
    "globalBusinessRuleTask globalManualTask globalScriptTask globalUserTask globalChoreographyTask globalConversation"
)

# The children that each kind may have. What is not listed is not run, and so not looked into.
_CHILDREN: dict[str, frozenset[str]] = {
    **dict.fromkeys(_TASKS, _ACTIVITY),
    **dict.fromkeys(_SUB_PROCESSES, _ACTIVITY | _CONTENT),
    **dict.fromkeys(_EVENTS, _FLOW_NODE | _DATA | _DEFINITIONS | _names("dataInput dataOutput inputSet outputSet")),
    **dict.fromkeys(_GATEWAYS, _FLOW_NODE),
    **dict.fromkeys(_DEFINITIONS, _BASE),
    "definitions": _BASE | _ROOT_ELEMENTS | _DEFINITIONS,
    "process": (
        _BASE
        | _CONTENT
        | _ROLES
        | _names("supportedInterfaceRef ioSpecification ioBinding auditing monitoring property")
        | _names("correlationSubscription supports")
    ),
    "adHocSubProcess": _ACTIVITY | _CONTENT | {"completionCondition"},
    "scriptTask": _ACTIVITY | {"script"},
    "userTask": _ACTIVITY | {"rendering"},
    "complexGateway": _FLOW_NODE | {"activationCondition"},
    "sequenceFlow": _FLOW_ELEMENT | {"conditionExpression"},
    "messageEventDefinition": _BASE | {"operationRef"},
    "timerEventDefinition": _BASE | _names("timeDate timeDuration timeCycle"),
    "conditionalEventDefinition": _BASE | {"condition"},
    "linkEventDefinition": _BASE | _names("source target"),
    "multiInstanceLoopCharacteristics": (
        _BASE
        | _names("loopCardinality loopDataInputRef loopDataOutputRef inputDataItem outputDataItem")
        | _names("complexBehaviorDefinition completionCondition")
    ),
}
_ATTRIBUTES = _names(
    "id name targetNamespace expressionLanguage typeLanguage exporter exporterVersion isExecutable isClosed "
    "processType definitionalCollaborationRef isForCompensation startQuantity completionQuantity default "
    "implementation operationRef messageRef instantiate scriptFormat calledElement triggeredByEvent "
    "cancelRemainingInstances ordering method protocol gatewayDirection eventGatewayType parallelMultiple "
    "isInterrupting cancelActivity attachedToRef sourceRef targetRef isImmediate errorRef escalationRef signalRef "
    "activityRef waitForCompletion isSequential behavior oneBehaviorEventRef noneBehaviorEventRef"
)
EXTENSIONS = _names(
    "adHoc assignmentDefinition calledDecision calledElement conditionalFilter executionListeners formDefinition "
    "ioMapping loopCharacteristics priorityDefinition properties publishMessage script subscription taskDefinition "
    "taskHeaders taskListeners taskSchedule userTask userTaskForm versionTag"
)
"""The `zeebe:` extensions that flowlane knows. Another one deploys, as Camunda adds new ones, and lint names it."""
_MAX_SUGGESTIONS_PER_FILE = 100  # each costs a search


def check_vocabulary(definitions: Tag) -> None:
    skipped = set(definitions.source.skipped_processes)
    pending = [definitions]
    while pending:
        tag = pending.pop()
        for attribute in map(str, tag.element.attrib):
            if attribute not in _ATTRIBUTES and not attribute.startswith("{"):
                advice = _advice(tag, attribute, _ATTRIBUTES)
                tag.refuse(f"has the attribute {attribute!r} on <{tag.kind}>, which BPMN does not define. {advice}")
        for child in tag.all_children:
            if child.kind not in _CHILDREN[tag.kind]:
                advice = _advice(tag, child.kind, _CHILDREN[tag.kind])
                problem = "is not supported" if child.owner is child else f"has <{child.kind}>, which is not supported"
                child.refuse(f"{problem}: <{tag.kind}> cannot hold a <{child.kind}>. {advice}")
            elif child.kind in _CHILDREN and child not in skipped:
                pending.append(child)
        for stray in tag.element.iterchildren(f"{ZEEBE}*", "{}*"):
            _refuse_stray(tag, stray)


def _refuse_stray(parent: Tag, element: etree._Element) -> None:
    stray = Tag(parent.source, element)
    stray.owner = parent.owner
    if str(element.tag).startswith(ZEEBE):
        stray.refuse(f"has {stray.spelling} outside <extensionElements>, where it has no effect. Move it inside.")
    else:
        stray.refuse(f"has a <{stray.kind}> without a namespace. Give it the prefix that stands for {BPMN[1:-1]}.")


def _advice(tag: Tag, name: str, known: Collection[str]) -> str:
    if name == "eventDefinitionRef":
        return "Put the event definition itself inside the event."
    searching = len(tag.source.findings.faults) < _MAX_SUGGESTIONS_PER_FILE
    return (searching and did_you_mean(name, known, 0.8)) or "Remove it."
