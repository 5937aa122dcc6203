"""Sets roots aside that cannot be loaded, so that they neither hold up the others nor are tried in every round."""

from collections.abc import Iterable
from time import monotonic

from flowlane.errors import FlowlaneError
from flowlane.scheduler.logs import logger

_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 5.0, 600.0


class Quarantine:
    def __init__(self) -> None:
        self.suspects: set[int] = set()  # a statement that read them has failed, so each is now read by itself
        self.errors: dict[int, FlowlaneError] = {}  # by root
        self._until: dict[int, float] = {}
        self._pauses: dict[int, float] = {}

    def suspect(self, root_keys: Iterable[int]) -> None:
        self.suspects.update(root_keys)

    def add(self, root_key: int, error: FlowlaneError) -> None:
        if root_key not in self.errors:
            pause = min(2 * self._pauses.get(root_key, _FIRST_PAUSE_SECONDS / 2), _LONGEST_PAUSE_SECONDS)
            self.errors[root_key], self._until[root_key], self._pauses[root_key] = error, monotonic() + pause, pause
            logger.error(
                "the jobs and timers of instance %d are set aside for %d s: %s",
                root_key,
                pause,
                error,
                extra={"instance_key": root_key},
            )

    def clear(self, root_key: int) -> None:
        """For a root that has been read. It stays in `errors` until its time is up, to have its work found again."""
        if self.suspects or self._pauses:
            self.suspects.discard(root_key)
            if self._pauses.pop(root_key, None) and root_key in self._until:
                self._until[root_key] = 0

    def release(self) -> bool:
        """Lets those go whose time is up, and says whether there were any."""
        over = [key for key, until in self._until.items() if until <= monotonic()]
        for key in over:
            del self.errors[key], self._until[key]
        return bool(over)
