// The open incidents of all processes, oldest first.

import { resolveIncidents, resolveMatching } from "../actions/incidents.js";
import { get, may } from "../lib/api.js";
import { attempt } from "../lib/dialog.js";
import { fill, h, redraw } from "../lib/dom.js";
import { watch } from "../lib/live.js";
import { cursor, filter, setTitle, turnBack } from "../lib/place.js";
import {
  button,
  card,
  empty,
  folded,
  instanceLink,
  menuFilter,
  pager,
  table,
  textFilter,
  time,
} from "../lib/widgets.js";
import { plain } from "../lib/words.js";
import { loadModels } from "../parts/model.js";

const filters = () => ({ process_id: filter("process_id"), job_type: filter("job_type") });

export async function open(page) {
  const chosen = new Set();
  const [list, problem] = [h("div"), h("p.problem", { role: "alert" })];
  const resolveChosen = button("Resolve selected", () => chosen.size && resolveIncidents([...chosen]));
  const resolveAll = button(
    "Resolve all",
    () => attempt(resolveAll, problem, () => resolveMatching(filters())),
    "primary",
  );
  const tools = h("div.group", await processChoice(), textFilter("Job type", "job_type"));
  const heading = h(
    "div",
    h("h1", "Incidents"),
    h("p.facts", "Each has stopped a part of an instance until it is resolved."),
  );
  fill(
    page,
    h(
      "div.stack.narrow",
      h("header.heading", heading, may("operate") && h("div.group", resolveChosen, resolveAll)),
      problem,
      card("Open", list, tools),
    ),
  );
  setTitle("Incidents");

  const choose = (key, isChosen) => {
    chosen[isChosen ? "add" : "delete"](key);
    resolveChosen.ariaDisabled = String(!chosen.size);
  };
  await watch(async () => {
    const found = await get("incidents", { ...filters(), cursor: cursor() });
    if (turnBack(found)) return true;
    const models = await loadModels(found.instances);
    // What cannot be seen is not acted on.
    const hidden = [...chosen].filter((key) => !found.items.some((each) => each.key === key));
    for (const key of hidden) chosen.delete(key);
    resolveChosen.ariaDisabled = String(!chosen.size);
    resolveAll.ariaDisabled = String(!found.items.length);
    resolveAll.textContent = Object.values(filters()).some(Boolean) ? "Resolve all that match" : "Resolve all";
    redraw(list, [found, location.search], () => [incidentTable(found, models, chosen, choose), pager(found.next)]);
  });
}

async function processChoice() {
  const deployed = (await get("processes")).map((each) => each.definition.process_id);
  const options = [...new Set(deployed)].sort().map((id) => [id, id]);
  return menuFilter("Process", "process_id", [["", "All processes"], ...options]);
}

function incidentTable({ items, instances }, models, chosen, choose) {
  if (!items.length) {
    return Object.values(filters()).some(Boolean)
      ? empty(
          "No incident matches",
          "A job type must match exactly. An incident in a called instance is listed under the called process.",
        )
      : empty("No open incidents", "When a job runs out of retries or an expression fails, it appears here.");
  }
  return table(items, {
    _Select: ({ key }) => {
      const onchange = ({ target }) => choose(key, target.checked);
      return (
        may("operate") &&
        h("input", {
          type: "checkbox",
          "aria-label": `Select incident ${key}`,
          checked: chosen.has(key),
          onchange,
        })
      );
    },
    Instance: ({ instance_key: key }) => [
      instanceLink(key, instances[key].business_id ?? key),
      h("small", models.get(key).title),
    ],
    Element: (each) => [
      models.get(each.instance_key).name(each.element_id),
      each.job_type && h("small", "job ", h("code", each.job_type)),
    ],
    Error: (each) => h("div.error", h("strong", plain(each.error_type)), folded(each.key, each.message)),
    Since: (each) => time(each.created_at),
    _Action: ({ key }) =>
      may("operate") &&
      button("Resolve", () => resolveIncidents([key]), "small", { "aria-label": `Resolve incident ${key}` }),
  });
}
