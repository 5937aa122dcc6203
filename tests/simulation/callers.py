"""Those who use the engines: callers with random commands, the handler, and at last one who finishes everything."""

import asyncio
import itertools
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from flowlane import (
    AdHocResult,
    BpmnError,
    EngineUnavailable,
    Job,
    JobFailure,
    Rejected,
    StorageError,
    TaskListenerResult,
)
from tests.simulation import models
from tests.simulation.models import EXTERNAL, MESSAGES, SIGNALS, Model

_KEYS = ("k0", "k0", "k1")
_ROUNDS_TO_FINISH = 100
# A user task refuses variables while its listeners run, so one whose listener fails on a local variable has no remedy.
_LOCKED_OUT = """
    SELECT t.root_key FROM user_tasks t
    JOIN incidents n ON n.element_key = t.element_key AND n.resolved_at IS NULL
    JOIN variable_instances v ON v.scope_key = t.element_key AND v.name = 'ok' AND v.value = 'false'
    WHERE t.transition IS NOT NULL AND t.ended_at IS NULL
"""
_TARGETS = {
    "root": "SELECT key FROM instances WHERE ended_at IS NULL AND parent_key IS NULL",
    "suspended": "SELECT key FROM instances WHERE suspended_at IS NOT NULL AND parent_key IS NULL",
    "instance": "SELECT key FROM instances WHERE ended_at IS NULL",
    "element": "SELECT key FROM element_instances WHERE ended_at IS NULL AND parent_scope_key IS NOT NULL",
    "ad-hoc": "SELECT key FROM element_instances WHERE ended_at IS NULL AND element_type = 'AD_HOC_SUB_PROCESS'",
    "hindered scope": """
        SELECT key FROM element_instances e WHERE ended_at IS NULL AND (
            SELECT total(value IN ('false', '0')) OR (count(*) < 3 AND e.parent_scope_key IS NULL)
            FROM variable_instances WHERE scope_key = e.key AND name IN ('ok', 'k', 'gate')
        )""",
    "job": "SELECT key FROM jobs",
    "user task": "SELECT key FROM user_tasks WHERE ended_at IS NULL",
    "incident": "SELECT key FROM incidents WHERE resolved_at IS NULL",
}
# Each command, how often it is chosen, and what it needs a key of.
_COMMANDS = {
    "start": (2, None),
    "publish": (8, None),
    "signal": (2, None),
    "evaluate_conditions": (0.2, None),
    "deploy": (0.7, None),
    "activate": (1, "job"),
    "complete": (6, "job"),
    "fail": (2, "job"),
    "throw": (1.5, "job"),
    "update_job": (0.5, "job"),
    "complete_task": (4, "user task"),
    "change_task": (2, "user task"),
    "resolve": (3, "incident"),
    "set_marker": (2, "instance"),
    "set_variables": (1, "element"),
    "activate_ad_hoc": (2, "ad-hoc"),
    "cancel": (0.7, "root"),
    "modify": (1, "element"),
    "migrate": (1, "root"),
    "suspend": (1.5, "root"),
    "resume": (1.5, "suspended"),
    "throttle": (1, None),
    "pause": (0.5, None),
    "restart": (0.3, None),
    "race": (1.5, None),
    "burst": (0.3, None),
}


@dataclass
class Call:
    """Its marker goes into the command, so that its effects can be counted afterwards."""

    command: str
    marker: str
    key: int | None
    outcome: str = "unknown"  # or "done", or "refused"
    result: Any = None
    topic: tuple[str, str] | None = None  # the message name and the correlation key that a race is about


