"""From a DMN file to a compiled graph of decisions."""

from collections.abc import Mapping

from lxml.etree import _Element as Element

from flowlane_mappings.dmn.box_reader import BoxReader
from flowlane_mappings.dmn.boxes import null
from flowlane_mappings.dmn.failures import checked_type
from flowlane_mappings.dmn.graph import Decision, DecisionGraph
from flowlane_mappings.dmn.knowledge import KnowledgeModel, Routine
from flowlane_mappings.dmn.requirements import closing_requirements
from flowlane_mappings.dmn.source import DmnError, Source, attribute, quoted, tag_of
from flowlane_mappings.documents import DocumentError, read_xml
from flowlane_mappings.feel import DEFAULT_LIMITS, FeelLimits

_DMN_1_3 = "https://www.omg.org/spec/DMN/20191111/MODEL/"
_ROOTS = frozenset(
    f"{{{namespace}}}definitions"
    for namespace in (
        "http://www.omg.org/spec/DMN/20151101/dmn.xsd",
        "http://www.omg.org/spec/DMN/20151101/dmn11.xsd",
        "http://www.omg.org/spec/DMN/20180521/MODEL/",
        _DMN_1_3,
        "https://www.omg.org/spec/DMN/20191111/DMN13.xsd",
        "https://www.omg.org/spec/DMN/20211108/MODEL/",
        "https://www.omg.org/spec/DMN/20230324/MODEL/",
    )
)
_VERSION_TAG = "{*}extensionElements/{http://camunda.org/schema/zeebe/1.0}versionTag"
_KINDS = {
    "decisionTable": "DECISION_TABLE",
    "literalExpression": "LITERAL_EXPRESSION",
    "context": "CONTEXT",
    "invocation": "INVOCATION",
    "list": "LIST",
    "relation": "RELATION",
}
_REQUIREMENTS = {
    "decision": "{*}informationRequirement/{*}requiredDecision",
    "businessKnowledgeModel": "{*}knowledgeRequirement/{*}requiredKnowledge",
}


def read_decisions(
    name: str, content: bytes, *, max_depth: int = 200, limits: FeelLimits = DEFAULT_LIMITS
) -> DecisionGraph:
    """Raises a DmnError that lists all the faults of the file."""
    try:
        root = read_xml(content, max_depth=max_depth)
    except DocumentError as error:
        raise DmnError(f"{name}:{error.line}: {error.message}") from None
    if root.tag not in _ROOTS:
        raise DmnError(
            f"{name}:{root.sourceline}: The root element {quoted(str(root.tag))} is not a DMN 1.1 to 1.5 model. "
            f'Use <definitions xmlns="{_DMN_1_3}">.'
        )
    source = Source(name, root, limits)
    graph = _GraphReader(source, root).read(limits)
    source.raise_faults()
    return graph


class _GraphReader:
    def __init__(self, source: Source, root: Element) -> None:
        self._source = source
        self._root = root
        self._namespace = attribute(root, "namespace")
        self._ids = {tag: {attribute(each, "id") for each in source.children(root, tag)} for tag in _REQUIREMENTS}

    def read(self, limits: FeelLimits) -> DecisionGraph:
        source, root = self._source, self._root
        source.check_language(root)
        self._check_ids()
        # The models exist before any logic is read, since an invocation may name one that stands further down.
        models = {
            element: KnowledgeModel(source.require(element, "name"), Routine((), (), null))
            for element in source.children(root, "businessKnowledgeModel")
        }
        models_by_id = {attribute(element, "id"): model for element, model in models.items()}
        boxes = BoxReader(source, {model.name: model for model in models.values()})
        for element, required in self._acyclic_requirements("businessKnowledgeModel").items():
            models[element].required = tuple(models_by_id[each] for each in required)
            if (logic := source.child(element, "encapsulatedLogic")) is not None:
                models[element].routine = boxes.routine(logic)
        decisions = [
            self._decision(element, required, boxes, models_by_id)
            for element, required in self._acyclic_requirements("decision").items()
        ]
        return DecisionGraph(
            id=source.require(root, "id"),
            name=source.require(root, "name"),
            namespace=self._namespace,
            decisions={decision.id: decision for decision in decisions},
            limits=limits,
        )

    def _decision(
        self, element: Element, required: tuple[str, ...], boxes: BoxReader, models: Mapping[str, KnowledgeModel]
    ) -> Decision:
        source = self._source
        decision_id = source.require(element, "id")
        variable = source.child(element, "variable")
        logic = boxes.logic_of(element)
        return Decision(
            id=decision_id,
            name=source.require(element, "name"),
            version_tag=attribute(element.find(_VERSION_TAG), "value") or None,
            kind="UNKNOWN" if logic is None else _KINDS.get(tag_of(logic), "UNKNOWN"),
            result_name=attribute(variable, "name") or decision_id,
            result_type=checked_type(attribute(variable, "typeRef")),
            required_ids=required,
            knowledge=tuple(models[each] for each in self._requirements(element, "businessKnowledgeModel")),
            logic=boxes.content(element),
        )

    def _check_ids(self) -> None:
        first_lines: dict[str, int | None] = {}
        for element in self._source.descendants(self._root):
            element_id = attribute(element, "id")
            if element_id in first_lines:
                self._source.fault(element, f"repeats the id of line {first_lines[element_id]}. Give it another.")
            elif element_id:
                first_lines[element_id] = element.sourceline

    def _acyclic_requirements(self, tag: str) -> dict[Element, tuple[str, ...]]:
        """What each element with this tag requires of its own kind."""
        required = {element: self._requirements(element, tag) for element in self._source.children(self._root, tag)}
        elements = {attribute(element, "id"): element for element in required}
        for who, whom in closing_requirements({each: required[element] for each, element in elements.items()}):
            self._source.fault(
                elements[who], f"requires {quoted(whom)}, which closes a cycle. Remove a requirement of the cycle."
            )
        return required

    def _requirements(self, element: Element, tag: str) -> tuple[str, ...]:
        ids = []
        for reference in element.iterfind(_REQUIREMENTS[tag]):
            href = attribute(reference, "href")
            namespace, _, target = href.rpartition("#")
            if target and target in self._ids[tag] and namespace in ("", self._namespace):
                ids.append(target)
            else:
                self._source.fault(
                    reference,
                    f"refers to {quoted(href)}, which is no {tag} of this file. "
                    "Correct the href, or move what it names into this file.",
                )
        return tuple(dict.fromkeys(ids))
