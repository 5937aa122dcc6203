"""Asking why."""

from flowlane.calls.base import Calls


class DiagnosisCalls(Calls):
    pass
