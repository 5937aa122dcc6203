"""What has been deployed."""

from base64 import b64decode

from flowlane import arguments, views
from flowlane.errors import Rejected
from flowlane.query.base import Queries
from flowlane.query.listing import Listing, Table
from flowlane.store.sql import Select, columns

IS_LATEST = """(t.deleted = 0 AND NOT EXISTS (
    SELECT 1 FROM definitions n WHERE n.kind = t.kind AND n.id = t.id AND n.version > t.version AND n.deleted = 0
))"""
WITH_RESOURCE = "definitions t JOIN resources f ON f.key = t.resource_key"
_PROCESSES = Table(
    WITH_RESOURCE,
    columns("t.key t.id t.version t.version_tag t.name f.name"),
    lambda row, _: views.ProcessDefinition(*row),
)


class DefinitionQueries(Queries):
    async def definitions(
        self,
        *,
        process_id: str | None = None,
        latest: bool = False,
        limit: int | None = None,
        after: int | None = None,
    ) -> list[views.ProcessDefinition]:
        """The deployed versions of processes or, with `latest`, only the newest of each."""
        listing = Listing(_PROCESSES, "t.kind = 'PROCESS'", IS_LATEST if latest else "t.deleted = 0")
        return await self._list(listing.text("t.id = ?", process_id), limit, after)

    async def definition(self, key: int) -> views.ProcessDefinition:
        """A version of a process. A deleted one is found too, since instances may still run it."""
        for found in await self._list(Listing(_PROCESSES, "t.kind = 'PROCESS'").where("t.key = ?", arguments.key(key))):
            return found
        raise Rejected("NOT_FOUND", f"no process definition has the key {key}")

    async def source(self, definition_key: int) -> bytes:
        """The file that a process, a decision or a form was deployed in, byte for byte."""
        select = Select(("f.content",), f"FROM {WITH_RESOURCE} WHERE t.key = ?", (arguments.key(definition_key),))
        [rows] = await self._read([select])
        if not rows:
            raise Rejected("NOT_FOUND", f"no definition has the key {definition_key}")
        return b64decode(rows[0][0])
