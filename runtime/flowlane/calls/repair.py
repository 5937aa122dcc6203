"""Changing where a running instance stands, and which version it runs."""

from flowlane.calls.base import Calls


class RepairCalls(Calls):
    pass
