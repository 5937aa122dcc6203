"""A shorthand for the models of the tests.

`bpmn(body)` wraps the body in <definitions>. A line `a -> b -> c` stands for the flows `a_b` and `b_c`, and
`a -> b if =x > 1` for one with a condition. `<job id="t" type="x" retries="2"/>` is a service task. Elements with the
`zeebe:` prefix may stand directly in their owner: they are moved into its <extensionElements>.
"""

import re
from itertools import pairwise
from xml.sax.saxutils import escape

from lxml import etree

BPMN = "http://www.omg.org/spec/BPMN/20100524/MODEL"
ZEEBE = "http://camunda.org/schema/zeebe/1.0"
_EXTENSIONS = f"{{{BPMN}}}extensionElements"


def bpmn(body):
    lines = "\n".join(map(_expand_arrows, body.split("\n")))
    root = etree.fromstring(
        f'<definitions xmlns="{BPMN}" xmlns:zeebe="{ZEEBE}" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" '
        f'id="definitions" targetNamespace="urn:tests">{lines}</definitions>',
        etree.XMLParser(huge_tree=True),
    )
    for job in root.findall(f".//{{{BPMN}}}job"):
        job.tag = f"{{{BPMN}}}serviceTask"
        definition = etree.SubElement(job, f"{{{ZEEBE}}}taskDefinition")
        for name in {"type", "retries"} & set(job.attrib):
            definition.set(name, job.attrib.pop(name))
    for extension in root.findall(f".//{{{BPMN}}}*/{{{ZEEBE}}}*"):
        owner = extension.getparent()
        if owner.tag != _EXTENSIONS:
            if owner.find(_EXTENSIONS) is None:
                owner.insert(0, etree.Element(_EXTENSIONS))
            owner.find(_EXTENSIONS).append(extension)
    return etree.tostring(root, encoding="UTF-8")


def process(body, process_id="p"):
    """The body of one executable process, ready for `bpmn`."""
    return f'<process id="{process_id}" isExecutable="true">\n{body}\n</process>'


def _expand_arrows(line):
    chain, _, condition = line.strip().partition(" if ")
    if not re.fullmatch(r"[\w.-]+( -> [\w.-]+)+", chain):
        return line
    inside = f"<conditionExpression>{escape(condition)}</conditionExpression>" if condition else ""
    return "".join(
        f'<sequenceFlow id="{source}_{target}" sourceRef="{source}" targetRef="{target}">{inside}</sequenceFlow>'
        for source, target in pairwise(chain.split(" -> "))
    )
