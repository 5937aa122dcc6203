"""What planning a start, a modification and a migration have in common."""

from collections.abc import Iterable, Iterator
from itertools import count

from flowlane.core.context import Context
from flowlane.core.state import Element, Wait
from flowlane.core.waits import open_wait
from flowlane.errors import Rejected, RejectionCode
from flowlane_bpmn.model import Node, Process
from flowlane_mappings.spelling import did_you_mean

_FAULTS_SHOWN = 50


def scratch(ctx: Context) -> Context:
    """A context to evaluate expressions in while planning. What is recorded in it is thrown away."""
    return Context(ctx.now, count().__next__, ctx.limits, ctx.catalog, {}, {}, ctx.database_id, 0)


def open_planned(ctx: Context, wait: Wait, owner: Element) -> None:
    """Opens a wait that was planned in a scratch context."""
    wait.key, wait.element = ctx.next_key(), owner
    open_wait(ctx, wait)


def walk(top: Element, *, into_calls: bool = False) -> Iterator[Element]:
    """The element and all below it, each scope before its children."""
    pending = [top]
    while pending:
        element = pending.pop()
        yield element
        pending.extend(child for _, child in sorted((element.children or {}).items(), reverse=True))
        if into_calls and element.called:
            pending.append(element.called)


def upwards(element: Element | None) -> Iterator[Element]:
    while element is not None:
        yield element
        element = element.parent


def scopes_around(node: Node) -> list[Node]:
    """Outermost first."""
    scopes = []
    while node.parent is not None:
        node = node.parent
        scopes.append(node)
    return scopes[::-1]


def noun(node: Node) -> str:
    return node.type.lower().replace("_", " ").replace("sub process", "sub-process")


def describe_unknown(process: Process, element_id: str, called: str = "") -> str:
    hint = did_you_mean(element_id, process.nodes)
    return f"{called or f'the process {process.id!r}'} has no element {element_id!r}. {hint}".rstrip()


def refuse_if_any(faults: Iterable[str], code: RejectionCode, what: str) -> None:
    distinct = list(dict.fromkeys(faults))
    if len(distinct) == 1:
        raise Rejected(code, f"{what}: {distinct[0]}")
    if distinct:
        more = [f"and {len(distinct) - _FAULTS_SHOWN:,} more"] if len(distinct) > _FAULTS_SHOWN else []
        raise Rejected(code, "\n- ".join([f"{what}:", *distinct[:_FAULTS_SHOWN], *more]))
