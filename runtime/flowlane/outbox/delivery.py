"""Hands a batch of requests to the scheduler, each transaction's in their order."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Iterator
from time import monotonic
from typing import Any

from msgspec import Struct

from flowlane.calls import messages as message_calls
from flowlane.core import messages
from flowlane.core.commands import instances, requests
from flowlane.core.commands.requests import Outcome
from flowlane.errors import FlowlaneError, InternalError, Rejected
from flowlane.keyring import Keyring, Unreadable, open_json
from flowlane.outbox.requests import Requests
from flowlane.scheduler.scheduler import Scheduler
from flowlane.store.outbox import PendingRequest
from flowlane.telemetry import given_trace

# After this, the rest of a long transaction waits for the next batch, which later transactions can join.
_SECONDS_PER_BATCH = 1


class _Waiting(Struct, gc=False):
    pending: PendingRequest
    command: Callable[..., Any]
    arguments: tuple[Any, ...]


async def deliver(
    scheduler: Scheduler, keyring: Keyring | None, batch: list[PendingRequest], read_at: int
) -> dict[str, Outcome]:
    """Gives the outcomes, by id, of those that it has got to. They are durable."""
    reader, deadline = Requests(scheduler.limits), monotonic() + _SECONDS_PER_BATCH
    transactions: dict[str, deque[_Waiting]] = {}
    for pending in batch:
        try:
            _, command, arguments = reader.read(pending.call, open_json(keyring, pending.arguments))
        except (Rejected, Unreadable) as refusal:
            command, arguments = requests.refuse, (refusal,)
        transactions.setdefault(pending.transaction_id, deque()).append(_Waiting(pending, command, arguments))

    outcomes: dict[str, Outcome] = {}
    while transactions:
        wave = [each for queue in transactions.values() for each in _next_together(queue)]
        has_moved = False
        for (waiting, _), answer in zip(wave, await _submit_all(scheduler, wave, read_at), strict=True):
            queue = transactions[waiting.pending.transaction_id]
            if answer is None or queue[0] is not waiting:
                continue
            has_moved = True
            if isinstance(answer, InternalError) and waiting.command is not requests.refuse:
                waiting.command, waiting.arguments = requests.refuse, (answer,)
            elif isinstance(answer, FlowlaneError):
                raise answer
            else:
                outcomes[queue.popleft().pending.id] = answer
                if waiting.command is messages.publish and answer.result:
                    _log_publish(answer.result)
        transactions = {id: queue for id, queue in transactions.items() if queue}
        if not has_moved or monotonic() > deadline:
            break
    return outcomes


async def _submit_all(
    scheduler: Scheduler, wave: list[tuple[_Waiting, str | None]], read_at: int
) -> list[Outcome | FlowlaneError | None]:
    queued = [each.pending.id for each, _ in wave] if scheduler.store.overlaps_rounds else []
    futures: deque[asyncio.Future[Outcome | None]] = deque()
    answers: list[Outcome | FlowlaneError | None] = []
    before = given_trace.get()
    try:
        for each, after in wave:
            given_trace.set(each.pending.trace or "")
            request = requests.Request(each.pending.id, read_at, after, queued)
            futures.append(
                asyncio.ensure_future(scheduler.submit(requests.apply, request, each.command, *each.arguments))
            )
        while futures:  # `gather` would cost a callback for each
            try:
                answers.append(await futures.popleft())
            except FlowlaneError as error:
                answers.append(error)
    finally:
        given_trace.set(before)
        for future in futures:
            future.cancel()
    return answers


def _next_together(queue: deque[_Waiting]) -> Iterator[tuple[_Waiting, str | None]]:
    """Gives a transaction's next request, and with a start those of the same process that follow it at once.

    Each comes with the id of the one that it must wait for. So an import of many rows does not cost a commit for each.
    """
    first, after = queue[0], None
    for each in queue:
        are_starts = each.command is first.command is instances.start
        if after is not None and not (are_starts and each.arguments[0] == first.arguments[0]):
            return
        yield each, after
        after = each.pending.id


def _log_publish(published: message_calls.Published) -> None:
    if message_calls.logger.isEnabledFor(logging.INFO):
        message = published[0]
        message_calls.log_publish(message.name, message.correlation_key, message.message_id, published, None)
