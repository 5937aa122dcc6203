"""What all outboxes share, and what each adapter must add."""

import secrets
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from msgspec import DecodeError
from msgspec.json import decode, encode

from flowlane import arguments
from flowlane.errors import Rejected
from flowlane.keyring import Keyring, Unreadable, keyring_of, open_json, seal_text
from flowlane.limits import Limits
from flowlane.outbox.requests import Request, Requests
from flowlane.outbox.transactional import HandlerTransaction, run_once
from flowlane.store import outbox as statements
from flowlane.store.outbox import Execute, PendingRequest
from flowlane.telemetry import current_trace
from flowlane.threads import InThread
from flowlane.views.job import Job
from flowlane.views.records import FailedRequest
from flowlane.workers.registry import Worker

P = ParamSpec("P")
T = TypeVar("T")


class Listener(Protocol):
    def hear_of(self, transaction_id: str, has_ended: bool) -> None: ...


def new_id() -> str:
    """80 random bits after the time, which keeps a commit's ids on one page of an index."""
    return f"{time.time_ns() // 1_000_000:012x}{secrets.token_hex(10)}"


class BaseOutbox:
    _setup_advice: str  # how its tables are made

    def __init__(self, limits: Limits | None = None, encryption_keys: Iterable[str | bytes] | None = None) -> None:
        if limits is not None and not isinstance(limits, Limits):
            raise TypeError(f"limits must be a Limits, as in Limits(iterations=1000), not {type(limits).__name__}")
        self._requests = Requests(limits or Limits())
        self._keyring = keyring_of(encryption_keys)
        self._listeners: set[Listener] = set()
        self._test_run = ""  # under an override. It keeps a test's requests and the real ones apart

    # What an adapter provides

    @property
    def _is_sqlite(self) -> bool:
        raise NotImplementedError

    def _connect(self) -> AbstractContextManager[Execute]:
        """For statements of the outbox's own, which are committed by the end."""
        raise NotImplementedError

    def _begin(self, worker: Worker) -> AbstractContextManager[HandlerTransaction]:
        """For a handler. It commits on leaving, unless there is an exception."""
        raise NotImplementedError

    def _check_handler(self, worker: Worker) -> None:
        """Raises a ValueError unless `_begin` can serve it."""
        raise NotImplementedError

    def _prepare_relaying(self) -> None:
        """Raises a ValueError if a relay could not have a connection of its own."""

    def _disconnect(self) -> None:
        """Is called in a relay's thread as that ends."""

    async def _run_blocking(self, work: Callable[[], T], in_thread: InThread) -> T:
        """Runs work that uses `_connect`, without blocking the event loop."""
        result: T = await in_thread(work)
        return result

    # For the engine

    def _follow(self, limits: Limits, keyring: Keyring | None) -> None:
        self._requests, self._keyring = Requests(limits), keyring or self._keyring

    def _execute(self, statement: Callable[Concatenate[Execute, P], T], *given: P.args, **named: P.kwargs) -> T:
        with self._connect() as execute:
            return statement(execute, *given, **named)

    async def _run_handler(
        self, worker: Worker, job: Job, provided: Mapping[Any, Any], in_thread: Callable[..., Any]
    ) -> Any:
        return await run_once(self, worker, job, provided, in_thread)

    # For the adapters' public methods

    def _write(self, execute: Execute, transaction_id: str, call: str, request: Request) -> None:
        stored = seal_text(self._keyring, encode(request.named).decode())
        pending = PendingRequest(new_id(), transaction_id, call, stored, current_trace())
        statements.add_request(execute, pending, self._test_run)

    def _announce(self, transaction_id: str, *, has_ended: bool = True) -> None:
        """Tells this process's relays of a transaction with requests: one that has ended, or is about to commit."""
        for listener in tuple(self._listeners):
            listener.hear_of(transaction_id, has_ended)

    def _failed(self, limit: int) -> list[FailedRequest]:
        limit = arguments.whole_number(limit, "the limit", least=0)
        return [
            FailedRequest(id, call, decode(open_json(self._keyring, refusal)), self._unless_unreadable(stored))
            for id, call, refusal, stored in self._execute(statements.refused_requests, self._test_run, limit)
        ]

    def _unless_unreadable(self, stored: str) -> dict[str, Any]:
        try:
            return decode(open_json(self._keyring, stored), type=dict[str, Any])
        except (DecodeError, RecursionError, Unreadable):
            return {}

    def _retry(self, id: str) -> str:
        if not self._execute(statements.renew_refused, _id(id), renewed := new_id()):
            raise _not_failed(id)
        self._announce(renewed)
        return renewed

    def _discard(self, id: str) -> None:
        if not self._execute(statements.remove_refused, _id(id)):
            raise _not_failed(id)

    def _move_to(self, database_id: str) -> None:
        self._execute(statements.set_owner, _id(database_id), replace=True)


class BlockingOutbox(BaseOutbox):
    def failed(self, *, limit: int = 1000) -> list[FailedRequest]:
        """The requests that the engine has refused, the oldest first."""
        return self._failed(limit)

    def retry(self, id: str) -> str:
        """Has a failed request tried again, under the new id that this gives."""
        return self._retry(id)

    def discard(self, id: str) -> None:
        """Deletes a failed request."""
        self._discard(id)

    def move_to(self, database_id: str) -> None:
        """Gives the outbox, with the requests in it, to the flowlane database with this id. A refusal names the id."""
        self._move_to(database_id)


def _id(value: object) -> str:
    id = arguments.text(value, "the id")
    if not id.isprintable():
        raise arguments.invalid(f"{id!r:.80} is not an id")
    return id


def _not_failed(id: str) -> Rejected:
    return Rejected("NOT_FOUND", f"no failed request has the id {id!r:.80}: it may have been retried or discarded")
