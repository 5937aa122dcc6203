// One evaluation of a decision: each table that it went through, with the rules that matched.

import { get } from "../lib/api.js";
import { tell } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { valueOf } from "./variables.js";

const within = (node, name) => [...(node?.children ?? [])].filter((child) => child.localName === name);
const textOf = (node) => within(node, "text")[0]?.textContent.trim() ?? "";

export async function showEvaluation(key, title) {
  const { decisions, failure, xml } = await get(`evaluations/${key}`);
  const file = new DOMParser().parseFromString(xml, "application/xml").documentElement;
  const section = (decision) => {
    const node = within(file, "decision").find((each) => each.getAttribute("id") === decision.decision_id);
    const [[table], [literal]] = [within(node, "decisionTable"), within(node, "literalExpression")];
    return h(
      "section.decision",
      h(
        "h3",
        decision.name ?? decision.decision_id,
        table &&
          h(
            "span.pill.quiet",
            [table.getAttribute("hitPolicy") ?? "UNIQUE", table.getAttribute("aggregation")].join(" ").trim(),
          ),
      ),
      table
        ? [rulesOf(table, decision), h("p.muted", matches(decision.matched))]
        : literal
          ? h("pre", textOf(literal))
          : h("p.muted", "It is neither a table nor a single expression, so only its result is shown."),
      h("div.group", h("strong", "Result"), valueOf(decision.output, decision.decision_id)),
    );
  };
  tell(title, failure && h("p.problem", failure), decisions.toReversed().map(section));
  for (const rules of document.querySelectorAll("dialog .rules")) {
    const first = rules.querySelector(".matched");
    if (first) rules.scrollTop = first.offsetTop - rules.clientHeight / 2;
  }
}

const matches = (rules) =>
  rules.length ? `${rules[1] ? "Rules" : "Rule"} ${rules.join(", ")} matched.` : "No rule matched.";

function rulesOf(table, { inputs, matched }) {
  const inputHeading = (node, place) => [
    node.getAttribute("label") || textOf(within(node, "inputExpression")[0]),
    inputs[place] && valueOf(inputs[place].value, `input ${place}`),
  ];
  const outputHeading = (node) => `→ ${node.getAttribute("label") || node.getAttribute("name") || "Output"}`;
  const headings = ["Rule", ...within(table, "input").map(inputHeading), ...within(table, "output").map(outputHeading)];
  const line = (rule, place) => {
    const hasMatched = matched.includes(place + 1);
    const entries = [...within(rule, "inputEntry"), ...within(rule, "outputEntry")];
    return h(
      hasMatched ? "tr.matched" : "tr",
      h("th", { scope: "row" }, place + 1, hasMatched && " ✓ matched"),
      entries.map((entry) => h("td", h("code", textOf(entry) || "-"))),
    );
  };
  const head = h(
    "tr",
    headings.map((each) => h("th", { scope: "col" }, each)),
  );
  return h("div.rules", { tabindex: 0 }, h("table", h("thead", head), h("tbody", within(table, "rule").map(line))));
}
