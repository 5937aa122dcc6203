// Where a person enters values for a task or a start: its form or, failing that, a box for JSON.

import { prefix, signedInUser } from "../lib/api.js";
import { variablesField } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { renderForm } from "./form.js";

/** It lasts as long as the browser's tab, so that nothing stays behind on a shared machine. */
class Draft {
  #name;

  constructor(...name) {
    this.#name = JSON.stringify(["flowlane.draft", prefix, signedInUser, ...name]);
  }

  read() {
    return JSON.parse(sessionStorage.getItem(this.#name));
  }

  write(entered) {
    if (entered.length) sessionStorage.setItem(this.#name, JSON.stringify(entered));
    else this.discard();
  }

  discard() {
    sessionStorage.removeItem(this.#name);
  }
}

/** Gives `read()`, for the request's part with the values, and `forget()`, for when they have been taken. */
export async function openEntry(container, { note, ...form }) {
  try {
    const draft = new Draft(form.path, "form");
    if (form.schema) return { ...(await renderForm(container, { ...form, draft })), forget: () => draft.discard() };
  } catch (error) {
    note = `Its form cannot be shown: ${error.message}`;
  }
  const draft = new Draft(form.path, "json");
  fill(container, note && h("p.muted", note), variablesField());
  const box = container.querySelector("textarea");
  box.value = draft.read() ?? "";
  box.oninput = () => draft.write(box.value);
  return { read: () => ({ variables: box.value }), forget: () => draft.discard() };
}
