"""Deployed forms, and the one that starts a process."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flowlane.errors import Rejected
from flowlane.query.search.definitions import DefinitionQueries
from flowlane.query.search.pages import PageQueries
from flowlane.threads import in_thread

_NAMESPACES = {"bpmn": "http://www.omg.org/spec/BPMN/20100524/MODEL", "zeebe": "http://camunda.org/schema/zeebe/1.0"}
_START_FORM = "bpmn:process[@id=$id]/bpmn:startEvent/bpmn:extensionElements/zeebe:formDefinition[@formId]"
_REMEMBERED = 10_000
_ANY_DEPTH = 2**31  # the file passed the limit when it was deployed


@dataclass(frozen=True, slots=True)
class Form:
    key: int
    form_id: str
    version: int
    schema: str  # the JSON text


class FormQueries(DefinitionQueries, PageQueries):
    async def form(self, key: int) -> Form:
        from flowlane_mappings.documents import read_text  # it brings the XML parser with it

        for found in (await self.search("forms", {"key": key})).items:
            return Form(key, found["form_id"], found["version"], read_text(await self.source(key)))
        raise Rejected("NOT_FOUND", f"no form has the key {key}")

    async def start_form_key(self, definition_key: int) -> int | None:
        """The deployed form that the process's start event links to, if there is one."""
        known, name = self._start_form_filters, (self._scheduler().store.database_id, definition_key)
        if name in known:
            where = known[name]
        else:
            where = await self._start_form_filter(definition_key)
            if len(known) >= _REMEMBERED:
                known.clear()
            known[name] = where
        if where is None:
            return None
        found = await self.search("forms", where | {"is_deleted": False}, sort="-version", limit=1, fields=())
        return next((item["key"] for item in found.items), None)

    @cached_property
    def _start_form_filters(self) -> dict[tuple[str, int], dict[str, Any] | None]:
        """A definition never changes, and finding its form means reading its whole file."""
        return {}

    async def _start_form_filter(self, definition_key: int) -> dict[str, Any] | None:
        from flowlane_mappings.documents import read_xml

        process_id = (await self.definition(definition_key)).process_id
        source = await self.source(definition_key)
        root = await in_thread(lambda: read_xml(source, max_depth=_ANY_DEPTH))
        for link in root.xpath(_START_FORM, namespaces=_NAMESPACES, id=process_id):
            where: dict[str, Any] = {"form_id": link.get("formId").strip()}
            if link.get("bindingType") == "versionTag":
                where["version_tag"] = link.get("versionTag", "").strip()
            elif link.get("bindingType") == "deployment":
                [process] = (await self.search("definitions", {"key": definition_key})).items
                where["deployment_key"] = process["deployment_key"]
            return where
        return None
