"""Moves slow work, such as reading a model, off the host's event loop."""

from collections.abc import Callable
from typing import TypeVar

import anyio
import anyio.to_thread

T = TypeVar("T")


async def in_thread(work: Callable[[], T]) -> T:
    # Not under the shared limiter: the application's own threads may have used that up while they wait for us.
    return await anyio.to_thread.run_sync(work, limiter=anyio.CapacityLimiter(1))
