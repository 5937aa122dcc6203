"""Moves slow work, such as reading a model, off the host's event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


async def in_thread(work: Callable[[], T]) -> T:
    # Not in a shared pool: the application's own threads may have used that up while they wait for us.
    pool = ThreadPoolExecutor(1, "flowlane")
    try:
        return await asyncio.wrap_future(pool.submit(work))
    finally:
        pool.shutdown(wait=False)
