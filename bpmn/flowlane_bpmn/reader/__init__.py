"""From the bytes of a BPMN file to its processes.

The reader never stops at a fault. It notes it, puts a stand-in where a value is missing, and goes on, so that one
refusal lists everything. It finds the faults that lie within one element; `checks` finds those between elements.
"""

import sys

from flowlane_bpmn.faults import Fault, ModelError
from flowlane_bpmn.model import Process
from flowlane_mappings.feel import DEFAULT_LIMITS, FeelLimits

__all__ = ["read_processes"]


def read_processes(
    name: str, content: bytes, *, max_depth: int = 200, limits: FeelLimits = DEFAULT_LIMITS, validate: bool = True
) -> list[Process]:
    """Gives the executable processes, or raises a ModelError with every fault.

    Without `validate` only a file that yields no graph is refused, so that what was once deployed still opens under
    stricter rules or limits. An expression that no longer compiles then fails when it is evaluated.
    """
    # Imported here, so that a program that reads no model does not load the XML parser.
    from flowlane_bpmn.checks import check_processes
    from flowlane_bpmn.reader.dialects import diagnose_dialect, diagnose_root
    from flowlane_bpmn.reader.graph import read_process
    from flowlane_bpmn.reader.source import Source
    from flowlane_bpmn.reader.vocabulary import check_vocabulary
    from flowlane_mappings.documents import DocumentError, read_xml

    try:
        root = read_xml(content, max_depth=max_depth if validate else sys.maxsize)
    except DocumentError as error:
        raise ModelError([Fault(name, error.line, None, error.message)]) from None
    if problem := diagnose_root(root):
        raise ModelError([Fault(name, root.sourceline or 1, None, problem)])

    source = Source(name, root, limits, validate=validate)
    processes = [read_process(tag) for tag in source.executable_processes]
    diagnosis: list[Fault] = []
    if validate:
        check_vocabulary(source.definitions)
        check_processes(processes, source.findings)
        diagnosis = diagnose_dialect(source)
    if diagnosis or source.findings.faults:
        raise ModelError([*diagnosis, *sorted(dict.fromkeys(source.findings.faults), key=lambda fault: fault.line)])
    return processes
