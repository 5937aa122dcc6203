"""A signal reaches every subscription that is open at that moment, and is not kept for later ones.

With many receivers, one round cannot hold them all. The broadcast then only stores who they are, and each root takes
its signals as soon as it is loaded, before anything else can happen to it. Until all have, messages and other signals
wait, since they could miss the subscriptions that this one leads to.
"""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from msgspec.json import encode

from flowlane.core import history
from flowlane.core.changes import Signal, SignalReceiver
from flowlane.core.context import AfterSignals, Context, Deferred
from flowlane.core.instances import start_at_event
from flowlane.core.lookups import Listener, SignalSubscriptions
from flowlane.core.state import Budget, Payload, Subscription
from flowlane.core.triggers import can_react, fire
from flowlane.core.waits import SIGNAL
from flowlane.errors import FlowlaneError
from flowlane_mappings.scopes import Source

ROOTS_PER_STAGE = 100
_BYTES_PER_STAGE = 4 * 2**20


class Sent(NamedTuple):
    key: int
    instance_keys: list[int]
    is_stored: bool
    in_doubt: set[int]  # those of the instances in which something may come first, and end the wait


def roots_per_stage(payload_bytes: int) -> int:
    """Each receiver stores the payload, and its history does so again."""
    return max(min(ROOTS_PER_STAGE, _BYTES_PER_STAGE // max(payload_bytes, 1)), 1)


def wait_for_stored(ctx: Context) -> None:
    if ctx.has_stored_signals:
        raise AfterSignals


def broadcast(ctx: Context, name: str, variables: dict[str, Any]) -> Sent:
    wait_for_stored(ctx)
    listeners: list[Listener] = ctx.ask(SignalSubscriptions(name))
    root_keys = dict.fromkeys(each.root_key for each in listeners)
    restless = dict.fromkeys(each.root_key for each in listeners if not each.is_at_rest)
    most = roots_per_stage(len(encode(variables)) if len(root_keys) > 1 else 0)
    first = root_keys if len(root_keys) <= most else islice(restless, most)
    at_hand = _at_hand(ctx, [*first, *filter(ctx.has_loaded, root_keys)])
    starts = ctx.catalog.listeners(SIGNAL, name)
    for definition, _ in starts:
        ctx.model(definition)

    signal, reached, later = Signal(ctx.next_key(), name, variables), [], []
    first_in_root: dict[int, Listener] = {}
    in_doubt: set[int] = set()
    for listener in listeners:
        if listener.root_key in at_hand:
            subscription = ctx.stored(Subscription, listener.key, listener.root_key)
            if subscription and _deliver(ctx, signal, subscription):
                reached.append(listener.instance_key)
        elif listener.can_react:
            later.append(SignalReceiver(listener.root_key, signal.key, listener.key))
            ctx.leave_for_later(listener.root_key)
            reached.append(listener.instance_key)
            earliest = first_in_root.setdefault(listener.root_key, listener)
            if earliest.instance_key != listener.instance_key or not listener.is_at_rest:
                in_doubt.add(listener.instance_key)
    if later:
        ctx.has_stored_signals = True
        ctx.changes.signals.append(signal)
        ctx.changes.signal_receivers += later
    for subscription in tuple(ctx.opened.get((SIGNAL, name, ""), ())):
        if _deliver(ctx, signal, subscription):
            reached.append(subscription.element.instance.key)
    for definition, event_id in starts:
        instance = start_at_event(ctx, definition, event_id, Payload(variables, Source.SIGNAL)).instance
        ctx.history[instance].append((history.SIGNAL_RECEIVED, signal.key, event_id, name))
        reached.append(instance.key)
    return Sent(signal.key, list(dict.fromkeys(reached)), bool(later), in_doubt)


def deliver_stored(ctx: Context, root_key: int, stored: Iterable[tuple[Signal, int]], budget: Budget) -> None:
    """Gives a root that has just been loaded its signals, each with the key of its subscription."""
    ctx.changes.signalled_roots.append(root_key)
    if root := ctx.stored_root(root_key):
        root.budget = budget
    for signal, key in stored:
        if subscription := ctx.stored(Subscription, key, root_key):
            _deliver(ctx, signal, subscription)


def forget(ctx: Context, key: int) -> None:
    """Erases a stored signal that all its receivers have taken."""
    ctx.changes.erased_signals.append(key)


def _at_hand(ctx: Context, root_keys: list[int]) -> set[int]:
    """Loads the roots, and gives those that the round could have."""
    loaded = set()
    ctx.want_roots(root_keys)
    for key in root_keys:
        with suppress(Deferred, FlowlaneError):
            ctx.stored_root(key)
            loaded.add(key)
    return loaded


def _deliver(ctx: Context, signal: Signal, subscription: Subscription) -> bool:
    if not can_react(subscription):
        return False
    log = ctx.history[subscription.element.instance]
    log.append((history.SIGNAL_RECEIVED, signal.key, subscription.node.id, signal.name))
    fire(ctx, subscription, Payload(signal.variables, Source.SIGNAL))
    return True
