"""Hands a batch of requests to the scheduler, each transaction's in their order."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Iterator
from time import monotonic
from typing import NamedTuple

from flowlane.calls import messages as message_calls
from flowlane.core import messages
from flowlane.core.commands import instances, requests
from flowlane.core.commands.requests import Outcome
from flowlane.errors import FlowlaneError, InternalError, Rejected
from flowlane.outbox.requests import Request, Requests
from flowlane.scheduler.scheduler import Scheduler
from flowlane.store.outbox import PendingRequest

# After this, the rest of a long transaction waits for the next batch, which later transactions can join.
_SECONDS_PER_BATCH = 1


class _Waiting(NamedTuple):
    pending: PendingRequest
    request: Request


async def deliver(scheduler: Scheduler, batch: list[PendingRequest], read_at: int) -> dict[PendingRequest, Outcome]:
    """Gives the outcomes of those that it has got to. They are durable."""
    reader, deadline = Requests(scheduler.limits), monotonic() + _SECONDS_PER_BATCH
    transactions: defaultdict[str, deque[_Waiting]] = defaultdict(deque)
    for pending in batch:
        try:
            request = reader.read(pending.call, pending.arguments)
        except Rejected as refusal:
            request = _refusing(refusal)
        transactions[pending.transaction_id].append(_Waiting(pending, request))

    outcomes: dict[PendingRequest, Outcome] = {}
    while transactions:
        wave = [each for queue in transactions.values() for each in _next_together(queue)]
        queued = [each.pending.id for each, _ in wave] if scheduler.store.overlaps_rounds else []
        answers = await asyncio.gather(
            *(
                scheduler.submit(
                    requests.apply,
                    requests.Request(pending.id, read_at, after, queued),
                    request.command,
                    *request.arguments,
                )
                for (pending, request), after in wave
            ),
            return_exceptions=True,
        )
        has_moved = False
        for ((pending, request), _), answer in zip(wave, answers, strict=True):
            queue = transactions[pending.transaction_id]
            if answer is None or queue[0].pending is not pending:
                continue
            has_moved = True
            if isinstance(answer, InternalError) and request.command is not requests.refuse:
                queue[0] = _Waiting(pending, _refusing(answer))
            elif isinstance(answer, BaseException):
                raise answer
            else:
                outcomes[queue.popleft().pending] = answer
                _log(request, answer)
        transactions = defaultdict(deque, {id: queue for id, queue in transactions.items() if queue})
        if not has_moved or monotonic() > deadline:
            break
    return outcomes


def _next_together(queue: deque[_Waiting]) -> Iterator[tuple[_Waiting, str | None]]:
    """Gives a transaction's next request, and with a start those of the same process that follow it at once.

    Each comes with the id of the one that it must wait for. So an import of many rows does not cost a commit for each.
    """
    first, after = queue[0].request, None
    for each in queue:
        are_starts = each.request.command is first.command is instances.start
        if after is not None and not (are_starts and each.request.arguments[0] == first.arguments[0]):
            return
        yield each, after
        after = each.pending.id


def _refusing(error: FlowlaneError) -> Request:
    return Request({}, requests.refuse, (error,))


def _log(request: Request, outcome: Outcome) -> None:
    if request.command is messages.publish and outcome.result and message_calls.logger.isEnabledFor(logging.INFO):
        message = outcome.result[0]
        message_calls.log_publish(message.name, message.correlation_key, message.message_id, outcome.result, None)
