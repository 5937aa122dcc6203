"""Correlation: a message meets the subscriptions when it is published, and a subscription the buffer when it opens."""

from collections import defaultdict, deque
from typing import Any

from flowlane.core import history
from flowlane.core.catalog import Definition, Kind
from flowlane.core.changes import Delivery
from flowlane.core.context import Context, Paused
from flowlane.core.instances import start_at_event
from flowlane.core.lookups import BufferedId, BufferedMessages, Message, OpenSubscriptions, StartKeyHolder, Waiter
from flowlane.core.signals import wait_for_stored
from flowlane.core.state import Payload, ProcessInstance, Root, Subscription
from flowlane.core.triggers import can_react, fire
from flowlane.core.waits import MESSAGE
from flowlane.errors import Rejected
from flowlane_mappings.scopes import Source

# A look-up reads this many rows at first, and that many times more whenever they are all used up.
_FIRST_DEPTH, _DEEPER = 4, 16


def publish(
    ctx: Context, name: str, key: str, variables: dict[str, Any], ttl_ms: int, message_id: str | None, must_arrive: bool
) -> tuple[Message, list[int]]:
    """Gives the message and the instances that received it, the newly started ones last."""
    wait_for_stored(ctx)
    starts = ctx.catalog.listeners(MESSAGE, name)
    if message_id is not None or starts:
        ctx.want(OpenSubscriptions(name, key, _FIRST_DEPTH))
        for definition, _ in starts if key else ():
            ctx.want(StartKeyHolder(definition.id, key))
    if message_id is not None:
        _refuse_duplicate(ctx, name, key, message_id)
    receivers = _first_waiting_of_each_process(ctx, name, key)
    if starts:
        starts = [
            (definition, event_id)
            for definition, event_id in starts
            if definition.id not in receivers and not is_held(ctx, definition.id, key) and ctx.model(definition)
        ]
    if must_arrive and not receivers and not starts:
        raise Rejected(
            "NOT_FOUND",
            f"nothing waits for the message {name!r} with the correlation key {key!r}. "
            "To keep it for an instance that comes later, publish it with a time to live.",
        )

    message = Message(ctx.next_key(), name, key, variables, message_id, ctx.now, ctx.now + max(ttl_ms, 0))
    if ctx.tracer:
        message.trace = ctx.tracer.trace_of_call()
    ctx.changes.messages.append(message)
    if ttl_ms > 0:
        ctx.buffered[name, key].append(message)
    instance_keys = [_deliver(ctx, message, subscription) for subscription in receivers.values()]
    for definition, event_id in starts:
        instance_keys.append(_start(ctx, message, definition, event_id))
    return message, instance_keys


def check_buffer(ctx: Context, root: Root) -> None:
    """Gives the buffered messages, in order of publishing, to the subscriptions that the root has just opened."""
    channels: defaultdict[tuple[str, str, str], deque[Subscription]] = defaultdict(deque)
    for subscription in root.unchecked or ():
        if not subscription.gone:
            process_id = subscription.element.instance.definition.id
            channels[subscription.name, subscription.correlation_key, process_id].append(subscription)
    for channel in channels:
        ctx.want(BufferedMessages(*channel, _FIRST_DEPTH))
    offers = []
    for channel, subscriptions in channels.items():
        takes_all = not all(subscription.node.interrupting for subscription in subscriptions)
        for message in _usable(ctx, *channel, None if takes_all else len(subscriptions)):
            offers.append((message, subscriptions))

    root.unchecked = None
    for message, subscriptions in sorted(offers, key=lambda offer: offer[0].key):
        while subscriptions and not can_react(subscriptions[0]):
            subscriptions.popleft()
        if subscriptions:
            _deliver(ctx, message, subscriptions[0])


def release_start_key(ctx: Context, ended: ProcessInstance) -> None:
    """Passes the key on to a new instance, if a buffered message has been waiting for it."""
    process_id, key = ended.definition.id, ended.start_key
    assert key is not None
    latest = ctx.catalog.latest(Kind.PROCESS, process_id)
    triggers = [trigger for trigger in latest.triggers if trigger.kind == MESSAGE] if latest else []
    for trigger in triggers:
        ctx.want(BufferedMessages(trigger.name, key, process_id, _FIRST_DEPTH))
    waiting = [
        (message, each.element_id) for each in triggers for message in _usable(ctx, each.name, key, process_id, 1)
    ]
    if latest and waiting:
        ctx.model(latest)
        message, event_id = min(waiting, key=lambda pair: pair[0].key)
        _start(ctx, message, latest, event_id)
    else:
        ctx.changes.start_keys[process_id, key] = None


