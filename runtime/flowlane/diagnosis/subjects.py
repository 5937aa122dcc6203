"""Reads instances into a state of the diagnosis's own, which the scheduler never sees."""

from base64 import b64decode
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, partial

from msgspec import Raw
from msgspec.json import encode

from flowlane.core.catalog import Catalog, Definition, Kind, ProcessModel
from flowlane.core.context import Damaged
from flowlane.core.resources import compile_file
from flowlane.core.state import Element
from flowlane.diagnosis.forecast import Callees
from flowlane.query import Database
from flowlane.query.events import events_of
from flowlane.store import loading, reads
from flowlane.store.answers import resource_select
from flowlane.store.roots import build_root
from flowlane.store.sql import Row
from flowlane.store.stored_json import decode
from flowlane.threads import in_thread
from flowlane.views import Event
from flowlane_bpmn.model import MessageEvent, Node, Process
from flowlane_bpmn.walk import all_nodes

MOST_INSTANCES = 10
_NEWER_VERSIONS = 3
_CALLS_DEEP = 3
_HISTORY_PAGES = (8, 56)  # in rows, of which one may hold thousands of events
_MOST_EVENTS = 2000
_FILES_KEPT = 64

Models = dict[str, dict[str, ProcessModel]]  # by the digest of the file, and then by process id


@dataclass(eq=False)
class Subject:
    """One instance."""

    key: int
    definition: Definition
    state: str
    started_at: int
    ended_at: int | None
    process: Process
    newer: list[tuple[Definition, Process]]  # the latest first
    callees: Callees
    elements: list[Element] = field(default_factory=list)  # the live ones, each scope before what is in it
    events: list[Event] = field(default_factory=list)  # the end of its history

    @cached_property
    def message_names(self) -> frozenset[str]:
        events = (node.event for node in all_nodes(self.process))
        return frozenset(each.name.value for each in events if isinstance(each, MessageEvent) and each.name)

    @cached_property
    def position(self) -> list[str]:
        """The ids of the innermost elements that it is at."""
        ids = [each.node.id for each in self.elements if each.parent and not each.children and not each.joins]
        ids += [self.process.flows[flow].target.id for each in self.elements for flow in each.joins or ()]
        return list(dict.fromkeys(ids))


class Reader:
    """For one diagnosis."""

    def __init__(self, database: Database, catalog: Catalog, models: Models) -> None:
        self.now = database.now_ms()
        self.catalog = catalog
        self.read = database.store.read
        self.job_states: dict[int, tuple[str, int]] = {}  # of the subjects' jobs: the state and the lost leases
        self.damage: list[Damaged] = []
        self._limits = database.limits
        self._models = models
        self._compiled = self.catalog.compiled
        self._subjects: dict[int, Subject] = {}

    async def subjects(self, keys: Collection[int], *, with_called: bool = False) -> list[Subject]:
        """Those that exist, in the order given."""
        if missing := [key for key in keys if key not in self._subjects]:
            await self._load(missing)
        found = [self._subjects[key] for key in keys if key in self._subjects]
        for subject in found if with_called else ():
            found += [self._subjects[each.called.key] for each in subject.elements if each.called]
        await self._read_history([subject for subject in found[:MOST_INSTANCES] if not subject.events])
        return found

    def newer_versions(self, definition: Definition) -> list[Definition]:
        versions = self.catalog.versions(Kind.PROCESS, definition.id)[:_NEWER_VERSIONS]
        return [each for each in versions if each.version > definition.version]

    async def catalog_of(self, definition_keys: Collection[int]) -> Catalog:
        """These definitions, their newer versions and the processes that they would call, all compiled."""
        if not all(key in self.catalog.by_key for key in definition_keys):  # another process has only just deployed
            self.catalog = loading.build_catalog(*await self.read(loading.CATALOG))
        own = [self.catalog.by_key[key] for key in definition_keys]
        catalog = Catalog({*own, *(newer for each in own for newer in self.newer_versions(each))})
        await self._compile(catalog)
        for _ in range(_CALLS_DEEP):
            called = {callee for each in own for _, callee in _calls(each, process_of(each, catalog), self.catalog)}
            if not (own := [each for each in called if each.key not in catalog.by_key]):
                break
            catalog, known = Catalog([*catalog.by_key.values(), *own]), catalog.compiled
            catalog.compiled = known
            await self._compile(catalog)
        return catalog

    async def _compile(self, catalog: Catalog) -> None:
        digests = {each.resource_key: each.resource_digest for each in catalog.by_key.values()}
        for key, digest in digests.items():
            if compiled := self._compiled.get(key) or self._models.get(digest):
                catalog.compiled[key] = compiled
        if missing := digests.keys() - catalog.compiled.keys():
            [rows] = await self.read([resource_select(missing)])
            for key, name, content in rows:
                file = await in_thread(partial(compile_file, name, b64decode(content), self._limits, deployed=True))
                catalog.compiled[key] = self._models[digests[key]] = file.compiled
            while len(self._models) > _FILES_KEPT:
                del self._models[next(iter(self._models))]

    async def _read_history(self, subjects: list[Subject]) -> None:
        before = dict.fromkeys(subjects, 2**62)
        for count in _HISTORY_PAGES:
            if not before:
                return
            pages = await self.read([reads.history_before(each.key, at, count) for each, at in before.items()])
            for subject, rows in zip(list(before), pages, strict=True):
                _add_earlier_events(subject, rows)
                if len(rows) == count and len(subject.events) < _MOST_EVENTS:
                    before[subject] = rows[-1][0]
                else:
                    del before[subject]

    async def _load(self, keys: Collection[int]) -> None:
        [before] = await self.read([select := reads.instances(keys)])
        roots = {row[1] for row in before if row[5] is None}
        # Once more, so that an instance which ends meanwhile is seen in one state or the other.
        rows, jobs, *results = await self.read(
            [select, loading.job_states_select(roots, self.now), *loading.root_selects(roots)]
        )
        self.job_states |= {key: (state, lost_leases) for key, state, lost_leases in jobs}
        catalog = await self.catalog_of({*(row[2] for row in rows), *(row[-1] for row in results[0])})
        ended = [row for row in rows if row[5] is not None]
        self._subjects |= await in_thread(lambda: _build(ended, loading.group_by_root(results), catalog, self.damage))


