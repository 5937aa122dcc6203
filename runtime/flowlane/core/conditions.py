"""Conditional events: which subscriptions a merge concerns, and which of those fire."""

from collections.abc import Iterator
from typing import cast

from flowlane.core.context import Context
from flowlane.core.expressions import evaluate_quietly
from flowlane.core.state import FIRE, Element, Subscription
from flowlane_bpmn.model import ConditionalEvent
from flowlane_mappings.scopes import VariableEvent


def watch(subscription: Subscription) -> None:
    """Enters it in its owner's scope and all above, so that a write finds it without a search."""
    for scope in _scopes_from(subscription.element):
        if scope.watchers is None:
            scope.watchers = {}
        for name in _event(subscription).condition.names:
            scope.watchers.setdefault(name, {})[subscription.key] = subscription


def unwatch(subscription: Subscription) -> None:
    for scope in _scopes_from(subscription.element):
        for name in _event(subscription).condition.names:
            if scope.watchers and name in scope.watchers:
                scope.watchers[name].pop(subscription.key, None)
                if not scope.watchers[name]:
                    del scope.watchers[name]


def fire_if_true(ctx: Context, subscription: Subscription) -> bool:
    holds = evaluate_quietly(ctx, _event(subscription).condition, subscription.element) is True
    if holds:
        ctx.schedule(FIRE, subscription.element, subscription)
    return holds


def react(ctx: Context, events: list[VariableEvent]) -> None:
    """Evaluates, once each, the conditions that read a variable which one merge has changed."""
    concerned: dict[int, Subscription] = {}
    for event in events:
        watchers = cast("Element", event.scope).watchers or {}
        for subscription in watchers.get(event.name, {}).values():
            definition = _event(subscription)
            if definition.on_create if event.replaced is None else definition.on_update:
                concerned[subscription.key] = subscription
    interrupted: set[int] = set()
    # A scope's key is lower than any inside it, so this visits outer owners first.
    for subscription in sorted(concerned.values(), key=lambda each: (each.element.key, each.key)):
        if interrupted and any(scope.key in interrupted for scope in _scopes_from(subscription.element)):
            continue
        if fire_if_true(ctx, subscription) and subscription.node.interrupting:
            interrupted.add(subscription.element.key)


def _event(subscription: Subscription) -> ConditionalEvent:
    return cast("ConditionalEvent", subscription.node.event)


def _scopes_from(element: Element | None) -> Iterator[Element]:
    while element is not None:
        yield element
        element = element.parent
