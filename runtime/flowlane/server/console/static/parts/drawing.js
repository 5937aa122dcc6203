// A model drawn by bpmn-js, with marks on it. This is the only file that knows that library.

import { h, loadVendored } from "../lib/dom.js";

const COLOURS = {
  defaultFillColor: "var(--shape)",
  defaultStrokeColor: "var(--line)",
  defaultLabelColor: "var(--text)",
};
// A model's own colours would be mistaken for states, and were chosen for a white page.
const OWN_COLOURS = ["bioc:fill", "bioc:stroke", "color:background-color", "color:border-color", "color:color"];
const MARGIN = 36;
const LARGEST_FIT = 1.15;

export class Drawing {
  #viewer;
  #resizes;
  #marked = [];
  #isMovedByHand = false;

  /** `onPick` gets the id of an element that was clicked. */
  static async create(container, model, onPick) {
    await loadVendored("bpmn-js/bpmn-navigated-viewer.production.min.js");
    const drawing = new Drawing();
    try {
      await drawing.#open(container, model, onPick);
    } catch (error) {
      drawing.destroy();
      throw error;
    }
    return drawing;
  }

  async #open(container, model, onPick) {
    const viewer = (this.#viewer = new window.BpmnJS({ container, bpmnRenderer: COLOURS }));
    viewer.on("import.parse.complete", ({ definitions }) => void definitions?.diagrams?.forEach(removeColours));
    await viewer.importXML(model.xml);
    const diagrams = viewer.getDefinitions().diagrams;
    const own = diagrams.find((diagram) => shows(diagram, model.definition.process_id));
    if (own && own !== diagrams[0]) await viewer.open(own);

    viewer.on("element.click", ({ element }) => void onPick((element.labelTarget ?? element).id));
    viewer.on("root.set", 1, () => void this.fit());
    container.querySelector("svg").setAttribute("aria-label", `Diagram of ${model.title}`);
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      container.addEventListener(type, () => (this.#isMovedByHand = true), { capture: true, passive: true });
    }
    this.#resizes = new ResizeObserver(() => {
      viewer.get("canvas").resized();
      if (!this.#isMovedByHand) this.fit();
    });
    this.#resizes.observe(container);
    this.fit();
  }

  /** `marks` maps an id to its `classes` and its `badges`, which are elements. */
  mark(marks) {
    const [canvas, overlays, registry] = ["canvas", "overlays", "elementRegistry"].map((name) =>
      this.#viewer.get(name),
    );
    for (const [id, name] of this.#marked.splice(0)) canvas.removeMarker(id, name);
    overlays.remove({ type: "badges" });
    for (const [id, { classes, badges }] of marks) {
      if (!registry.get(id)) continue;
      for (const name of classes) {
        canvas.addMarker(id, name);
        this.#marked.push([id, name]);
      }
      if (badges?.length) {
        overlays.add(id, "badges", {
          position: { top: -13, left: -9 },
          scale: { min: 0.8, max: 1.2 },
          html: h("div.badges", badges),
        });
      }
    }
  }

  /** The elements inside a collapsed sub-process are on a plane of their own. */
  isCollapsed(id) {
    return Boolean(this.#viewer.get("elementRegistry").get(id)?.collapsed);
  }

  /** Turns to the plane that holds the element. */
  reveal(id) {
    const canvas = this.#viewer.get("canvas");
    const root = this.#viewer.get("elementRegistry").get(id) && canvas.findRoot(id);
    if (root && root !== canvas.getRootElement()) canvas.setRootElement(root);
  }

  zoom(factor) {
    const canvas = this.#viewer.get("canvas");
    this.#isMovedByHand = true;
    canvas.zoom(Math.min(4, Math.max(0.1, canvas.zoom() * factor)));
  }

  fit() {
    const canvas = this.#viewer.get("canvas");
    const { inner, outer } = canvas.viewbox(false);
    this.#isMovedByHand = false;
    if (!inner.width || outer.width <= 2 * MARGIN || outer.height <= 2 * MARGIN) return;
    const scale = Math.min(
      LARGEST_FIT,
      (outer.width - MARGIN) / inner.width,
      (outer.height - 2 * MARGIN) / inner.height,
    );
    const [width, height] = [outer.width / scale, outer.height / scale];
    canvas.viewbox({ x: inner.x - (width - inner.width) / 2, y: inner.y - (height - inner.height) / 2, width, height });
  }

  destroy() {
    this.#resizes?.disconnect();
    this.#viewer?.destroy();
  }
}

function shows(diagram, processId) {
  const root = diagram.plane?.bpmnElement;
  return root?.id === processId || root?.participants?.some((participant) => participant.processRef?.id === processId);
}

function removeColours(diagram) {
  for (const shape of diagram.plane?.planeElement ?? []) {
    for (const name of OWN_COLOURS)
      for (const each of [shape, shape.label]) if (each?.get(name)) each.set(name, undefined);
  }
}
