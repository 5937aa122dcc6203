"""Activates and terminates elements of a running instance."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from flowlane.core import history, user_tasks
from flowlane.core.commands.instances import find_process
from flowlane.core.context import Context
from flowlane.core.repair.placement import Fault, Placement
from flowlane.core.repair.support import describe_unknown, refuse_if_any, scopes_around, upwards, walk
from flowlane.core.signing import signed
from flowlane.core.state import ACTIVATED, QUEUED, TERMINATING, Element, Transition
from flowlane.core.tokens import terminate
from flowlane_bpmn.model import ElementType, Node
from flowlane_mappings.scopes import Source


class Instruction(NamedTuple):
    """Activates the target once or, in a move, once for each instance of the source that it terminates."""

    target: str
    ancestor: int | str | None  # a scope's key or, in a move, "inferred" or "source_parent"
    variables: dict[str, Any]
    local_variables: Mapping[str, dict[str, Any]]
    source: str | int = ""


@signed
def modify(
    ctx: Context,
    key: int,
    activations: Sequence[Instruction],
    terminations: Sequence[str | int],
    moves: Sequence[Instruction],
) -> None:
    plan = _Modification(process := find_process(ctx, key))
    for activation in activations:
        with plan.noting_faults():
            plan.activate(activation)
    for move in moves:
        with plan.noting_faults():
            plan.move(move)
    for source in terminations:
        with plan.noting_faults():
            plan.named.update(dict.fromkeys(plan.active(source)))
    if not plan.placement.faults:
        plan.follow_through(ctx)
    refuse_if_any(plan.placement.faults, "INVALID_ARGUMENT", f"instance {key} cannot be modified")
    plan.apply(ctx)
    process.instance.root.is_under_repair = process.instance.root.busy


class _Modification:
    def __init__(self, process: Element) -> None:
        self._process = process
        self._model = process.instance.model.process
        self.placement = Placement(process.instance.definition, process.instance.model, process)
        self.named: dict[Element, None] = {}  # for termination
        self._ending: dict[Element, None] = {}  # those, and the scopes that they leave empty
        self._resumed: list[Element] = []
        self._by_key = {element.key: element for element in walk(process) if element.phase is not QUEUED}
        self._by_node: defaultdict[Node, list[Element]] = defaultdict(list)
        for element in self._by_key.values():
            self._by_node[element.node].append(element)

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self.placement.faults.append(str(fault))

    def active(self, id_or_key: str | int) -> list[Element]:
        if isinstance(id_or_key, int):
            if id_or_key not in self._by_key:
                raise Fault(f"it has no active element with the key {id_or_key}.")
            return [self._by_key[id_or_key]]
        if (node := self._model.nodes.get(id_or_key)) is None:
            raise Fault(describe_unknown(self._model, id_or_key))
        if node not in self._by_node:
            others = sorted({each.id for each in self._by_node if each.parent})
            raise Fault(f"{id_or_key!r} is not active. These are: {others}.")
        return self._by_node[node]

    def activate(self, instruction: Instruction) -> None:
        self._place(instruction, self.placement.target(instruction.target), None)

    def move(self, instruction: Instruction) -> None:
        target = self.placement.target(instruction.target)
        for source in self.active(instruction.source):
            self._place(instruction, target, source)
            self.named[source] = None

    def follow_through(self, ctx: Context) -> None:
        """Works out what the instructions imply."""
        self._find_ending()
        faults = self.placement.faults
        if self._process in self._ending and (caller := self._process.instance.caller):
            faults.append(
                "that would leave nothing in it, and it was started by a call activity. "
                f"Terminate that instead: element {caller.key} of instance {caller.instance.key}."
            )
        for scope, site in self.placement.existing.items():
            if not site.additions:
                continue
            if doomed := next((each for each in upwards(scope) if each in self._ending), None):
                faults.append(
                    f"{site.additions[0].node.id!r} would be activated in {doomed.node.id!r} ({doomed.key}), which is "
                    "to be terminated. To get a new scope, name the one around it as the ancestor."
                )
            elif self._leaves_its_interruption(scope):
                self._resumed.append(scope)
                site.events = [event for event in scope.node.awaited if event.type is ElementType.START_EVENT]
        for element in self._outermost_ending():
            # It is its start event that subscribes a scope to its events.
            if element.node.type is ElementType.START_EVENT and element.parent and element.phase is not TERMINATING:
                self.placement.site_of(element.parent).events = element.parent.node.awaited
        self.placement.plan_subscriptions(ctx)

    def apply(self, ctx: Context) -> None:
        activated = [site.node.id for site in self.placement.sites if site.is_target]
        terminated = [element.node.id for element in self.named]
        process = self._process
        ctx.history[process.instance].append((history.INSTANCE_MODIFIED, process.key, activated, terminated))
        for scope in self._resumed:
            scope.interrupted = False
            ctx.touch(scope)
        # Marked first, so that no condition which the new variables fulfil can still fire for them.
        for top in self._outermost_ending():
            if top.phase is not TERMINATING:
                top.terminated_by = ctx.user
                terminate(ctx, top)
            for element in walk(top, into_calls=True):
                if element.user_task:
                    user_tasks.take_effect(ctx, element.user_task, Transition("canceling"))
        self.placement.apply(ctx, Source.API)

    def _place(self, instruction: Instruction, target: Node, source: Element | None) -> None:
        variables = dict(instruction.local_variables)
        variables[self._model.id] = instruction.variables | variables.get(self._model.id, {})
        wanted, ancestor = instruction.ancestor, None
        if isinstance(wanted, int):
            [ancestor] = self.active(wanted)
        elif source is not None and wanted == "source_parent":
            ancestor = source.parent
        elif source is not None and wanted == "inferred":
            scopes = scopes_around(target)
            ancestor = next((each for each in upwards(source.parent) if each.node in scopes), None)
        self.placement.add(target, variables, ancestor, reuse=wanted in (None, "inferred"))

    def _find_ending(self) -> None:
        staying: dict[Element, int] = {}
        for element in self.named:
            while element not in self._ending:
                self._ending[element] = None
                scope = element.parent
                # What is terminating already has its sequel, such as a boundary event, settled.
                if scope is None or element.phase is TERMINATING:
                    break
                if scope not in staying:
                    children = (scope.children or {}).values()
                    staying[scope] = sum(child.phase is not TERMINATING or bool(child.via) for child in children)
                staying[scope] -= 1
                if staying[scope] or self._has_more_to_come(scope):
                    break
                element = scope

    def _has_more_to_come(self, scope: Element) -> bool:
        site, loop = self.placement.existing.get(scope), scope.loop
        if loop and scope.node.loop and not scope.node.loop.sequential and loop.started < len(loop.items):
            return True
        return bool((site and site.additions) or scope.joins or scope.via or scope.phase is not ACTIVATED)

    def _outermost_ending(self) -> list[Element]:
        return [each for each in self._ending if not any(scope in self._ending for scope in upwards(each.parent))]

    def _leaves_its_interruption(self, scope: Element) -> bool:
        """Whether the work is moved out of an interrupting event sub-process, back into the scope's own flow."""
        additions = self.placement.existing[scope].additions
        return (
            scope.interrupted
            and scope.via is None
            and all(child in self._ending for child in (scope.children or {}).values())
            and all(site.node.type is not ElementType.EVENT_SUB_PROCESS for site in additions)
        )
