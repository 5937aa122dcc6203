"""Tells what a file is, if it was not made for Camunda 8, and what to change."""

from lxml import etree

from flowlane_bpmn.faults import Fault, quote
from flowlane_bpmn.reader.source import BPMN, ZEEBE, Source

_PLATFORM = "{http://camunda.org/schema/modeler/1.0}executionPlatform"
_CAMUNDA_7 = "Camunda 7"
_ENGINES = {
    "http://camunda.org/schema/1.0/bpmn": _CAMUNDA_7,
    "http://activiti.org/bpmn": "Activiti",
    "http://flowable.org/bpmn": "Flowable",
    "http://operaton.org/schema/1.0/bpmn": "Operaton",
    "http://www.jboss.org/drools": "jBPM",
    "http://spiffworkflow.org/bpmn/schema/1.0/core": "SpiffWorkflow",
}
_NEEDS = (
    'give each service task a job type (<zeebe:taskDefinition type="..."/>) and write each condition in FEEL, '
    "beginning with '='"
)


def diagnose_root(root: etree._Element) -> str | None:
    if root.tag == f"{BPMN}definitions":
        return None
    namespace, _, kind = str(root.tag).lstrip("{").rpartition("}")
    if "/DMN/" in namespace:
        return "The file is a DMN model, not a BPMN one. Give it a name that ends in .dmn."
    found = f"in the namespace {quote(namespace)}" if namespace else "without a namespace"
    return (
        f"The file is not BPMN 2.0: its root element is <{kind}> {found}. "
        f'It must be <definitions xmlns="{BPMN[1:-1]}">; export the model as BPMN 2.0 XML.'
    )


def diagnose_dialect(source: Source) -> list[Fault]:
    """Faults of the whole file. They come first, since they explain the others."""
    faults = []
    if origin := _foreign_origin(source):
        faults.append(Fault(source.findings.file, source.definitions.line, None, origin))
    if not source.executable_processes:
        line = (source.skipped_processes or [source.definitions])[0].line
        faults.append(Fault(source.findings.file, line, None, _nothing_executable(source)))
    return faults


def _nothing_executable(source: Source) -> str:
    if not source.skipped_processes:
        return 'The file holds no process. Add a <process isExecutable="true">.'
    ids = ", ".join(quote(process.get("id") or "") for process in source.skipped_processes[:10])
    return (
        f"The file is a drawing only: no process is marked executable (it holds {ids}). "
        'Set isExecutable="true" on the process that should run.'
    )


def _foreign_origin(source: Source) -> str | None:
    root = source.definitions.element
    platform = root.get(_PLATFORM)
    has_extensions = next(root.iter(f"{ZEEBE}*"), None) is not None
    for_camunda_8 = has_extensions or platform == "Camunda Cloud"
    has_faults = bool(source.findings.faults)
    if for_camunda_8 and not has_faults:
        return None
    engine, example = _foreign_extension(source) or (_CAMUNDA_7 if platform == "Camunda Platform" else None, None)
    if for_camunda_8:
        # A converted model keeps harmless remains, which are worth a word only if nothing has replaced them.
        engine = engine if not has_extensions else None
    elif engine and not example and not has_faults and ZEEBE[1:-1] in root.nsmap.values():
        return None
    evidence = f" (it uses {example})" if example else ""
    if engine == _CAMUNDA_7:
        return (
            f"The file is a Camunda 7 model{evidence}, and needs converting to Camunda 8. Use Camunda's diagram "
            f"converter, or replace the camunda: attributes with zeebe: extensions: {_NEEDS}."
        )
    if engine:
        return f"The file was made for {engine}{evidence}, not for Camunda 8. Remove those extensions, {_NEEDS}."
    exporter = source.definitions.get("exporter")
    if exporter and not for_camunda_8 and (has_faults or not source.executable_processes):
        return (
            f"The file was made with {quote(exporter)} and has none of Camunda 8's extensions. "
            f"To run it, open it in Camunda Modeler as a Camunda 8 diagram, {_NEEDS}."
        )
    return None


def _foreign_extension(source: Source) -> tuple[str, str] | None:
    """The engine whose extension comes first in an executable process, and that extension's name."""
    for process in source.executable_processes:
        for element in process.element.iter("{*}*"):
            for name in map(str, (element.tag, *element.attrib)):
                namespace, _, local = name.lstrip("{").rpartition("}")
                if engine := _ENGINES.get(namespace):
                    prefix = next((key for key, value in element.nsmap.items() if value == namespace), None)
                    # Camunda 7 began as a fork of Activiti, and its early files keep that namespace.
                    return _CAMUNDA_7 if prefix == "camunda" else engine, f"{prefix}:{local}" if prefix else local
    return None
