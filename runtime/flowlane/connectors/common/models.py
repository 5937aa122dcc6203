"""The deployed models, for what a connector must know beyond a job's variables."""

from functools import lru_cache

import anyio.to_thread

from flowlane import Engine
from flowlane_bpmn import read_processes
from flowlane_bpmn.model import Process


async def process_of(engine: Engine, definition_key: int, process_id: str) -> Process:
    processes = await anyio.to_thread.run_sync(_processes_in, await engine.query.source(definition_key))
    return next(each for each in processes if each.id == process_id)


@lru_cache(maxsize=16)
def _processes_in(source: bytes) -> list[Process]:
    return read_processes("a deployed file", source, validate=False)
