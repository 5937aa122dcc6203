"""Sets what instances expect against the messages that came, whether the question began at one or the other."""

from collections.abc import Iterator, Sequence

from flowlane.core.catalog import Kind
from flowlane.diagnosis import message_findings as say
from flowlane.diagnosis import search
from flowlane.diagnosis.differences import PREFIX, TYPO, key_differences, name_differences
from flowlane.diagnosis.expectations import Expectation, Stage, expectations_of
from flowlane.diagnosis.search import Delivery, Message
from flowlane.diagnosis.subjects import Reader, Subject
from flowlane.threads import in_thread
from flowlane.views.report import Finding

_NEAR_MISSES_OF_A_WAIT = 3


class Correlation:
    """For one diagnosis."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._now = reader.now
        self._messages: dict[str, list[Message]] = {}
        self._forgotten: set[int | None] = set()
        self._expectations: dict[Subject, list[Expectation]] = {}
        self._concerned: dict[tuple[str, str], list[Expectation]] = {}

    async def read_messages(self, keys: Sequence[str], including: int | None = None) -> None:
        found = await search.messages_like(self._reader, {key for key in keys if key not in self._messages}, including)
        self._messages |= {key: [each for each in found[key] if each.key not in self._forgotten] for key in found}

    def published(self, name: str, key: str) -> list[Message]:
        """Those with just this name and key, of the ones that have been read."""
        return [each for each in self._messages.get(key, ()) if each.name == name and each.correlation_key == key]

    def forget_after(self, name: str, key: str, message_key: int) -> None:
        """Leaves out the later messages with this name and key, so that what is said is about this one."""
        later = {each.key for each in self.published(name, key) if (each.key or 0) > message_key}
        self._forgotten |= later
        self._messages[key] = [each for each in self._messages[key] if each.key not in later]

    def deliveries(self, wait: Expectation) -> list[Delivery]:
        found = (each.delivery_to(wait.process_id) for each in self.published(wait.name, wait.key))
        return [delivery for delivery in found if delivery]

    async def expectations(self, subjects: Sequence[Subject]) -> list[Expectation]:
        if new := [each for each in subjects if each not in self._expectations]:
            self._expectations |= await in_thread(lambda: {each: expectations_of(each, self._now) for each in new})
        return [wait for subject in subjects for wait in self._expectations[subject]]

    async def concerned(self, name: str, key: str) -> list[Expectation]:
        """All that is expected by the instances whose keys are like this one."""
        if (name, key) not in self._concerned:
            await self.read_messages([key])
            keys = await search.instances_like(self._reader, name, key, reversed(self._messages[key]))
            self._concerned[name, key] = await self.expectations(await self._reader.subjects(keys))
        return self._concerned[name, key]

    async def explain(self, wait: Expectation, asked: Message | None = None) -> list[Finding]:
        """The messages of the wait's key must have been read. With `asked`, only what bears on that message."""
        published = self.published(wait.name, wait.key)
        is_asked = asked is None or (asked.name, asked.correlation_key) == (wait.name, wait.key)
        # What came before the instance last received this message has been overtaken by it.
        had = [each for each in published if any(wait.is_own(to.instance_key) for to in each.deliveries)]
        candidates = self._messages.get(wait.key, [])
        candidates = candidates[candidates.index(had[-1]) + 1 :] if had else candidates
        if asked is not None and asked.key is None:
            candidates = [*candidates, asked]
        exact = [each for each in candidates if (each.name, each.correlation_key) == (wait.name, wait.key)]
        findings = list(self._explain_exact(wait, exact)) if is_asked else []
        is_provided = any(self._is_kept_for(wait, each) for each in exact)
        if wait.stage is Stage.NEWER or is_provided:
            return findings
        latest = {(each.name, each.correlation_key): each for each in candidates if each not in exact}
        if asked is not None:
            latest = {
                channel: each for channel, each in latest.items() if channel == (asked.name, asked.correlation_key)
            }
        near = [(each, found) for each in latest.values() if (found := self._near_miss(wait, each))]
        for message, found in near[-_NEAR_MISSES_OF_A_WAIT:]:
            if not await self.is_spoken_for(message, by_key_alone=message.name == wait.name):
                findings += found
        return findings

    async def is_spoken_for(self, message: Message, *, by_key_alone: bool = False) -> bool:
        """Whether this very name and key mean something to somebody, so that they are no slip.

        A start event takes any key, so `by_key_alone` does not count it.
        """
        name, key = message.name, message.correlation_key
        await self.read_messages([key])
        deliveries = [delivery for each in self.published(name, key) for delivery in each.deliveries]
        if any(not (by_key_alone and self._is_start(delivery)) for delivery in deliveries):
            return True
        return any((each.name, each.key) == (name, key) for each in await self.concerned(name, key))

    def _explain_exact(self, wait: Expectation, messages: list[Message]) -> Iterator[Finding]:
        now, subject = self._now, wait.subject
        process_id = wait.process_id
        undelivered = [each for each in messages if not each.delivery_to(process_id)]
        if wait.stage is Stage.NEWER:
            own = (each for each in self._expectations[subject] if each.stage is not Stage.NEWER)
            counterpart = next((each for each in own if each.element_id == wait.element_id), None)
            is_mended = counterpart is None and wait.element_id in subject.process.nodes and self._has_had(wait)
            if undelivered and not is_mended:
                yield say.old_version(wait, counterpart, undelivered[-1], now)
            return
        kept = [each for each in undelivered if self._is_kept_for(wait, each)]
        if wait.stage is Stage.AHEAD and undelivered:
            yield say.not_waiting_yet(wait, (kept or undelivered)[-1], now)
        if kept:
            return
        for message in undelivered[-1:]:
            if message.key is not None and (wait.stage is Stage.AHEAD or _came_before(message, wait)):
                yield say.expired(wait, message, now)
            elif wait.stage is Stage.BEHIND:
                yield say.too_late(wait, message, now)
        for message in reversed(messages):
            delivery = message.delivery_to(process_id)
            was_in_time = wait.stage is not Stage.BEHIND or message.published_at <= wait.closed_at
            if delivery and message.expires_at >= subject.started_at and was_in_time:
                yield say.taken(wait, message, delivery, now)
                break

    def _near_miss(self, wait: Expectation, message: Message) -> list[Finding]:
        if wait.stage is Stage.BEHIND and (message.key is None or message.published_at > wait.closed_at):
            return []
        if message.name != wait.name and message.name in wait.subject.message_names:
            return []
        of_name = name_differences(wait.name, message.name)
        of_key = None if of_name is None else key_differences(wait.key, message.correlation_key)
        if of_name is None or of_key is None or (TYPO in of_name and PREFIX in of_key):
            return []
        return [
            *([say.key_mismatch(wait, message, of_key, self._now)] if of_key else ()),
            *([say.name_mismatch(wait, message, of_name, self._now)] if of_name else ()),
        ]

    def _is_kept_for(self, wait: Expectation, message: Message) -> bool:
        is_free = not message.delivery_to(wait.process_id)
        return wait.stage is Stage.AHEAD and is_free and message.expires_at > self._now

    def _has_had(self, wait: Expectation) -> bool:
        received = (event for event in wait.subject.events if event.type == "MESSAGE.RECEIVED")
        return any(event.data["element_id"] == wait.element_id for event in received)

    def _is_start(self, delivery: Delivery) -> bool:
        versions = self._reader.catalog.versions(Kind.PROCESS, delivery.process_id)
        return any(trigger.element_id == delivery.element_id for each in versions for trigger in each.triggers)


def _came_before(message: Message, wait: Expectation) -> bool:
    if message.expires_at > wait.opened_at:
        return False
    # A wait may begin and end within one millisecond; keys then tell the order.
    return (
        wait.stage is Stage.OPEN or message.published_at < wait.closed_at or (message.key or 0) < wait.subscription_key
    )
