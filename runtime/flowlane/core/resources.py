"""Compiles the files of a deployment, and says what each one declares and needs."""

from collections.abc import Iterator
from hashlib import sha256
from typing import Any, NamedTuple

from flowlane.core.catalog import Kind, ProcessModel
from flowlane.errors import Rejected
from flowlane.limits import Limits, feel_limits
from flowlane_bpmn import ModelError, read_form, read_processes
from flowlane_bpmn.model import Process

SUFFIXES = (".bpmn", ".dmn", ".form")


class Declaration(NamedTuple):
    kind: Kind
    id: str
    name: str | None
    version_tag: str | None


class Need(NamedTuple):
    """A definition that must be in the same deployment."""

    kind: Kind
    id: str
    line: int
    element_id: str


class CompiledFile(NamedTuple):
    name: str
    content: bytes
    digest: str
    compiled: Any
    declarations: list[Declaration]
    needs: list[Need]
    warning: str | None = None  # of an encoding that was guessed

    @property
    def processes(self) -> list[Process]:
        return [self.compiled[each.id].process for each in self.declarations if each.kind is Kind.PROCESS]


def compile_file(name: str, content: bytes, limits: Limits, *, deployed: bool = False) -> CompiledFile:
    """A file that is already `deployed` is spared the checks, which may have grown stricter since."""
    if deployed:
        return _compile(name, content, limits, deployed)
    if len(content) > limits.resource_bytes:
        raise _refusal(f"{name}: the file is over the limit `resource_bytes` of {limits.resource_bytes:,}.")
    from flowlane_mappings.documents import DocumentError, check_encoding  # it brings the XML parser with it

    try:
        warning = check_encoding(content, is_xml=not name.lower().endswith(".form")) if has_known_kind(name) else None
    except DocumentError as error:
        raise _refusal(f"{name}:{error.line}: {error.message}") from None
    return _compile(name, content, limits, deployed)._replace(warning=warning)


def has_known_kind(name: str) -> bool:
    return name.lower().endswith((*SUFFIXES, ".xml"))


def _compile(name: str, content: bytes, limits: Limits, deployed: bool) -> CompiledFile:
    digest, suffix = sha256(content).hexdigest(), name.rpartition(".")[2].lower()
    if suffix == "dmn":
        return CompiledFile(name, content, digest, *_compile_decisions(name, content, limits), [])
    try:
        if suffix == "form":
            form = read_form(name, content)
            return CompiledFile(
                name, content, digest, form, [Declaration(Kind.FORM, form.id, None, form.version_tag)], []
            )
        if suffix in ("bpmn", "xml"):
            processes = read_processes(
                name, content, max_depth=limits.xml_nesting, limits=feel_limits(limits), validate=not deployed
            )
            return CompiledFile(
                name,
                content,
                digest,
                {process.id: ProcessModel(process) for process in processes},
                [Declaration(Kind.PROCESS, each.id, each.name, each.version_tag) for each in processes],
                [need for process in processes for need in _needs(process)],
            )
    except ModelError as error:
        raise _refusal(str(error)) from None
    raise _refusal(f"{name}: its kind cannot be told from its name. End the name in .bpmn, .dmn or .form.")


def _compile_decisions(name: str, content: bytes, limits: Limits) -> tuple[Any, list[Declaration]]:
    from flowlane_mappings.dmn import DmnError, read_decisions  # most programs have none, so they need not load it

    try:
        graph = read_decisions(name, content, max_depth=limits.xml_nesting, limits=feel_limits(limits))
    except DmnError as error:
        raise _refusal(str(error)) from None
    decisions = [Declaration(Kind.DECISION, each.id, each.name, each.version_tag) for each in graph.decisions.values()]
    return graph, [*decisions, Declaration(Kind.DECISION_GRAPH, graph.id, graph.name, None)]


def _needs(process: Process) -> Iterator[Need]:
    for outer in process.nodes.values():
        node = outer.inner if outer.loop and outer.inner else outer
        call, decision, form = node.called_process, node.called_decision, node.user_task and node.user_task.form
        if call and call.binding.type == "deployment" and call.process_id.is_constant:
            yield Need(Kind.PROCESS, call.process_id.value, node.line, node.id)
        if decision and decision.binding.type == "deployment" and decision.decision_id.is_constant:
            yield Need(Kind.DECISION, decision.decision_id.value, node.line, node.id)
        if form and form.form_id and form.binding.type == "deployment":
            yield Need(Kind.FORM, form.form_id, node.line, node.id)


def _refusal(message: str) -> Rejected:
    return Rejected("INVALID_ARGUMENT", message)