def _refuse_duplicate(ctx: Context, name: str, key: str, message_id: str) -> None:
    of_this_round = any(message.message_id == message_id for message in ctx.buffered.get((name, key), ()))
    if of_this_round or ctx.ask(BufferedId(name, key, message_id)):
        raise Rejected(
            "ALREADY_EXISTS",
            f"a message {name!r} with the correlation key {key!r} and the id {message_id!r} is still buffered, "
            "so this one is a duplicate",
        )


def _first_waiting_of_each_process(ctx: Context, name: str, key: str) -> dict[str, Subscription]:
    depth = _FIRST_DEPTH
    while True:
        waiters: list[Waiter] = ctx.ask(OpenSubscriptions(name, key, depth))
        ctx.want_roots(waiter.root_key for waiter in waiters)
        first: dict[str, Subscription] = {}
        passed_over: dict[str, int] = {}
        for waiter in waiters:
            if waiter.process_id not in first:
                subscription = ctx.stored(Subscription, waiter.key, waiter.root_key)
                if subscription and _is_receptive(subscription):
                    first[subscription.element.instance.definition.id] = subscription
                else:
                    passed_over[waiter.process_id] = passed_over.get(waiter.process_id, 0) + 1
        if depth not in passed_over.values():
            break
        depth *= _DEEPER
    for subscription in ctx.opened.get((MESSAGE, name, key), ()):
        process_id = subscription.element.instance.definition.id
        if process_id not in first and _is_receptive(subscription):
            first[process_id] = subscription
    return first


def _is_receptive(subscription: Subscription) -> bool:
    # A busy root may yet take an earlier message from the buffer, or open this subscription anew.
    if subscription.element.instance.root.busy:
        raise Paused
    return can_react(subscription)


def _usable(ctx: Context, name: str, key: str, process_id: str, count: int | None) -> list[Message]:
    """The earliest buffered messages that the process has not received: `count` of them, or all."""
    deliveries, depth = ctx.changes.deliveries, _FIRST_DEPTH
    while True:
        stored, skip_to = ctx.ask(BufferedMessages(name, key, process_id, depth))
        if skip_to is not None:
            ctx.changes.buffer_cursors[name, key, process_id] = skip_to
        complete = len(stored) < depth
        known = [*stored, *ctx.buffered.get((name, key), ())] if complete else stored
        usable = [message for message in known if (message.key, process_id) not in deliveries]
        if complete or (count is not None and len(usable) >= count):
            return usable[:count]
        depth *= _DEEPER


def is_held(ctx: Context, process_id: str, key: str) -> bool:
    if (process_id, key) in ctx.changes.start_keys:
        return ctx.changes.start_keys[process_id, key] is not None
    return bool(key and ctx.ask(StartKeyHolder(process_id, key)))


def _deliver(ctx: Context, message: Message, subscription: Subscription) -> int:
    instance = subscription.element.instance
    _record_delivery(ctx, message, instance, subscription.node.id, subscription)
    fire(ctx, subscription, Payload(message.variables, Source.MESSAGE))
    return instance.key


def _start(ctx: Context, message: Message, definition: Definition, event_id: str) -> int:
    instance = start_at_event(ctx, definition, event_id, Payload(message.variables, Source.MESSAGE)).instance
    if message.correlation_key:
        instance.start_key = message.correlation_key
        ctx.changes.start_keys[definition.id, message.correlation_key] = instance.key
    _record_delivery(ctx, message, instance, event_id, None)
    return instance.key


def _record_delivery(
    ctx: Context, message: Message, instance: ProcessInstance, element_id: str, wait: Subscription | None
) -> None:
    keys = (wait.key, wait.element.key) if wait else (None, None)
    ctx.changes.deliveries[message.key, instance.definition.id] = Delivery(instance.key, element_id, *keys)
    if ctx.tracer:
        ctx.tracer.note_receipt(instance, message, element_id)
    ctx.history[instance].append(
        (history.MESSAGE_RECEIVED, message.key, element_id, message.name, message.correlation_key)
    )
