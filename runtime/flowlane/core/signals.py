"""A signal reaches every subscription that is open at that moment, and is not kept."""

from typing import Any

from flowlane.core import history
from flowlane.core.context import Context
from flowlane.core.instances import start_at_event
from flowlane.core.lookups import OpenSubscriptions, Waiter
from flowlane.core.state import Payload, Subscription
from flowlane.core.triggers import can_react, fire
from flowlane.core.waits import SIGNAL
from flowlane.views import Broadcast
from flowlane_mappings.scopes import Source

_ALL = 2**53


def broadcast(ctx: Context, name: str, variables: dict[str, Any]) -> Broadcast:
    waiters: list[Waiter] = ctx.ask(OpenSubscriptions(SIGNAL, name, "", _ALL))
    ctx.want_roots(waiter.root_key for waiter in waiters)
    stored = [ctx.stored(Subscription, waiter.key, waiter.root_key) for waiter in waiters]
    starts = ctx.catalog.listeners(SIGNAL, name)
    for definition, _ in starts:
        ctx.model(definition)

    key, payload = ctx.next_key(), Payload(variables, Source.SIGNAL)
    reached = []
    for subscription in [*stored, *ctx.opened.get((SIGNAL, name, ""), ())]:
        if subscription and can_react(subscription):
            instance = subscription.element.instance
            ctx.history[instance].append((history.SIGNAL_RECEIVED, key, subscription.node.id, name))
            fire(ctx, subscription, payload)
            reached.append(instance.key)
    for definition, event_id in starts:
        instance = start_at_event(ctx, definition, event_id, payload).instance
        ctx.history[instance].append((history.SIGNAL_RECEIVED, key, event_id, name))
        reached.append(instance.key)
    return Broadcast(key, list(dict.fromkeys(reached)))
