// Starting an instance, changing its variables, suspending it and cancelling it.

import { openEntry } from "../form/entry.js";
import { address, get, post } from "../lib/api.js";
import { ask, attempt, field, input, jsonInput, open } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { goWithNotice, notify } from "../lib/notices.js";
import { button } from "../lib/widgets.js";

const LONGEST_QUOTED = 500;

/** It has no `<form>` of its own, since a start form brings one. */
export function startInstance(definition, schema) {
  const path = `processes/${definition.key}`;
  const [body, businessId, problem] = [h("div.form"), input("business_id"), h("p.problem", { role: "alert" })];
  const start = () =>
    attempt(submit, problem, async () => {
      const values = { ...(await (await entry).read()), business_id: businessId.value };
      leave.hidden = true;
      const { key, created } = await post(`${path}/start`, values).finally(() => (leave.hidden = false));
      if (created) (await entry).forget();
      const text = created ? `Started instance ${key}.` : `Nothing was started: instance ${key} has that business id.`;
      goWithNotice(address(`instances/${key}`), text);
    });
  const [submit, leave] = [button("Start", start, "primary"), button("Cancel", () => dialog.close())];
  const entry = openEntry(body, { schema, path, onSubmit: start });
  const dialog = open(
    `Start ${definition.name ?? definition.process_id}, version ${definition.version}`,
    h("div.body", body, field("Business id", businessId, "Optional. A process starts only once for each."), problem),
    h("footer", leave, submit),
  );
  dialog.onkeydown = (event) => void (event.key === "Enter" && (event.ctrlKey || event.metaKey) && start());
}

/** `scopes` are those to choose from, each with its `key` and `label`. */
export function addVariable(scopes) {
  const options = scopes.map((scope) => h("option", { value: scope.key }, scope.label));
  askForValue("Set a variable", "", [
    field("Name", input("name", { required: true })),
    field("Scope", h("select", { name: "scope" }, options)),
  ]);
}

export async function editVariable(scope, name) {
  // The page may hold only the beginning of the value.
  const { text } = await get(`scopes/${scope}/variable`, { name });
  askForValue(`Change ${name}`, text, [], { scope, name, seen: text });
}

function askForValue(title, text, fields, known = {}) {
  const hint = 'As JSON: text needs its quotes, as in "PAID".';
  ask({
    title,
    fields: [fields, field("Value", jsonInput("value", text, { required: true }), hint)],
    confirm: "Save",
    async act(values) {
      const { scope, name, value, seen } = { ...values, name: values.name?.trim(), ...known };
      try {
        await post(`scopes/${scope}/variable`, { name, value, seen });
      } catch (error) {
        if (error.status !== 409 || seen === undefined) throw error;
        known.seen = (await get(`scopes/${scope}/variable`, { name })).text;
        if (known.seen === seen) throw error;
        const now = aroundDifference(known.seen, seen);
        throw new Error(`Not saved: it has been changed meanwhile, to ${now}\nSave again to replace that.`);
      }
      // One that lists variables would be out of date now.
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      notify(`Set ${name}.`);
    },
  });
}

function aroundDifference(text, other) {
  if (text.length <= LONGEST_QUOTED) return text;
  let place = 0;
  while (place < text.length && text[place] === other[place]) place += 1;
  const start = Math.max(0, place - LONGEST_QUOTED / 2);
  const end = start + LONGEST_QUOTED;
  return `${start ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}

export function suspendInstance(key) {
  ask({
    title: `Suspend instance ${key}?`,
    fields: h("p", "It stands still, with every instance that it called, until it is resumed. No job is handed out."),
    confirm: "Suspend",
    act: () => post(`instances/${key}/suspend`).then(() => notify(`Suspended instance ${key}.`)),
  });
}

export function resumeInstance(key) {
  ask({
    title: `Resume instance ${key}?`,
    fields: h("p", "What has happened meanwhile takes effect, and timers that are due fire."),
    confirm: "Resume",
    act: () => post(`instances/${key}/resume`).then(() => notify(`Resumed instance ${key}.`)),
  });
}

export function cancelInstance(key) {
  ask({
    title: `Cancel instance ${key}?`,
    fields: h("p", "It ends, with every instance that it called. No compensation runs, and this cannot be undone."),
    confirm: "Cancel instance",
    dismiss: "Keep it running",
    isDangerous: true,
    async act() {
      if ((await post(`instances/${key}/cancel`)) === "ACTIVE")
        notify(`Instance ${key} is being cancelled. It stays active until its listeners have run.`, "warn");
      else notify(`Cancelled instance ${key}.`);
    },
  });
}
