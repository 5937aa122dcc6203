"""Tells an instance's history as it happens, with that of the instances which it calls."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from rich.text import Text

from flowlane import Engine, views
from flowlane.cli import phrases
from flowlane.cli.terminal import Part, line
from flowlane_bpmn.connectors import CONNECTORS
from flowlane_bpmn.iso8601 import parse_moment, to_datetime
from flowlane_bpmn.model import Process
from flowlane_bpmn.walk import activity_of
from flowlane_bpmn.webhooks import webhook_of

_DEEPEST_INDENT = 12
_MOST_WAITS = 12
_ENDS_OF_WAITS = frozenset(
    [
        "JOB.COMPLETED",
        "JOB.CANCELED",
        "JOB.ERROR_THROWN",
        "TIMER.FIRED",
        "TIMER.CANCELED",
        "SUBSCRIPTION.CLOSED",
        "USER_TASK.COMPLETED",
        "USER_TASK.CANCELED",
    ]
)


@dataclass(frozen=True, slots=True)
class _Step:
    element_id: str
    depth: int


class Narrator:
    def __init__(self, engine: Engine, root_key: int, database: str, write: Callable[..., None]) -> None:
        self.instance_keys = {root_key}
        self.auto_completed: set[int] = set()  # jobs and user tasks
        self._engine = engine
        self._database = database
        self._write = write
        self._steps: dict[int, _Step] = {}  # the active ones
        self._latest: dict[tuple[int, str], _Step] = {}  # by instance and element id
        self._names: dict[tuple[int, str], str | None] = {}
        self._call_depths: dict[int, int] = {}
        self._jobs: dict[int, _Step] = {}
        self._untold_waits: dict[int, views.Event] = {}
        self._processes: dict[int, Process] = {}  # by instance
        self._routes: dict[int, str] = {}  # of webhooks, by subscription
        self._last_told = _Step("", 0)
        self._early_variables: list[views.Event] = []

    async def tell(self, event: views.Event) -> None:
        data = event.data
        match event.type:
            case "ELEMENT.ACTIVATED":
                await self._tell_step(event)
            case "ELEMENT.COMPLETED":
                self._steps.pop(event.key, None)
            case "ELEMENT.TERMINATED":
                self._remark(event, ("✗ terminated", "red"))
                self._steps.pop(event.key, None)
            case "INSTANCE.CALLED":
                self.instance_keys.add(event.key)
                self._call_depths[event.key] = self._step_of(event).depth + 1
            case "VARIABLE.CREATED" | "VARIABLE.UPDATED" if data["scope_key"] not in self._steps:
                self._early_variables.append(event)  # its scope is about to be activated
            case "JOB.CREATED":
                self._jobs[event.key] = self._step_of(event)
                if data["type"] not in self._engine.job_types:
                    self._untold_waits[event.key] = event
            case "TIMER.CREATED" | "SUBSCRIPTION.OPENED" | "USER_TASK.CREATED":
                self._untold_waits[event.key] = event
                if data.get("kind") == "MESSAGE":
                    await self._note_webhook(event)
            case "JOB.COMPLETED" | "USER_TASK.COMPLETED" if event.key in self.auto_completed:
                self.auto_completed.remove(event.key)
                self._remark(event, ("✓ ", "green"), ("auto-completed", "dim"))
            case _:
                if (text := _happening(event)) is not None:
                    self._remark(event, text)
        if event.type in _ENDS_OF_WAITS:
            self._untold_waits.pop(event.key, None)
            self._jobs.pop(event.key, None)

    def tell_waits(self) -> None:
        waits, self._untold_waits = list(self._untold_waits.values()), {}
        waits.sort(key=lambda event: event.type == "TIMER.CREATED")
        for event in waits[:_MOST_WAITS]:
            what, command = self._wait(event)
            self._remark(event, ("… waiting for ", "yellow"), what)
            if command and self._database != ":memory:":
                self._say(None, self._last_told.depth + 2, phrases.command(self._database, *command))
        if waits[_MOST_WAITS:]:
            self._say(None, self._last_told.depth + 1, (f"… and for {len(waits) - _MOST_WAITS:,} more", "yellow"))

    async def _note_webhook(self, event: views.Event) -> None:
        if event.instance_key not in self._processes:
            instance = await self._engine.query.instance(event.instance_key)
            self._processes[instance.key] = await self._engine.query._process(instance.definition_key)
        node = self._processes[event.instance_key].nodes.get(event.data["element_id"])
        if node and (webhook := webhook_of(activity_of(node))):
            self._routes[event.key] = webhook.route

    async def _tell_step(self, event: views.Event) -> None:
        data = event.data
        parent = self._steps.get(data["parent_key"])
        depth = parent.depth + 1 if parent else self._call_depths.pop(event.instance_key, 0)
        place = (event.instance_key, data["element_id"])
        if place not in self._names:
            found = await self._engine.query.elements(event.instance_key, after=event.key - 1, limit=1)
            self._names[place] = found[0].name if found else None
        self._last_told = self._steps[event.key] = self._latest[place] = _Step(data["element_id"], depth)
        title = phrases.element(data["element_id"], self._names[place], data["element_type"])
        instance = "" if parent else f" · instance {event.key}"
        self._say(event.time, depth, ("▸ ", "blue"), title, (instance, "dim"))
        if early := self._early_variables:
            self._early_variables = [each for each in early if each.data["scope_key"] != event.key]
            for each in early:
                if each.data["scope_key"] == event.key:
                    self._say(None, depth + 1, phrases.assignment(each.data["name"], each.data["value"]))

    def _step_of(self, event: views.Event) -> _Step:
        element_id = event.data.get("element_id") or ""
        known = self._jobs.get(event.key) or self._latest.get((event.instance_key, element_id))
        return known or _Step(element_id, self._last_told.depth)

    def _remark(self, event: views.Event, *parts: Part) -> None:
        """It names its element, unless it stands right under that one."""
        step = self._step_of(event)
        is_elsewhere = step.element_id not in ("", self._last_told.element_id)
        self._say(event.time, step.depth + 1, *parts, (f"  at {step.element_id}" if is_elsewhere else "", "dim"))

    def _say(self, time: datetime | None, depth: int, *parts: Part) -> None:
        self._write(phrases.time_of_day(time) if time else " " * 9, "  " * min(depth, _DEEPEST_INDENT), *parts)

    def _wait(self, event: views.Event) -> tuple[Text, tuple[str, ...]]:
        """What is awaited, and the command that would supply it."""
        data = event.data
        match event.type, data.get("kind"):
            case "JOB.CREATED", _ if data["type"] in CONNECTORS:
                name, title = CONNECTORS[data["type"]]
                return line(f"the {title} connector", (f": give --connectors {name}", "dim")), ()
            case "JOB.CREATED", _:
                job = line("a worker of type ", (data["type"], "bold"), (": give --workers or --auto-complete", "dim"))
                return job, ("complete", str(event.key))
            case "USER_TASK.CREATED", _:
                return line("a user to complete the task"), ("complete", str(event.key))
            case "TIMER.CREATED", _:
                return line(
                    "a timer, due ", phrases.distance(to_datetime(parse_moment(data["due_at"]).epoch_ms), event.time)
                ), ()
            case _, "MESSAGE" if route := self._routes.pop(event.key, None):
                request = (
                    "a request to ",
                    (route, "bold"),
                    " with key ",
                    (phrases.value(data["correlation_key"]), "bold"),
                )
                return line(*request), ("serve --connectors webhook",)
            case _, "MESSAGE":
                name, key = data["name"], data["correlation_key"]
                return phrases.message(name, key), ("publish", name, key)
            case _, "SIGNAL":
                return line("signal ", (phrases.value(data["name"]), "bold")), ("signal", data["name"])
        return line("a condition to become true"), ()


def _happening(event: views.Event) -> Text | None:
    data = event.data
    match event.type:
        case "VARIABLE.CREATED" | "VARIABLE.UPDATED":
            return phrases.assignment(data["name"], data["value"])
        case "VARIABLE.ITEM_SET":
            return phrases.assignment(f"{data['name']}[{data['index']}]", data["value"])
        case "MESSAGE.RECEIVED":
            return line(("✓ ", "green"), "received ", phrases.message(data["name"], data["correlation_key"]))
        case "SIGNAL.RECEIVED":
            return line(("✓ ", "green"), f"received signal {phrases.value(data['name'])}")
        case "TIMER.FIRED":
            return line(("✓ ", "green"), "the timer has fired")
        case "JOB.FAILED":
            return line(
                (f"✗ failed, retries left {data['retries']}: ", "red"), phrases.first_line(data["message"] or "")
            )
        case "JOB.ERROR_THROWN" | "ERROR.THROWN" | "ESCALATION.THROWN":
            kind = "escalation" if event.type.startswith("ESCALATION") else "error"
            return line((f"→ throws the {kind} {phrases.value(data['code'])}", "yellow"))
        case "DECISION.EVALUATED":
            return line(f"evaluated the decision {data['decision_id']}")
        case "EXPRESSION.WARNING":
            expression = phrases.shortened(" ".join(data["expression"].split()), 60)
            return line(("warning: ", "yellow"), data["message"], (f"  in {expression}", "dim"))
        case "INCIDENT.CREATED":
            return line((f"✗ incident {event.key} {data['error_type']}", "bold red"))
    return None