def process_of(definition: Definition, catalog: Catalog) -> Process:
    model: ProcessModel = catalog.compiled[definition.resource_key][definition.id]
    return model.process


def callees_of(definition: Definition, catalog: Catalog) -> Callees:
    """What its call activities would start, and theirs, as far as the catalog goes."""
    callees, callers = {}, [definition]
    for caller in callers:
        for node, callee in _calls(caller, process_of(caller, catalog), catalog):
            callees[node] = process_of(callee, catalog)
            if callee not in callers:
                callers.append(callee)
    return callees


def _calls(caller: Definition, process: Process, catalog: Catalog) -> Iterator[tuple[Node, Definition]]:
    """Those that name their process, and not by an expression."""
    for node in all_nodes(process):
        if (called := node.called_process) and isinstance(id := called.process_id.value, str):
            versions, binding = catalog.versions(Kind.PROCESS, id), called.binding
            if binding.type == "deployment":
                versions = [each for each in versions if each.deployment_key == caller.deployment_key]
            elif binding.type == "versionTag" and binding.version_tag:
                versions = [each for each in versions if each.version_tag == (binding.version_tag.value or "")]
            yield from ((node, each) for each in versions[:1])


def _build(
    ended: Iterable[Row], roots: Mapping[int, loading.RootRows], catalog: Catalog, damage: list[Damaged]
) -> dict[int, Subject]:
    """A root that cannot be built is left out, and noted as damage."""
    callees = cache(partial(callees_of, catalog=catalog))

    def subject(key: int, definition: Definition, state: str, started_at: int, ended_at: int | None) -> Subject:
        versions = catalog.versions(Kind.PROCESS, definition.id)
        newer = [(each, process_of(each, catalog)) for each in versions if each.version > definition.version]
        process = process_of(definition, catalog)
        return Subject(key, definition, state, started_at, ended_at, process, newer, callees(definition))

    subjects = {row[0]: subject(row[0], catalog.by_key[row[2]], *row[3:]) for row in ended}
    elements: defaultdict[int, list[Element]] = defaultdict(list)
    for root_key, rows in roots.items():
        try:
            records = build_root(root_key, rows, catalog)[1]
        except Damaged as error:
            damage.append(error)
            continue
        for record in records.values():
            if isinstance(record, Element):
                elements[record.instance.key].append(record)
    for key, live in elements.items():
        instance = live[0].instance
        subjects[key] = subject(key, instance.definition, "ACTIVE", instance.started_at, None)
        subjects[key].elements = live
    return subjects


def _add_earlier_events(subject: Subject, rows: list[Row]) -> None:
    """The rows are the latest first."""
    for *head, text in rows:
        if room := _MOST_EVENTS - len(subject.events):
            subject.events[:0] = events_of((*head, encode(decode(text, type=list[Raw])[-room:])))
