"""Stand-ins for handlers."""

import inspect
from dataclasses import dataclass, field
from typing import Any

from flowlane import Job

Failure = BaseException | type[BaseException]


@dataclass(eq=False)
class Mock:
    """Made by `TestEngine.mock`. `calls` has a `Job` for each time that it was called."""

    job_type: str
    returns: Any = None
    raises: Failure | None = None
    times: int | None = None
    calls: list[Job] = field(default_factory=list)

    async def __call__(self, job: Job) -> Any:
        self.calls.append(job)
        if self.raises is not None and (self.times is None or len(self.calls) <= self.times):
            # Or the traceback of one instance would grow with every call.
            raise self.raises.with_traceback(None) if isinstance(self.raises, BaseException) else self.raises
        result = self.returns(job) if callable(self.returns) else self.returns
        return await result if inspect.isawaitable(result) else result
