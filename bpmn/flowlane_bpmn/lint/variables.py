"""Variables that are read where they do not exist, or written by several iterations at once."""

from flowlane_bpmn.faults import quote
from flowlane_bpmn.findings import describe, subject
from flowlane_bpmn.lint.project import Problems, Project
from flowlane_bpmn.lint.usage import Read, Usage, Write
from flowlane_bpmn.model import Node
from flowlane_bpmn.walk import activity_of, outwards


def keys_out_of_scope(project: Project) -> Problems:
    for usage in project.usages:
        holders = {name: node for node, names in reversed(usage.locals.items()) for name in names}
        # Any other use of the name at the top level shows that the process is expected to have such a variable.
        uses: list[Read | Write] = [*usage.writes, *(read for read in usage.reads if not read.is_correlation_key)]
        expected = {use.name for use in uses if usage.holder(use.name, use.scope) is None}
        for read in usage.reads:
            is_only_local = read.is_correlation_key and read.name in holders and read.name not in expected
            if is_only_local and usage.holder(read.name, read.scope) is None:
                yield read.node, _explain_key(read, holders[read.name], usage)


def _explain_key(read: Read, holder: Node, usage: Usage) -> str:
    activity = read.node.attached_to and activity_of(read.node.attached_to)
    if activity and read.name in usage.locals[activity]:
        holder = activity
        advice = (
            "A boundary event reads its key from the scope around its activity: use a variable from there, or move "
            "the activity and the event into a sub-process that holds the variable."
        )
    else:
        advice = "Pass the variable on with an output mapping, or use one that is in scope."
    return (
        f"{subject(read.node)} takes its correlation key from {quote(read.name)}, which the model defines only as a "
        f"local variable of {describe(holder)}. The key will be null, which is an incident. {advice}"
    )


def parallel_overwrites(project: Project) -> Problems:
    for usage in project.usages:
        for write in usage.writes:
            # A value that reads no variable is the same from every iteration: a flag, not a lost result.
            is_flag = write.source is not None and not write.source.names
            if not is_flag and (body := _parallel_loop_left(write.name, write.scope, usage)):
                yield (
                    write.node,
                    f"{subject(write.node)} writes {quote(write.name)} outside the parallel iterations of "
                    f"{quote(body.id)}, so they overwrite one another and the last one wins. Collect the results with "
                    "outputCollection and outputElement, or make the variable local with an input mapping.",
                )
        for node in usage.locals:
            returns_everything = node.called_process and node.called_process.propagate_child_variables
            if returns_everything and not node.outputs and (body := _parallel_loop_left(None, node, usage)):
                yield (
                    node,
                    f"{subject(node)} copies all variables of the called process back, in each of the parallel "
                    f"iterations of {quote(body.id)}, so they overwrite one another and the last one wins. "
                    'Set propagateAllChildVariables="false", or map only the results that you need.',
                )


def _parallel_loop_left(name: str | None, start: Node | None, usage: Usage) -> Node | None:
    """The parallel multi-instance body that a write reaches before any scope holds its name."""
    for scope in outwards(start):
        if scope.loop is not None and not scope.loop.sequential:
            return scope
        if name in usage.locals[scope]:
            break
    return None
