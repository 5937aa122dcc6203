// Migrates an instance to another version, once the reader has seen what that will do.

import { get, post } from "../lib/api.js";
import { ask, field, tell } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { notify } from "../lib/notices.js";
import { moment, plain } from "../lib/words.js";
import { loadModel } from "../parts/model.js";

export async function migrateInstance(key, model) {
  const [versions, tokens] = await Promise.all([get("processes"), get(`instances/${key}/tokens`)]);
  const isOwn = (each) => each.process_id === model.definition.process_id;
  const targets = versions
    .filter((each) => !each.is_deleted && each.definition.key !== model.definition.key)
    .map((each) => each.definition)
    .sort((a, b) => isOwn(b) - isOwn(a));
  if (!targets.length) return tell("There is no other version", h("p", "Deploy the one to migrate to first."));

  const [pairs, outcome] = [h("div.pair"), h("section.plan", { "aria-label": "Plan", "aria-live": "polite" })];
  const options = targets.map((each) =>
    h("option", { value: each.key }, `${each.name ?? each.process_id}, version ${each.version}`),
  );
  const version = h("select", { onchange: () => restart() }, options);
  let mapping;
  let listed;
  let shown = null; // the request whose plan is in sight
  let latest;

  const addPair = (id, target) => {
    listed.add(id);
    const { kind } = model.elements.get(id);
    const alike = [...target.elements.values()].filter((each) => each.kind === kind);
    const choices = alike.map((each) => h("option", { value: each.id, selected: each.id === id }, each.name));
    const onchange = ({ target: { value } }) => {
      if (value) mapping[id] = value;
      else delete mapping[id];
      plan();
    };
    const none = !alike.some((each) => each.id === id) && h("option", { value: "" }, "Nothing");
    pairs.append(field(`${model.name(id)} becomes`, h("select", { onchange }, none, choices)));
  };
  async function plan() {
    const request = (latest = { definition_key: Number(version.value), mapping: { ...mapping } });
    shown = null;
    fill(outcome, h("p.muted", "Planning…"));
    const planning = Promise.all([post(`instances/${key}/migrate`, request), loadModel(request.definition_key)]);
    const [{ plan, refusal }, target] = await planning.catch((error) => [{ refusal: error.message }]);
    if (request !== latest) return;
    const used = [...tokens, ...(plan?.closed ?? [])].map((each) => each.element_id);
    for (const id of new Set(used)) if (target && !listed.has(id) && model.elements.has(id)) addPair(id, target);
    fill(outcome, plan ? describe(plan, model, target) : h("p.problem", refusal));
    shown = plan && request;
  }
  const restart = () => {
    [mapping, listed] = [{}, new Set()];
    fill(pairs);
    return plan();
  };
  ask({
    title: `Migrate instance ${key}`,
    fields: [field("To", version), pairs, outcome],
    confirm: "Migrate",
    async act() {
      if (!shown) throw new Error("Nothing was migrated, since there is no plan that works yet.");
      const { plan } = await post(`instances/${key}/migrate`, { ...shown, dry_run: false });
      notify(`Migrated to ${plan.process_id}, version ${plan.version}.`);
    },
  });
  await restart();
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
  const lines = [
    ...Object.entries(pairs).map(([source, target]) => `${from.name(source)} goes on as ${to.name(target)}`),
    ...closed.map((each) => `Stops waiting for ${wait(from, each)}`),
    ...opened.map((each) => `Begins to wait for ${wait(to, each)}`),
  ];
  return [
    h("h3", "The plan"),
    h(
      "ul",
      lines.map((line) => h("li", `${line}.`)),
    ),
  ];
}
