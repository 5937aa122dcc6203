"""What has been deployed."""

from base64 import b64decode
from functools import cached_property, lru_cache
from typing import Any

from flowlane import arguments, views
from flowlane.errors import Rejected
from flowlane.query.base import text_filter
from flowlane.query.search import SearchQueries
from flowlane.store import reads
from flowlane.store.search import kinds
from flowlane.threads import in_thread
from flowlane.views.records import Form
from flowlane_bpmn.model import Process

_NAMESPACES = {"bpmn": "http://www.omg.org/spec/BPMN/20100524/MODEL", "zeebe": "http://camunda.org/schema/zeebe/1.0"}
_START_FORM = "bpmn:process[@id=$id]/bpmn:startEvent/bpmn:extensionElements/zeebe:formDefinition[@formId]"
_EMBEDDED = "camunda-forms:bpmn:"
_REMEMBERED = 10_000
_ANY_DEPTH = 2**31  # the file passed the limit when it was deployed


class DefinitionQueries(SearchQueries):
    async def definitions(
        self,
        *,
        process_id: str | None = None,
        latest: bool = False,
        limit: int | None = None,
        after: int | None = None,
    ) -> list[views.ProcessDefinition]:
        """The deployed versions of processes or, with `latest`, only the newest of each."""
        where = {"process_id": text_filter(process_id), "is_deleted": False, "is_latest": True if latest else None}
        return await self._list(views.ProcessDefinition, kinds.DEFINITIONS, where, limit, after)

    async def definition(self, key: int) -> views.ProcessDefinition:
        """A version of a process. A deleted one is found too, since instances may still run it."""
        for found in await self._list(views.ProcessDefinition, kinds.DEFINITIONS, {"key": arguments.key(key)}):
            return found
        raise Rejected("NOT_FOUND", f"no process definition has the key {key}")

    async def source(self, definition_key: int) -> bytes:
        """The file that a process, a decision or a form was deployed in, byte for byte."""
        [rows] = await self._read([reads.source(arguments.key(definition_key))])
        if not rows:
            raise Rejected("NOT_FOUND", f"no definition has the key {definition_key}")
        return b64decode(rows[0][0])

    async def ad_hoc_elements(self, definition_key: int, element_id: str) -> list[dict[str, Any]]:
        """What an ad-hoc sub-process offers, as in `adHocSubProcessElements`, with any `fromAi` in outputs too."""
        from flowlane_bpmn.reader.ad_hoc import describe_elements
        from flowlane_bpmn.walk import activity_of

        process = await self._process(definition_key)
        node = process.nodes.get(arguments.text(element_id, "the element id"))
        if node is None or activity_of(node).ad_hoc is None:
            raise Rejected("NOT_FOUND", f"{process.id!r} has no ad-hoc sub-process {element_id!r:.200}")
        try:
            return describe_elements(activity_of(node))
        except ValueError as error:
            raise Rejected("INVALID_STATE", str(error)) from None

    async def embedded_form(self, definition_key: int, element_id: str | None = None) -> str | None:
        """The JSON of the form that the file itself holds for a user task or, by default, for its plain start event."""
        from flowlane_bpmn.walk import activity_of

        process = await self._process(definition_key)
        node = process.root.start_event if element_id is None else process.nodes.get(element_id)
        form_key = (node and activity_of(node).form_key) or ""
        return process.root.forms.get(form_key.removeprefix(_EMBEDDED)) if form_key.startswith(_EMBEDDED) else None

    async def _process(self, definition_key: int) -> Process:
        process_id, source = (await self.definition(definition_key)).process_id, await self.source(definition_key)
        return next(each for each in await in_thread(lambda: _processes_in(source)) if each.id == process_id)

    async def form(self, key: int) -> Form:
        from flowlane_mappings.documents import read_text  # it brings the XML parser with it

        for found in (await self.search("forms", {"key": key})).items:
            return Form(key, found["form_id"], found["version"], read_text(await self.source(key)))
        raise Rejected("NOT_FOUND", f"no form has the key {key}")

    async def start_form_key(self, definition_key: int) -> int | None:
        """The deployed form that the process's start event links to, if there is one."""
        known, name = self._start_form_filters, (self._database().store.database_id, definition_key)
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


@lru_cache(maxsize=16)
def _processes_in(source: bytes) -> list[Process]:
    from flowlane_bpmn import read_processes

    return read_processes("a deployed file", source, validate=False)
