"""What a diagnosis costs among many instances and messages, against ten: python -m benchmarks.diagnosis [OTHERS]"""

import asyncio
import platform
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from statistics import median

from flowlane import Engine, ManualClock
from flowlane.diagnosis import Report

MODEL = Path(__file__).parent.parent / "examples" / "lost_message" / "order.bpmn"
PAID = "payment-received"
FEW, MANY = 10, 100_000
BATCH = 500
ROUNDS = 60

Question = Callable[[], Awaitable[Report]]


async def fill(engine: Engine, others: int) -> dict[str, Question]:
    """Half of the others wait for their payment, and half are not yet there. Each has a message that nothing took."""

    async def add(number: int) -> None:
        await engine.start("order", {"orderId": f"ORD-{number}"}, start_at=["wait-for-payment"] if number % 2 else [])
        await engine.publish_message(PAID, f"INV-{number}")

    await engine.deploy(MODEL)
    numbers = range(1, others + 1)
    for start in range(0, others, BATCH):
        await asyncio.gather(*map(add, numbers[start : start + BATCH]))
    waiting = await engine.start("order", {"orderId": "WEB-7"}, start_at=["wait-for-payment"])
    await engine.start("order", {"orderId": "WEB-8"})
    await engine.publish_message(PAID, "web-7")
    questions: dict[str, tuple[Question, list[str]]] = {
        "why: a key mismatch": (partial(engine.why, waiting.key), ["KEY_MISMATCH", "WAITING_FOR_MESSAGE"]),
        "why_message: a key mismatch": (partial(engine.why_message, PAID, "web-7"), ["KEY_MISMATCH"]),
        "why_message: not waiting yet": (partial(engine.why_message, PAID, "WEB-8"), ["NOT_WAITING_YET"]),
        "why_message: nothing like it": (partial(engine.why_message, PAID, "WEB-9"), []),
    }
    for name, (question, expected) in questions.items():
        found = [each.code for each in (await question()).findings if each.code != "WAITING_FOR_TIMER"]
        if found != expected:
            raise SystemExit(f"{name}: expected {expected}, but found {found}")
    return {name: question for name, (question, _) in questions.items()}


async def cpu_seconds(question: Question) -> float:
    began = time.process_time()
    await question()
    return time.process_time() - began


async def measure(others: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = (Engine(Path(folder, name), clock=ManualClock()) for name in ("few.db", "many.db"))
        async with small, large:
            among_few, among_many = await fill(small, FEW), await fill(large, others)
            print(f"Python {platform.python_version()}, SQLite; median CPU time of {ROUNDS} interleaved calls")
            print(f"{'':32}{f'{FEW} others':>14}{f'{others:,} others':>18}{'ratio':>8}")
            for name in among_few:
                pairs = [
                    (await cpu_seconds(among_few[name]), await cpu_seconds(among_many[name])) for _ in range(ROUNDS)
                ]
                few, many = map(median, zip(*pairs, strict=True))
                print(f"{name:32}{few * 1000:>11.2f} ms{many * 1000:>15.2f} ms{many / few:>8.2f}")


def main(others: int = MANY) -> None:
    asyncio.run(measure(others))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
