"""The words for each way in which a message and an instance can miss each other."""

import json
from collections.abc import Sequence
from typing import Any

from flowlane.core.catalog import Definition
from flowlane.diagnosis.expectations import Expectation, Stage
from flowlane.diagnosis.search import Delivery, Message
from flowlane.views.report import Code, Finding
from flowlane.wording import command, iso, listed, moment, plain, quoted, side_by_side, span
from flowlane_bpmn.connectors import WEBHOOK, advice_for

_VERBS = {Stage.OPEN: "waits for", Stage.AHEAD: "will wait for", Stage.BEHIND: "waited for", Stage.NEWER: "would take"}


def waiting(wait: Expectation, received: Sequence[Delivery], now: int, present_key: str | None = None) -> Finding:
    """`received` are this process's earlier deliveries of such a message."""
    details = [f"since {moment(wait.opened_at, now)}", *_key_origin(wait)]
    if present_key is not None and present_key != wait.key:
        details.append(f"that now gives {quoted(present_key)}, but a key is fixed when its wait begins")
    for last in received[-1:]:
        details.append(
            f"instance {last.instance_key} received such a message at {quoted(last.element_id)} on "
            f"{moment(last.time, now)}; a process receives each message once"
        )
    message = f"It waits for the message {_channel(wait.name, wait.key)}."
    fix = "Publish it."
    if webhook := wait.webhook:
        message = f"It waits for a request to {plain(webhook.route)} that gives the key {quoted(wait.key)}."
        fix = f"Have it sent to a server of this database. {advice_for(WEBHOOK)}"
        if webhook.fault:
            fix = f"Mend the model, and migrate the instance. Its webhook is not active: it {plain(webhook.fault)}."
    return _finding("WAITING_FOR_MESSAGE", wait, None, message, details, fix, _publish(wait, None))


def not_waiting_yet(wait: Expectation, message: Message, now: int) -> Finding:
    position = wait.subject.position
    place = quoted(wait.element_id) + (f" in the called process {quoted(wait.callee_id)}" if wait.callee_id else "")
    text = (
        f"Instance {wait.subject.key} will wait for the message {_channel(wait.name, wait.key)} if it reaches "
        f"{place}, but it is still at {listed(map(quoted, position)) or 'its start'}."
    )
    if message.key is not None and message.expires_at > now:
        fix = f"None, if it gets there before {moment(message.expires_at, now)}: until then the message is kept."
    else:
        fix = "Publish the message with a time to live that lasts until the instance gets there."
    fix += " To see what holds the instance up:"
    commands = command("why", [wait.subject.key])
    details = [*_key_origin(wait), *_life(message, now)]
    return _finding("NOT_WAITING_YET", wait, message, text, details, fix, commands, still_at=position)


def key_mismatch(wait: Expectation, message: Message, differences: list[str], now: int) -> Finding:
    text = (
        f"The message {quoted(message.name)} has the correlation key {quoted(message.correlation_key)}, but the "
        f"instance {_VERBS[wait.stage]} {quoted(wait.key)}. They differ only in {listed(differences)}, and keys must "
        "be equal character for character."
    )
    details = [*side_by_side("instance", wait.key, "message", message.correlation_key), *_key_origin(wait)]
    fix = "Make the publisher and the model give the same key."
    if "number format" in differences or "leading zeros" in differences:
        fix += " A number in the model becomes its plain digits, with no fraction and no leading zeros."
    return _mismatch("KEY_MISMATCH", wait, message, text, details, fix, differences, now)


def name_mismatch(wait: Expectation, message: Message, differences: list[str], now: int) -> Finding:
    text = (
        f"The message with the correlation key {quoted(message.correlation_key)} is named {quoted(message.name)}, but "
        f"the instance {_VERBS[wait.stage]} {quoted(wait.name)}. They differ only in {listed(differences)}."
    )
    details = side_by_side("instance", wait.name, "message", message.name)
    fix = "Make the publisher use the name that is in the model."
    return _mismatch("NAME_MISMATCH", wait, message, text, details, fix, differences, now)


