"""The processes that are linted together, and who calls whom."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property

from flowlane_bpmn.lint.usage import Usage
from flowlane_bpmn.model import Node, Process
from flowlane_bpmn.walk import all_nodes
from flowlane_mappings.feel import Expression

Problems = Iterator[tuple[Node, str]]
Rule = Callable[["Project"], Problems]


class Project:
    def __init__(self, files: Mapping[Process, str], job_types: Collection[str] | None) -> None:
        self.processes = list(files)
        self.job_types = job_types
        self.process_of = {node: process for process in files for node in all_nodes(process)}
        self._files = files
        self._calls: dict[str | None, list[Node]] = defaultdict(list)  # None where the process id is computed
        for node in self.nodes:
            if node.called_process is not None:
                self._calls[fixed_text(node.called_process.process_id)].append(node)

    @property
    def nodes(self) -> Iterable[Node]:
        """In document order, so a scope comes before what it holds."""
        return self.process_of.keys()

    @cached_property
    def usages(self) -> list[Usage]:
        return [Usage(process) for process in self.processes]

    def file_of(self, node: Node) -> str:
        return self._files[self.process_of[node]]

    def is_called(self, process: Process) -> bool:
        return any(self.process_of[call] is not process for call in self._calls.get(process.id, ()))

    def every_caller(self, process: Process, covers: Callable[[Node], bool]) -> bool:
        """Whether every chain of calls that leads into the process has a call activity that `covers` it."""
        pending, seen, covered = [process], {process}, False
        while pending:
            called = pending.pop()
            if not self.is_called(called):
                # A call that computes its process id may mean this one.
                if not any(map(covers, self._calls.get(None, ()))):
                    return False
                covered = True
            for call in self._calls.get(called.id, ()):
                if covers(call):
                    covered = True
                elif (caller := self.process_of[call]) not in seen:
                    seen.add(caller)
                    pending.append(caller)
        return covered


def fixed_text(expression: Expression | None) -> str | None:
    """The value of static text, and of an expression that is merely a string, as modelers sometimes write it."""
    if expression is None:
        return None
    if expression.is_constant:
        return expression.text
    text = expression.text.strip()
    return text[1:-1] if text.count('"') == 2 and text[0] == text[-1] == '"' and "\\" not in text else None
