// The small pieces that pages are made of.

import { address } from "./api.js";
import { h } from "./dom.js";
import { filter, setFilters, turnedPages } from "./place.js";
import { moment, plain } from "./words.js";

const TONES = {
  ACTIVE: "busy",
  COMPLETED: "good",
  CORRELATED: "good",
  BUFFERED: "busy",
  INCIDENT: "bad",
  FAILED: "bad",
  OVERDUE: "bad",
  SUSPENDED: "warn",
  TERMINATING: "warn",
  PAUSED: "warn",
  DROPPED: "warn",
  EXPIRED: "warn",
};

export const pill = (state) => h(`span.pill.${TONES[state] ?? "quiet"}`, plain(state));

export const time = (iso) => (iso ? h("time", { datetime: iso, title: iso }, moment(iso)) : nothing());

export const nothing = () => h("span.muted", "–");

export const button = (label, onclick, kind = "plain", attributes = {}) =>
  h(`button.${kind}`, { type: "button", onclick, ...attributes }, label);

export const instanceLink = (key, label = key) => h("a", { href: address(`instances/${key}`) }, label);

/** Quoted, so that a stray space in a key can be seen. */
export const quoted = (text) => h("code.exact", JSON.stringify(text));

/** A name, which is quoted only if it has blanks that could not be seen. */
export const exact = (name) => (/^\s|\s$|\s\s/.test(name) ? h("span.exact", JSON.stringify(name)) : name);

export const card = (title, body, ...tools) =>
  h("section.card", { "aria-label": title }, h("header", h("h2", title), tools), body);

export const empty = (title, explanation, ...actions) =>
  h("div.empty", h("h3", title), explanation && h("p", explanation), actions);

export function failure(error) {
  const title = error.status === 404 ? "Not found" : "This page could not be loaded";
  const way =
    error.status === 404
      ? h("a.button", { href: address("") }, "Go to the first page")
      : button("Try again", () => location.reload());
  return h("div.empty.whole", { role: "alert" }, h("h1", title), h("p.sentence", error.message), way);
}

/** `columns` maps each heading to what draws its cell. A heading that begins with "_" is only for screen readers. */
export function table(rows, columns) {
  const heading = (name) => (name.startsWith("_") ? h("span.unseen", name.slice(1)) : name);
  const head = h(
    "tr",
    Object.keys(columns).map((name) => h("th", { scope: "col" }, heading(name))),
  );
  const cells = (row) =>
    Object.entries(columns).map(([name, cell]) => h("td", { "data-label": !name.startsWith("_") && name }, cell(row)));
  const line = (row) => h("tr", { "data-id": row.key }, cells(row));
  return h("div.scrolls", h("table", h("thead", head), h("tbody", rows.map(line))));
}

/** `next` is the key after which the next page begins, if there is one. */
export function pager(next, list = "pages") {
  const turned = turnedPages(list);
  if (!next && !turned.length) return null;
  const turn = (label, pages, isPossible) =>
    button(label, () => isPossible && setFilters({ [list]: pages.join(".") }), "small", {
      "aria-disabled": String(!isPossible),
    });
  return h(
    "nav.pager",
    { "aria-label": "Paging" },
    h("span.muted", `Page ${turned.length + 1}`),
    turn("Previous", turned.slice(0, -1), turned.length > 0),
    turn("Next", [...turned, next], Boolean(next)),
  );
}

/** A choice among a few values of a filter. Being radio buttons, they follow the arrow keys. */
export function choices(label, name, options) {
  const option = ([value, text]) => {
    const onchange = () => setFilters({ [name]: value });
    return h("label", h("input", { type: "radio", name, checked: filter(name) === value, onchange }), h("span", text));
  };
  return h("div.choices", { role: "radiogroup", "aria-label": label }, Object.entries(options).map(option));
}

/** `options` are pairs of a value and its text. The present value stays on offer, though it be gone from them. */
export function menuFilter(label, name, options) {
  const present = filter(name);
  const all = options.some(([value]) => value === present) ? options : [...options, [present, present]];
  const onchange = ({ target }) => setFilters({ [name]: target.value });
  const option = ([value, text]) => h("option", { value, selected: value === present }, text);
  return h("select", { "aria-label": label, "data-id": name, onchange }, all.map(option));
}

export function textFilter(label, name) {
  const oninput = ({ target }) => setFilters({ [name]: target.value });
  return h("input", { type: "search", "aria-label": label, placeholder: label, value: filter(name), oninput });
}

/** Long text shows its first line, and unfolds. */
export function folded(id, text, summary = text.split("\n", 1)[0]) {
  return h("details.folded", { "data-id": id }, h("summary", summary), h("pre", text));
}
