"""Writes the sample database of the present format: python -m tests.format.write_fixture

It holds an instance in every kind of wait and state. Once a format is released, its file is never written again.
"""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

from sqlalchemy import create_engine

from flowlane import AdHocResult, Engine, ManualClock, Resource
from flowlane.contrib.sqlalchemy import Outbox
from flowlane.core import context, signals
from flowlane.store.sqlite.format import MIGRATIONS
from tests.mappings.dmn.documents import decision, document, literal
from tests.models import bpmn, process

WRITTEN_AT = datetime(2030, 1, 1, tzinfo=UTC)
KEYS = ["A" * 43]  # since format 2, what is written last is sealed

_DECLARATIONS = """
    <message id="paid" name="paid"><zeebe:subscription correlationKey="=id"/></message>
    <message id="ordered" name="ordered"/><signal id="open" name="open"/><signal id="opened" name="opened"/>
    <signal id="staged" name="staged"/><error id="E" errorCode="E"/>
"""
_HOUR = "<timerEventDefinition><timeDuration>PT1H</timeDuration></timerEventDefinition>"
_PAID = '<messageEventDefinition messageRef="paid"/>'
_READY = "<conditionalEventDefinition><condition>=ready</condition></conditionalEventDefinition>"
_JOB = '<job id="a" type="work"/>'


def _catch(definition, id="a"):
    return f'<intermediateCatchEvent id="{id}">{definition}</intermediateCatchEvent>'


def _user_task(*events):
    listeners = "".join(f'<zeebe:taskListener eventType="{event}" type="work"/>' for event in events)
    return f"""<userTask id="a"><zeebe:userTask/><zeebe:taskListeners>{listeners}</zeebe:taskListeners>
        <zeebe:assignmentDefinition assignee="ann" candidateGroups="sales"/><zeebe:formDefinition formId="form"/>
        <zeebe:taskSchedule dueDate="2030-02-01T00:00:00Z"/></userTask>"""


def _loop(sequential):
    return f"""<job id="a" type="work"><multiInstanceLoopCharacteristics isSequential="{sequential}">
        <zeebe:loopCharacteristics inputCollection="=[1, 2, 3]" inputElement="n" outputCollection="outcome"
            outputElement="=n * 10"/></multiInstanceLoopCharacteristics></job>"""


def _listened(event):
    listener = f'<zeebe:executionListener eventType="{event}" type="work"/>'
    return f'<task id="a"><zeebe:executionListeners>{listener}</zeebe:executionListeners></task>'


def _join(gateway):
    return f"""<parallelGateway id="a"/><job id="slow" type="work"/><{gateway} id="join"/>
        a -> slow -> join
        a -> join"""


def _compensated(between):
    return f"""<task id="a"/>{between}
        <boundaryEvent id="undoable" attachedToRef="a"><compensateEventDefinition/></boundaryEvent>
        <job id="undo" type="work" isForCompensation="true"/><association id="x" sourceRef="undoable" targetRef="undo"/>
        <endEvent id="compensate"><compensateEventDefinition/></endEvent>
        a -> b -> compensate"""


# Each is a process that begins at `a`, and the business id of its instance.
STATES = {
    "finished": '<businessRuleTask id="a"><zeebe:calledDecision decisionId="d" resultVariable="outcome"/>'
    "</businessRuleTask>",
    "job": '<job id="a" type="work"><zeebe:taskHeaders><zeebe:header key="k" value="v"/></zeebe:taskHeaders></job>',
    "leased": '<job id="a" type="leased"/>',
    "backing_off": _JOB,
    "out_of_retries": _JOB,
    "uncaught_error": _JOB,
    "failed_input": '<job id="a" type="work"><zeebe:ioMapping><zeebe:input source="=assert(1, ready)" target="n"/>'
    "</zeebe:ioMapping></job>",
    "failed_output": '<job id="a" type="work"><zeebe:ioMapping>'
    '<zeebe:output source="=assert(given, ready)" target="outcome"/></zeebe:ioMapping></job>',
    "message": _catch(_PAID),
    "timer": _catch(_HOUR),
    "signal": _catch('<signalEventDefinition signalRef="open"/>'),
    "condition": _catch(_READY),
    "race": f'<eventBasedGateway id="a"/>{_catch(_HOUR, "late")}{_catch(_PAID, "early")}\na -> late\na -> early',
    "cycle": f"""{_catch(_HOUR)}<subProcess id="remind" triggeredByEvent="true">
        <startEvent id="tick" isInterrupting="false">
        <timerEventDefinition><timeCycle>R2/PT1M</timeCycle></timerEventDefinition></startEvent></subProcess>""",
    "buffered_message": f"{_JOB}{_catch(_PAID, 'b')}\na -> b",
    "user_task": _user_task(),
    "completing_task": _user_task("completing"),
    "interrupted_task": f'{_user_task("canceling")}<boundaryEvent id="b" attachedToRef="a">{_PAID}</boundaryEvent>',
    "interrupted_scope": f"""{_user_task("canceling")}
        <subProcess id="instead" triggeredByEvent="true"><startEvent id="b">{_PAID}</startEvent></subProcess>""",
    "cancelled": _user_task("canceling"),
    "start_listener": _listened("start"),
    "end_listener": _listened("end"),
    "parallel_join": _join("parallelGateway"),
    "inclusive_join": _join("inclusiveGateway"),
    "parallel_loop": _loop("false"),
    "sequential_loop": _loop("true"),
    "compensable": _compensated('<job id="b" type="work"/>'),
    "compensating": _compensated('<task id="b"/>'),
    "calling": '<callActivity id="a"><zeebe:calledElement processId="parallel_loop"/></callActivity>',
    "ad_hoc": """<adHocSubProcess id="a"><zeebe:taskDefinition type="work"/><job id="tool" type="work"/>
        <zeebe:adHoc outputCollection="outcome" outputElement="=7"/></adHocSubProcess>""",
    "terminate_after": f'{_JOB}<job id="never" type="never"/>\na -> never',
    "job_task": '<userTask id="a"><zeebe:assignmentDefinition candidateGroups="sales"/></userTask>',
    "suspended": _catch(_PAID),
    "throttled": '<job id="a" type="throttled"><zeebe:jobPriorityDefinition priority="7"/></job>',
    "passed_over": f"{_JOB}{_catch(_PAID, 'b')}\na -> b",
    "staged_one": _catch('<signalEventDefinition signalRef="staged"/>'),
    "staged_two": _catch('<signalEventDefinition signalRef="staged"/>'),
    "agenda": '<task id="a"/><task id="b"/>\na -> b',
}
_START_EVENTS = {
    "by_message": '<messageEventDefinition messageRef="ordered"/>',
    "by_signal": '<signalEventDefinition signalRef="opened"/>',
    "by_timer": "<timerEventDefinition><timeCycle>R1/PT1H</timeCycle></timerEventDefinition>",
    "by_condition": _READY,
}


