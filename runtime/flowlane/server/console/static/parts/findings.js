// The findings of a `why` report.

import { h } from "../lib/dom.js";
import { folded, instanceLink } from "../lib/widgets.js";
import { number, plain } from "../lib/words.js";

const toneOf = (code) => (code === "INCIDENT" ? "bad" : code.startsWith("WAITING") ? "busy" : "warn");

/** On an instance's page, `here` gives its `key`, its `model` and the `actions` that go with a finding. */
export function findingList(findings, here) {
  const item = (finding, place) => {
    const { code, element_id, instance_key, message, details, fix, commands, count, evidence } = finding;
    const isHere = here && instance_key === here.key;
    const id = `${code} ${instance_key} ${element_id} ${place}`;
    const actions = isHere && here.actions(finding);
    const remedy = [h("p", h("strong", "Fix: "), fix), commands.length > 0 && h("pre.commands", commands.join("\n"))];
    return h(
      `li.finding.${toneOf(code)}`,
      { "data-id": id },
      h(
        "h3",
        h("span.code", plain(code)),
        h("span.where", isHere ? here.model.name(element_id) : element_id),
        !isHere && instance_key && h("span.where", instanceLink(instance_key, `instance ${instance_key}`)),
        count > 1 && h("span.pill.quiet", `× ${number(count)}`),
        actions && h("span.group", actions),
      ),
      h("p", message),
      details.length > 0 && h("pre", details.join("\n")),
      code === "INCIDENT" &&
        evidence.message?.includes("\n") &&
        folded(`${id} error`, evidence.message, "The whole error"),
      fix &&
        (toneOf(code) === "busy"
          ? h("details.folded", { "data-id": `${id} fix` }, h("summary", "How to move it on"), remedy)
          : remedy),
    );
  };
  return h("ul.findings", findings.map(item));
}
