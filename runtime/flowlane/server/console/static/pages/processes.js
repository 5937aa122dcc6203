// The overview: every process, and one version of one on its diagram, above its instances.

import { deployButton } from "../actions/deploy.js";
import { startInstance } from "../actions/instances.js";
import { address, get, may } from "../lib/api.js";
import { fill, h, redraw } from "../lib/dom.js";
import { watch } from "../lib/live.js";
import { cursor, filter, setFilters, setTitle, turnBack } from "../lib/place.js";
import {
  button,
  card,
  choices,
  empty,
  instanceLink,
  nothing,
  pager,
  pill,
  table,
  textFilter,
  time,
} from "../lib/widgets.js";
import { count, duration } from "../lib/words.js";
import { badges, Diagram, stuckCalls } from "../parts/diagram.js";
import { loadModel } from "../parts/model.js";

const STATES = {
  "": "All",
  ACTIVE: "Active",
  INCIDENT: "With incident",
  SUSPENDED: "Suspended",
  COMPLETED: "Completed",
  TERMINATED: "Terminated",
};
const COUNTED = ["active", "incidents", "stuck_calls"];

export async function open(page, key) {
  let versions = await get("processes");
  key ??= byProcess(versions).sort((a, b) => total(b, "active") - total(a, "active"))[0]?.[0].definition.key;
  if (!key) return welcome(page);

  const [model, startForm] = await Promise.all([loadModel(key), get(`processes/${key}/form`)]);
  const { definition } = model;
  const [sidebar, heading, picked, list] = [
    h("nav.sidebar", { "aria-label": "Processes" }),
    h("header.heading"),
    h("span.picked-filter.group"),
    h("div"),
  ];
  const diagram = new Diagram((element) => setFilters({ element }));
  const filters = h("div.group", picked, textFilter("Business id", "business_id"), choices("State", "state", STATES));
  fill(
    page,
    h("div.with-sidebar", sidebar, h("div.stack.overview", heading, diagram.element, card("Instances", list, filters))),
  );
  setTitle(model.title);

  // Apart from the list, since counting takes longer when there are many instances.
  let counts = [];
  const showDiagram = () => diagram.show(model, { counts, picked: filter("element") });
  const updateCounts = async () => {
    [versions, counts] = await Promise.all([get("processes"), get(`processes/${key}/counts`)]);
    showVersions();
    await showDiagram();
  };
  const showVersions = () => {
    redraw(sidebar, versions, () => processList(versions, definition));
    const own = versions.filter((each) => each.definition.process_id === definition.process_id);
    redraw(heading, own, () => headingOf(model, own, startForm));
  };
  const updateList = async () => {
    const given = {
      state: filter("state"),
      business_id: filter("business_id"),
      element: filter("element"),
    };
    const asked = { ...given, versions: filter("versions"), cursor: cursor() };
    const found = await get(`processes/${key}/instances`, asked);
    if (turnBack(found)) return true;
    redraw(picked, [given.element, asked.versions], ([id, isOfAll]) => [
      id ? chip(`At ${model.name(id)}`, model.name(id), "element") : null,
      isOfAll ? chip("All versions", "all versions", "versions") : null,
    ]);
    redraw(list, [found, asked], () => [instanceTable(found, Object.values(given).some(Boolean)), pager(found.next)]);
    await showDiagram();
  };
  showVersions();
  sidebar.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  await Promise.all([watch(updateList), watch(updateCounts)]);
}

function welcome(page) {
  setTitle("Processes");
  const text = "Drop a BPMN file anywhere on this page, with its decisions and forms, or run “flowlane deploy”.";
  fill(
    page,
    h(
      "div.empty.whole.drop",
      h("h1", "Nothing is deployed yet"),
      may("administer") && [h("p", text), deployButton("Choose files", "primary")],
    ),
  );
  return watch(async () => void ((await get("processes")).length && location.reload()));
}

/** The versions of each process, newest first, and the processes by name. */
function byProcess(versions) {
  const name = ([{ definition }]) => definition.name ?? definition.process_id;
  return [...Map.groupBy(versions, (each) => each.definition.process_id).values()].sort((a, b) =>
    name(a).localeCompare(name(b)),
  );
}

const total = (versions, what) => versions.reduce((sum, each) => sum + each[what], 0);

function processList(versions, shown) {
  const item = (own) => {
    const { key, name, process_id } = own[0].definition;
    return h(
      "a.row",
      { href: address(`processes/${key}`), "aria-current": process_id === shown.process_id && "page" },
      h(
        "span.what",
        h("strong", name ?? process_id),
        h("small", process_id, own.length > 1 && ` · ${own.length} versions`),
      ),
      h("span.badges", badges(Object.fromEntries(COUNTED.map((what) => [what, total(own, what)])))),
    );
  };
  return [
    h("h2", "Processes"),
    h(
      "ul",
      byProcess(versions).map((own) => h("li", item(own))),
    ),
  ];
}

function headingOf({ definition, title }, versions, startForm) {
  const {
    active = 0,
    incidents = 0,
    stuck_calls = 0,
    is_deleted = true,
  } = versions.find((each) => each.definition.key === definition.key) ?? {};
  const versionLink = ({ definition: { key, version, version_tag }, ...counts }) =>
    h(
      "a.row",
      { href: address(`processes/${key}`), "aria-current": key === definition.key && "page" },
      h("span.what", `Version ${version}`, version_tag && ` (${version_tag})`),
      h("span.badges", badges(counts)),
    );
  return [
    h(
      "div",
      h("h1", title, is_deleted && pill("DELETED")),
      h(
        "p.facts",
        h("code", definition.process_id),
        h("span", definition.resource_name),
        h("span", count(active, "active instance")),
        incidents > 0 &&
          h(
            "a.alarm",
            { href: address("incidents", { process_id: definition.process_id }) },
            count(incidents, "incident"),
          ),
        stuck_calls > 0 &&
          h(
            "a.alarm",
            { href: address(`processes/${definition.key}`, { state: "INCIDENT" }) },
            stuckCalls(stuck_calls),
          ),
      ),
    ),
    h(
      "div.group",
      h(
        "details.menu",
        { "data-id": "versions" },
        h("summary.button", `Version ${definition.version}`),
        h("div", versions.map(versionLink)),
      ),
      !is_deleted && may("work") && button("Start instance", () => startInstance(definition, startForm), "primary"),
    ),
  ];
}

const chip = (text, subject, name) =>
  button(`${text} ✕`, () => setFilters({ [name]: "" }), "chip", { "aria-label": `Remove the filter on ${subject}` });

function instanceTable({ items, states, other_versions_match }, isFiltered) {
  if (other_versions_match) {
    const showAll = button("Show all versions", () => setFilters({ versions: "all" }));
    return empty("None in this version", `Other versions have instances${isFiltered ? " that match" : ""}.`, showAll);
  }
  if (!items.length) {
    return isFiltered
      ? empty("No instance matches", "Try another state. A business id must match exactly.")
      : empty("No instances yet", "They appear here as they start.");
  }
  return table(items, {
    Instance: (each) => instanceLink(each.key),
    "Business id": (each) => each.business_id ?? nothing(),
    State: (each) => h("div.group", states[each.key].map(pill)),
    Version: (each) => each.version,
    Started: (each) => time(each.started_at),
    Took: (each) => (each.ended_at ? duration(each.started_at, each.ended_at) : nothing()),
  });
}
