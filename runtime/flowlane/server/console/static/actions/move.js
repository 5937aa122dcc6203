// Moves a token: the reader picks on the diagram where it is, and then where it is to go.

import { get, post } from "../lib/api.js";
import { ask, field } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { notify } from "../lib/notices.js";
import { button } from "../lib/widgets.js";
import { moment } from "../lib/words.js";

export class Mover {
  /** What to do next, while a move is being drawn. */
  element = h("div.note.guide", { role: "status", hidden: true });
  source = "";
  #key;
  #onChange;
  #model;
  #tokens;

  constructor(instanceKey, onChange) {
    this.#key = instanceKey;
    this.#onChange = onChange;
  }

  get isActive() {
    return !this.element.hidden;
  }

  async begin(model) {
    this.#model = model;
    const tokens = await get(`instances/${this.#key}/tokens`);
    this.#tokens = tokens.filter((each) => each.element_type !== "MULTI_INSTANCE_BODY");
    const holders = new Set(tokens.map((each) => each.parent_key));
    const places = new Set(tokens.filter((each) => !holders.has(each.key)).map((each) => each.element_id));
    this.#choose(places.size === 1 ? [...places][0] : "");
  }

  pick(id) {
    if (this.source && id) return this.#confirm(this.source, id);
    this.#choose(this.#tokens.some((each) => each.element_id === id) ? id : "");
  }

  #choose(source, isOver = false) {
    this.source = source;
    this.element.hidden = isOver;
    const step = source
      ? `Choose where the token at ${this.#model.name(source)} is to go.`
      : "Choose an element that has a token.";
    fill(
      this.element,
      h("span", step),
      button("Stop moving", () => this.#choose("", true), "small"),
    );
    this.#onChange();
  }

  #confirm(source, target) {
    const tokens = this.#tokens.filter((each) => each.element_id === source);
    const [from, to] = [source, target].map((id) => this.#model.name(id));
    const options = tokens.map(({ key, started_at }) =>
      h("option", { value: key }, `${key}, since ${moment(started_at)}`),
    );
    ask({
      title: `Move the token from ${from} to ${to}?`,
      fields: [
        h(
          "p",
          `${from} is terminated, with its job or task and its own variables. ${to} begins. This cannot be undone.`,
        ),
        tokens.length > 1 &&
          field("Token", h("select", { name: "token" }, options, h("option", { value: "" }, "All of them"))),
      ],
      confirm: "Move",
      act: async ({ token = tokens[0].key }) => {
        await post(`instances/${this.#key}/move`, { source: Number(token) || source, target });
        this.#choose("", true);
        notify(`Moved from ${from} to ${to}.`);
      },
    });
  }
}
