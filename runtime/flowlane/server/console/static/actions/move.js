// Moves a token: the reader picks on the diagram where it is, and then where it is to go.

import { get, post } from "../lib/api.js";
import { ask, field } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { notify } from "../lib/notices.js";
import { button } from "../lib/widgets.js";
import { count } from "../lib/words.js";
import { waysToMove } from "./ways.js";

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
    await this.#load(model);
    const holders = new Set(this.#tokens.map((each) => each.parent_key));
    const places = new Set(this.#tokens.filter((each) => !holders.has(each.key)).map((each) => each.element_id));
    this.#choose(places.size === 1 ? [...places][0] : "");
  }

  /** For when the instance has moved by itself. */
  async follow(model) {
    if (!this.isActive) return;
    await this.#load(model);
    if (this.isActive) this.#choose(this.source, !this.#tokens.length);
  }

  /** `heldJoins` are the ids of those at which a token waits. */
  pick(id, heldJoins) {
    if (this.source && id) return this.#confirm(this.source, id, heldJoins);
    if (heldJoins.includes(id)) notify("A token that waits at a join cannot be moved.", "warn");
    this.#choose(id);
  }

  async #load(model) {
    [this.#model, this.#tokens] = [model, await get(`instances/${this.#key}/tokens`)];
  }

  #choose(source, isOver = false) {
    this.source = this.#tokens.some((each) => each.element_id === source) ? source : "";
    this.element.hidden = isOver;
    const step = this.source
      ? `Choose where the token at ${this.#model.name(source)} is to go.`
      : "Choose an element that has a token.";
    fill(
      this.element,
      h("span", step),
      button("Stop moving", () => this.#choose("", true), "small"),
    );
    this.#onChange();
  }

  #confirm(source, target, heldJoins) {
    const model = this.#model;
    const [from, to] = [source, target].map((id) => model.name(id));
    const ways = waysToMove(this.#tokens, heldJoins, source, target, model);
    const effect = h("div.stack", { "aria-live": "polite" });
    const options = ways.map((each) => h("option", each.label));
    const choice = h("select", { onchange: () => describe() }, options);
    const describe = () => {
      const way = ways[choice.selectedIndex];
      fill(
        effect,
        h("p", `${way.effect} This cannot be undone.`),
        way.warnings.map((each) => h("p.note", each)),
      );
    };
    describe();
    ask({
      title: `Move the token from ${from} to ${to}?`,
      fields: [ways.length > 1 && field("Token", choice), effect],
      confirm: "Move",
      act: async () => {
        const outcome = await post(`instances/${this.#key}/move`, {
          sources: ways[choice.selectedIndex].sources.map((each) => each.key),
          target,
        });
        this.#choose("", true);
        const moved = `Moved from ${from} to ${to}.`;
        if (outcome.new_incidents)
          notify(`${moved} That led to ${count(outcome.new_incidents, "new incident")}.`, "bad");
        else if (outcome.is_held) notify(`${moved} It goes on when the instance is resumed.`, "warn");
        else notify(moved);
      },
    });
  }
}
