"""Random valid models, built of nested blocks so that every instance can finish if the world cooperates.

The variables: `k` is the correlation key, `ok` keeps expressions from failing, `gate` ends conditional waits, and `x`
decides at gateways. What does not interrupt listens to names of its own, which finishing an instance never needs.
"""

import itertools
import random
from typing import NamedTuple

from flowlane import Resource
from tests.mappings.dmn.documents import decision, document, literal
from tests.models import bpmn, process

MESSAGES, SIDE_MESSAGE, START_MESSAGE = ("m0", "m1"), "aside", "go"
SIGNALS, SIDE_SIGNAL, START_SIGNAL = ("s0", "s1"), "nudge", "launch"
WORKED, EXTERNAL = "worked", "external"
DECISION = Resource("rules.dmn", document(decision("rule", literal("assert(1, ok)"))))

_TRIGGERS = ("message", "timer", "signal", "conditional")
_DECLARATIONS = "".join(
    [
        *(
            f'<message id="{name}" name="{name}"><zeebe:subscription correlationKey="=k"/></message>'
            for name in (*MESSAGES, SIDE_MESSAGE, START_MESSAGE)
        ),
        *(f'<signal id="{name}" name="{name}"/>' for name in (*SIGNALS, SIDE_SIGNAL, START_SIGNAL)),
        '<error id="E" errorCode="E"/><escalation id="U" escalationCode="U"/>',
    ]
)


class Place(NamedTuple):
    lines: list
    depth: int = 0
    may_call: bool = False
    catches_errors: bool = False
    aside: bool = False  # on a path that a non-interrupting event began, which must not set off another
    looped: bool = False  # here an inclusive join would wait for the tokens of the next turn too


