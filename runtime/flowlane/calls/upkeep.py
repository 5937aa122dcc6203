"""Erasing, pruning and backing up."""

from flowlane.calls.base import Calls


class UpkeepCalls(Calls):
    pass
