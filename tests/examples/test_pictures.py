"""Every model has diagram data and a picture that shows all of it."""

import pytest
from lxml import etree

from tests.examples.programs import EXAMPLES

MODELS = sorted(EXAMPLES.rglob("*.bpmn"))


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.relative_to(EXAMPLES).parts[0])
def test_the_picture_shows_every_element(model):
    document = etree.parse(model)
    connected = set(document.xpath("//@sourceRef | //@targetRef | //*[@sourceRef]/@id"))
    shapes = set(document.xpath("//*[local-name() = 'BPMNShape' or local-name() = 'BPMNEdge']/@bpmnElement"))
    drawn = set(etree.parse(model.with_suffix(".svg")).xpath("//@data-element-id"))
    assert connected <= shapes
    assert {id for id in drawn if not id.endswith("_label")} == shapes, "run examples/draw.py"
