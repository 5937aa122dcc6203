"""The parts of a record that no query filters by, which are stored as JSON. They are part of the format."""

from typing import Any

import msgspec

from flowlane.core.state import Element, ProcessInstance
from flowlane_mappings.scopes import Source


class InstanceDetails(msgspec.Struct, omit_defaults=True):
    depth: int = 0
    start_key: str | None = None
    terminate_after: tuple[str, ...] = ()
    trace: str | None = None


class ElementDetails(msgspec.Struct, omit_defaults=True):
    stage: int = 0
    via: str | None = None
    payload: tuple[dict[str, Any], Source] | None = None
    joins: dict[str, int] | None = None
    interrupted: bool = False
    loop: tuple[int, int, int] | None = None  # iterations started, completed and terminated
    index: int | None = None
    draining: bool = False
    compensable: list[tuple[str, str, int]] | None = None
    thrower: int | None = None
    handlers_running: int = 0
    null_reasons: dict[str, list[str]] | None = None
    held_events: list[tuple[str, tuple[dict[str, Any], Source] | None]] | None = None
    claim: str | None = None


def candidates_text(names: list[str]) -> str:
    """A JSON list with each name on a line of its own, so that SQL can find a whole name as a part of the text."""
    return "[" + ",".join(map(candidate_line, names)) + "]"


def candidate_line(name: str) -> str:
    return f"\n{msgspec.json.encode(name).decode()}\n"


NO_DETAILS = ElementDetails()


def element_details(element: Element) -> ElementDetails | None:
    if element.gone:
        return None
    loop, thrower, compensable = element.loop, element.thrower, element.compensable
    details = ElementDetails(
        element.stage,
        element.via.id if element.via else None,
        element.payload,
        element.joins or None,
        element.interrupted,
        (loop.started, loop.completed, loop.terminated) if loop else None,
        element.index,
        element.draining,
        [(*entry, count) for entry, count in compensable.items()] if compensable else None,
        thrower.key if thrower and not thrower.gone else None,
        element.handlers_running,
        element.null_reasons or None,
        [(event.id, payload) for event, payload in element.held_events] if element.held_events else None,
        element.claim,
    )
    return None if details == NO_DETAILS else details


def instance_details(instance: ProcessInstance) -> InstanceDetails | None:
    if instance.depth or instance.start_key or instance.terminate_after or instance.trace:
        return InstanceDetails(instance.depth, instance.start_key, instance.terminate_after, instance.trace)
    return None
