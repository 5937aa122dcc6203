"""What must hold once all has finished, judged by the history and by what the callers were told."""

import json
from collections import Counter, defaultdict

from flowlane.core.history import KINDS

# What begins with the first kind of event ends with exactly one of the others.
_LIVES = {
    "ELEMENT.ACTIVATED": ("ELEMENT.COMPLETED", "ELEMENT.TERMINATED"),
    "TIMER.CREATED": ("TIMER.FIRED", "TIMER.CANCELED"),
    "SUBSCRIPTION.OPENED": ("SUBSCRIPTION.CLOSED",),
    "INCIDENT.CREATED": ("INCIDENT.RESOLVED",),
}
_TIMES = {"done": (1,), "refused": (0,), "unknown": (0, 1)}


def check_history(world):
    events = defaultdict(list)
    for instance_key, time, text in world.disk.rows("SELECT instance_key, time, events FROM history"):
        for code, key, *fields in json.loads(text):
            kind, names = KINDS[code]
            events[kind].append(dict(zip(names, fields, strict=False), key=key, instance=instance_key, time=time))
    world.counts.update({kind: len(found) for kind, found in events.items()})
    world.counts.update(event["element_type"] for event in events["ELEMENT.ACTIVATED"])
    _check_lives(events)
    _check_jobs(events, world.callers.activations)
    _check_messages(events, world.disk, world.postgres is not None)
    _check_races(events, world.model.races)
    _check_calls(events, world.callers.calls, world.disk)


def _count(events, *fields):
    return Counter(tuple(event[field] for field in fields) if fields[1:] else event[fields[0]] for event in events)


def _once(what, counted):
    assert max(counted.values(), default=1) == 1, f"{what} more than once: {counted.most_common(1)}"


def _check_lives(events):
    for beginning, endings in _LIVES.items():
        begun, ended = _count(events[beginning], "key"), _count([e for kind in endings for e in events[kind]], "key")
        _once(beginning, begun)
        assert begun == ended, f"{beginning} is not followed by one ending: {(begun - ended) or (ended - begun)}"
    due = {event["key"]: event["due_at"] for event in events["TIMER.CREATED"]}
    assert all(event["time"] >= due[event["key"]] for event in events["TIMER.FIRED"]), "a timer fired early"


def _check_jobs(events, activations):
    _once("a job has ended", _count(events["JOB.COMPLETED"] + events["JOB.CANCELED"], "key"))
    _once("an activation was handed out", Counter(activations))
    uncommitted = set(activations) - set(_count(events["JOB.ACTIVATED"], "key", "attempt"))
    assert not uncommitted, f"jobs were handed out without a committed lease: {uncommitted}"


def _check_messages(events, disk, is_postgres):
    processes = dict(disk.rows("SELECT key, process_id FROM instances"))
    received = Counter((event["key"], processes[event["instance"]]) for event in events["MESSAGE.RECEIVED"])
    _once("a process received a message", received)
    assert set(received) == set(disk.rows("SELECT message_key, process_id FROM deliveries")), "deliveries are lost"
    # On PostgreSQL, one that is not kept conflicts with no later commit, so it may have come before a lower key.
    twins = disk.rows(
        """SELECT b.key FROM messages a JOIN messages b USING (name, correlation_key, message_id)
        WHERE a.key < b.key AND a.expires_at > max(a.published_at, b.published_at)
            AND (b.expires_at > b.published_at OR NOT ?)""",
        is_postgres,
    )
    assert not twins, f"a duplicate was accepted while the first was buffered: {twins}"


def _check_races(events, races):
    occurred = events["MESSAGE.RECEIVED"] + events["SIGNAL.RECEIVED"] + events["TIMER.FIRED"]
    accepted, activated = (_count(each, "instance", "element_id") for each in (occurred, events["ELEMENT.ACTIVATED"]))
    suspended = {each["instance"] for each in events["INSTANCE.SUSPENDED"]}
    outer = [each for each in events["ELEMENT.ACTIVATED"] if each["element_id"] in races]
    bodies = {each["key"] for each in outer if each["element_type"] == "MULTI_INSTANCE_BODY"}
    owners = _count([each for each in outer if each["parent_key"] not in bodies], "instance", "element_id")
    for (instance, owner), times in owners.items():
        # A suspension accepts an event before it can know whether what it holds will end the element first.
        wins = activated if instance in suspended else accepted
        won = sum(wins[instance, event] for event in races[owner])
        assert won <= times, f"{won} events won the {times} races at {owner} in instance {instance}"


def _check_calls(events, calls, disk):
    variables = [each for each in events["VARIABLE.CREATED"] if each["source"] in ("START", "API")]
    markers = _count(variables, "name") + _count(events["JOB.FAILED"] + events["JOB.ERROR_THROWN"], "message")
    markers += Counter(message_id for (message_id,) in disk.rows("SELECT message_id FROM messages"))
    actions = _count(
        events["USER_TASK.COMPLETED"] + events["USER_TASK.ASSIGNED"] + events["USER_TASK.UPDATED"], "action"
    )
    received = _count(events["MESSAGE.RECEIVED"] + events["SIGNAL.RECEIVED"], "key", "instance")
    states = dict(disk.rows("SELECT key, state FROM instances"))
    ended = {"complete": _count(events["JOB.COMPLETED"], "key"), "resolve": _count(events["INCIDENT.RESOLVED"], "key")}
    done = [call for call in calls if call.outcome == "done"]

    for call in calls:
        if call.command in ("start", "publish", "set_marker", "fail", "throw"):
            allowed = (
                (0,) if call.command == "start" and call.result and not call.result.created else _TIMES[call.outcome]
            )
            assert markers[call.marker] in allowed, f"{call} took effect {markers[call.marker]} times"
        # A listener may still deny what was accepted.
        assert actions[call.marker] <= max(_TIMES[call.outcome]), f"{call} took effect too often"
    _once("a job or an incident was ended", Counter(call.key for call in done if call.command in ended))
    for call in done:
        if call.command in ended:
            assert ended[call.command][call.key] == 1, f"{call} was lost"
        elif call.command == "cancel":
            assert states[call.key] == "TERMINATED", f"{call} was lost"
        elif call.command in ("publish", "signal"):
            key = call.result.message_key if call.command == "publish" else call.result.signal_key
            assert all(received[key, instance] for instance in call.result.instance_keys), f"{call} was lost"
    with_business_id = disk.rows("SELECT key FROM instances WHERE business_id IS NOT NULL AND parent_key IS NULL")
    assert len(with_business_id) <= 1, f"one business id started {with_business_id}"
