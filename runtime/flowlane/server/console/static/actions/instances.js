// Starting an instance, changing its variables and cancelling it.

import { address, get, post } from "../lib/api.js";
import { ask, field, input, jsonInput, variablesField } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { goWithNotice, notify } from "../lib/notices.js";

export function startInstance(definition) {
  ask({
    title: `Start ${definition.name ?? definition.process_id}, version ${definition.version}`,
    fields: [
      variablesField(),
      field("Business id", input("business_id"), "Optional. A process starts only once for each."),
    ],
    confirm: "Start",
    async act(values) {
      const { key, created } = await post(`processes/${definition.key}/start`, values);
      const text = created ? `Started instance ${key}.` : `Nothing was started: instance ${key} has that business id.`;
      goWithNotice(address(`instances/${key}`), text);
    },
  });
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
  try {
    // The page may hold only the beginning of the value.
    const { text } = await get(`scopes/${scope}/variable`, { name });
    askForValue(`Change ${name}`, text, [], { scope, name });
  } catch (error) {
    notify(error.message, "bad");
  }
}

function askForValue(title, text, fields, known = {}) {
  const hint = 'As JSON: text needs its quotes, as in "PAID".';
  ask({
    title,
    fields: [fields, field("Value", jsonInput("value", text, { required: true }), hint)],
    confirm: "Save",
    async act(values) {
      const { scope, name, value } = { ...values, ...known };
      await post(`scopes/${scope}/variable`, { name, value });
      notify(`Set ${name}.`);
    },
  });
}

export function cancelInstance(key) {
  ask({
    title: `Cancel instance ${key}?`,
    fields: h(
      "p",
      "It ends at once, with every instance that it called. No compensation runs, and this cannot be undone.",
    ),
    confirm: "Cancel instance",
    dismiss: "Keep it running",
    isDangerous: true,
    async act() {
      await post(`instances/${key}/cancel`);
      notify(`Cancelled instance ${key}.`);
    },
  });
}