def expired(wait: Expectation, message: Message, now: int) -> Finding:
    is_ahead = wait.stage is Stage.AHEAD
    opened_at = now if is_ahead else wait.opened_at
    ttl, early_by = message.expires_at - message.published_at, opened_at - message.published_at
    needed_seconds = early_by // 1000 + 1
    text = f"The message {_channel(wait.name, wait.key)} came "
    if is_ahead:
        text += f"{span(early_by)} ago, and the instance is not waiting for it yet. "
    else:
        text += f"{span(early_by) if early_by else 'just'} before the instance began to wait for it. "
    if not ttl:
        text += "It had no time to live (TTL), so it was dropped at once."
    elif is_ahead:
        text += f"Its time to live (TTL) of {span(ttl)} has run out."
    else:
        text += f"Its time to live (TTL) of {span(ttl)} ran out {span(opened_at - message.expires_at)} too soon."
    text += f" A TTL of {needed_seconds:,} s would have {'lasted until now' if is_ahead else 'done'}."
    details = [*_life(message, now), *(() if is_ahead else [f"wait began {moment(opened_at, now)}"])]
    fix = "Have the publisher give a TTL that covers the longest time which an instance may take to reach the wait."
    numbers = {"ttl_seconds": ttl / 1000, "early_by_seconds": early_by / 1000, "needed_ttl_seconds": needed_seconds}
    fix, commands = _again(wait, message, fix)
    return _finding("MESSAGE_EXPIRED", wait, message, text, details, fix, commands, **numbers)


def taken(wait: Expectation, message: Message, delivery: Delivery, now: int) -> Finding:
    text = (
        f"Instance {delivery.instance_key} of the same process received the message {_channel(wait.name, wait.key)}, "
        f"so instance {wait.subject.key} did not. A process receives each message once."
    )
    details = [f"received at {quoted(delivery.element_id)} on {moment(delivery.time, now)}", *_key_origin(wait)]
    fix = (
        "Give each instance a key of its own. If one was started twice by mistake, start with a business id. "
        "If all are meant to hear it, use a signal."
    )
    return _finding(
        "MESSAGE_TAKEN", wait, message, text, details, *_again(wait, message, fix), taken_by=delivery.instance_key
    )


def too_late(wait: Expectation, message: Message, now: int) -> Finding:
    subject = wait.subject
    text = f"Instance {subject.key} no longer waits for the message {_channel(wait.name, wait.key)}"
    if message.key is not None:
        late_by = message.published_at - wait.closed_at
        text += f", which came {span(late_by) if late_by > 0 else 'just'} after the wait had ended"
    where = f"is now at {listed(map(quoted, subject.position))}" if subject.position else "has ended"
    details = [f"wait began {moment(wait.opened_at, now)}", f"wait ended {moment(wait.closed_at, now)}"]
    fix = "Let the model wait longer, or catch a late message with an event sub-process."
    return _finding(
        "MESSAGE_TOO_LATE",
        wait,
        message,
        f"{text}. The instance {where}.",
        [*details, *_life(message, now)],
        fix,
        (),
        closed_at=iso(wait.closed_at),
    )


def old_version(newer: Expectation, own: Expectation | None, message: Message, now: int) -> Finding:
    """`own` is what the same element expects in the version that the instance runs."""
    assert newer.version is not None
    running, fitting = newer.subject.definition, newer.version.version
    text = (
        f"The message {_channel(message.name, message.correlation_key)} fits version {fitting} of "
        f"{quoted(running.id)}, but instance {newer.subject.key} runs version {running.version}, "
    )
    details: list[str] = []
    if own is None:
        text += "which has no such wait."
        fix = "Migrate the instance, and then publish the message again unless it is still kept:"
        commands = command("migrate", [newer.subject.key], ["--version", str(fitting)])
    else:
        text += f"which {_VERBS[own.stage]} {_channel(own.name, own.key)}."
        for old, new in ((own.name, newer.name), (own.key, newer.key)):
            details += side_by_side(f"version {running.version}", old, f"version {fitting}", new) if old != new else ()
        fix = "Keep publishing in the old form too while old instances run, or migrate them before they begin to wait."
        fix, commands = _again(own, message, fix)
    versions = {"version": running.version, "newer_version": fitting}
    return _finding(
        "OLD_VERSION", own or newer, message, text, [*details, *_life(message, now)], fix, commands, **versions
    )


