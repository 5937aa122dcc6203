// The slider that steps through history, above the events around its place.

import { h, redraw } from "../lib/dom.js";
import { refresh } from "../lib/live.js";
import { button, time } from "../lib/widgets.js";
import { count, number, plain } from "../lib/words.js";

const EVENTS_AROUND = 60;
const LONGEST_DETAIL = 300;
const TONES = { INCIDENT: "incident", VARIABLE: "written", ELEMENT: "passed", MESSAGE: "active", SIGNAL: "active" };

export class Timeline {
  /** How many events have happened in what the page shows; null for the present. */
  step = null;
  #slider = h("input", {
    type: "range",
    min: 1,
    "aria-label": "Step in history",
    oninput: () => this.#go(this.#slider.valueAsNumber),
  });
  #place = h("span.place");
  #now = button("Back to now", () => this.#go(Infinity), "small");
  #more = h("div.more");
  #list = h("ol.events", { "aria-label": "Events" });
  #history;
  #onMove;
  #followed;

  constructor(history, onMove) {
    this.#history = history;
    this.#onMove = onMove;
    const move = (label, name, by) =>
      button(label, () => this.#go(this.#slider.valueAsNumber + by), "small", { "aria-label": name });
    const controls = [move("‹", "Step back", -1), this.#slider, move("›", "Step forward", 1), this.#place, this.#now];
    this.element = h(
      "section.card.timeline",
      { "aria-label": "History" },
      h("header", h("h2", "History"), controls),
      this.#more,
      this.#list,
    );
  }

  /** The last place of the slider is the present. It lies beyond the events if only some are loaded. */
  get #end() {
    return this.#history.events.length + (this.#history.isPartial ? 1 : 0);
  }

  /** To the last thing that happened at the element or, from there, back to the present. */
  goToElement(id) {
    const step = this.#history.events.findLastIndex((event) => event.data.element_id === id) + 1;
    this.#go(step && step !== this.step ? step : Infinity);
  }

  #go(step) {
    this.step = step >= this.#end ? null : Math.max(1, step);
    this.#onMove();
  }

  show(model) {
    const { events, isPartial } = this.#history;
    const place = this.step === null ? "Now" : `Step ${number(this.step)} of ${number(events.length)}`;
    Object.assign(this.#slider, { max: this.#end, value: this.step ?? this.#end, ariaValueText: place });
    this.#place.textContent = place;
    this.#now.ariaDisabled = String(this.step === null);

    const loadMore = () => {
      this.#history.wantMore();
      refresh();
    };
    redraw(
      this.#more,
      [isPartial, events.length],
      () =>
        isPartial && [
          `The slider covers the first ${count(events.length, "event")}. “Now” is up to date.`,
          button("Load more", loadMore, "small"),
        ],
    );

    const at = this.step ?? events.length;
    const first = Math.max(0, at - EVENTS_AROUND);
    redraw(this.#list, [at, this.step, events.length, model.definition.key], () =>
      events.slice(first, at + EVENTS_AROUND).map((event, offset) => this.#line(event, first + offset + 1, model)),
    );
    if (this.#followed !== at) this.#scrollTo(this.#list.children[at - first - 1]);
    this.#followed = at;
  }

  #line(event, step, model) {
    const [subject, detail = ""] = describe(event, model);
    // The variables have a card of their own for that.
    const isWhole = step === this.step && !event.type.startsWith("VARIABLE.");
    const content = [
      h(`span.key.${TONES[event.type.split(".")[0]] ?? "unreached"}`, plain(event.type)),
      h(
        isWhole ? "span.unfolded" : "span.what",
        subject,
        " ",
        h("span.muted", isWhole ? detail : detail.slice(0, LONGEST_DETAIL)),
      ),
      time(event.time),
    ];
    // The slider is the keyboard's way through the events, which saves it a stop at each.
    const attributes = { tabindex: -1, "data-id": step, "aria-current": step === this.step && "step" };
    return h(
      step > (this.step ?? Infinity) ? "li.later" : "li",
      button(content, () => this.#go(step), "row", attributes),
    );
  }

  #scrollTo(line) {
    if (line) this.#list.scrollTop = line.offsetTop - (this.#list.clientHeight - line.offsetHeight) / 2;
  }
}

const NOT_DETAILS = new Set([
  "element_id",
  "element_type",
  "parent_key",
  "element_instance_key",
  "changes",
  "decisions",
]);

function describe({ type, data }, model) {
  if (type === "FLOW.TAKEN") return ["", model.flowNames.get(data.flow_id) ?? data.flow_id];
  if (type.startsWith("VARIABLE."))
    return [
      "index" in data ? `${data.name}[${data.index + 1}]` : data.name,
      `${data.user ? `by ${data.user} ` : ""}= ${data.value.text}`,
    ];
  const details = Object.entries(data)
    .filter(([name, value]) => !NOT_DETAILS.has(name) && value !== null && value !== "")
    .map(
      ([name, value]) => `${name.replaceAll("_", " ")}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
    );
  return [data.element_id ? model.name(data.element_id) : "", details.join(" · ")];
}
