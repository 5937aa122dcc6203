"""Activates elements that no token has reached, with the scopes around them."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from flowlane.core.catalog import Definition, ProcessModel
from flowlane.core.context import Context, Failure
from flowlane.core.elements import BEHAVIOURS
from flowlane.core.repair.support import describe_unknown, noun, open_planned, scopes_around, scratch, upwards
from flowlane.core.state import ACTIVATE, ACTIVATED, QUEUED, TERMINATING, Element, ProcessInstance, Root, Wait
from flowlane.core.tokens import add_child, begin_activation
from flowlane.core.variables import is_behind_event_gateway, merge_local
from flowlane.core.waits import plan_waits
from flowlane_bpmn.model import ElementType, Node
from flowlane_mappings.scopes import PlainVariable, Source

_NEVER_TARGETS = {
    ElementType.PROCESS: "Name an element in it",
    ElementType.START_EVENT: "Name the element after it",
    ElementType.BOUNDARY_EVENT: "Name the element after it",
    ElementType.AD_HOC_SUB_PROCESS_INNER_INSTANCE: "Name an element in it",
}


class Fault(Exception):
    """One instruction cannot be followed."""


class Site(Struct, eq=False):
    """An element instance that the plan concerns: one that exists, or one that it will create."""

    node: Node
    parent: "Site | None"
    element: Element | None = None
    is_target: bool = False
    variables: dict[str, Any] = {}
    events: Sequence[Node] = ()  # to subscribe to
    waits: Sequence[Wait] = ()
    additions: list["Site"] = []


class Placement:
    def __init__(self, definition: Definition, model: ProcessModel, process: Element | None = None) -> None:
        """Without `process`, the plan is for an instance that is about to start."""
        self.faults: list[str] = []
        self._definition, self._model = definition, model
        root = model.process.root
        self.root = Site(root, None, process, events=() if process else root.awaited)
        self.sites = [self.root]  # each after its parent
        self.existing: dict[Element, Site] = {process: self.root} if process else {}

    def target(self, element_id: str) -> Node:
        process = self._model.process
        if flow := process.flows.get(element_id):
            raise Fault(f"{element_id!r} is a sequence flow. Name the element that it leads to, {flow.target.id!r}.")
        if (node := process.nodes.get(element_id)) is None:
            raise Fault(describe_unknown(process, element_id))
        if node.type in _NEVER_TARGETS:
            raise Fault(f"the {noun(node)} {element_id!r} cannot be activated. {_NEVER_TARGETS[node.type]}.")
        if is_behind_event_gateway(node):
            gateway = node.incoming[0].source
            raise Fault(f"{element_id!r} is behind an event-based gateway. Name the gateway, {gateway.id!r}.")
        return node

    def add(
        self,
        node: Node,
        variables: Mapping[str, Mapping[str, Any]],
        ancestor: Element | None = None,
        *,
        reuse: bool = True,
    ) -> None:
        """`variables` are by the id of their scope. Without `reuse`, all scopes below the ancestor are new."""
        scopes = scopes_around(node)
        if ancestor is not None and ancestor.node not in scopes:
            raise Fault(f"the ancestor {ancestor.key} is {ancestor.node.id!r}, which does not enclose {node.id!r}.")
        site = self.root if ancestor is None else self.site_of(ancestor)
        for scope in scopes[scopes.index(site.node) + 1 :]:
            site = (self._reusable(site, scope, node) if reuse else None) or self._new_scope(site, scope, node)
        site = self._new_site(site, node)
        site.is_target = True

        # Of a multi-instance body and its iteration, which share an id, the iteration is meant.
        holders: dict[str, Site] = {}
        holder: Site | None = site
        while holder is not None:
            holders.setdefault(holder.node.id, holder)
            holder = holder.parent
        for scope_id, document in variables.items():
            if scope_id not in holders:
                raise Fault(f"variables for {node.id!r} can be set in {list(holders)}, but not in {scope_id!r}.")
            holders[scope_id].variables.update(document)

    def site_of(self, element: Element) -> Site:
        site = self.root
        for scope in reversed(list(upwards(element))):
            if scope not in self.existing:
                self.existing[scope] = Site(scope.node, site, scope)
                self.sites.append(self.existing[scope])
            site = self.existing[scope]
        return site

    def plan_subscriptions(self, ctx: Context) -> None:
        """Evaluates them on stand-ins for the scopes, which already hold the variables that are to be set."""
        ctx = scratch(ctx)
        instance = ProcessInstance(0, Root(0, deque()), self._definition, self._model, ctx.now)
        stand_ins: dict[Site | None, Element] = {}
        for site in self.sites:
            variables = dict(site.element.variables) if site.element else {}
            variables.update((name, PlainVariable(0, value)) for name, value in site.variables.items())
            stand_in = stand_ins[site] = Element(0, stand_ins.get(site.parent), variables, site.node, instance)
            try:
                site.waits = plan_waits(ctx, stand_in, site.events)
            except Failure as failure:
                self.faults.append(
                    f"{site.node.id!r} cannot subscribe to its events. {failure.message} Give the variables it needs."
                )

    def apply(self, ctx: Context, source: Source) -> None:
        for site in self.sites:
            element = site.element = site.element or _create(ctx, site)
            if site.variables:
                merge_local(ctx, element, site.variables, source)
            for wait in site.waits:
                open_planned(ctx, wait, element)

    def _reusable(self, parent: Site, scope: Node, target: Node) -> Site | None:
        children = (parent.element.children or {}).values() if parent.element else ()
        running = [child for child in children if child.node is scope and child.phase not in (QUEUED, TERMINATING)]
        planned = [site for site in parent.additions if site.node is scope and not site.is_target]
        if len(running) + len(planned) > 1:
            raise Fault(
                f"{target.id!r} lies in {scope.id!r}, which has several instances ({_some_keys(running)}). "
                "Name one as the ancestor."
            )
        return self.site_of(running[0]) if running else next(iter(planned), None)

    def _new_scope(self, parent: Site, scope: Node, target: Node) -> Site:
        if scope.loop or parent.node.loop:
            raise Fault(
                f"{target.id!r} lies in the multi-instance {scope.id!r}, and no new iteration can be made. "
                f"Name {scope.id!r} itself, or a running iteration as the ancestor."
            )
        site = self._new_site(parent, scope)
        site.events = scope.awaited
        return site

    def _new_site(self, parent: Site, node: Node) -> Site:
        for scope in upwards(parent.element):
            if scope.phase is not ACTIVATED:
                raise Fault(
                    f"nothing can be activated in {scope.node.id!r} ({scope.key}) while it is {scope.phase}. "
                    "Resolve its incident, or wait for its listeners."
                )
        site = Site(node, parent)
        parent.additions.append(site)
        self.sites.append(site)
        return site


def plan_start(
    ctx: Context, definition: Definition, model: ProcessModel, element_ids: Iterable[str], variables: dict[str, Any]
) -> Placement:
    placement = Placement(definition, model)
    placement.root.variables = variables
    for element_id in element_ids:
        try:
            placement.add(placement.target(element_id), {})
        except Fault as fault:
            placement.faults.append(str(fault))
    placement.plan_subscriptions(ctx)
    return placement


def _create(ctx: Context, site: Site) -> Element:
    assert site.parent is not None and site.parent.element is not None
    element = add_child(ctx, site.parent.element, site.node)
    begin_activation(ctx, element)
    if site.is_target:
        ctx.schedule(ACTIVATE, element)
        return element
    element.phase = ACTIVATED
    if prepare := BEHAVIOURS[site.node.type].prepare:
        prepare(ctx, element)
    around = site.parent.node
    if around.inner is site.node and around.ad_hoc and (output := around.ad_hoc.output) and output.element_variable:
        merge_local(ctx, element, {output.element_variable: None}, Source.ENGINE)
    return element


def _some_keys(elements: Sequence[Element]) -> str:
    return ", ".join([str(element.key) for element in elements[:10]] + ["..."] * (len(elements) > 10)) or "all new"
