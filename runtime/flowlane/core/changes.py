"""What one round has changed. The store turns it into rows, and writes only the net effect."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from flowlane.core.catalog import Definition, StartTimer, Throttle
from flowlane.core.lookups import Message
from flowlane.core.state import Element, Job, ProcessInstance, Record

INPUT_COLLECTION = 0  # stands for a variable key among a loop's items
UNADOPTED = 0  # stands for the instance key of a document that goes to the first instance to refer to it


class StoredResource(NamedTuple):
    key: int
    name: str
    digest: str
    content: bytes


class Delivery(NamedTuple):
    instance_key: int
    element_id: str
    subscription_key: int | None  # None for a start event
    element_key: int | None


class StoredDocument(NamedTuple):
    key: int
    id: str
    instance_key: int | None
    expires_at: int | None
    size: int
    reference: dict[str, Any]
    content: str  # in Base64


class Signal(NamedTuple):
    key: int
    name: str
    variables: dict[str, Any]


class SignalReceiver(NamedTuple):
    root_key: int
    signal_key: int
    subscription_key: int


class AbandonedInstance(NamedTuple):
    key: int
    root_key: int
    process_id: str


class DecisionRecord(NamedTuple):
    key: int
    definition: Definition
    element: Element | None
    evaluation: Any


class RequestRecord(Struct, gc=False):
    key: int
    id: str
    recorded_at: int
    refusal: str | None


class ThrottleUse(Struct):
    """What a round has taken of a throttle."""

    leases: dict[int, Job] = {}  # new or extended
    activations: int = 0
    # For a rate: when they count, and how many there have been with them.
    at: int = 0
    total: int = 0


class Changes:
    def __init__(self) -> None:
        self.history: defaultdict[ProcessInstance, list[tuple[Any, ...]]] = defaultdict(list)
        self.instances: dict[int, ProcessInstance] = {}
        self.migrated_roots: set[int] = set()
        self.records: dict[int, Record] = {}
        self.variables: dict[int, tuple[Element, str]] = {}  # those written whole, by variable key
        # Items of lists, by (scope, variable key) and then by index; and the lists whose stored items are void.
        self.items: defaultdict[tuple[Element, int], dict[int, Any]] = defaultdict(dict)
        self.voided_items: list[tuple[int, int]] = []

        self.messages: list[Message] = []
        self.deliveries: dict[tuple[int, str], Delivery] = {}  # by message key and process id
        self.start_keys: dict[tuple[str, str], int | None] = {}  # holders, by process id and correlation key
        self.business_ids: dict[tuple[str, str], ProcessInstance] = {}
        self.expected_keys: set[tuple[int, str]] = set()  # instance key and correlation key
        self.buffer_cursors: dict[tuple[str, str, str], int] = {}  # by name, correlation key and process id
        self.decisions: list[DecisionRecord] = []
        self.documents: dict[str, StoredDocument] = {}  # by id
        self.requests: dict[str, RequestRecord] = {}

        self.unloaded_roots: set[int] = set()  # those for which rows are written without loading them
        self.signals: list[Signal] = []  # whose delivery is left for later
        self.signal_receivers: list[SignalReceiver] = []
        self.signalled_roots: list[int] = []  # that have now taken their stored signals
        self.abandoned: list[AbandonedInstance] = []

        self.resources: list[StoredResource] = []
        self.definitions: dict[int, Definition] = {}
        self.start_timers: dict[int, StartTimer | None] = {}
        self.throttles: dict[str, Throttle | None] = {}
        self.encryption_keys: dict[int, int | None] = {}
        self.resealed: list[Sequence[Any]] = []
        self.throttle_uses: dict[str, ThrottleUse] = {}

        # Only of what can no longer change: ended instances, published messages, decisions and documents.
        self.erased_instances: list[int] = []
        self.erased_messages: list[int] = []
        self.erased_decisions: list[int] = []
        self.erased_documents: list[int] = []
        self.erased_history: list[int] = []  # by position
        self.erased_signals: list[int] = []
        self.erased_requests: list[int] = []

    @property
    def alters_catalog(self) -> bool:
        return bool(self.definitions or self.start_timers or self.throttles or self.encryption_keys)
