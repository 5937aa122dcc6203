"""Reads the nodes of one process and links them to one another."""

from collections import defaultdict

from flowlane_bpmn.faults import quote
from flowlane_bpmn.findings import describe
from flowlane_bpmn.model import (
    ACTIVITIES,
    CHOOSING_GATEWAYS,
    CompensationEvent,
    ConditionalEvent,
    ElementType,
    Flow,
    LinkEvent,
    MessageEvent,
    Node,
    Process,
    SignalEvent,
    TimerEvent,
)
from flowlane_bpmn.reader.ad_hoc import read_ad_hoc
from flowlane_bpmn.reader.nodes import NODE_TYPES, assign, read_id, read_node
from flowlane_bpmn.reader.source import Tag
from flowlane_bpmn.reader.work import read_listeners
from flowlane_bpmn.walk import activity_of, all_nodes

_SUBSCRIBED = (MessageEvent, TimerEvent, SignalEvent, ConditionalEvent)
_CONTAINERS = (
    ElementType.PROCESS,
    ElementType.SUB_PROCESS,
    ElementType.EVENT_SUB_PROCESS,
    ElementType.AD_HOC_SUB_PROCESS,
)


def read_process(tag: Tag) -> Process:
    graph = _Graph(tag)
    root, version_tag = graph.root, tag.extensions.get("versionTag")
    process = Process(
        id=root.id,
        name=root.name,
        version_tag=version_tag.get("value") if version_tag else None,
        root=root,
        nodes=graph.nodes,
        flows=graph.flows,
        start_events=tuple(node for node in root.children if node.type is ElementType.START_EVENT),
    )
    for node in all_nodes(process):
        assign(node, awaited=_awaited(node))
    return process


class _Graph:
    def __init__(self, process: Tag) -> None:
        self._source = process.source
        self._tags: dict[Node, Tag] = {}
        self._flow_tags: list[Tag] = []
        self.nodes: dict[str, Node] = {}
        self.flows: dict[str, Flow] = {}
        self._read_nodes(process)
        self.root = next(iter(self._tags))
        self._link_flows()
        self._link_boundary_events()
        self._link_jumps()
        for node, tag in self._tags.items():
            if (container := activity_of(node)).type in _CONTAINERS:
                _link_container(container, tag)

    def _read_nodes(self, process: Tag) -> None:
        children: dict[Node, list[Node]] = defaultdict(list)
        pending: list[tuple[Tag, Node | None]] = [(process, None)]
        while pending:
            tag, parent = pending.pop()
            if parent and parent.inner and not _is_event_sub_process(tag):
                parent = parent.inner
            node = read_node(tag, parent)
            self._tags[node] = tag
            self.nodes.setdefault(node.id, node)
            if parent is not None:
                children[parent].append(node)
            if (container := activity_of(node)).type is ElementType.AD_HOC_SUB_PROCESS:
                inner = _add_inner_instance(container)
                self.nodes[inner.id] = inner
                children[container].append(inner)
            if container.type in _CONTAINERS:
                self._flow_tags += tag.children("sequenceFlow")
                pending += [(child, container) for child in reversed(tag.all_children) if child.kind in NODE_TYPES]
        for parent, nodes in children.items():
            assign(parent, children=tuple(nodes))

    def _link_flows(self) -> None:
        incoming: dict[Node, list[Flow]] = defaultdict(list)
        outgoing: dict[Node, list[Flow]] = defaultdict(list)
        for tag in self._flow_tags:
            if flow := self._read_flow(tag):
                self.flows.setdefault(flow.id, flow)
                incoming[flow.target].append(flow)
                outgoing[flow.source].append(flow)
        for node, tag in self._tags.items():
            assign(node, incoming=tuple(incoming[node]), outgoing=tuple(outgoing[node]))
            if default_id := tag.reference("default"):
                default = self.flows.get(default_id)
                if default is None or default.source is not node:
                    tag.refuse(
                        f"has the default flow {quote(default_id)}, which does not leave it. Name one that does."
                    )
                elif node.type in CHOOSING_GATEWAYS:
                    assign(node, default_flow=default)

    def _read_flow(self, tag: Tag) -> Flow | None:
        flow_id, source, target = read_id(tag), self._find(tag, "sourceRef"), self._find(tag, "targetRef")
        read_listeners(tag, allowed=())
        condition = None
        if (child := tag.child("conditionExpression")) and (text := child.text):
            condition = child.compile(text, "condition", feel_only=True)
        if source is None or target is None:
            return None
        if source.type in CHOOSING_GATEWAYS and self._tags[source].reference("default") == flow_id:
            condition = None
        return Flow(flow_id, tag.get("name"), tag.line, source, target, condition)

    def _find(self, tag: Tag, attribute: str) -> Node | None:
        node_id = tag.reference(attribute)
        node = self.nodes.get(node_id or "")
        if node in self._tags and node is not self.root:
            return node
        if node_id is None:
            tag.refuse(f"has no {attribute}. Add it, with the id of an element of this process.", fatal=True)
        else:
            tag.refuse(
                f"has the {attribute} {quote(node_id)}, which is no task, event, gateway or sub-process of this "
                "process. Correct the id.",
                fatal=True,
            )
        return None

    def _link_boundary_events(self) -> None:
        attached: dict[Node, list[Node]] = defaultdict(list)
        for node, tag in self._tags.items():
            if node.type is ElementType.BOUNDARY_EVENT and (activity := self._find(tag, "attachedToRef")):
                assign(node, attached_to=activity)
                if isinstance(node.event, CompensationEvent):
                    self._link_compensation(node, activity)
                else:
                    attached[activity].append(node)
        for activity, events in attached.items():
            assign(activity, boundary_events=tuple(events))

    def _link_compensation(self, event: Node, activity: Node) -> None:
        targets = (self.nodes.get(target_id) for target_id in self._source.associations.get(event.id, ()))
        handlers = list(dict.fromkeys(node for node in targets if node and activity_of(node).type in ACTIVITIES))
        if activity.compensation_event is not None:
            self._tags[event].refuse(f"is the second compensation event of {describe(activity)}. Keep one.")
        elif not handlers:
            self._tags[event].refuse(
                f'has no compensation handler. Add <association sourceRef="{event.id}" targetRef="..."/> from it to '
                'an activity with isForCompensation="true".'
            )
            assign(activity, compensation_event=event)
        else:
            handler = next((node for node in handlers if node.is_for_compensation), handlers[0])
            assign(handler, is_for_compensation=True)
            assign(activity, compensation_event=event, compensation_handler=handler)

    def _link_jumps(self) -> None:
        links = [(node, (node.parent, node.event.name)) for node in self._tags if isinstance(node.event, LinkEvent)]
        catches = {key: node for node, key in links if node.type is ElementType.INTERMEDIATE_CATCH_EVENT}
        for node, key in links:
            if node.type is ElementType.INTERMEDIATE_THROW_EVENT:
                assign(node, link_target=catches.get(key))


