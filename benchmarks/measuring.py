"""What the benchmarks share: fresh processes, empty databases, memory and tables."""

import asyncio
import inspect
import multiprocessing
import resource
import sys
import tempfile
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

SPAWN = multiprocessing.get_context("spawn")
IN_FLIGHT = 200


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    """Calls a function or coroutine function in a new interpreter, so that nothing measured earlier weighs on it."""
    return side_by_side(function, [arguments])[0]


def side_by_side(function: Callable[..., Any], calls: Sequence[Sequence[Any]]) -> list[Any]:
    with ProcessPoolExecutor(len(calls), mp_context=SPAWN) as pool:
        return [future.result() for future in [pool.submit(_call, function, arguments) for arguments in calls]]


def _call(function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
    return asyncio.run(function(*arguments)) if inspect.iscoroutinefunction(function) else function(*arguments)


@contextmanager
def empty_database() -> Iterator[str]:
    """In the temporary folder: point TMPDIR at a real disk, or no commit waits for one."""
    with tempfile.TemporaryDirectory() as folder:
        yield str(Path(folder) / "benchmark.db")


async def for_each(numbers: Iterable[int], action: Callable[[int], Awaitable[Any]], in_flight: int = IN_FLIGHT) -> None:
    remaining = iter(numbers)

    async def lane() -> None:
        for number in remaining:
            await action(number)

    await asyncio.gather(*(lane() for _ in range(in_flight)))


def peak_mib() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def require(actual: Any, expected: Any) -> None:
    if actual != expected:
        raise RuntimeError(f"a wrong result: {actual!r:.300} instead of {expected!r:.300}")


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """In Markdown, so that it can go into the docs as it is."""
    for cells in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(cells)} |", flush=True)
