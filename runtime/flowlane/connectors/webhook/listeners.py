"""Finds the elements that a request to a route is for, among the versions that are active at that moment."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import anyio

from flowlane import Engine
from flowlane.connectors.common.failures import CallRefused
from flowlane.connectors.common.secrets import Secrets
from flowlane.connectors.webhook.settings import Settings
from flowlane.logs import get_logger
from flowlane_bpmn.walk import all_nodes
from flowlane_bpmn.webhooks import Webhook, webhook_of

logger = get_logger("flowlane.connectors")

_IS_ACTIVE = {"or": [{"is_latest": True}, {"awaits_inbound": True}]}
_FIELDS = ("process_id", "version", "deployed_at", "is_latest")


class Element(NamedTuple):
    definition_key: int
    process_id: str
    version: int
    webhook: Webhook

    def __str__(self) -> str:
        return f"{self.webhook.element_id!r} in version {self.version} of {self.process_id!r}"


class _Known:
    """What has been read of one engine's definitions, which never change."""

    def __init__(self) -> None:
        self.elements: dict[Hashable, list[Element]] = {}  # by version
        self.processes: defaultdict[str | None, set[str]] = defaultdict(set)  # that have had a route, by its context
        self.last_key = 0
        self.reading = anyio.Lock()


class Listeners:
    def __init__(self) -> None:
        self._known: WeakKeyDictionary[Engine, _Known] = WeakKeyDictionary()
        self._reported: set[tuple[int, str, str]] = set()

    async def find(self, engine: Engine, context: str, secrets: Secrets) -> list[Element]:
        """The elements of the listener that holds the route; none if it has none. It asks the database each time."""
        known = self._known.setdefault(engine, _Known())
        if ids := known.processes.get(context):
            concerned = {"or": [{"process_id": {"in": sorted(ids)}}, {"key": {"gt": known.last_key}}]}
            if found := await self._holder(engine, known, concerned, context, secrets):
                return found
        return await self._holder(engine, known, {}, context, secrets)

    def report(self, element: Element, fault: str) -> None:
        """Logs each fault once, since anyone may send requests."""
        if (identity := (element.definition_key, element.webhook.element_id, fault)) not in self._reported:
            self._reported.add(identity)
            fields = {"process_id": element.process_id, "element_id": element.webhook.element_id}
            logger.error("the webhook of %s is not active. %s", element, fault, extra=fields)

    async def _holder(
        self, engine: Engine, known: _Known, where: dict[str, Any], context: str, secrets: Secrets
    ) -> list[Element]:
        listeners: dict[Hashable, list[Element]] = defaultdict(list)
        cursor, last_key, wanted = None, 0, {"and": [where, _IS_ACTIVE]}
        while True:
            page = await engine.query.search("definitions", wanted, fields=_FIELDS, limit=10_000, after=cursor)
            for version in page.items:
                last_key = version["key"]
                for element in await self._elements(engine, known, version):
                    known.processes[own := await self._context(element, secrets)].add(element.process_id)
                    if own == context and (version["is_latest"] or not element.webhook.starts_instances):
                        listeners[_listener(element)].append(element)
            if page.total <= len(page.items) or not page.items:
                break
            cursor = page.end_cursor
        known.last_key = max(known.last_key, last_key)
        for elements in listeners.values():
            if await self._can_listen(elements, secrets):
                return elements
        return []

    async def _elements(self, engine: Engine, known: _Known, version: dict[str, Any]) -> list[Element]:
        # With the time, since an engine that is opened again may have another database.
        if (identity := (version["key"], version["deployed_at"])) not in known.elements:
            async with known.reading:
                if identity not in known.elements:
                    process = await engine.query._process(version["key"])
                    webhooks = filter(None, map(webhook_of, all_nodes(process)))
                    found = (Element(version["key"], process.id, version["version"], each) for each in webhooks)
                    known.elements[identity] = list(self._sound(found))
        return known.elements[identity]

    def _sound(self, elements: Iterable[Element]) -> Iterable[Element]:
        for element in elements:
            if element.webhook.fault:
                self.report(element, f"It {element.webhook.fault}.")
            else:
                yield element

    async def _context(self, element: Element, secrets: Secrets) -> str | None:
        try:
            context: str = await secrets.reveal(element.webhook.context)
        except CallRefused as refusal:
            self.report(element, refusal.message)
            return None
        return context

    async def _can_listen(self, elements: list[Element], secrets: Secrets) -> bool:
        first = elements[0]
        for other in elements:
            if other.webhook.listener_settings != first.webhook.listener_settings:
                self.report(other, f"Its settings differ from those of {first}, which has the same `deduplicationId`.")
                return False
        try:
            await Settings(first.webhook, secrets).check()
        except CallRefused as refusal:
            self.report(first, refusal.message)
            return False
        return True


def _listener(element: Element) -> Hashable:
    """Is equal for the elements that share one."""
    webhook = element.webhook
    match webhook.choice("deduplicationMode"):
        case "auto":
            return element.process_id, webhook.listener_settings
        case "manual":
            return element.process_id, webhook.settings["deduplicationId"]
    return element.definition_key, webhook.element_id
