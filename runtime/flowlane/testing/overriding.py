"""Sends the calls on an application's engine to a test engine."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from operator import attrgetter
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import anyio

from flowlane import BlockingEngine, Engine, Query

Call = Callable[[Engine], Coroutine[Any, Any, Any]]


@contextmanager
def standing_in(
    test: Engine, engine: Engine | BlockingEngine, blocking: BlockingEngine | None = None
) -> Iterator[None]:
    """`blocking` is the way to the test engine from other threads, if it has a thread of its own."""
    with ExitStack() as stack:
        replaced: dict[str, Any] = {"_stand_in": test}
        if isinstance(engine, Engine):
            replaced |= _forwarding_calls(test, blocking)
        if engine._handlers in test._handlers.included:
            replaced |= _passing_on_handlers(engine, blocking or test)
        for name, value in replaced.items():
            stack.enter_context(patch.object(engine, name, value))
        if engine.outbox is not None:
            stack.enter_context(test._relaying_for_test(engine.outbox))
        yield


def _passing_on_handlers(engine: Engine | BlockingEngine, test: Engine | BlockingEngine) -> dict[str, Any]:
    """For what the application adds as it starts, such as in a lifespan."""

    def provide(type: Any, value: Any, provide: Callable[[Any, Any], None] = engine.provide) -> None:
        is_the_tests_own = test._handlers.provided.get(type) is not engine._handlers.provided.get(type)
        provide(type, value)
        if not is_the_tests_own:
            test.provide(type, value)

    def passing_on(add: Callable[[Any], None], added: Any) -> None:
        add(added)
        test.include(engine)

    return {
        "provide": provide,
        "include": partial(passing_on, engine.include),
        "_add": partial(passing_on, engine._add),
    }


def _forwarding_calls(test: Engine, blocking: BlockingEngine | None) -> dict[str, Any]:
    async def on_its_loop(name: str, call: Call) -> Any:
        if blocking is None or test._scheduler.loop is asyncio.get_running_loop():
            return await call(test)
        return await anyio.to_thread.run_sync(blocking._wait, name, call, abandon_on_cancel=True)

    async def forward(path: str, /, *arguments: Any, **named: Any) -> Any:
        return await on_its_loop(path, lambda engine: attrgetter(path)(engine)(*arguments, **named))

    async def events(*arguments: Any, **named: Any) -> AsyncIterator[Any]:
        source = test.events(*arguments, **named)

        async def next_event(_: Engine) -> Any:
            return await anext(source, None)

        while event := await on_its_loop("events", next_event):
            yield event

    calls = {name: partial(forward, name) for name in _calls_of(Engine) if name not in ("open", "close")}
    query = SimpleNamespace(**{name: partial(forward, f"query.{name}") for name in _calls_of(Query)})
    return calls | {"query": query, "events": events, "now": test.now}


def _calls_of(kind: type) -> list[str]:
    return [name for name, _ in inspect.getmembers(kind, inspect.iscoroutinefunction) if not name.startswith("_")]
