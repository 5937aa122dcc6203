"""Names that a person takes for one and the engine for two."""

from collections.abc import Iterable, Iterator

from flowlane_bpmn.faults import quote
from flowlane_bpmn.findings import describe, subject
from flowlane_bpmn.lint.project import Problems, Project, fixed_text
from flowlane_bpmn.lint.usage import Usage, jobs_of
from flowlane_bpmn.model import ErrorEvent, EscalationEvent, MessageEvent, Node, SignalEvent
from flowlane_bpmn.walk import outwards
from flowlane_mappings.feel import Expression

_Mention = tuple[str, str, Node]  # the kind of name, its spelling and where it stands


def names_that_differ_in_case(project: Project) -> Problems:
    yield from _later_spellings(project, (mention for node in project.nodes for mention in _shared_names(node)))
    for usage in project.usages:
        yield from _later_spellings(project, _process_variables(usage))
        yield from _missed_locals(project, usage)


def _shared_names(node: Node) -> Iterator[_Mention]:
    named: list[tuple[str, Expression | None]] = [("job type", job.type) for job in jobs_of(node)]
    match node.event:
        case MessageEvent(name=name):
            named.append(("message name", name))
        case SignalEvent(name=name):
            named.append(("signal name", name))
        case ErrorEvent(code=code):
            named.append(("error code", code))
        case EscalationEvent(code=code):
            named.append(("escalation code", code))
    return ((kind, text, node) for kind, expression in named if (text := fixed_text(expression)))


def _process_variables(usage: Usage) -> list[_Mention]:
    renamed = _renamed(usage)
    uses = [(write.name, write.scope, write.node) for write in usage.writes]
    uses += [(read.name, read.scope, read.node) for read in usage.reads if (read.node, read.name) not in renamed]
    return [("variable", name, node) for name, scope, node in uses if usage.holder(name, scope) is None]


def _renamed(usage: Usage) -> set[tuple[Node, str]]:
    """A mapping from one spelling to the other shows that its author knows of both."""
    return {
        (node, name)
        for node in usage.locals
        for mapping in (*node.inputs, *node.outputs)
        for name in mapping.source.names
        if name != mapping.target[0] and name.casefold() == mapping.target[0].casefold()
    }


def _missed_locals(project: Project, usage: Usage) -> Problems:
    folded = {node: {name.casefold(): name for name in sorted(names)} for node, names in usage.locals.items()}
    known = {write.name for write in usage.writes} | {name for _, name in _renamed(usage)}
    for read in usage.reads:
        if read.name not in known and usage.holder(read.name, read.scope) is None:
            for scope in outwards(read.scope):
                if local := folded[scope].get(read.name.casefold()):
                    yield read.node, _explain(project, ("variable", read.name, read.node), local, scope)
                    break


def _later_spellings(project: Project, mentions: Iterable[_Mention]) -> Problems:
    """Reports each spelling but the first, once."""
    first: dict[tuple[str, str], tuple[str, Node]] = {}
    reported: set[tuple[str, str]] = set()
    for kind, name, node in mentions:
        other_name, other = first.setdefault((kind, name.casefold()), (name, node))
        if name != other_name and (kind, name) not in reported:
            reported.add((kind, name))
            yield node, _explain(project, (kind, name, node), other_name, other)


def _explain(project: Project, mention: _Mention, other_name: str, other: Node) -> str:
    kind, name, node = mention
    file = project.file_of(other)
    place = f"line {other.line}" if file == project.file_of(node) else f"{file}:{other.line}"
    return (
        f"{subject(node)} uses the {kind} {quote(name)}, but {describe(other)} ({place}) uses {quote(other_name)}. "
        "Case matters, so these are two different names. Spell them alike."
    )
