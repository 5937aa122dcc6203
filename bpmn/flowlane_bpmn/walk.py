"""Ways through the element graph that hide the two scopes which the engine adds."""

from collections.abc import Iterator

from flowlane_bpmn.model import ElementType, Node, Process

_ADDED_SCOPES = (ElementType.MULTI_INSTANCE_BODY, ElementType.AD_HOC_SUB_PROCESS_INNER_INSTANCE)


def activity_of(node: Node) -> Node:
    """The inner node of a multi-instance body; any other node itself."""
    return node.inner if node.loop is not None and node.inner is not None else node


def body_of(node: Node) -> Node:
    """The node that has the flows and the boundary events: an iteration's body, or else the node itself."""
    return node.parent if node.parent is not None and node.parent.loop is not None else node


def scope_of(node: Node) -> Node | None:
    """The process or sub-process that the node is drawn in."""
    scope = node.parent
    while scope is not None and scope.type in _ADDED_SCOPES:
        scope = scope.parent
    return scope


def outwards(node: Node | None) -> Iterator[Node]:
    """The node, then each scope around it."""
    while node is not None:
        yield node
        node = node.parent


def all_nodes(process: Process) -> Iterator[Node]:
    """In document order, with both nodes of a multi-instance activity."""
    for node in process.nodes.values():
        yield node
        if (activity := activity_of(node)) is not node:
            yield activity
