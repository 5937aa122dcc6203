// Modal dialogs. The browser's own <dialog> holds the focus, closes on Escape and gives the focus back.

import { h } from "./dom.js";
import { refresh } from "./live.js";
import { notify } from "./notices.js";
import { button } from "./widgets.js";

const LONGEST_HELD_MS = 20000;

export function tell(title, ...content) {
  const dialog = open(
    title,
    h("div.body", content),
    h(
      "footer",
      button("Close", () => dialog.close()),
    ),
  );
}

/**
 * Asks for the `fields`, and calls `act` with their values. If that fails, the dialog stays open with the reason
 * and with all that was typed. `canStop` is for an action that ends early if the dialog is closed.
 */
export function ask({ title, fields, confirm, dismiss = "Cancel", isDangerous = false, canStop = false, act }) {
  const problem = h("p.problem", { role: "alert" });
  const submit = h(`button.${isDangerous ? "danger" : "primary"}`, confirm);
  const leave = button(dismiss, () => dialog.close(), "plain", { autofocus: isDangerous });
  const offerWayOut = (label) => {
    Object.assign(leave, { hidden: false, textContent: label });
    dialog.removeAttribute("closedby");
    problem.textContent = label === dismiss ? "" : "The server has not answered yet. It may do this all the same.";
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    await attempt(submit, problem, async () => {
      // Once the request has gone, there is no way back to offer.
      leave.hidden = !canStop;
      dialog.setAttribute("closedby", canStop ? "closerequest" : "none");
      const alarm = setTimeout(() => canStop || offerWayOut("Stop waiting"), LONGEST_HELD_MS);
      try {
        await act(Object.fromEntries(new FormData(form)));
        dialog.close();
      } catch (error) {
        if (dialog.open) throw error;
        notify(error.message, "bad");
      } finally {
        clearTimeout(alarm);
        offerWayOut(dismiss);
      }
    });
  };
  const onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit();
  const form = h("form", { onsubmit, onkeydown }, h("div.body", fields, problem), h("footer", leave, submit));
  const dialog = open(title, form);
  dialog.oncancel = () => !leave.hidden;
}

/** Runs an action once, however often its control is pressed meanwhile, and shows a failure in `problem`. */
export async function attempt(control, problem, action) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  problem.textContent = "";
  try {
    await action();
  } catch (error) {
    problem.textContent = error.message;
  }
  control.ariaBusy = "false";
  await refresh();
}

let fieldCount = 0;

export function field(label, control, hint) {
  control.id = `field-${(fieldCount += 1)}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h(
    "div.field",
    h("label", { for: control.id }, label),
    control,
    hint && h("small", { id: `${control.id}-hint` }, hint),
  );
}

export const input = (name, attributes) =>
  h("input", { name, autocomplete: "off", spellcheck: "false", ...attributes });

export const jsonInput = (name, text = "", attributes = {}) =>
  h("textarea.code", { name, rows: 6, spellcheck: "false", ...attributes }, text);

export const variablesField = () =>
  field("Variables", jsonInput("variables", "", { placeholder: '{"name": "value"}' }), "A JSON object, or nothing.");

export function open(title, ...content) {
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, h("h2", title), content);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