async def write(database):
    clock = ManualClock(WRITTEN_AT)
    bodies = {name: f'<startEvent id="start"/>{body}\nstart -> a' for name, body in STATES.items()}
    for name, definition in _START_EVENTS.items():
        bodies[name] = f'<startEvent id="start">{definition}</startEvent>{_JOB}\nstart -> a'

    async with Engine(database, clock=clock) as engine:
        await engine.deploy(
            *(Resource(f"{name}.bpmn", bpmn(_DECLARATIONS + process(body, name))) for name, body in bodies.items()),
            Resource("rules.dmn", document(decision("d", literal("42")))),
            Resource("review.form", b'{"id": "form"}'),
        )
        keys = {}
        for name in list(STATES)[:-1]:
            options = {"terminate_after": "a"} if name == "terminate_after" else {}
            keys[name] = (await engine.start(name, {"id": f"{name}\x00é"}, business_id=name, **options)).key
        await _bring_into_state(engine, keys)
        clock.advance(60)
        await engine.complete_job((await engine.query.jobs(instance_key=keys["passed_over"]))[0].key)
        await engine.settle()

    with tempfile.TemporaryDirectory() as folder:
        await _write_sealed(database, clock, create_engine(f"sqlite:///{folder}/application.db"), keys)


async def _write_sealed(database, clock, application, keys):
    outbox = Outbox(application)
    outbox.metadata.create_all(application)
    async with Engine(database, clock=clock, encryption_keys=KEYS, outbox=outbox) as engine:
        with application.begin() as connection:
            outbox.publish_message(connection, "paid", "suspended\x00é", {"outcome": "held"})
        await engine.settle()
        scan = await engine.store_document(b"\x00\xff", instance_key=keys["job_task"])
        await engine.set_variables(keys["job_task"], {"scan": scan})
    application.dispose()

    async with Engine(database, clock=clock, encryption_keys=KEYS) as engine:
        with patch.object(context, "STEP_BUDGET", 4), patch.object(signals, "ROOTS_PER_STAGE", 1):
            calls = asyncio.gather(
                engine.broadcast_signal("staged", {"outcome": "signalled"}),
                engine.start("agenda", business_id="agenda"),
            )
            await asyncio.sleep(0)
            engine._scheduler.stop()  # it answers what is queued, and takes no further step
            await calls


async def _bring_into_state(engine, keys):
    async def job(name):
        return (await engine.query.jobs(instance_key=keys[name]))[0].key

    await engine.activate_jobs("leased", worker="one that died")
    await engine.fail_job(await job("backing_off"), backoff=600)
    await engine.fail_job(await job("out_of_retries"), retries=0)
    await engine.throw_error(await job("uncaught_error"), "E")
    await engine.complete_job(await job("failed_output"), {"given": "kept"})
    await engine.complete_job(await job("parallel_loop"))
    await engine.complete_job(await job("sequential_loop"))
    await engine.complete_job(await job("ad_hoc"), AdHocResult(activate=["tool"]))
    [task] = await engine.query.user_tasks(instance_key=keys["completing_task"])
    await engine.complete_user_task(task.key, {"outcome": "approved"})
    await engine.cancel(keys["cancelled"])
    for name in ("buffered_message", "interrupted_task", "interrupted_scope"):
        await engine.publish_message("paid", f"{name}\x00é", {"outcome": "paid"}, ttl=86_400, message_id="1")
    for turn in ("holder", "next"):
        await engine.publish_message("ordered", "A-1", {"outcome": turn}, ttl=86_400)

    [task] = (await engine.query.search("tasks", {"is_job": True})).items
    await engine.claim_user_task(task["key"], "ben")
    await engine.suspend(keys["suspended"])
    await engine.throttle("throttled", rate=1, per=3000)
    [leased] = await engine.activate_jobs("throttled")
    await engine.fail_job(leased.key, backoff=0)
    for _ in range(40):
        await engine.publish_message("paid", "passed_over\x00é", ttl=1)


def sampled_formats(suffix, present):
    """Every earlier format must have a sample. The present one may still change, unless it has one too."""
    is_frozen = Path(__file__).with_name(f"format-{present}{suffix}").exists()
    return range(1, present + 1 if is_frozen else present)


def main():
    target = Path(__file__).with_name(f"format-{len(MIGRATIONS)}.sqlite")
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "fixture.db")
        asyncio.run(write(database))
        target.unlink(missing_ok=True)
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("VACUUM INTO ?", (str(target),))
    print(target)


if __name__ == "__main__":
    main()
