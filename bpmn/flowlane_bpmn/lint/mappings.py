"""Mappings that give another result than in Camunda, or than their author expects."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from flowlane_bpmn.faults import quote
from flowlane_bpmn.findings import subject
from flowlane_bpmn.lint.project import Problems, Project
from flowlane_bpmn.lint.unsupported import connector_expression
from flowlane_bpmn.model import ElementType, ErrorEvent, MessageEvent, Node, SignalEvent
from flowlane_mappings.feel import keys_given, paths_read
from flowlane_mappings.mappings import VariableMapping

_Path = tuple[str, ...]


@dataclass(slots=True)
class _Target:
    """A target, or an object of dotted targets, with the positions of the first and last mappings that write it."""

    first: int
    last: int
    inside: dict[str, "_Target"] = field(default_factory=dict)

    def write(self, path: _Path, position: int) -> None:
        level = self
        for name in path:
            level = level.inside.setdefault(name, _Target(position, position))
            level.last = position
        level.inside.clear()

    def along(self, path: _Path) -> Iterator["_Target"]:
        """Itself, and then the targets on the path, for as far as they exist."""
        level: _Target | None = self
        for name in (*path, ""):
            if level is None:
                return
            yield level
            level = level.inside.get(name)

    def last_writer(self, path: _Path) -> int | None:
        *_, reached = levels = list(self.along(path))
        return None if reached.inside and len(levels) <= len(path) else reached.last


def order_dependent_mappings(project: Project) -> Problems:
    for node in project.nodes:
        for direction, mappings in (("input", node.inputs), ("output", node.outputs)):
            for mapping, path in _differing_reads(mappings):
                yield (
                    node,
                    f"{subject(node)} reads {quote('.'.join(path))} for its {direction} "
                    f"{quote('.'.join(mapping.target))}, and gets another value than in Camunda, which groups the "
                    "mappings by target before it runs them. Write each target once, keep the parts of an object "
                    "together, and read an earlier part of the same object by its bare name.",
                )


def _differing_reads(mappings: Sequence[VariableMapping]) -> Iterator[tuple[VariableMapping, _Path]]:
    """Compares, for each path that a source reads, the mapping that it comes from here and in Camunda."""
    grouped, so_far = _Target(0, 0), _Target(0, 0)
    for position, mapping in enumerate(mappings):
        grouped.write(mapping.target, position)
    written = {name for mapping in mappings for name in mapping.target}
    for position, mapping in enumerate(mappings):
        target = mapping.target
        # Camunda never runs the source of a target that is replaced; what reads that target is found by itself.
        if mapping.source.names & written and grouped.last_writer(target) == position:
            for path in sorted(paths_read(mapping.source)):
                if _writer_here(so_far, target, path) != _writer_in_camunda(grouped, target, path):
                    yield mapping, path
                    break
        so_far.write(target, position)


def _writer_here(so_far: _Target, target: _Path, path: _Path) -> int | None:
    for level, own in reversed(list(zip(so_far.along(target), target, strict=False))):
        if path[0] in level.inside and (level is so_far or path[0] != own):
            return level.last_writer(path)
    return None


def _writer_in_camunda(grouped: _Target, target: _Path, path: _Path) -> int | None:
    for level, own in reversed(list(pairwise(grouped.along(target)))):
        if path[0] in level.inside and level.inside[path[0]].first < own.first:
            return level.last_writer(path)
    return None


def results_that_replace_objects(project: Project) -> Problems:
    for node in project.nodes:
        for mapping in node.outputs:
            name = mapping.target[0]
            if len(mapping.target) > 1 and _has_result_named(node, name, mapping):
                yield (
                    node,
                    f"{subject(node)} has the output {quote('.'.join(mapping.target))} and a result named "
                    f"{quote(name)}. The output is laid over that result, and not over the outer {quote(name)}, whose "
                    "other properties are lost. Give the result another name.",
                )
                break


def _has_result_named(node: Node, name: str, mapping: VariableMapping) -> bool:
    if work := node.script or node.called_decision:
        return work.result_variable == name
    result = connector_expression(node, "resultExpression")
    if node.headers.get("resultVariable") == name or (result and name in keys_given(result)):
        return True
    is_caught = node.type not in (ElementType.END_EVENT, ElementType.INTERMEDIATE_THROW_EVENT)
    has_payload = is_caught and isinstance(node.event, MessageEvent | SignalEvent | ErrorEvent)
    # The model does not name a payload's entries. But an object is not copied onto itself unless a new one has come.
    copies_itself = mapping.source.path is not None and mapping.source.path[0] == name
    return copies_itself and bool(has_payload or node.job or node.user_task or node.called_process)
