// Moves a token: the reader picks on the diagram where it is, and then where it is to go.

import { get, post } from "../lib/api.js";
import { ask, field } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { notify } from "../lib/notices.js";
import { button } from "../lib/widgets.js";
import { count, moment } from "../lib/words.js";

const JOINS = ["Parallel gateway", "Inclusive gateway"];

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

  pick(id) {
    if (this.source && id) this.#confirm(this.source, id);
    else this.#choose(id);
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

  #confirm(source, target) {
    const model = this.#model;
    const [from, to] = [source, target].map((id) => model.name(id));
    const ways = waysToMove(this.#tokens, source, target, model);
    const effect = h("p", { "aria-live": "polite" });
    const options = ways.map((each) => h("option", each.label));
    const choice = h("select", { onchange: () => describe() }, options);
    const describe = () => fill(effect, `${ways[choice.selectedIndex].effect} This cannot be undone.`);
    describe();
    const isJoin = JOINS.includes(model.elements.get(target).kind) && model.incoming.get(target) > 1;
    const atJoin = `The token passes ${to} at once, and is not joined. Any other token that waits there, or comes later, can then wait for ever.`;
    ask({
      title: `Move the token from ${from} to ${to}?`,
      fields: [ways.length > 1 && field("Token", choice), effect, isJoin && h("p.note", atJoin)],
      confirm: "Move",
      act: async () => {
        const outcome = await post(`instances/${this.#key}/move`, {
          source: ways[choice.selectedIndex].source,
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

/** Each has a `label`, its `effect` in words, and the `source` to send. The likeliest comes first. */
function waysToMove(all, source, target, model) {
  const byKey = new Map(all.map((each) => [each.key, each]));
  const upwards = (token) => (token ? [token, ...upwards(byKey.get(token.parent_key))] : []);
  const isLoop = (token) => token.element_type === "MULTI_INSTANCE_BODY";
  const loopLeftBy = (token) =>
    upwards(token).findLast((each) => isLoop(each) && !model.isInside(target, each.element_id));
  const label = (token) => {
    const iterations = upwards(token)
      .flatMap((each) => each.iteration ?? [])
      .reverse()
      .join(".");
    const which = iterations ? `iteration ${iterations}` : `${token.key}, since ${moment(token.started_at)}`;
    return token.has_incident ? `${which}, with an incident` : which;
  };
  const [from, to] = [source, target].map((id) => model.name(id));
  const here = all.filter((each) => each.element_id === source);
  // A token that leaves a loop takes the loop along, or what follows would run once for it and once for the loop.
  const wholes = [...new Set(here.map((each) => loopLeftBy(each) ?? each))];
  const ending = (token) =>
    isLoop(token)
      ? `The whole loop of ${model.name(token.element_id)} is terminated, and any iterations that have not begun never run.`
      : `${from} is terminated, with its job or task and its own variables.`;
  const scopes = Map.groupBy(all, (each) => each.parent_key);
  const parts = here.filter((each) => !isLoop(each) && scopes.get(loopLeftBy(each)?.key)?.length > 1);
  return [
    ...wholes.map((each) => ({
      source: each.key,
      label: isLoop(each) ? `The whole loop${wholes[1] ? `: ${label(each)}` : ""}` : `Only ${label(each)}`,
      effect: `${ending(each)} ${to} begins.`,
    })),
    wholes[1] && {
      source: wholes[0].element_id,
      label: "All of them",
      effect: `${ending(wholes[0])} That happens to each of them, and ${to} begins once for each.`,
    },
    ...parts.map((each) => ({
      source: each.key,
      label: `Only ${label(each)}`,
      effect: `${ending(each)} ${to} begins now. The other iterations go on, and the loop then takes its own way out, so what follows it can run twice.`,
    })),
  ].filter(Boolean);
}
