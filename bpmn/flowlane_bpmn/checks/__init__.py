"""The rules of deployment that concern more than one element. Each looks at every node a bounded number of times."""

from collections.abc import Sequence

from flowlane_bpmn.checks.compensation import check_compensation
from flowlane_bpmn.checks.events import check_events
from flowlane_bpmn.checks.loops import check_loops
from flowlane_bpmn.checks.structure import check_structure
from flowlane_bpmn.findings import Findings
from flowlane_bpmn.model import Process

__all__ = ["check_processes"]


def check_processes(processes: Sequence[Process], findings: Findings) -> None:
    for process in processes:
        check_structure(process, findings)
        check_events(process, findings)
        check_compensation(process, findings)
    check_loops(processes, findings)
