"""The two questions: why is this instance where it is, and what became of this message?"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial

from flowlane.core.catalog import Kind
from flowlane.core.state import TERMINATING
from flowlane.diagnosis import message_findings, search
from flowlane.diagnosis.correlation import Correlation
from flowlane.diagnosis.differences import key_differences, name_differences
from flowlane.diagnosis.expectations import Expectation, Stage
from flowlane.diagnosis.search import Message
from flowlane.diagnosis.subjects import Reader, Subject
from flowlane.diagnosis.waits import Unworded, Waits
from flowlane.errors import Rejected
from flowlane.store import near_misses
from flowlane.store.near_misses import ROWS_OF_A_KEY
from flowlane.threads import in_thread
from flowlane.views.counts import Throttle
from flowlane.views.report import ORDER, Finding, Report
from flowlane.wording import listed, moment, quoted, span, times

_SHOWN_SINGLY = 3
_MOST_KEYS = 24
_MOST_EXPECTATIONS = 100


async def why(reader: Reader, key: int, job_types: Collection[str], throttles: Iterable[Throttle]) -> Report | None:
    subjects = await reader.subjects([key], with_called=True)
    if reader.damage:
        raise reader.damage[0]
    if not subjects:
        return None
    correlation = Correlation(reader)
    expectations = sorted(await correlation.expectations(subjects), key=lambda each: each.stage)
    keys = list(dict.fromkeys(each.key for each in expectations))
    if len(keys) > _MOST_KEYS:
        keys = await search.keys_with_messages(reader, keys)
    compared = set(keys[:_MOST_KEYS])
    await correlation.read_messages(list(compared))
    chosen = [each for each in expectations if each.key in compared]
    causes = [found for each in chosen[:_MOST_EXPECTATIONS] for found in await correlation.explain(each)]

    waits = Waits(correlation, job_types, reader.job_states, throttles, reader.now)
    findings = await in_thread(lambda: _grouped(wait for subject in subjects for wait in waits.of(subject)))
    findings += waits.suspension(subjects[0])
    summary = _state_of(subjects, reader.now)
    if len(keys) > _MOST_KEYS or len(chosen) > _MOST_EXPECTATIONS:
        summary += " Only its first waits were compared with the messages: ask about a message to check another."
    return _report(summary, [*_grouped(_worded(causes)), *findings])


async def why_message(reader: Reader, name: str, key: str, message_key: int | None) -> Report:
    correlation = Correlation(reader)
    await correlation.read_messages([key], including=message_key)
    expectations = await correlation.concerned(name, key)
    published = correlation.published(name, key)
    if message_key is not None:
        if message_key not in (each.key for each in published):
            raise Rejected("NOT_FOUND", f"no message with that name and correlation key has the key {message_key}")
        published = [each for each in published if each.key == message_key]
        correlation.forget_after(name, key, message_key)
    asked = published[-1] if published else Message(None, name, key)
    findings = await _bearing_on(asked, expectations, correlation, reader.now)
    if not findings and not asked.deliveries:
        subjects = await reader.subjects(await search.instances_by_trial(reader, name, key))
        findings = await _bearing_on(asked, await correlation.expectations(subjects), correlation, reader.now)
    findings += await _start_findings(asked, correlation, reader)

    summary = _fate_of(asked, published, reader.now)
    starting = [quoted(definition.id) for definition, _ in reader.catalog.listeners("MESSAGE", name)]
    if not findings and not asked.deliveries:
        summary += await _what_else(reader, asked, starting, expectations)
    return _report(summary, _grouped(_worded(findings)))


async def _bearing_on(asked: Message, expected: list[Expectation], correlation: Correlation, now: int) -> list[Finding]:
    def is_near(wait: Expectation) -> bool:
        if name_differences(wait.name, asked.name) is None:
            return False
        return key_differences(wait.key, asked.correlation_key) is not None

    near = (await in_thread(lambda: list(filter(is_near, expected))))[:_MOST_KEYS]
    await correlation.read_messages([wait.key for wait in near])
    findings = []
    for wait in near:
        findings += await correlation.explain(wait, asked)
        if wait.stage is Stage.OPEN and (wait.name, wait.key) == (asked.name, asked.correlation_key):
            findings.append(message_findings.waiting(wait, correlation.deliveries(wait), now))
    return findings


async def _start_findings(asked: Message, correlation: Correlation, reader: Reader) -> list[Finding]:
    findings, catalog = [], reader.catalog
    for definition in list(catalog.by_key.values()):
        if not definition.triggers or definition is not catalog.latest(Kind.PROCESS, definition.id):
            continue
        for trigger in definition.triggers:
            differences = name_differences(trigger.name, asked.name) if trigger.kind == "MESSAGE" else None
            if differences is None or asked.delivery_to(definition.id):
                continue
            start = (definition, trigger.element_id)
            if not differences:
                if holder := await search.start_key_holder(reader, definition.id, asked.correlation_key):
                    findings.append(message_findings.start_blocked(*start, holder, asked, reader.now))
            elif not catalog.listeners("MESSAGE", asked.name) and not await correlation.is_spoken_for(asked):
                findings.append(message_findings.start_name_mismatch(*start, trigger.name, asked, differences))
    return findings


def _state_of(subjects: list[Subject], now: int) -> str:
    subject, *called = subjects
    text = f"Instance {subject.key} of {quoted(subject.definition.id)} (version {subject.definition.version})"
    if subject.ended_at is not None:
        is_completed = subject.state == "COMPLETED"
        text += f" {'completed' if is_completed else 'was terminated'} on {moment(subject.ended_at, now)}"
        ended = [event for event in subject.events if event.type == f"ELEMENT.{subject.state}"]
        last = [each.data["element_id"] for each in ended if each.key != subject.key and each.time == ended[-1].time]
        where = f", at {listed(map(quoted, last[-1:] if is_completed else last))}" if last else ""
        return f"{text}{where}, after {span(subject.ended_at - subject.started_at)}. It waits for nothing."
    text += f" has been active since {moment(subject.started_at, now)}."
    if subject.elements[0].phase is TERMINATING:
        text += " It is being terminated, and ends when its listeners have run."
    if subject.position:
        text += f" It is at {listed(map(quoted, subject.position))}."
    if called:
        names = (f"{each.key} of {quoted(each.definition.id)}" for each in called)
        text += f" It waits for the called instance{'s' if called[1:] else ''} {listed(names, most=3)}."
    if subject.elements[0].instance.root.agenda:
        text += " It has steps left to take, which any open engine does in turns."
    return text


def _fate_of(last: Message, published: list[Message], now: int) -> str:
    text = f"message {quoted(last.name)} with the key {quoted(last.correlation_key)}"
    if not published:
        return f"No {text} is on record."
    count = f"at least {times(len(published))}" if len(published) >= ROWS_OF_A_KEY else times(len(published))
    text = f"The {text} was published {f'{count}, last ' if published[1:] else ''}on {moment(last.published_at, now)}."
    for message, subject in ((last, "It"), *((each, "An earlier one") for each in reversed(published[:-1]))):
        if message.deliveries:
            takers = (
                f"instance {each.instance_key} of {quoted(each.process_id)} at {quoted(each.element_id)}"
                for each in message.deliveries
            )
            text += f" {subject} was received by {listed(takers)}."
            break
        if message is not last:
            continue
        if last.expires_at == last.published_at:
            text += " Nothing received it, and it was dropped, as it had no time to live."
        elif last.expires_at > now:
            text += f" Nothing has received it yet. It is kept until {moment(last.expires_at, now)}."
        else:
            text += f" Nothing received it, and it expired on {moment(last.expires_at, now)}."
    return text


async def _what_else(reader: Reader, asked: Message, starting: list[str], expectations: list[Expectation]) -> str:
    if starting:
        return f" Published now, it would start an instance of {listed(starting)}."
    text = " No instance was found that waits for it, or for anything like it."
    [rows] = await reader.read([near_misses.awaited_keys(asked.name)])
    if other_keys := [each for (each,) in rows if each != asked.correlation_key]:
        shown = listed(map(quoted, list(dict.fromkeys(other_keys))[:_SHOWN_SINGLY]))
        text = f" No instance was found that waits for it with that key. It is awaited with others, such as {shown}."
    same_key = [each for each in expectations if each.stage is Stage.OPEN and each.key == asked.correlation_key]
    if others := listed(f"instance {each.subject.key} waits for {quoted(each.name)}" for each in same_key):
        text += f" With that key, {others}."
    return text


def _worded(findings: Iterable[Finding]) -> Iterable[Unworded]:
    return (((each.code, each.element_id), partial(replace, each)) for each in findings)


def _grouped(waits: Iterable[Unworded]) -> list[Finding]:
    groups = defaultdict(list)
    for likeness, finding in waits:
        groups[likeness].append(finding)
    findings: list[Finding] = []
    for alike in groups.values():
        findings += [replace(alike[0](), count=len(alike))] if alike[_SHOWN_SINGLY:] else (each() for each in alike)
    return findings


def _report(summary: str, findings: list[Finding]) -> Report:
    return Report(summary, sorted(findings, key=lambda finding: ORDER.index(finding.code)))
