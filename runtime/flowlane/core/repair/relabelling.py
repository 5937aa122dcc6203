"""Plans how one element instance, with all that it holds, carries over into the target of a migration."""

from collections import Counter
from dataclasses import dataclass, field

from flowlane.core.context import Context, Failure
from flowlane.core.elements.user_task import Properties, evaluate_properties
from flowlane.core.repair.pairing import Pairing
from flowlane.core.repair.support import noun, scopes_around
from flowlane.core.state import ACTIVATED, ACTIVATING, QUEUED, Element, Payload, Subscription, Timer, Wait
from flowlane.core.waits import MESSAGE, plan_waits
from flowlane_bpmn.model import ElementType, Node, TimerEvent


@dataclass(eq=False, slots=True)
class Relabelling:
    element: Element
    node: Node
    via: Node | None = None
    held_events: list[tuple[Node, Payload | None]] = field(default_factory=list)
    joins: Counter[str] = field(default_factory=Counter)
    compensable: Counter[tuple[str, str]] = field(default_factory=Counter)
    uncompensable: list[Node] = field(default_factory=list)  # compensation events that have no pair
    kept: dict[Wait, Node] = field(default_factory=dict)
    closed: list[Wait] = field(default_factory=list)
    opened: list[Wait] = field(default_factory=list)
    user_task: Properties | None = None  # of the task that takes a job's place


