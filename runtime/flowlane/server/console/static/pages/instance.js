// One instance: its diagram and history on one side, why it is where it is and its variables on the other.

import { resolveIncidents } from "../actions/incidents.js";
import { addVariable, cancelInstance } from "../actions/instances.js";
import { publishMessage } from "../actions/publish.js";
import { address, get } from "../lib/api.js";
import { attempt } from "../lib/dialog.js";
import { fill, h, redraw } from "../lib/dom.js";
import { watch } from "../lib/live.js";
import { notify } from "../lib/notices.js";
import { setTitle } from "../lib/place.js";
import { button, card, instanceLink, pill, time } from "../lib/widgets.js";
import { duration } from "../lib/words.js";
import { Diagram } from "../parts/diagram.js";
import { findingList } from "../parts/findings.js";
import { History } from "../parts/history.js";
import { loadModel } from "../parts/model.js";
import { replay } from "../parts/replay.js";
import { Timeline } from "../parts/timeline.js";
import { scopeLabel, variablesByScope } from "../parts/variables.js";

const MOST_SCOPES = 50;
// A report reads the whole instance, which with more tokens than these would hold up the server.
const MOST_TOKENS_UNASKED = 2000;

export async function open(page, key) {
  const path = `instances/${key}`;
  const history = new History(key);
  let now = await get(path);
  let report = null;
  let variables = null;
  let laterFlows = [];

  const timeline = new Timeline(history, () => show().catch((error) => notify(error.message, "bad")));
  const diagram = new Diagram((id) => timeline.goToElement(id));
  const [heading, why, called, scopes, scopeTools] = [
    h("header.heading"),
    h("div"),
    h("div"),
    h("div"),
    h("div.group"),
  ];
  const whyNote = h("span.muted");
  const isLarge = () => now.counts.reduce((sum, each) => sum + each.active, 0) > MOST_TOKENS_UNASKED;
  const problem = h("p.problem", { role: "alert" });
  const askWhy = button("Ask why", () => attempt(askWhy, problem, updateReport), "small");
  const calledCard = card("Called instances", called);
  const left = h("div.stack", diagram.element, timeline.element);
  const right = h(
    "div.stack.side",
    card("Why", [problem, why], whyNote, askWhy),
    calledCard,
    card("Variables", scopes, scopeTools),
  );
  fill(page, h("div.instance", heading, left, right));

  async function show() {
    const model = await loadModel(now.instance.definition_key);
    const { step } = timeline;
    const shownModel = await loadModel((step && history.earlierDefinition(step)) || model.definition.key);
    const past = step && replay(history.events, step, MOST_SCOPES);
    const isEditable = !past && now.instance.state === "ACTIVE";

    setTitle(`${model.title} ${now.instance.business_id ?? key}`);
    page.classList.toggle("past", Boolean(past));
    redraw(heading, [now.instance, now.incidents.length > 0], () => headingOf(now, model));
    askWhy.hidden = !isLarge();
    whyNote.textContent = isLarge() ? "Updated on request, as the instance is large" : past ? "As it is now" : "";
    redraw(why, [report, isLarge(), now.incidents, now.subscriptions, now.tasks], () =>
      report ? whyOf(report, now, model) : !isLarge() && loading(),
    );
    calledCard.hidden = !now.called.items.length;
    redraw(called, now.called, calledList);
    const held = past || variables;
    redraw(scopes, [held?.scopes, isEditable], () =>
      held ? variablesByScope(held, shownModel, isEditable) : loading(),
    );
    redraw(scopeTools, [step, isEditable && Boolean(variables)], () => {
      const add = () =>
        addVariable(variables.scopes.map((scope) => ({ key: scope.key, label: scopeLabel(scope, model) })));
      return past
        ? h("span.pill.warn", `As of step ${step}`)
        : isEditable && variables && button("Set variable", add, "small");
    });
    timeline.show(shownModel);
    const { element_id, flow_id } = past ? history.events[step - 1].data : {};
    const { counts, flows } = past || { counts: now.counts, flows: [...history.flows, ...laterFlows] };
    await diagram.show(shownModel, { counts, flows, current: element_id ?? flow_id });
  }

  // Where the instance is and what it holds change only with its history, which is cheap to ask for.
  let seen = null;
  const followInstance = async () => {
    const hasMore = await history.advance();
    await show();
    if (hasMore) return true;
    const mayHaveMoved = seen !== history.events.length || (history.isPartial && now.instance.state === "ACTIVE");
    if (mayHaveMoved || now.called.items.some((each) => each.state === "ACTIVE")) now = await get(path);
    if (mayHaveMoved) {
      laterFlows = history.isPartial ? await get(`${path}/flows`) : [];
      await show();
      variables = await get(`${path}/scopes`);
      seen = history.events.length;
    }
    await show();
  };
  async function updateReport() {
    report = await get(`${path}/why`);
    await show();
  }
  // The report also changes with the time, and with messages that miss.
  const followReport = () => (isLarge() ? null : updateReport());
  await show();
  await Promise.all([watch(followInstance), watch(followReport)]);
}

const loading = () => h("p.more", "Loading…");

function headingOf({ instance, caller, incidents }, model) {
  const { key, state, business_id, started_at, ended_at, tags } = instance;
  return [
    h(
      "div",
      h("h1", model.title, business_id && h("span.business", business_id), pill(incidents.length ? "INCIDENT" : state)),
      h(
        "p.facts",
        h("span", `Instance ${key}`),
        h(
          "a",
          { href: address(`processes/${instance.definition_key}`) },
          `${instance.process_id}, version ${instance.version}`,
        ),
        caller && h("span", "Called by ", instanceLink(caller.key, `${caller.process_id} ${caller.key}`)),
        h("span", "Started ", time(started_at)),
        ended_at && h("span", `Took ${duration(started_at, ended_at)}`),
        tags.map((tag) => h("span.pill.quiet", tag)),
      ),
    ),
    state === "ACTIVE" &&
      h(
        "div.group",
        button("Publish message", () => publishMessage()),
        // A called instance ends with its caller.
        !caller && button("Cancel instance", () => cancelInstance(key), "plain.alarm"),
      ),
  ];
}

function whyOf(report, { instance, incidents, subscriptions, tasks }, model) {
  const actions = ({ code, element_id }) => {
    const at = (rows) => rows.filter((row) => row.element_id === element_id);
    const [[subscription], [task], keys] = [at(subscriptions), at(tasks), at(incidents).map((each) => each.key)];
    if (code === "INCIDENT") return keys.length > 0 && button("Resolve", () => resolveIncidents(keys), "small");
    const publish = (label, note) => subscription && button(label, () => publishMessage(subscription, note), "small");
    if (code === "WAITING_FOR_MESSAGE") return publish("Publish it");
    if (code.endsWith("_MISMATCH"))
      return publish(
        "Publish as awaited",
        "This is a new message. If the one that missed had variables, give them again.",
      );
    return (
      code === "WAITING_FOR_USER" && task && h("a.button.small", { href: address(`tasks/${task.key}`) }, "Open task")
    );
  };
  return [h("p.summary", report.summary), findingList(report.findings, { key: instance.key, model, actions })];
}

function calledList({ items, next }) {
  const item = ({ key, process_id, state }) =>
    h("li", h("a.row", { href: address(`instances/${key}`) }, h("span.what", `${process_id} ${key}`), pill(state)));
  return [h("ul", items.map(item)), next && h("p.more", `These are the first ${items.length}.`)];
}
