"""A webhook, as the properties of its element describe it. Secrets are still placeholders here."""

import re
from collections.abc import Mapping
from functools import cached_property

from flowlane_bpmn.connectors import WEBHOOK
from flowlane_bpmn.faults import quote
from flowlane_bpmn.iso8601 import parse_seconds
from flowlane_bpmn.model import ElementType, MessageEvent, Node

CONTEXT = re.compile(r"[a-zA-Z0-9]+(?:[-_][a-zA-Z0-9]+)*")
# Those that say what becomes of an event. Elements that differ only in these can share a listener.
_OF_THE_ELEMENT = frozenset(
    """activationCondition inbound.activationCondition consumeUnmatchedEvents resultVariable resultExpression
    correlationKeyExpression correlationRequired messageTtl messageIdExpression synchronousResponse deduplicationMode
    deduplicationModeManualFlag deduplicationId""".split()  # noqa: SIM905
)
_CHOICES = {
    "inbound.method": ("any", "get", "post", "put", "delete"),
    "inbound.auth.type": ("none", "basic", "apikey", "jwt"),
    "inbound.shouldValidateHmac": ("disabled", "enabled"),
    "inbound.hmacAlgorithm": ("sha_256", "sha_1", "sha_512"),
    "deduplicationMode": ("", "auto", "manual"),
}
_NEEDS = {
    ("inbound.auth.type", "basic"): ("inbound.auth.username", "inbound.auth.password"),
    ("inbound.auth.type", "apikey"): ("inbound.auth.apiKey", "inbound.auth.apiKeyLocator"),
    ("inbound.auth.type", "jwt"): ("inbound.auth.jwt.jwkUrl",),
    ("inbound.shouldValidateHmac", "enabled"): ("inbound.hmacSecret", "inbound.hmacHeader"),
    ("deduplicationMode", "manual"): ("deduplicationId",),
}
_DURATIONS = {"messageTtl": "PT1H", "inbound.hmacTolerance": "PT5M"}
_CATCHING = (ElementType.INTERMEDIATE_CATCH_EVENT, ElementType.BOUNDARY_EVENT, ElementType.RECEIVE_TASK)


class Webhook:
    def __init__(self, node: Node) -> None:
        self.element_id = node.id
        self.settings: Mapping[str, str] = node.inbound or {}
        self.context = self.settings.get("inbound.context", "")
        self.is_start_event = node.type is ElementType.START_EVENT
        self.starts_instances = self.is_start_event and node.parent is not None and node.parent.parent is None
        self.has_message = isinstance(node.event, MessageEvent)
        name = node.event.name if isinstance(node.event, MessageEvent) else None
        self.message_name: str | None = name.value if name and name.is_constant else None
        self._can_be_triggered = (
            self.is_start_event or node.type in _CATCHING
            if self.has_message
            else self.starts_instances and not node.event
        )

    @property
    def route(self) -> str:
        """Such as `POST /inbound/paid`."""
        method = self.choice("inbound.method")
        return f"{'POST' if method == 'any' else method.upper()} /inbound/{self.context}"

    @cached_property
    def listener_settings(self) -> frozenset[tuple[str, str]]:
        return frozenset(each for each in self.settings.items() if each[0] not in _OF_THE_ELEMENT)

    def choice(self, name: str) -> str:
        """In lower case. The first of its choices is the default."""
        return self.settings.get(name, _CHOICES[name][0]).lower()

    def is_on(self, name: str) -> bool:
        return self.settings.get(name, "").removeprefix("=").strip().lower() == "true"

    def expression(self, *names: str) -> str | None:
        """The first of them that is not blank."""
        return next(filter(None, (self.settings.get(name, "").removeprefix("=").strip() for name in names)), None)

    def seconds(self, name: str) -> float:
        return parse_seconds(self.settings.get(name, _DURATIONS[name]).removeprefix("=").strip(' "'))

    @cached_property
    def fault(self) -> str | None:
        """Why it cannot be active, as the rest of a sentence about its element."""
        if not self._can_be_triggered:
            return "is neither a plain start event of the process nor an element that receives a message"
        if self.has_message and not isinstance(self.message_name, str):
            return "has a message whose name is an expression. Give it a fixed name"
        if not CONTEXT.fullmatch(self.context) and "secrets." not in self.context:
            return (
                f"has the `inbound.context` {quote(self.context)}. Use letters and digits, with single - or _ between"
            )
        for name, choices in _CHOICES.items():
            if (chosen := self.choice(name)) not in choices:
                return f"has the `{name}` {quote(self.settings[name])}. Use {', '.join(filter(None, choices))}"
            for needed in _NEEDS.get((name, chosen), ()):
                if not self.expression(needed):
                    return f"has no `{needed}`, which its `{name}` needs"
        if not self.is_start_event and not self.expression("correlationKeyExpression"):
            return "has no `correlationKeyExpression`, by which a request would find its instance"
        for name in _DURATIONS:
            try:
                self.seconds(name)
            except ValueError:
                return f"has the `{name}` {quote(self.settings[name])}. Give an ISO 8601 duration such as PT1H"
        return None


def webhook_of(node: Node) -> Webhook | None:
    return Webhook(node) if node.inbound and node.inbound["inbound.type"] == WEBHOOK else None
