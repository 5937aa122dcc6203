"""A model with one job, and a handler that the test holds back, for the tests of workers."""

import asyncio

from flowlane import Job

ONE_JOB = """
    <startEvent id="start"/> <job id="task" type="work"/>
    start -> task
"""


class Gate:
    """Reports each call of a handler, and lets it return only once the gate is open."""

    def __init__(self):
        self._entered = asyncio.Queue()
        self._opened = asyncio.Event()
        self.cancelled = asyncio.Event()
        self.inside = self.most_inside = 0

    async def hold(self, job):
        self.inside += 1
        self.most_inside = max(self.most_inside, self.inside)
        self._entered.put_nowait(job)
        try:
            await self._opened.wait()
        except asyncio.CancelledError:
            self.cancelled.set()
            raise
        finally:
            self.inside -= 1

    def serve(self, engine, job_type="work", **options):
        @engine.worker(job_type, **options)
        async def handler(job: Job):
            await self.hold(job)
            return {"attempt": job.attempt}

        return self

    async def entered(self):
        return await self._entered.get()

    def open(self):
        self._opened.set()
