"""Messages, signals and conditions: the ways to tell instances what has happened."""

import logging
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any

from flowlane import arguments
from flowlane.arguments import Duration
from flowlane.calls.base import Calls
from flowlane.clock import to_datetime
from flowlane.core import messages, signals
from flowlane.core.commands import instances
from flowlane.core.lookups import Message
from flowlane.errors import FlowlaneError, Rejected
from flowlane.logs import get_logger
from flowlane.views import Broadcast, Receipt, Started
from flowlane.views.building import started_view

logger = get_logger("flowlane.messages")

DEFAULT_TTL = timedelta(hours=1)
Published = tuple[Message, list[int]]


class MessageCalls(Calls):
    async def publish_message(
        self,
        name: str,
        correlation_key: str | int,
        variables: Any = None,
        *,
        ttl: Duration = DEFAULT_TTL,
        message_id: str | int | None = None,
        require_receiver: bool = False,
    ) -> Receipt:
        """Offers the message to the instances that wait for it, and keeps it for `ttl` for those that come later.

        Each process receives it once. While it is kept, another with the same name, key and `message_id` is refused
        with `ALREADY_EXISTS`. With `require_receiver`, it is refused with `NOT_FOUND` unless something takes it now.
        """
        name, key, id = arguments.message_identity(name, correlation_key, message_id)
        log = partial(log_publish, name, key, id) if logger.isEnabledFor(logging.INFO) else None
        details = (await self._document(variables), arguments.milliseconds(ttl, "the ttl"), id, require_receiver)
        message, instance_keys = await self._scheduler.submit(messages.publish, name, key, *details, callback=log)
        is_buffered = message.expires_at > message.published_at
        return Receipt(message.key, instance_keys, to_datetime(message.expires_at) if is_buffered else None)

    async def correlate_message(self, name: str, correlation_key: str | int, variables: Any = None) -> int:
        """Delivers the message now or not at all. Gives a receiving instance's key: a new instance, if there is one."""
        receipt = await self.publish_message(name, correlation_key, variables, ttl=0, require_receiver=True)
        return receipt.instance_keys[-1]

    async def broadcast_signal(self, name: str, variables: Any = None) -> Broadcast:
        """Triggers everything that is waiting for the signal at this moment. It is not kept."""
        name = arguments.text(name, "the signal name")
        sent = await self._submit(signals.broadcast, name, await self._document(variables))
        missed = set(sent.in_doubt)
        if sent.is_stored:
            with suppress(FlowlaneError):  # the signal is durable, and the rest is due work
                await self._submit(signals.wait_for_stored)
                for key in sorted(missed):
                    if any(
                        (each.type, each.key) == ("SIGNAL.RECEIVED", sent.key) for each in await self.query.history(key)
                    ):
                        missed.remove(key)
        return Broadcast(sent.key, [key for key in sent.instance_keys if key not in missed])

    async def evaluate_conditions(self, variables: Any, *, definition_key: int | None = None) -> list[Started]:
        """Starts an instance for each conditional start event that these variables make true."""
        key = None if definition_key is None else arguments.key(definition_key)
        return list(
            map(started_view, await self._submit(instances.evaluate_conditions, await self._document(variables), key))
        )


def log_publish(
    name: str, key: str, message_id: str | None, published: Published | None, error: Exception | None
) -> None:
    if published is None:
        outcome = f"refused with {error.code}" if isinstance(error, Rejected) else "not stored"
    else:
        message, instance_keys = published
        outcome = f"received by instance {', '.join(map(str, instance_keys))}" if instance_keys else "nothing waits"
        if message.expires_at > message.published_at:
            outcome += f"; buffered until {to_datetime(message.expires_at).isoformat(timespec='seconds')}"
        elif not instance_keys:
            outcome += "; dropped, as it has no time to live"
    fields = {"message_name": name, "correlation_key": key, "message_id": message_id}
    logger.info("message %r with correlation key %r and id %r: %s", name, key, message_id, outcome, extra=fields)
