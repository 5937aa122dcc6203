"""Slows down the guessing of passwords and secrets. Each server counts for itself, in memory."""

import math
from collections import OrderedDict, deque
from time import monotonic

from flowlane.server.conventions import TooManyAttempts

_WINDOW_SECONDS = 60
_FAILURES_OF_A_NAME = 10
_FAILURES_OF_AN_ADDRESS = 100
_MOST_REMEMBERED = 10_000
_LONGEST_NAME = 200

Origin = tuple[str, str | None]  # an address, and a name or None for all


class SignIns:
    """It goes by address, so that nobody elsewhere can lock a user out."""

    def __init__(self) -> None:
        self._failures: OrderedDict[Origin, deque[float]] = OrderedDict()
        self._known: set[Origin] = set()

    def check(self, address: str, name: str) -> None:
        """Also the right secret is refused meanwhile, or the refusal would tell the wrong ones."""
        if not self._failures:
            return
        own = (address, name[:_LONGEST_NAME])
        # Behind a proxy all share an address, so guesses at other names must not stop one who has been let in.
        for origin in (own,) if own in self._known else (own, (address, None)):
            times = self._failures.get(origin)
            if times and len(times) == times.maxlen and (left := times[0] + _WINDOW_SECONDS - monotonic()) > 0:
                raise TooManyAttempts(math.ceil(left))

    def note(self, address: str, name: str, has_succeeded: bool) -> None:
        own = (address, name[:_LONGEST_NAME])
        if has_succeeded:
            if len(self._known) < _MOST_REMEMBERED:
                self._known.add(own)
            return
        for origin, most in ((own, _FAILURES_OF_A_NAME), ((address, None), _FAILURES_OF_AN_ADDRESS)):
            self._failures.setdefault(origin, deque(maxlen=most)).append(monotonic())
            self._failures.move_to_end(origin)
        while len(self._failures) > _MOST_REMEMBERED:
            self._failures.popitem(last=False)
