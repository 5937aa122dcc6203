// The card that shows a process with its counts: drawn, or as a list if the file has no diagram or the reader prefers it.

import { h, redraw } from "../lib/dom.js";
import { button } from "../lib/widgets.js";
import { count, number, shortNumber } from "../lib/words.js";
import { Drawing } from "./drawing.js";

const ZOOM_STEP = 1.25;

export class Diagram {
  #canvas = h("div.canvas");
  #list = h("div.outline", { hidden: true });
  #tools = h("div.group");
  #prefersList = false;
  #state = { counts: [], flows: [] };
  #loading = Promise.resolve();
  #model;
  #drawing;
  #onPick;
  #painted;

  /** `onPick` gets the id of the element that the reader chose, or "" for none. */
  constructor(onPick) {
    this.#onPick = (id) => onPick(this.#model.elements.has(id) && id !== this.#state.picked ? id : "");
    const legend = h(
      "div.legend",
      h("span.key.active", "Active"),
      h("span.key.incident", "Incident"),
      h("span.key.passed", "Passed"),
    );
    this.element = h(
      "section.card.diagram",
      { "aria-label": "Diagram" },
      h("header", legend, this.#tools),
      this.#canvas,
      this.#list,
    );
  }

  /**
   * `counts` has an entry for each element that was reached, and `flows` the ids of those taken. `picked` is the
   * reader's choice, and `current` the element of the step that the history is at.
   */
  show(model, state) {
    const showInTurn = async () => {
      if (model !== this.#model) await this.#load(model);
      if (state.current && state.current !== this.#state.current) this.#drawing?.reveal(state.current);
      this.#state = { flows: [], ...state };
      this.#paint();
    };
    return (this.#loading = this.#loading.then(showInTurn));
  }

  async #load(model) {
    this.#drawing?.destroy();
    this.#model = model;
    this.#canvas.hidden = false;
    // The engine runs models whose diagram data is broken, so the list stands in for those too.
    this.#drawing = model.hasDiagram ? await Drawing.create(this.#canvas, model, this.#onPick).catch(() => null) : null;
  }

  #paint() {
    const isList = this.#prefersList || !this.#drawing;
    const { key } = this.#model.definition;
    this.#canvas.hidden = isList;
    this.#list.hidden = !isList;
    redraw(this.#tools, [key, isList], () => this.#controls(isList));
    if (isList) return redraw(this.#list, [key, this.#state], () => this.#outline());
    const signature = JSON.stringify([key, this.#state]);
    if (signature !== this.#painted) this.#drawing.mark(this.#marks());
    this.#painted = signature;
  }

  #controls(isList) {
    if (!this.#drawing)
      return h("span.muted", "This file has no diagram that can be drawn, so its elements are listed.");
    const toggle = () => {
      this.#prefersList = !isList;
      this.#paint();
    };
    const toggleFullScreen = () =>
      document.fullscreenElement ? document.exitFullscreen() : this.element.requestFullscreen();
    return [
      !isList && [
        button("−", () => this.#drawing.zoom(1 / ZOOM_STEP), "small", { "aria-label": "Zoom out" }),
        button("+", () => this.#drawing.zoom(ZOOM_STEP), "small", { "aria-label": "Zoom in" }),
        button("Fit", () => this.#drawing.fit(), "small"),
        document.fullscreenEnabled && button("Full screen", toggleFullScreen, "small"),
      ],
      button(isList ? "Show diagram" : "Show list", toggle, "small", { "data-id": "view" }),
    ];
  }

  #marks() {
    const { flows, picked, current } = this.#state;
    const marks = new Map(flows.map((id) => [id, { classes: ["taken"] }]));
    const { elements } = this.#model;
    const counts = new Map(this.#state.counts.map((each) => [each.element_id, { ...each }]));
    // A collapsed sub-process shows the incidents that it hides.
    for (const each of this.#state.counts) {
      for (let id = elements.get(each.element_id)?.parent; id; id = elements.get(id).parent) {
        if (!counts.has(id) || !this.#drawing.isCollapsed(id)) continue;
        for (const what of ["incidents", "stuck_calls"]) counts.get(id)[what] += each[what];
      }
    }
    for (const [id, each] of counts)
      if (elements.has(id)) marks.set(id, { classes: [stateOf(each)], badges: badges(each) });
    for (const [id, name] of [
      [picked, "picked"],
      [current, "current"],
    ]) {
      if (id) marks.set(id, { ...marks.get(id), classes: [...(marks.get(id)?.classes ?? []), name] });
    }
    return marks;
  }

  #outline() {
    const counts = new Map(this.#state.counts.map((each) => [each.element_id, each]));
    const line = ({ id, name, kind, depth }) => {
      const each = counts.get(id);
      const state = each ? stateOf(each) : "unreached";
      const content = [
        h(`span.key.${state}`, h("span.unseen", `${state}: `), name),
        h("span.muted", kind),
        h("span.badges", each && badges(each)),
      ];
      const attributes = { "data-id": id, "aria-pressed": String(id === this.#state.picked) };
      const item = h(
        "li",
        button(content, () => this.#onPick(id), "row", attributes),
      );
      item.style.setProperty("--depth", depth);
      return item;
    };
    return h("ul", { "aria-label": "Elements" }, [...this.#model.elements.values()].map(line));
  }
}

function stateOf({ incidents, stuck_calls, active, holds_tokens, completed, terminated }) {
  if (incidents || stuck_calls) return "incident";
  if (active || holds_tokens) return "active";
  return terminated && !completed ? "terminated" : "passed";
}

export const stuckCalls = (calls) => `${count(calls, "call is", "calls are")} stopped by an incident`;

export function badges({ active, holds_tokens, incidents, stuck_calls, completed }) {
  const badge = (kind, text, title) => h(`span.badge.${kind}`, { title, role: "img", "aria-label": title }, text);
  return [
    active > 0 && badge("active", shortNumber(active), `${number(active)} active`),
    holds_tokens && badge("active", "…", "A token waits to be joined"),
    incidents > 0 && badge("incident", `! ${shortNumber(incidents)}`, count(incidents, "incident")),
    stuck_calls > 0 && badge("incident", `↳ ${shortNumber(stuck_calls)}`, stuckCalls(stuck_calls)),
    completed > (active ? 0 : 1) && badge("passed", `✓ ${shortNumber(completed)}`, `${number(completed)} completed`),
  ].filter(Boolean);
}