class Model:
    """The process `p`, which may call `q`. Later versions have the same ids, but lack some boundary events."""

    def __init__(self, seed, version=1):
        self._rng = random.Random(seed)
        self._omissions = random.Random(version) if version > 1 else None
        self._numbers = itertools.count()
        self._priority = '<zeebe:jobPriorityDefinition priority="=if x > 5 then 1 else -1"/>' * (seed % 2)
        self.races = {}  # by owner: the events of which at most one may happen to it
        self.activities = []
        self.ad_hoc_elements = {}
        self._blocks_left = self._rng.randint(1, 3)
        called = self._process("q", Place([]))
        self._blocks_left = self._rng.randint(3, 9)
        main = self._process("p", Place([], may_call=True))
        self.resource = Resource("model.bpmn", bpmn(f"{_DECLARATIONS}\n{main}\n{called}"))

    def _process(self, name, place):
        starts = []
        if name == "p":
            starts = [
                f'<messageEventDefinition messageRef="{START_MESSAGE}"/>',
                f'<signalEventDefinition signalRef="{START_SIGNAL}"/>',
                self._definition("conditional", True),
            ]
            if self._chance(0.15):
                starts.append("<timerEventDefinition><timeCycle>R2/PT5M</timeCycle></timerEventDefinition>")
        self._scope(place, ["", *starts])
        return process("\n".join([self._listeners(), *place.lines]), name)

    def _scope(self, place, starts=("",), attributes=""):
        place = self._event_sub_processes(place)
        first, last = self._sequence(place)
        if len(starts) > 1:
            first, onwards = self._add(place, "exclusiveGateway"), first
            self._flow(place, first, onwards)
        for start in starts:
            self._flow(place, self._add(place, "startEvent", start + self._listeners("end"), attributes), first)
        if self._chance(0.8):
            self._flow(place, last, self._add(place, "endEvent"))

    def _event_sub_processes(self, place):
        if place.depth > 2 or not self._chance(0.25):
            return place
        kinds = self._rng.sample([*_TRIGGERS, "error", "escalation"], self._rng.randint(1, 2))
        for kind in kinds:
            interrupts = kind == "error" or self._chance(0.5)
            inner = Place([], place.depth + 2, aside=place.aside or not interrupts)
            self._scope(inner, [self._definition(kind, interrupts)], f'isInterrupting="{str(interrupts).lower()}"')
            self._add(place, "subProcess", "\n".join(["", *inner.lines, ""]), 'triggeredByEvent="true"')
        return place._replace(catches_errors=place.catches_errors or "error" in kinds)

    def _sequence(self, place):
        """Like every block, it gives the ids of its first and its last node."""
        first, last = self._block(place)
        while self._blocks_left > 0 and self._chance(0.4 if place.depth else 0.85):
            following, end = self._block(place)
            self._flow(place, last, following)
            last = end
        return first, last

    def _block(self, place):
        self._blocks_left -= 1
        blocks = [self._activity] * 4 + [self._catch, self._throw]
        if self._blocks_left > 0 and place.depth < 4:
            blocks += [self._branches] * 3 + [self._race, self._loop, self._way_out, self._undone]
        return self._rng.choice(blocks)(place._replace(depth=place.depth + 1))

    def _branches(self, place):
        tag = self._rng.choice(
            ["parallelGateway"] * 2 + ["exclusiveGateway"] + ["inclusiveGateway"] * (not place.looped)
        )
        join, branches = self._add(place, tag), [self._sequence(place) for _ in range(self._rng.randint(2, 3))]
        split = self._id()
        default = "" if tag == "parallelGateway" else f'default="{split}_{branches[0][0]}"'
        place.lines.append(f'<{tag} id="{split}" {default}>{self._listeners("start")}</{tag}>')
        for number, (first, last) in enumerate(branches):
            self._flow(place, split, first, self._condition() if default and number else "")
            self._flow(place, last, join)
        return split, join

    def _race(self, place):
        gateway, merge = self._add(place, "eventBasedGateway"), self._add(place, "exclusiveGateway")
        kinds = ["message", "timer", *self._rng.sample(["signal", "conditional"], self._rng.randint(0, 1))]
        self.races[gateway] = [self._add(place, "intermediateCatchEvent", self._definition(kind)) for kind in kinds]
        for event in self.races[gateway]:
            self._flow(place, gateway, event)
            self._flow(place, event, merge)
        return gateway, merge

    def _loop(self, place):
        name = self._id()
        script = f'<zeebe:script expression="=if {name} = null then 1 else {name} + 1" resultVariable="{name}"/>'
        count, (first, last) = self._add(place, "scriptTask", script), self._block(place._replace(looped=True))
        link = f'<linkEventDefinition name="{name}"/>'
        onwards = self._choice(place, last, self._add(place, "intermediateThrowEvent", link), f"={name} = 1")
        self._flow(place, self._add(place, "intermediateCatchEvent", link), count)
        self._flow(place, count, first)
        return count, onwards

    def _way_out(self, place):
        ends = ["<terminateEventDefinition/>"] + ['<errorEventDefinition errorRef="E"/>'] * 2 * place.catches_errors
        first, last = self._block(place)
        return first, self._choice(place, last, self._add(place, "endEvent", self._rng.choice(ends)), self._condition())

    def _choice(self, place, after, target, condition):
        gateway, onwards = self._id(), self._add(place, "task")
        place.lines.append(f'<exclusiveGateway id="{gateway}" default="{gateway}_{onwards}"/>')
        self._flow(place, after, gateway)
        self._flow(place, gateway, target, condition)
        self._flow(place, gateway, onwards)
        return onwards

    def _undone(self, place):
        first, last = self._activity(place, compensable=True)
        throw = self._add(place, "intermediateThrowEvent", "<compensateEventDefinition/>")
        self._flow(place, last, throw)
        return first, throw

    def _catch(self, place):
        inside = self._definition(self._rng.choice(["message", *_TRIGGERS])) + self._listeners()
        return (self._add(place, "intermediateCatchEvent", inside),) * 2

    def _throw(self, place):
        kinds = ["", "<compensateEventDefinition/>", self._definition("signal")]
        if not place.aside:
            kinds += [self._definition("escalation")] * 2 + [self._definition("signal", False)] * place.may_call
        return (self._add(place, "intermediateThrowEvent", self._rng.choice(kinds)),) * 2

    def _activity(self, place, compensable=False):
        kinds = self._rng.sample([*_TRIGGERS, "error", "escalation"], self._rng.choice([0, 0, 0, 1, 2, 3]))
        inner = place._replace(lines=[], looped=False, catches_errors=place.catches_errors or "error" in kinds)
        activity = self._id()
        tag, attributes, inside = self._work(inner, activity)
        looped = self._chance(0.2)
        inside = self._mappings() + self._listeners() + self._iterations(activity) * looped + inside
        place.lines.append(f'<{tag} id="{activity}" {attributes}>{inside}</{tag}>')
        self.activities.append(activity)
        if compensable or self._chance(0.1):
            self._compensation(place, activity)
        if tag not in ("subProcess", "callActivity"):
            kinds = [kind for kind in kinds if kind != "escalation" and (kind, tag) != ("message", "receiveTask")]
        if not kinds:
            return activity, activity
        merge = self._add(place, "exclusiveGateway")
        self._flow(place, activity, merge)
        for kind in kinds:
            self._boundary(place, activity, kind, merge)
        return activity, merge

    def _boundary(self, place, activity, kind, merge):
        interrupts = kind == "error" or self._chance(0.5)
        path = place._replace(lines=[])
        attributes = f'attachedToRef="{activity}" cancelActivity="{str(interrupts).lower()}"'
        event = self._add(path, "boundaryEvent", self._definition(kind, interrupts), attributes)
        self._flow(path, event, merge if interrupts else self._add(path, *self._rng.choice(self._simple_tasks())))
        if interrupts:
            self.races.setdefault(activity, []).append(event)
        if kind == "error" or not self._omissions or self._omissions.random() < 0.6:
            place.lines.extend(path.lines)

    def _compensation(self, place, activity):
        event = self._add(place, "boundaryEvent", "<compensateEventDefinition/>", f'attachedToRef="{activity}"')
        handler = self._add(place, *self._rng.choice(self._simple_tasks()), 'isForCompensation="true"')
        place.lines.append(f'<association id="{self._id()}" sourceRef="{event}" targetRef="{handler}"/>')

    def _simple_tasks(self):
        return [("serviceTask", self._job()), ("manualTask", ""), ("userTask", self._user_task())]

    def _work(self, place, activity):
        kinds = ["serviceTask"] * 3 + ["userTask"] * 2 + ["receiveTask", "scriptTask", "businessRuleTask", "sendTask"]
        kinds += ["callActivity"] * 2 * (place.may_call and not place.aside)
        kinds += ["subProcess", "subProcess", "adHocSubProcess"] * 2 * (self._blocks_left > 0 and place.depth < 4)
        match tag := self._rng.choice(kinds):
            case "userTask":
                return tag, "", self._user_task()
            case "receiveTask":
                return tag, f'messageRef="{self._rng.choice(MESSAGES)}"', ""
            case "scriptTask":
                return tag, "", f'<zeebe:script expression="={self._value("[x]")}" resultVariable="r"/>'
            case "businessRuleTask":
                return tag, "", '<zeebe:calledDecision decisionId="rule" resultVariable="r"/>'
            case "callActivity":
                back = str(self._chance(0.5)).lower()
                return tag, "", f'<zeebe:calledElement processId="q" propagateAllChildVariables="{back}"/>'
            case "subProcess":
                self._scope(place)
                return tag, "", "\n".join(["", *place.lines, ""])
            case "adHocSubProcess":
                return tag, *self._ad_hoc(place, activity)
        return tag, "", self._job()

    def _ad_hoc(self, place, activity):
        place = self._event_sub_processes(place)
        ids = [self._add(place, *self._rng.choice(self._simple_tasks())) for _ in range(2)]
        self.ad_hoc_elements[activity] = ids
        self._flow(place, ids[0], self._activity(place)[0])
        output = 'outputCollection="all" outputElement="=r"' * self._chance(0.5)
        if self._chance(0.5):
            return "", "\n".join([f"{self._job()}<zeebe:adHoc {output}/>", *place.lines, ""])
        elements = str(ids).replace("'", "&quot;")
        condition = f"<completionCondition>={self._value('true')}</completionCondition>" * self._chance(0.5)
        lines = [f'<zeebe:adHoc activeElementsCollection="={elements}" {output}/>', *place.lines, condition]
        return f'cancelRemainingInstances="{str(self._chance(0.5)).lower()}"', "\n".join(lines)

    def _job(self):
        definition = f'<zeebe:taskDefinition type="{self._job_type()}" retries="={self._value("2")}"/>'
        return definition + self._priority

    def _job_type(self):
        return self._rng.choice([WORKED, WORKED, EXTERNAL])

    def _user_task(self):
        events = ["creating", "assigning", "updating", "completing", "canceling"]
        listeners = "".join(
            f'<zeebe:taskListener eventType="{event}" type="{self._job_type()}" retries="={self._value("2")}"/>'
            for event in self._rng.choices(events, [1, 1, 1, 3, 3], k=self._rng.choice([0, 1, 3]))
        )
        assignment = '<zeebe:assignmentDefinition assignee="ann" candidateGroups="a, b"/>' * self._chance(0.4)
        return f"<zeebe:userTask/>{assignment}<zeebe:taskListeners>{listeners}</zeebe:taskListeners>"

    def _listeners(self, *events):
        if not self._chance(0.06):
            return ""
        event = self._rng.choice(events or ["start", "end"])
        listener = f'<zeebe:executionListener eventType="{event}" type="{self._job_type()}"/>'
        return f"<zeebe:executionListeners>{listener}</zeebe:executionListeners>"

    def _mappings(self):
        inputs = f'<zeebe:input source="={self._value("x")}" target="given"/>' * self._chance(0.25)
        outputs = f'<zeebe:output source="={self._value("r")}" target="y.last"/>' * self._chance(0.25)
        return f"<zeebe:ioMapping>{inputs}{outputs}</zeebe:ioMapping>" if inputs or outputs else ""

    def _iterations(self, activity):
        items = list(range(self._rng.choice([0, 2, 2, 3])))
        output = f'outputCollection="of_{activity}" outputElement="={self._value("r")}"' * self._chance(0.7)
        condition = "<completionCondition>=numberOfCompletedInstances > 1</completionCondition>" * self._chance(0.3)
        return (
            f'<multiInstanceLoopCharacteristics isSequential="{str(self._chance(0.4)).lower()}">'
            f'<zeebe:loopCharacteristics inputCollection="={items}" inputElement="item" {output}/>'
            f"{condition}</multiInstanceLoopCharacteristics>"
        )

    def _definition(self, kind, interrupts=True):
        if kind == "timer":
            minutes = self._rng.choice([0, 1, 5, 9])
            tag, text = ("timeDuration", f"PT{minutes}M") if interrupts else ("timeCycle", f"R2/PT{minutes}M")
            return f"<timerEventDefinition><{tag}>{text}</{tag}></timerEventDefinition>"
        if kind == "conditional":
            condition = "=gate > 0" if interrupts else "=x > 5"
            return f"<conditionalEventDefinition><condition>{condition}</condition></conditionalEventDefinition>"
        names = {
            "message": MESSAGES if interrupts else [SIDE_MESSAGE],
            "signal": SIGNALS if interrupts else [SIDE_SIGNAL],
            "error": "E",
            "escalation": "U",
        }
        return f'<{kind}EventDefinition {kind}Ref="{self._rng.choice(names[kind])}"/>'

    def _condition(self):
        return "=" + self._value(f"(x > {self._rng.randrange(10)}) = true")

    def _value(self, expression):
        return f"assert({expression}, ok)" if self._chance(0.2) else expression

    def _add(self, place, tag, inside="", attributes=""):
        element_id = self._id()
        place.lines.append(f'<{tag} id="{element_id}" {attributes}>{inside}</{tag}>')
        return element_id

    def _flow(self, place, source, target, condition=""):
        place.lines.append(f"{source} -> {target}" + (condition and f" if {condition}"))

    def _id(self):
        return f"n{next(self._numbers)}"

    def _chance(self, probability):
        return self._rng.random() < probability