def _is_event_sub_process(tag: Tag) -> bool:
    return NODE_TYPES[tag.kind] is ElementType.SUB_PROCESS and tag.flag("triggeredByEvent", default=False)


def _add_inner_instance(ad_hoc: Node) -> Node:
    inner = Node(
        id=f"{ad_hoc.id}#innerInstance",
        type=ElementType.AD_HOC_SUB_PROCESS_INNER_INSTANCE,
        line=ad_hoc.line,
        parent=ad_hoc,
    )
    assign(ad_hoc, inner=inner)
    return inner


def _link_container(container: Node, tag: Tag) -> None:
    starts = [node for node in container.children if node.type is ElementType.START_EVENT]
    if container.type is not ElementType.EVENT_SUB_PROCESS:
        starts = [node for node in starts if node.event is None]
    if starts:
        assign(container, start_event=starts[0], interrupting=starts[0].interrupting)
    triggered = tuple(node for node in container.children if node.type is ElementType.EVENT_SUB_PROCESS)
    assign(container, event_sub_processes=triggered)
    if container.inner is not None:
        assign(container, ad_hoc=read_ad_hoc(tag, container.inner))


def _awaited(node: Node) -> tuple[Node, ...]:
    if node.type in (ElementType.TASK, ElementType.MANUAL_TASK) or node.script or node.called_decision:
        return ()
    events: list[Node] = []
    if node.type in (ElementType.INTERMEDIATE_CATCH_EVENT, ElementType.RECEIVE_TASK):
        events.append(node)
    elif node.type is ElementType.EVENT_BASED_GATEWAY:
        events += dict.fromkeys(flow.target for flow in node.outgoing)
    events += node.boundary_events
    events += (child.start_event for child in node.event_sub_processes if child.start_event)
    return tuple(event for event in events if isinstance(event.event, _SUBSCRIBED))
