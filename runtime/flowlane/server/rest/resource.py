"""One kind of thing that clients search, and the translation of its requests and replies."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from flowlane import Engine
from flowlane.server.conventions import TENANT, Refusal, invalid
from flowlane.server.rest.attributes import Attribute, Constant, Filter, Item, Translation, listed
from flowlane.views.records import KindName

_TENANT = {"tenantId": Constant(TENANT)}


@dataclass(frozen=True)
class Resource:
    noun: str
    kind: KindName
    attributes: Mapping[str, Attribute]  # shown, and open to filters and sorts
    filters: Mapping[str, Translation] = field(default_factory=dict)  # not shown
    more: Callable[[Item], dict[str, Any]] = lambda item: {}  # only shown

    async def find(self, engine: Engine, key: int) -> dict[str, Any]:
        for item in (await engine.query.search(self.kind, {"key": key})).items:
            return item
        raise Refusal("NOT_FOUND", f"no {self.noun} has the key {key}")

    def show(self, item: Item) -> dict[str, Any]:
        shown = {name: attribute.show(item) for name, attribute in self.attributes.items()}
        return shown | self.more(item) | {"tenantId": TENANT}

    def where(self, given: Any, *, is_alternative: bool = False) -> Filter:
        if not isinstance(given, dict):
            raise invalid("a filter must be an object")
        parts: list[Filter] = []
        for name, wanted in given.items():
            if wanted is None:
                continue
            if name != "$or" or is_alternative:
                parts.append(self._known(name, "filter by")(wanted, name))
            elif listed(wanted, name):
                parts.append({"or": [self.where(each, is_alternative=True) for each in wanted]})
        # What is asked of an instance's elements must hold for one and the same element.
        if of_elements := [part.pop("elements") for part in parts if "elements" in part]:
            parts.append({"elements": {"and": of_elements}})
        return {"and": parts}

    def sort_field(self, name: str) -> str:
        """Empty for an attribute that is the same for all."""
        if not isinstance(attribute := self._known(name, "sort by"), Attribute):
            raise invalid(f"a search for a {self.noun} cannot sort by {name}")
        return attribute.field

    def _known(self, name: str, verb: str) -> Translation:
        known: dict[str, Translation] = {**self.attributes, **self.filters, **_TENANT}
        if name not in known:
            raise invalid(f"a search for a {self.noun} cannot {verb} {name!r:.60}. It knows {', '.join(sorted(known))}")
        return known[name]
