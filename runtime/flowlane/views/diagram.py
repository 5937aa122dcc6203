"""An instance on its model's diagram, for a notebook."""

import json
from dataclasses import dataclass, field
from html import escape
from importlib.resources import files

from flowlane.views.counts import ElementCounts
from flowlane.views.records import Instance

_VIEWER = "server/console/static/vendor/bpmn-js/bpmn-navigated-viewer.production.min.js"
_STYLE = """
html, body { height: 100%; margin: 0; background: white; font-family: sans-serif; }
.passed.djs-shape > .djs-visual > :first-child { fill: #dcfce7 !important; }
.passed.djs-connection > .djs-visual > path { stroke: #15803d !important; stroke-width: 3px !important; }
.active.djs-shape > .djs-visual > :first-child { fill: #bfdbfe !important; stroke: #1d4ed8 !important; }
.incident.djs-shape > .djs-visual > :first-child { fill: #fecaca !important; stroke: #b91c1c !important; }
.djs-hit, .djs-outline { fill: none; stroke: none; }
.bjs-breadcrumbs, .bjs-drilldown { display: none; }
"""
_DRAW = """
const viewer = new BpmnJS({ container: document.body });
viewer.importXML(xml).then(() => {
  const canvas = viewer.get("canvas"), elements = viewer.get("elementRegistry");
  for (const [id, mark] of marks) if (elements.get(id)) canvas.addMarker(id, mark);
  canvas.zoom("fit-viewport", "auto");
}, (error) => { document.body.textContent = `The model cannot be drawn: ${error.message}`; });
"""


@dataclass(frozen=True, slots=True)
class Diagram:
    """A notebook draws it. `str()` says the same in a line."""

    instance: Instance
    elements: list[ElementCounts]
    flows_taken: list[str]
    xml: str = field(repr=False)

    def __str__(self) -> str:
        instance = self.instance
        text = f"Instance {instance.key} of {instance.process_id} is {instance.state.lower()}"
        marks = [(id, mark) for id, mark in self._marks() if id != instance.process_id or mark == "incident"]
        for words, wanted in (("at", "active"), ("with an incident at", "incident")):
            if ids := [id for id, mark in marks if mark == wanted]:
                text += f", {words} {', '.join(ids)}"
        return f"{text}."

    def _repr_html_(self) -> str:
        """A frame of its own keeps the viewer's script and the notebook apart. It needs no network."""
        viewer = files("flowlane").joinpath(_VIEWER).read_text(encoding="utf-8")
        data = json.dumps([self.xml, self._marks()]).replace("<", "\\u003c")
        page = (
            f'<!doctype html><meta charset="utf-8"><style>{_STYLE}</style><body>'
            f"<script>{viewer}</script><script>const [xml, marks] = {data};{_DRAW}</script>"
        )
        return (
            f"<p>{escape(str(self))}</p>"
            f'<iframe sandbox="allow-scripts" style="width: 100%; height: 360px; border: 0" srcdoc="{escape(page)}">'
            "</iframe>"
        )

    def _marks(self) -> list[tuple[str, str]]:
        return [(id, "passed") for id in self.flows_taken] + [
            (each.element_id, "incident" if each.incidents else "active" if each.active else "passed")
            for each in self.elements
            if each.incidents or each.active or each.completed
        ]