class Planner:
    def __init__(self, scratch: Context, pairing: Pairing) -> None:
        self.faults: list[str] = []
        self.pairs: dict[str, str] = {}  # those that are used
        self._ctx = scratch
        self._pairing = pairing

    def plan(self, element: Element) -> Relabelling | None:
        source = element.node
        node = self._required(source, "is active")
        if node is None:
            return None
        plan = Relabelling(element, node)
        self._check_work(element, node)
        if element.via:
            plan.via = self._required(element.via, "is about to be activated")
        plan.held_events = [
            (paired, payload)
            for event, payload in element.held_events or ()
            if (paired := self._required(event, "has occurred, and waits for the resume"))
        ]
        self._plan_joins(plan)
        self._plan_compensation(plan)
        self._pair_waits(plan)
        if element.phase is ACTIVATED:
            try:
                self._plan_new_waits(plan)
                if node.user_task and node.user_task.native and element.job and not element.user_task:
                    plan.user_task = evaluate_properties(self._ctx, element, node.user_task)
            except Failure as failure:
                self.faults.append(f"in the target's {node.id!r}: {failure.message} Mend that first.")
        return plan

    def _required(self, source: Node, why: str) -> Node | None:
        node = self._pairing.node(source)
        if node is None:
            if source.parent is None or source.parent.inner is not source:
                self.faults.append(f"{source.id!r} {why}, and has no pair in the target. Give it one in the mapping.")
            return None
        if node.type is not source.type:
            self.faults.append(
                f"the {noun(source)} {source.id!r} cannot become the {noun(node)} {node.id!r}. "
                "Pair it with an element of its own type, or move the instance elsewhere first."
            )
            return None
        if source.parent and node.parent:
            self.pairs[source.id] = node.id
            scope = self._pairing.node(source.parent)
            if scope is not None and scope is not node.parent:
                self.faults.append(
                    f"{source.id!r} cannot change its scope: {node.id!r} lies in {node.parent.id!r}, and not in "
                    f"{scope.id!r}. Pair it with an element there, or move the instance elsewhere first."
                )
        return node

    def _check_work(self, element: Element, node: Node) -> None:
        source, fault = element.node, ""
        collector = node.loop or node.ad_hoc
        if element.phase in (QUEUED, ACTIVATING):
            if node.type is ElementType.PROCESS and element.via is None and node.start_event is None:
                fault = "has yet to begin at its none start event, and the target has none"
        elif source.loop and node.loop and source.loop.sequential != node.loop.sequential:
            fault = "cannot change between a parallel and a sequential loop"
        elif element.user_task and node.user_task and not node.user_task.native:
            fault = "cannot become a job-based user task: give the target a <zeebe:userTask/>"
        elif source.ad_hoc and bool(source.job) != bool(node.job):
            fault = "cannot change whether a job drives it"
        elif element.phase is ACTIVATED and type(source.event) is not type(node.event):
            fault = f"cannot become {node.id!r}, which is another kind of event"
        elif collector and collector.output and collector.output.name not in element.variables:
            fault = (
                f"would collect its results in {collector.output.name!r}, which it does not hold. Keep the name of "
                f"its output collection, or first set that list as a local variable of element {element.key}"
            )
        if fault:
            self.faults.append(f"{source.id!r} {fault}.")

    def _plan_joins(self, plan: Relabelling) -> None:
        for flow_id, tokens in (plan.element.joins or {}).items():
            source = self._pairing.source.flows[flow_id]
            join, flow = self._required(source.target, "holds tokens"), self._pairing.flow(source)
            if join is None:
                continue
            if len(join.incoming) < len(source.target.incoming):
                self.faults.append(
                    f"{source.target.id!r} holds tokens, so {join.id!r} needs at least its "
                    f"{len(source.target.incoming)} incoming flows. Wait until it has joined them."
                )
            elif flow is None or flow.target is not join:
                self.faults.append(
                    f"a token waits on the flow {flow_id!r}. In the mapping, pair that with one of the flows into "
                    f"{join.id!r}: {[each.id for each in join.incoming]}."
                )
            else:
                self.pairs[flow_id] = flow.id
                plan.joins[flow.id] += tokens

    def _plan_compensation(self, plan: Relabelling) -> None:
        for (_, activity_id), count in (plan.element.compensable or {}).items():
            source = self._pairing.source.nodes[activity_id].compensation_event
            assert source is not None
            event = self._pairing.node(source)
            activity = event.attached_to if event else None
            if event is None:
                plan.uncompensable.append(source)
            elif activity and activity.compensation_event is event and plan.node in (path := scopes_around(activity)):
                holder = [*path, activity][path.index(plan.node) + 1]
                self.pairs[source.id] = event.id
                plan.compensable[holder.id, activity.id] += count
            else:
                self.faults.append(_cannot_keep(source, f"{event.id!r} is no compensation event in {plan.node.id!r}"))

    def _pair_waits(self, plan: Relabelling) -> None:
        given = self._pairing.given
        # Where the mapping names an event as a target, that goes before an equal id.
        for wait in sorted(plan.element.waits or (), key=lambda each: each.node.id not in given):
            source, event = wait.node, self._pairing.node(wait.node)
            is_taken = event in plan.kept.values()
            if event is None or (is_taken and source.id not in given):
                plan.closed.append(wait)
            elif is_taken:
                self.faults.append(_cannot_keep(source, f"another event is paired with {event.id!r} too"))
            elif type(event.event) is not type(source.event) or event.type is not source.type:
                self.faults.append(_cannot_keep(source, f"{event.id!r} is another kind of event"))
            elif event not in plan.node.awaited:
                self.faults.append(_cannot_keep(source, f"{event.id!r} does not belong to {plan.node.id!r}"))
            elif isinstance(wait, Timer) and wait.remaining != 1 and not _is_cycle(event):
                self.faults.append(_cannot_keep(source, f"it repeats, and {event.id!r} is no cycle"))
            else:
                self.pairs[source.id] = event.id
                plan.kept[wait] = event

    def _plan_new_waits(self, plan: Relabelling) -> None:
        element = plan.element
        if any(child.node.type is ElementType.START_EVENT for child in (element.children or {}).values()):
            return  # the start event subscribes its scope as it completes
        # A paired event that has no wait has had its turn.
        paired = {(self._pairing.node(each), type(each.event)) for each in element.node.awaited}
        events = [
            event
            for event in plan.node.awaited
            if (event, type(event.event)) not in paired
            and not (element.interrupted and event.type is ElementType.START_EVENT)
        ]
        plan.opened = plan_waits(self._ctx, element, events)
        subscribed = {
            name: wait.node
            for wait in element.waits or ()
            if (name := _message_name(wait)) and not self._pairing.is_unpaired_on_purpose(wait.node)
        }
        for wait in plan.opened:
            if other := subscribed.get(name := _message_name(wait)):
                self.faults.append(
                    f"{wait.node.id!r} would subscribe to the message {name!r}, which {other.id!r} already waits for. "
                    f"Pair the two to keep that subscription, or map {other.id!r} to None to close it."
                )


def _cannot_keep(event: Node, reason: str) -> str:
    return f"{event.id!r} cannot be kept, as {reason}. Pair it with another event, or map it to None to close it."


def _is_cycle(node: Node) -> bool:
    return isinstance(node.event, TimerEvent) and node.event.kind == "cycle"


def _message_name(wait: Wait) -> str:
    return wait.name if isinstance(wait, Subscription) and wait.kind is MESSAGE else ""
