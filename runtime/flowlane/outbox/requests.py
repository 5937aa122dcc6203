"""The calls that an outbox takes, and their stored form: the checked arguments by name, as JSON."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import msgspec

from flowlane import arguments
from flowlane.arguments import Duration
from flowlane.calls.messages import DEFAULT_TTL
from flowlane.core import messages, signals
from flowlane.core.commands import instances, user_tasks
from flowlane.limits import Limits
from flowlane.views import Started

CALLS = ("start", "publish_message", "broadcast_signal", "complete_user_task", "cancel")


class Request(NamedTuple):
    named: dict[str, Any]  # with these, the same call gives the same request
    command: Callable[..., Any]
    arguments: tuple[Any, ...]


class Requests(NamedTuple):
    """Each method has the parameters of the engine's, and checks them as that does."""

    limits: Limits

    def start(
        self,
        process_id: str | int,
        variables: Any = None,
        *,
        version: int | None = None,
        business_id: str | int | None = None,
        start_at: str | Iterable[str] = (),
        terminate_after: str | Iterable[str] = (),
        tags: Iterable[str] = (),
    ) -> Request:
        """Starts an instance, if the transaction commits. A repeated `business_id` starts none, and is no failure."""
        options = arguments.start_options(version, business_id, start_at, terminate_after, tags)
        process, document = arguments.id_or_key(process_id, "the process id"), self._document(variables)
        named = {"process_id": process, "variables": document}
        if options is not arguments.PLAIN_START:
            named |= {name: value for name, value in options._asdict().items() if value not in (None, ())}
        return Request(named, instances.start, (process, document, options))

    def publish_message(
        self,
        name: str,
        correlation_key: str | int,
        variables: Any = None,
        *,
        ttl: Duration = DEFAULT_TTL,
        message_id: str | int | None = None,
        require_receiver: bool = False,
    ) -> Request:
        """Publishes a message, if the transaction commits. A repeated `message_id` is dropped, and is no failure."""
        name, key, id = arguments.message_identity(name, correlation_key, message_id)
        document, ttl_ms = self._document(variables), arguments.milliseconds(ttl, "the ttl")
        named = {"name": name, "correlation_key": key, "variables": document, "ttl": ttl_ms / 1000, "message_id": id}
        named["require_receiver"] = bool(require_receiver)
        return Request(named, messages.publish, (name, key, document, ttl_ms, id, require_receiver))

    def broadcast_signal(self, name: str, variables: Any = None) -> Request:
        """Broadcasts a signal, if the transaction commits."""
        name, document = arguments.text(name, "the signal name"), self._document(variables)
        return Request({"name": name, "variables": document}, signals.broadcast, (name, document))

    def complete_user_task(
        self, key: int, variables: Any = None, *, user: str | None = None, action: str | None = None
    ) -> Request:
        """Completes a user task, if the transaction commits."""
        named = {
            "key": arguments.key(key),
            "variables": self._document(variables),
            "user": arguments.optional_text(user, "the user"),
            "action": arguments.optional_text(action, "the action"),
        }
        return Request(named, user_tasks.complete, tuple(named.values()))

    def cancel(self, key: int | Started) -> Request:
        """Cancels an instance, if the transaction commits."""
        key = arguments.instance_key(key)
        return Request({"key": key}, instances.cancel, (key,))

    def read(self, call: str, stored: str) -> Request:
        try:
            if call in CALLS:
                request: Request = getattr(self, call)(**msgspec.json.decode(stored))
                return request
        except (TypeError, ValueError, RecursionError):
            pass
        raise arguments.invalid("the request cannot be read: its row is damaged, or a later flowlane has written it")

    def _document(self, variables: Any) -> dict[str, Any]:
        return arguments.document(variables, self.limits)
