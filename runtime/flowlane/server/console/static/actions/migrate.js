// Migrates an instance to another version, once the reader has seen what that will do.

import { get, post } from "../lib/api.js";
import { ask, field, tell } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { notify } from "../lib/notices.js";
import { moment, plain } from "../lib/words.js";
import { loadModel } from "../parts/model.js";

const NOTHING = " "; // which is no id

export async function migrateInstance(key, model) {
  const version = versionChoice(await get("processes"), model.definition);
  if (!version) return tell("There is no other version", h("p", "Deploy the one to migrate to first."));

  const [pairs, outcome] = [h("div.pair"), h("section.plan", { "aria-label": "Plan", "aria-live": "polite" })];
  const sources = pairable(model);
  const others = [...sources.values()].map(({ id, name }) => h("option", { value: id }, withId(name, id)));
  const another = h("select", h("option", { value: "" }, "–"), others);
  const adding = field("Pair another element or flow", another, "Such as one that the plan asks for.");
  let mapping;
  let listed;
  let target;
  let shown = null; // the request, with the plan that is in sight
  let latest;

  const addPair = (id, paired = id) => {
    if (listed.has(id) || !sources.has(id) || !target) return;
    listed.add(id);
    const { kind, name } = sources.get(id);
    const alike = [...pairable(target).values()].filter((each) => each.kind === kind);
    const onchange = ({ target: { value } }) => {
      if (value) mapping[id] = value === NOTHING ? null : value;
      else delete mapping[id];
      plan();
    };
    const choices = [
      !alike.some((each) => each.id === paired) && h("option", { value: "" }, "–"),
      alike.map((each) => h("option", { value: each.id, selected: each.id === paired }, each.name)),
      h("option", { value: NOTHING }, "Nothing"),
    ];
    pairs.append(field(`${name} becomes`, h("select", { onchange }, choices)));
  };
  async function plan() {
    const request = (latest = { definition_key: Number(version.value), mapping: { ...mapping } });
    shown = null;
    fill(outcome, h("p.muted", version.value ? "Planning…" : "It runs the latest version. Choose where it is to go."));
    if (!version.value) return;
    const path = `instances/${key}`;
    const asked = [post(`${path}/migrate`, request), loadModel(request.definition_key), get(`${path}/tokens`)];
    const [{ plan, refusal }, loaded, tokens = []] = await Promise.all(asked).catch((error) => [
      { refusal: error.message },
    ]);
    if (request !== latest) return;
    if (
      plan &&
      (plan.from_process_id !== model.definition.process_id || plan.from_version !== model.definition.version)
    ) {
      const now = `${plan.from_process_id}, version ${plan.from_version}`;
      return fill(
        outcome,
        h("p.problem", `It has been migrated meanwhile, to ${now}. Close this, and look at it first.`),
      );
    }
    target = loaded;
    adding.hidden = !target;
    for (const [id, paired] of Object.entries(plan?.pairs ?? {})) addPair(id, paired);
    for (const each of [...tokens, ...(plan?.closed ?? [])]) addPair(each.element_id);
    fill(outcome, plan ? describe(plan, model, target) : h("p.problem", refusal));
    shown = plan && { ...request, shown: plan };
  }
  const restart = () => {
    [mapping, listed, target, adding.hidden] = [{}, new Set(), null, true];
    fill(pairs);
    return plan();
  };
  version.onchange = restart;
  another.onchange = () => {
    addPair(another.value);
    another.value = "";
  };
  ask({
    title: `Migrate instance ${key}`,
    fields: [field("To", version), pairs, adding, outcome],
    confirm: "Migrate",
    async act() {
      if (!shown) throw new Error("Nothing was migrated, since there is no plan that works yet.");
      const done = await post(`instances/${key}/migrate`, shown).catch(async (error) => {
        if (error.status !== 409) throw error;
        await plan();
        throw new Error("Nothing was migrated, since the instance has changed. Look at the plan again.");
      });
      notify(`Migrated to ${done.plan.process_id}, version ${done.plan.version}.`);
    },
  });
  await restart();
}

/** Only a newer version is chosen unasked. */
function versionChoice(versions, own) {
  const targets = versions
    .filter((each) => !each.is_deleted && each.definition.key !== own.key)
    .map((each) => each.definition);
  const groups = Map.groupBy(targets, ({ process_id, version }) =>
    process_id !== own.process_id ? "Other processes" : version > own.version ? "Newer" : "Older",
  );
  const option = (each) => h("option", { value: each.key }, `${each.name ?? each.process_id}, version ${each.version}`);
  const group = (label) => groups.has(label) && h("optgroup", { label }, groups.get(label).map(option));
  return (
    targets.length > 0 &&
    h(
      "select",
      !groups.has("Newer") && h("option", { value: "" }, "–"),
      ["Newer", "Older", "Other processes"].map(group),
    )
  );
}

const withId = (name, id) => (name === id || name.endsWith(` (${id})`) ? name : `${name} (${id})`);

/** A model's elements and flows by id, under names that tell them apart. */
function pairable(model) {
  const all = [...model.elements.values(), ...[...model.flowNames].map(([id, name]) => ({ id, name, kind: "Flow" }))];
  const byName = Map.groupBy(all, (each) => each.name);
  const named = ({ id, name, kind }) => ({ id, kind, name: byName.get(name)[1] ? withId(name, id) : name });
  return new Map(all.map((each) => [each.id, named(each)]));
}

function describe({ pairs, closed, opened }, from, to) {
  const wait = (model, { kind, element_id, name, correlation_key, due_at }) =>
    [
      `the ${plain(kind).toLowerCase()} of ${model.name(element_id)}`,
      name,
      correlation_key && `key ${JSON.stringify(correlation_key)}`,
      due_at && `due ${moment(due_at)}`,
    ]
      .filter(Boolean)
      .join(", ");
  const [sources, targets] = [from, to].map(pairable);
  const pair = ([source, target]) => {
    const { name, kind } = sources.get(source);
    const mayFire = kind === "Inclusive gateway" ? ", and is passed at once if no other token can reach it there" : "";
    return `${name} goes on as ${targets.get(target)?.name ?? target}${mayFire}`;
  };
  const lines = [
    ...Object.entries(pairs)
      .filter(([source]) => sources.has(source))
      .map(pair),
    ...closed.map((each) => `Stops waiting for ${wait(from, each)}`),
    ...opened.map((each) => `Begins to wait for ${wait(to, each)}`),
  ];
  return [
    h("h3", "The plan"),
    h(
      "ul",
      lines.map((line) => h("li", `${line}.`)),
    ),
    h(
      "small",
      "What goes on keeps its job, due time, message name and key. To set a boundary event anew, pair it with Nothing.",
    ),
  ];
}
