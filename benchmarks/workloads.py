"""The processes that are measured. Each has the id `p`, and each engine must end it with the same variables."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tests.models import bpmn, process

Variables = dict[str, Any]
Handler = Callable[[Variables], Variables]


@dataclass(frozen=True)
class Workload:
    model: bytes
    handlers: dict[str, Handler]  # by job type
    spiff_model: bytes  # manual tasks for jobs, Python for FEEL, and no mappings
    plain_handlers: dict[str, Handler]  # for the engines without mappings, by element id
    steps: list[str]  # the path through the model, for the engine without models; "wait" is the message
    variables: Callable[[int], Variables]
    expected: Callable[[int], Variables]
    payment: Callable[[int], Variables] | None = None  # the message `paid`, whose key is the `orderId`


def _model(elements: str, flows: str, before: str = "") -> bytes:
    document: bytes = bpmn(before + process(f'<startEvent id="start"/><endEvent id="end"/>{elements}\n{flows}'))
    return document


def _jobs(*ids: str) -> str:
    return "".join(f'<job id="{id}" type="{id}"/>' for id in ids)


def _manual(*ids: str) -> str:
    return "".join(f'<manualTask id="{id}"/>' for id in ids)


def _one() -> Workload:
    handlers: dict[str, Handler] = {"square": lambda given: {"square": given["n"] ** 2}}
    flows = "start -> square -> end"
    return Workload(
        _model(_jobs("square"), flows),
        handlers,
        _model(_manual("square"), flows),
        handlers,
        ["square"],
        lambda n: {"n": n},
        lambda n: {"n": n, "square": n**2},
    )


def _ten() -> Workload:
    def cargo(n: int) -> Variables:
        return {"lines": [{"text": f"{n}-{line}".center(90, ".")} for line in range(10)]}

    ids = [f"add{place}" for place in range(10)]
    mappings = """<zeebe:ioMapping>
        <zeebe:input source="=count" target="before"/><zeebe:output source="=after" target="count"/>
    </zeebe:ioMapping>"""
    flows = " -> ".join(["start", *ids, "end"])
    return Workload(
        _model("".join(f'<job id="{id}" type="add">{mappings}</job>' for id in ids), flows),
        {"add": lambda given: {"after": given["before"] + 1}},
        _model(_manual(*ids), flows),
        dict.fromkeys(ids, lambda given: {"count": given["count"] + 1}),
        ids,
        lambda n: {"count": n, **cargo(n)},
        lambda n: {"count": n + 10, **cargo(n)},
    )


def _order() -> Workload:
    def model(tasks: str, subscription: str, duration: str) -> bytes:
        timer = f"<timerEventDefinition><timeDuration>{duration}</timeDuration></timerEventDefinition>"
        return _model(
            f'{tasks}<receiveTask id="wait" messageRef="paid"/><endEvent id="unpaid"/>'
            f'<boundaryEvent id="late" attachedToRef="wait">{timer}</boundaryEvent>',
            "start -> hold -> wait -> send -> end\nlate -> unpaid",
            f'<message id="paid" name="paid">{subscription}</message>',
        )

    handlers: dict[str, Handler] = {
        "hold": lambda given: {"held": f"H-{given['orderId']}"},
        "send": lambda given: {"sent": [given["held"], given["amount"]]},
    }
    return Workload(
        model(_jobs("hold", "send"), '<zeebe:subscription correlationKey="=orderId"/>', "PT1H"),
        handlers,
        model(_manual("hold", "send"), "", '"PT1H"'),
        handlers,
        ["hold", "wait", "send"],
        lambda n: {"orderId": f"A{n}"},
        lambda n: {"orderId": f"A{n}", "held": f"H-A{n}", "amount": n, "sent": [f"H-A{n}", n]},
        lambda n: {"amount": n},
    )


def _branches() -> Workload:
    def model(tasks: str, condition: str) -> bytes:
        return _model(
            f'{tasks}<parallelGateway id="fork"/><parallelGateway id="join"/>'
            '<exclusiveGateway id="choose" default="choose_refuse"/><exclusiveGateway id="merge"/>',
            "start -> fork -> price -> join -> choose -> refuse -> merge -> end\n"
            "fork -> stock -> join\nfork -> risk -> join\n"
            f"choose -> accept if {condition}\naccept -> merge",
        )

    handlers: dict[str, Handler] = {
        "price": lambda given: {"cost": given["n"] * 3},
        "stock": lambda given: {"available": True},
        "risk": lambda given: {"score": given["n"] % 50},
        "accept": lambda given: {"accepted": True},
        "refuse": lambda given: {"accepted": False},
    }
    return Workload(
        model(_jobs(*handlers), "=available and score < 50"),
        handlers,
        model(_manual(*handlers), "available and score < 50"),
        handlers,
        ["price", "stock", "risk", "accept"],
        lambda n: {"n": n},
        lambda n: {"n": n, "cost": n * 3, "available": True, "score": n % 50, "accepted": True},
    )


WORKLOADS = {"one": _one(), "ten": _ten(), "order": _order(), "branches": _branches()}