class Callers:
    def __init__(self, world):
        self._world, self._rng = world, world.rng
        self._numbers = itertools.count()
        self._versions = 1
        self.calls = []
        self.activations = []  # of jobs: the key and the attempt
        self.tampered = set()  # instances that may wait at a join for ever

    async def call_at_random(self, first_command, count):
        world, rng = self._world, self._rng
        names, weights = list(_COMMANDS), [weight for weight, _ in _COMMANDS.values()]
        command, keys = first_command, [None]
        for _ in range(count):
            call = Call(command, f"c{next(self._numbers)}", rng.choice(keys))
            await asyncio.sleep(rng.choice([0, 0, 0.002, 0.01]))  # meanwhile the key may go stale
            task = world.spawn(self._call(call, await world.some_node()))
            if world.strikes("cancelled caller"):
                asyncio.get_running_loop().call_later(rng.random() / 500, task.cancel)
            await asyncio.wait([task])
            if world.strikes("clock jump"):
                world.move_clock(rng.choice([60, 300, 86_400]))
            if world.strikes("clock set back"):
                world.move_clock(-90)
            keys = []
            while not keys:
                [command] = rng.choices(names, weights)
                keys = self._keys(target) if (target := _COMMANDS[command][1]) else [None]

    async def handle(self, job: Job):
        world, rng = self._world, self._rng
        self.activations.append((job.key, job.attempt))
        world.note("handle", job.key, job.attempt)
        if not world.is_calm:
            await asyncio.sleep(rng.choice([0, 0.001, 0.02]))
            if world.strikes("lost lease"):
                world.move_clock(31)
                await asyncio.sleep(0.06)
            if rng.random() < 0.25:
                raise rng.choice([ValueError("no"), JobFailure(retries=0), JobFailure(backoff=0), BpmnError("E")])
        return self._job_result(job.kind, job.element_instance_key)

    async def finish_everything(self):
        """Gives each instance what it waits for, until none is left."""
        world = self._world
        for turn in range(_ROUNDS_TO_FINISH):
            engine = (await world.some_node()).enter()
            world.move_clock(600)
            with suppress(StorageError):  # from a fault that struck just before the calm
                await asyncio.gather(*map(_unless_refused, self._remedies(engine, turn)))
                await engine.settle()
                if not self._keys("root") and not world.disk.rows("SELECT key FROM start_timers"):
                    return
        live = world.disk.rows("SELECT root_key, key, element_id, phase FROM element_instances WHERE ended_at IS NULL")
        raise AssertionError(f"not everything finishes once the faults stop: {live}")

    def _remedies(self, engine, turn):
        rows = self._world.disk.rows
        for key in self._keys("suspended"):
            yield engine.resume(key)
        for job_type, is_paused in rows("SELECT job_type, paused FROM throttles"):
            if is_paused:
                yield engine.resume_jobs(job_type)
            elif turn > 3:
                yield engine.throttle(job_type)
        for key in self._keys("hindered scope"):
            yield engine.set_variables(key, {"ok": True, "k": "k0", "gate": 1}, local=True)
        for key, root_key in rows("SELECT key, root_key FROM instances WHERE ended_at IS NULL") if turn > 3 else ():
            if key in self.tampered:
                yield engine.cancel(root_key)
        for (root_key,) in rows(_LOCKED_OUT) if turn > _ROUNDS_TO_FINISH // 2 else ():
            yield engine.cancel(root_key)
        for key in self._keys("incident"):
            yield engine.resolve_incident(key, retries=1)
        for key in self._keys("user task"):
            yield engine.complete_user_task(key)
        for key, kind, element_key in rows("SELECT key, kind, element_key FROM jobs WHERE type = ?", EXTERNAL):
            yield engine.complete_job(key, self._job_result(kind, element_key))
        for name, correlation_key in rows("SELECT name, correlation_key FROM subscriptions"):
            if name in MESSAGES:
                yield engine.publish_message(name, correlation_key, ttl=0)
            elif name in SIGNALS:
                yield engine.broadcast_signal(name)

    async def _call(self, call, node):
        self.calls.append(call)
        try:
            call.result = await getattr(self, f"_{call.command}")(node.enter(), call)
        except Rejected:
            call.outcome = "refused"
        except StorageError:
            call.outcome = "unknown" if node.in_doubt else "refused"
        except EngineUnavailable:
            assert node.must_end.is_set(), "an engine has stopped by itself"
        else:
            call.outcome = "done"
        self._world.note(f"{call.command} {call.outcome}", call.marker, call.key)

    def _keys(self, target):
        return [key for (key,) in self._world.disk.rows(f"{_TARGETS[target]} ORDER BY key")]

    def _variables(self):
        rng = self._rng
        values = {"x": rng.randrange(10), "r": rng.random(), "ok": rng.random() < 0.7, "gate": int(rng.random() < 0.3)}
        return dict(rng.sample(sorted(values.items()), rng.randint(0, 2)))

    def _job_result(self, kind, element_key):
        rng, is_calm = self._rng, self._world.is_calm
        if kind == "AD_HOC_SUB_PROCESS":
            if is_calm or rng.random() < 0.2:
                return AdHocResult(complete=True, cancel_remaining=rng.random() < 0.5)
            return AdHocResult(activate=self._ad_hoc_elements(element_key), cancel_remaining=rng.random() < 0.2)
        if is_calm:
            return None
        if kind == "TASK_LISTENER":
            return rng.choice([None, TaskListenerResult(denied=True), TaskListenerResult(corrections={"priority": 7})])
        return self._variables()

    def _element_id(self, key):
        return self._world.disk.rows("SELECT max(element_id) FROM element_instances WHERE key = ?", key)[0][0]

    def _ad_hoc_elements(self, key):
        return self._rng.choices(
            self._world.model.ad_hoc_elements.get(self._element_id(key), ["gone"]), k=self._rng.randint(1, 2)
        )

    def _start(self, engine, call):
        rng = self._rng
        variables = {
            "k": (call.topic or self._topic())[1],
            "ok": rng.random() < 0.7,
            "x": rng.randrange(10),
            call.marker: 1,
        }
        return engine.start("p", variables, business_id=rng.choice([None, None, None, "b0"]))

    def _topic(self):
        names = [*MESSAGES, *MESSAGES, models.SIDE_MESSAGE, models.START_MESSAGE]
        return self._rng.choice(names), self._rng.choice(_KEYS)

    def _publish(self, engine, call):
        rng = self._rng
        name, key = call.topic or self._topic()
        variables = {"k": "k0", "ok": True} if name == models.START_MESSAGE else self._variables()
        options = {"ttl": rng.choice([0, 60, 3600]), "message_id": call.marker}
        if rng.random() < 0.15:
            call.command, options["message_id"] = "publish again", "same"
        return engine.publish_message(name, key, variables, **options)

    def _signal(self, engine, call):
        name = self._rng.choice([*SIGNALS, *SIGNALS, models.SIDE_SIGNAL, models.SIDE_SIGNAL, models.START_SIGNAL])
        return engine.broadcast_signal(name, self._variables())

    def _evaluate_conditions(self, engine, call):
        return engine.evaluate_conditions({"gate": 1})

    def _deploy(self, engine, call):
        self._versions += 1
        return engine.deploy(Model(self._world.seed, self._versions).resource)

    async def _activate(self, engine, call):
        jobs = await engine.activate_jobs(self._rng.choice([EXTERNAL, models.WORKED]), max_jobs=2, timeout=45)
        self.activations += [(job.key, job.attempt) for job in jobs]

    def _complete(self, engine, call):
        found = self._world.disk.rows("SELECT kind, element_key FROM jobs WHERE key = ?", call.key)
        return engine.complete_job(call.key, self._job_result(*found[0]) if found else None)

    def _fail(self, engine, call):
        backoff = self._rng.choice([0, 60])
        return engine.fail_job(call.key, message=call.marker, backoff=backoff, variables={"r": call.marker})

    def _throw(self, engine, call):
        return engine.throw_error(call.key, self._rng.choice("EEX"), message=call.marker, variables=self._variables())

    def _update_job(self, engine, call):
        return engine.update_job(call.key, **self._rng.choice([{"retries": 2}, {"timeout": 1}]))

    def _complete_task(self, engine, call):
        return engine.complete_user_task(call.key, self._variables(), action=call.marker)

    def _change_task(self, engine, call):
        if self._rng.random() < 0.5:
            return engine.assign_user_task(call.key, self._rng.choice(["bob", None]), action=call.marker)
        return engine.update_user_task(call.key, candidate_users=["cy"], action=call.marker)

    def _resolve(self, engine, call):
        return engine.resolve_incident(call.key, retries=1)

    def _set_marker(self, engine, call):
        return engine.set_variables(call.key, {call.marker: 1, **self._variables()})

    def _set_variables(self, engine, call):
        if self._rng.random() < 0.5:
            return engine.set_variables(call.key, self._variables())
        name = self._rng.choice(["r", f"of_{self._element_id(call.key)}"])  # the latter is a loop's output
        return engine.set_variables(call.key, {name: [7, 8, 9]}, local=True)

    def _activate_ad_hoc(self, engine, call):
        elements = self._ad_hoc_elements(call.key)
        return engine.activate_ad_hoc(call.key, elements, cancel_remaining=self._rng.random() < 0.3)

    def _cancel(self, engine, call):
        return engine.cancel(call.key)

    def _suspend(self, engine, call):
        return engine.suspend(call.key)

    def _resume(self, engine, call):
        return engine.resume(call.key)

    def _throttle(self, engine, call):
        rng = self._rng
        limits = rng.choice([{}, {"rate": 1, "per": 100}, {"rate": 3, "per": 60}])
        return engine.throttle(rng.choice([EXTERNAL, models.WORKED]), **limits, concurrency=rng.choice([None, 1, 2]))

    def _pause(self, engine, call):
        job_type = self._rng.choice([EXTERNAL, models.WORKED])
        is_paused = self._world.disk.rows("SELECT 1 FROM throttles WHERE job_type = ? AND paused", job_type)
        return engine.resume_jobs(job_type) if is_paused else engine.pause_jobs(job_type)

    async def _modify(self, engine, call):
        rng, model = self._rng, self._world.model
        for (instance_key,) in self._world.disk.rows(
            "SELECT instance_key FROM element_instances WHERE key = ?", call.key
        ):
            self.tampered.add(instance_key)
            activate = rng.sample(model.activities, rng.randint(0, min(2, len(model.activities))))
            await engine.modify(instance_key, activate=activate, terminate=[call.key] * (rng.random() < 0.7))

    def _migrate(self, engine, call):
        return engine.migrate(call.key, version=self._rng.randint(1, self._versions))

    async def _race(self, engine, call):
        """Calls that meet only by a name, and not in an instance that both have read."""
        topic = self._rng.choice([self._topic(), (models.START_MESSAGE, "k1")])
        await self._call_at_once(["publish", self._rng.choice(["publish", "start"])], topic)

    async def _burst(self, engine, call):
        """Enough instances to fill a round, and a queue of jobs or timers."""
        await self._call_at_once(["start"] * 8, None)

    async def _call_at_once(self, commands, topic):
        world = self._world
        calls = [Call(command, f"c{next(self._numbers)}", None, topic=topic) for command in commands]
        await asyncio.wait([world.spawn(self._call(each, await world.some_node())) for each in calls])

    async def _restart(self, engine, call):
        (await self._world.some_node()).must_end.set()


async def _unless_refused(awaitable):
    with suppress(Rejected, StorageError):
        await awaitable
