"""Records who has sent a command, in the events that it makes itself."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from flowlane.core.context import Context
from flowlane.core.history import KINDS

P = ParamSpec("P")
T = TypeVar("T")


def signed(command: Callable[Concatenate[Context, P], T]) -> Callable[Concatenate[Context, P], T]:
    @wraps(command)
    def run(ctx: Context, /, *arguments: P.args, **options: P.kwargs) -> T:
        if (user := ctx.user) is None:
            return command(ctx, *arguments, **options)
        lengths = {instance: len(events) for instance, events in ctx.history.items()}
        result = command(ctx, *arguments, **options)
        for instance, events in ctx.history.items():
            for place in range(lengths.get(instance, 0), len(events)):
                code, _, *values = events[place]
                if KINDS[code][1][len(values) :] == ("user",):
                    events[place] += (user,)
        return result

    return run
