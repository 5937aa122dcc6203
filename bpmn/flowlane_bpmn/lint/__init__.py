"""Finds what deploys but goes wrong later. A rule stays silent when in doubt: a false alarm costs trust in all."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from flowlane_bpmn.faults import ModelError
from flowlane_bpmn.lint import events, flow, jobs, mappings, names, unsupported, variables
from flowlane_bpmn.lint.project import Project, Rule
from flowlane_bpmn.model import Process
from flowlane_bpmn.reader import read_processes

__all__ = ["LintFinding", "lint_files", "lint_processes", "unsupported_parts"]

_UNSUPPORTED: dict[str, Rule] = {
    "inbound-connector": unsupported.inbound_connectors,
    "connector-without-worker": unsupported.connectors_without_worker,
    "ignored-extension": unsupported.ignored_extensions,
    "cluster-value": unsupported.cluster_values,
    "message-never-sent": unsupported.messages_never_sent,
}
_RULES: dict[str, Rule] = {
    "wait-without-timer": events.waits_without_timer,
    "uncaught-error": events.uncaught_errors,
    "boundary-event-never-fires": events.boundary_events_that_never_fire,
    "correlation-key-out-of-scope": variables.keys_out_of_scope,
    "parallel-overwrite": variables.parallel_overwrites,
    "mapping-differs-from-camunda": mappings.order_dependent_mappings,
    "result-replaces-object": mappings.results_that_replace_objects,
    "names-differ-in-case": names.names_that_differ_in_case,
    "gateway-without-default": flow.gateways_without_default,
    "parallel-join-after-exclusive-split": flow.joins_after_exclusive_splits,
    "unreachable-element": flow.unreachable_elements,
    "job-without-handler": jobs.jobs_without_handler,
    **_UNSUPPORTED,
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


def lint_files(
    files: Iterable[tuple[str, bytes]], *, job_types: Collection[str] | None = None, only_connectors: bool = False
) -> list[LintFinding]:
    """Lints BPMN files, each a name and its content, together: what a caller catches or times out is no finding.

    `job_types` are those that have a handler; without them, or with `only_connectors`, the application's own jobs are
    not checked. The findings are in the order of the files, then of the lines.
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
    # `job-without-handler` names a connector too, but only where all the handlers are known.
    left_out = "job-without-handler" if job_types is None or only_connectors else "connector-without-worker"
    rules = [rule for rule in _RULES if rule != left_out]
    findings += _warnings(Project(file_of, job_types), rules)
    return sorted(findings, key=lambda finding: (positions[finding.file], finding.line))


def unsupported_parts(name: str, processes: Iterable[Process], job_types: Collection[str]) -> list[LintFinding]:
    """The findings on the parts of one file that will not run, where only these job types have a handler."""
    findings = _warnings(Project(dict.fromkeys(processes, name), job_types), _UNSUPPORTED)
    return sorted(findings, key=lambda finding: finding.line)


def _warnings(project: Project, rules: Iterable[str]) -> Iterable[LintFinding]:
    return dict.fromkeys(
        LintFinding(rule, "warning", project.file_of(node), node.line, node.id, message)
        for rule in rules
        for node, message in _RULES[rule](project)
    )