def start_name_mismatch(
    definition: Definition, element_id: str, name: str, message: Message, differences: list[str]
) -> Finding:
    return Finding(
        code="NAME_MISMATCH",
        element_id=element_id,
        instance_key=None,
        message=f"The message is named {quoted(message.name)}, but the process {quoted(definition.id)} starts on "
        f"{quoted(name)}. They differ only in {listed(differences)}.",
        details=side_by_side("process", name, "message", message.name),
        fix="Make the publisher use the name that is in the model. To start an instance:",
        commands=command("publish", [name, message.correlation_key], _payload(message)),
        evidence={"process_id": definition.id, "name": name, "differences": differences, "message": _facts(message)},
    )


def start_blocked(definition: Definition, element_id: str, holder: int, message: Message, now: int) -> Finding:
    is_kept = message.key is not None and message.expires_at > now
    return Finding(
        code="START_BLOCKED",
        element_id=element_id,
        instance_key=holder,
        message=f"The message starts no instance of {quoted(definition.id)} while instance {holder}, which a message "
        f"with the same key {quoted(message.correlation_key)} started, is active."
        + (" If that ends while the message is kept, the message starts the next." if is_kept else ""),
        details=tuple(_life(message, now)),
        fix="To run several at once, give each its own key, or an empty one. To see what holds that instance up:",
        commands=command("why", [holder]),
        evidence={"process_id": definition.id, "message": _facts(message)},
    )


def _mismatch(
    code: Code,
    wait: Expectation,
    message: Message,
    text: str,
    details: Sequence[str],
    fix: str,
    differences: list[str],
    now: int,
) -> Finding:
    details = [*details, *_life(message, now)]
    return _finding(code, wait, message, text, details, *_again(wait, message, fix), differences=differences)


def _finding(
    code: Code,
    wait: Expectation,
    message: Message | None,
    text: str,
    details: Sequence[str],
    fix: str,
    commands: tuple[str, ...],
    **evidence: Any,
) -> Finding:
    evidence |= {"name": wait.name, "correlation_key": wait.key, "expression": wait.expression}
    if webhook := wait.webhook:
        evidence["webhook"] = webhook.route
        text = text.replace(f"message {quoted(wait.name)}", f"request to {plain(webhook.route)}")
        if expression := webhook.expression("correlationKeyExpression"):
            details = [*details, f"a request's key is from `={plain(expression)}`"]
    if wait.stage in (Stage.OPEN, Stage.BEHIND):
        evidence["since"] = iso(wait.opened_at)
    if message is not None:
        evidence["message"] = _facts(message)
    return Finding(
        code=code,
        element_id=wait.element_id,
        instance_key=wait.subject.key,
        message=text,
        details=tuple(details),
        fix=fix,
        commands=commands,
        evidence=evidence,
    )


def _again(wait: Expectation, message: Message, fix: str) -> tuple[str, tuple[str, ...]]:
    if wait.stage is Stage.BEHIND:
        return f"{fix} This instance has stopped waiting.", ()
    if wait.webhook:
        return f"{fix} To give this instance its message, send the request again.", ()
    rest = "" if message.variables is not None else " (add the message's variables with --var)"
    return f"{fix} To give this instance its message{rest}:", _publish(wait, message)


def _publish(wait: Expectation, message: Message | None) -> tuple[str, ...]:
    return () if wait.webhook else command("publish", [wait.name, wait.key], _payload(message) if message else ())


def _payload(message: Message) -> list[str]:
    pairs = (f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in (message.variables or {}).items())
    return [word for pair in pairs for word in ("--var", pair)]


def _channel(name: str, key: str) -> str:
    return f"{quoted(name)} with the key {quoted(key)}"


def _key_origin(wait: Expectation) -> list[str]:
    return [f"the instance's key is from `={plain(wait.expression.strip())}`"] if wait.expression else []


def _life(message: Message, now: int) -> list[str]:
    if message.key is None:
        return []
    published = f"published {moment(message.published_at, now)}"
    if message.expires_at == message.published_at:
        return [f"{published}, and not kept"]
    return [published, f"{'kept until' if message.expires_at > now else 'expired'} {moment(message.expires_at, now)}"]


def _facts(message: Message) -> dict[str, Any]:
    facts: dict[str, Any] = {"key": message.key, "name": message.name, "correlation_key": message.correlation_key}
    if message.key is not None:
        facts |= {"published_at": iso(message.published_at), "expires_at": iso(message.expires_at)}
    return facts
