// The cards beside an instance that list its incidents, the instances that it called, and its decisions.

import { resolveIncidents } from "../actions/incidents.js";
import { address, get, may } from "../lib/api.js";
import { tell } from "../lib/dialog.js";
import { h, redraw } from "../lib/dom.js";
import { noticing } from "../lib/notices.js";
import { cursor, turnBack } from "../lib/place.js";
import { button, card, folded, pager, pill, time } from "../lib/widgets.js";
import { showEvaluation } from "./decision.js";
import { variablesByScope } from "./variables.js";

const LISTS = {
  incidents: ["Incidents", incident],
  called: ["Called instances", called],
  decisions: ["Decisions", evaluation],
};

export const cursors = () => Object.fromEntries(Object.keys(LISTS).map((name) => [name, cursor(name)]));

/** Whether one of the lists has turned back from a page that is empty now. */
export const turnedBack = (now) => Object.keys(LISTS).some((name) => turnBack(now[name], name));

export function relatedCards() {
  const parts = Object.entries(LISTS).map(([name, [title, draw]]) => {
    const body = h("div");
    return { name, draw, body, element: card(title, body) };
  });
  const show = (now, model, hasReport) => {
    for (const { name, draw, body, element } of parts) {
      const { items, next } = now[name];
      // The report has all that there is to say of a single incident.
      element.hidden = !cursor(name) && items.length <= (name === "incidents" && hasReport ? 1 : 0);
      if (element.hidden) continue;
      redraw(body, [now[name], now.states, cursor(name)], () => [
        h(
          "ul",
          items.map((each) => h("li", { "data-id": each.key }, draw(each, model, now.states))),
        ),
        pager(next, name),
      ]);
    }
  };
  return { elements: parts.map((each) => each.element), show };
}

export function incidentVariables({ element_instance_key, element_id }, model) {
  const show = async () => {
    const held = await get(`scopes/${element_instance_key}`);
    tell(
      `What ${model.name(element_id)} sees`,
      h("div", variablesByScope(held, model, { isEditable: may("operate") })),
    );
  };
  return button("Variables", noticing(show), "small");
}

function incident(each, model) {
  return h(
    "div.related",
    h("div.what", h("strong", model.name(each.element_id)), folded(each.key, each.message)),
    incidentVariables(each, model),
    may("operate") && button("Resolve", () => resolveIncidents([each.key]), "small"),
  );
}

function called({ key, process_id }, _, states) {
  return h(
    "a.row",
    { href: address(`instances/${key}`) },
    h("span.what", `${process_id} ${key}`),
    states[key].map(pill),
  );
}

function evaluation({ key, decision_id, decision_name, evaluated_at, has_failed }) {
  const name = decision_name ?? decision_id;
  const content = [h("span.what", name), has_failed && pill("FAILED"), h("small", time(evaluated_at))];
  return button(
    content,
    noticing(() => showEvaluation(key, name)),
    "row",
  );
}
