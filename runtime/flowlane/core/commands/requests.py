"""Carries out an outbox's requests. Each is recorded in the commit that applies or refuses it, so none counts twice."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from flowlane.core.changes import RequestRecord
from flowlane.core.commands import instances
from flowlane.core.context import Context
from flowlane.core.lookups import RecordedRequest
from flowlane.errors import FlowlaneError, Rejected

_HOUR_MS = 3_600_000
# A relay that has held a request for longer must read it again, since its record may have been erased meanwhile.
HELD_MS = _HOUR_MS
# A request that is met again after this long gets a new record, so that one outlives its row by most of `KEPT_MS`.
_RENEWED_MS = 24 * _HOUR_MS
KEPT_MS = 7 * 24 * _HOUR_MS


class Request(Struct, gc=False):
    id: str
    read_at: int
    after: str | None  # the id of a request that must come first
    queued: Sequence[str]  # ids to look up with this one, for the sake of `pass_on_answers`


class Outcome(Struct, gc=False):
    refusal: str | None
    is_new: bool  # false if an earlier attempt, of any relay, has decided it
    result: Any = None


def apply(ctx: Context, request: Request, command: Callable[..., Any], *arguments: Any) -> Outcome | None:
    """Gives None, and changes nothing, if the request has been held too long or the one before it is still to come."""
    if RecordedRequest(request.id) not in ctx.answers:
        _prefetch(ctx, request)
    if command is instances.start:
        instances.prefetch_start(ctx, *arguments)
    if earlier := _record_of(ctx, request.id):
        recorded_at, refusal = earlier
        if ctx.now - recorded_at > _RENEWED_MS:
            _record(ctx, request.id, refusal)
        return Outcome(refusal, is_new=False)
    if ctx.now - request.read_at > HELD_MS or (request.after is not None and not _record_of(ctx, request.after)):
        return None
    result = refusal = None
    try:
        result = command(ctx, *arguments)
    except FlowlaneError as error:
        code = error.code if isinstance(error, Rejected) else type(error).__name__
        if code != "ALREADY_EXISTS":  # a repeated message id: what was asked for has happened
            refusal = f"{code}: {error}"
    _record(ctx, request.id, refusal)
    return Outcome(refusal, True, result)


def pass_on_answers(earlier: Context, ctx: Context) -> None:
    """Spares a round that overlaps with the earlier one's commit from waiting for that, only to find no records.

    They stay true, since the round stands only if that commit does, and no other process has committed meanwhile.
    """
    if earlier.changes.requests:
        ctx.answers.update(each for each in earlier.answers.items() if type(each[0]) is RecordedRequest)
        for id, record in earlier.changes.requests.items():
            ctx.answers[RecordedRequest(id)] = [(record.recorded_at, record.refusal)]


def refuse(ctx: Context, error: FlowlaneError) -> None:
    """Stands for a command that cannot be made or run. That too is recorded, as another relay might manage it."""
    raise error


def erase(ctx: Context, keys: Sequence[int]) -> None:
    ctx.changes.erased_requests += keys


def _prefetch(ctx: Context, request: Request) -> None:
    """All at once, so that starts which follow one another pause together and stay in their order."""
    if RecordedRequest(request.id) not in ctx.wanted:
        for id in (request.id, *request.queued):
            ctx.want(RecordedRequest(id))
    if request.after is not None:
        ctx.want(RecordedRequest(request.after))


def _record_of(ctx: Context, id: str) -> Sequence[Any] | None:
    if record := ctx.changes.requests.get(id):
        return record.recorded_at, record.refusal
    stored: list[Sequence[Any]] = ctx.ask(RecordedRequest(id))
    return stored[-1] if stored else None


def _record(ctx: Context, id: str, refusal: str | None) -> None:
    ctx.changes.requests[id] = RequestRecord(ctx.next_key(), id, ctx.now, refusal)
