// An instance's variables, scope by scope: who wrote each, and which hide another of the same name.

import { editVariable } from "../actions/instances.js";
import { get } from "../lib/api.js";
import { tell } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { noticing } from "../lib/notices.js";
import { button, empty, exact, folded } from "../lib/widgets.js";
import { count, moment } from "../lib/words.js";

const SHORT = 48;
const MOST_SHOWN = 300;
const SOURCES = {
  START: () => "given at the start",
  API: () => "set from outside",
  JOB: (writer) => `by the job of ${writer}`,
  USER_TASK: (writer) => `by the task ${writer}`,
  MESSAGE: (writer) => `by a message to ${writer}`,
  SIGNAL: (writer) => `by a signal to ${writer}`,
  MAPPING: (writer) => `by a mapping of ${writer}`,
};

export function scopeLabel(scope, model) {
  if (!scope.element_id || scope.element_id === model.definition.process_id) return "Process";
  const counter = scope.variables.find((variable) => variable.name === "loopCounter");
  const part =
    scope.element_type === "MULTI_INSTANCE_BODY"
      ? ", all iterations"
      : counter
        ? `, iteration ${counter.value.text}`
        : "";
  return model.name(scope.element_id) + part;
}

export function variablesByScope({ scopes, has_more_scopes }, model, { isEditable, showMore }) {
  const holders = scopes.filter((scope) => scope.variables.length);
  if (!holders.length && !has_more_scopes)
    return empty("No variables", isEditable ? "Nothing has been written yet." : "None were held at this point.");
  const labels = new Map(scopes.map((scope) => [scope.key, scopeLabel(scope, model)]));
  const hiders = new Map();
  for (const scope of holders) {
    for (const { name, shadows } of scope.variables) {
      if (shadows)
        hiders.set(`${shadows} ${name}`, [...(hiders.get(`${shadows} ${name}`) ?? []), labels.get(scope.key)]);
    }
  }

  const line = (scope, { name, value, source, element_id, written_at, shadows, whole }) => {
    const load = whole ?? (async () => (await get(`scopes/${scope.key}/variable`, { name })).text);
    const showAll = async () => tell(name, h("pre.whole", { tabindex: 0 }, await load()));
    const hiddenIn = hiders.get(`${scope.key} ${name}`);
    const writer = model.name(element_id);
    return h(
      "li.variable",
      { "data-id": `${scope.key} ${name}` },
      h("code.name", exact(name)),
      valueOf(value, `${scope.key} ${name}`),
      isEditable &&
        button(
          "Edit",
          noticing(() => editVariable(scope.key, name)),
          "link",
          { "aria-label": `Edit ${name}` },
        ),
      h(
        "small",
        source && h("span", { title: written_at && moment(written_at) }, SOURCES[source]?.(writer) ?? `by ${writer}`),
        value.is_cut && button("Show all", noticing(showAll), "link", { "aria-label": `Show all of ${name}` }),
        shadows && h("span.pill.warn", `shadows the one in ${labels.get(shadows) ?? "an outer scope"}`),
        hiddenIn &&
          h("span.pill.quiet", `shadowed in ${hiddenIn.length === 1 ? hiddenIn[0] : count(hiddenIn.length, "scope")}`),
      ),
    );
  };
  const list = (scope, from, to) =>
    h(
      "ul",
      scope.variables.slice(from, to).map((variable) => line(scope, variable)),
    );
  const section = (scope) => {
    const rest = scope.variables.length - MOST_SHOWN;
    const showRest = () => tell(labels.get(scope.key), list(scope, MOST_SHOWN));
    return h(
      "section.scope",
      { "aria-label": labels.get(scope.key) },
      h("h3", labels.get(scope.key), h("span.muted", `scope ${scope.key}`)),
      list(scope, 0, MOST_SHOWN),
      rest > 0 && h("p.more", button(`Show ${count(rest, "more variable")}`, showRest, "small")),
    );
  };
  return [holders.map(section), has_more_scopes && h("p.more", button("Show more scopes", showMore, "small"))];
}

export function valueOf({ text, is_cut }, id) {
  if (text.length <= SHORT && !is_cut) return h("code.value", text);
  return h(
    "div.value",
    folded(id, is_cut ? `${text}… (cut short)` : text, text.slice(0, 4 * SHORT).replace(/\n\s*/g, " ")),
  );
}
