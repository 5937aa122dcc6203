"""Finds what deploys but goes wrong later. A rule stays silent when in doubt: a false alarm costs trust in all."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from flowlane_bpmn.faults import ModelError
from flowlane_bpmn.lint import events, flow, jobs, names, variables
from flowlane_bpmn.lint.project import Project, Rule
from flowlane_bpmn.model import Process
from flowlane_bpmn.reader import read_processes

__all__ = ["LintFinding", "lint_files", "lint_processes"]

_RULES: dict[str, Rule] = {
    "wait-without-timer": events.waits_without_timer,
    "uncaught-error": events.uncaught_errors,
    "boundary-event-never-fires": events.boundary_events_that_never_fire,
    "correlation-key-out-of-scope": variables.keys_out_of_scope,
    "parallel-overwrite": variables.parallel_overwrites,
    "names-differ-in-case": names.names_that_differ_in_case,
    "gateway-without-default": flow.gateways_without_default,
    "parallel-join-after-exclusive-split": flow.joins_after_exclusive_splits,
    "unreachable-element": flow.unreachable_elements,
    "job-without-handler": jobs.jobs_without_handler,
    "message-never-sent": jobs.messages_never_sent,
}


@dataclass(frozen=True, slots=True)
class LintFinding:
    rule: str
    severity: Literal["error", "warning"]  # an error is a file that cannot be deployed
    file: str
    line: int
    element_id: str | None
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.severity}: {self.message} [{self.rule}]"


def lint_processes(name: str, content: bytes, *, job_types: Collection[str] | None = None) -> list[LintFinding]:
    return lint_files([(name, content)], job_types=job_types)


def lint_files(files: Iterable[tuple[str, bytes]], *, job_types: Collection[str] | None = None) -> list[LintFinding]:
    """Lints BPMN files, each a name and its content, together: what a caller catches or times out is no finding.

    `job_types` are those that have a handler; without them, jobs are not checked. The findings are in the order of
    the files, then of the lines.
    """
    findings: list[LintFinding] = []
    positions: dict[str, int] = {}
    file_of: dict[Process, str] = {}
    for name, content in files:
        positions.setdefault(name, len(positions))
        try:
            file_of.update(dict.fromkeys(read_processes(name, content), name))
        except ModelError as refusal:
            findings += [
                LintFinding("deployment", "error", name, fault.line, fault.element_id, fault.message)
                for fault in refusal.faults
            ]
    project = Project(file_of, job_types)
    for rule, find in _RULES.items():
        for node, message in find(project):
            findings.append(LintFinding(rule, "warning", project.file_of(node), node.line, node.id, message))
    return sorted(dict.fromkeys(findings), key=lambda finding: (positions[finding.file], finding.line))
