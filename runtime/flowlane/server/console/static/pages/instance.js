// One instance: its diagram and history on one side, why it is where it is and its variables on the other.

import { resolveMatching } from "../actions/incidents.js";
import { addVariable, cancelInstance, resumeInstance, suspendInstance } from "../actions/instances.js";
import { migrateInstance } from "../actions/migrate.js";
import { Mover } from "../actions/move.js";
import { publishMessage } from "../actions/publish.js";
import { address, get, may } from "../lib/api.js";
import { attempt } from "../lib/dialog.js";
import { fill, h, redraw } from "../lib/dom.js";
import { refresh, watch } from "../lib/live.js";
import { noticing } from "../lib/notices.js";
import { setTitle } from "../lib/place.js";
import { button, card, instanceLink, pill, time } from "../lib/widgets.js";
import { duration } from "../lib/words.js";
import { Diagram } from "../parts/diagram.js";
import { findingList } from "../parts/findings.js";
import { History } from "../parts/history.js";
import { loadModel } from "../parts/model.js";
import { cursors, incidentVariables, relatedCards, turnedBack } from "../parts/related.js";
import { replay } from "../parts/replay.js";
import { Timeline } from "../parts/timeline.js";
import { scopeLabel, variablesByScope } from "../parts/variables.js";

const FIRST_SCOPES = 50;
// A report reads the whole instance, which with more tokens than these would hold up the server.
const MOST_TOKENS_UNASKED = 2000;

export async function open(page, key) {
  const path = `instances/${key}`;
  const history = new History(key);
  let now = await get(path, cursors());
  let report = null;
  let variables = null;
  let laterFlows = [];
  let limit = FIRST_SCOPES;

  const timeline = new Timeline(history, noticing(show));
  const mover = new Mover(key, noticing(show));
  const diagram = new Diagram((id) =>
    mover.isActive ? mover.pick(id, heldJoins(now, report)) : timeline.goToElement(id),
  );
  const related = relatedCards();
  const [heading, why, scopes, scopeTools] = [h("header.heading"), h("div"), h("div"), h("div.group")];
  const whyNote = h("span.muted");
  const isLarge = () => now.counts.reduce((sum, each) => sum + each.active, 0) > MOST_TOKENS_UNASKED;
  const problem = h("p.problem", { role: "alert" });
  const askWhy = button("Ask why", () => attempt(askWhy, problem, updateReport), "small");
  const left = h("div.stack", mover.element, diagram.element, timeline.element);
  const right = h(
    "div.stack.side",
    card("Why", [problem, why], whyNote, askWhy),
    related.elements,
    card("Variables", scopes, scopeTools),
  );
  fill(page, h("div.instance", heading, left, right));

  const showMore = () => {
    limit *= 4;
    refresh();
  };
  async function show() {
    const model = await loadModel(now.instance.definition_key);
    const { step } = timeline;
    const shownModel = await loadModel((step && history.earlierDefinition(step)) || model.definition.key);
    const past = step && replay(history.events, step, limit, (position) => history.wholeValue(position));
    const isEditable = !past && now.instance.state === "ACTIVE" && may("operate");

    setTitle(`${model.title} ${now.instance.business_id ?? key}`);
    page.classList.toggle("past", Boolean(past));
    redraw(heading, [now.instance, now.states[key]], () => headingOf(now, model, mover));
    askWhy.hidden = !isLarge();
    whyNote.textContent = isLarge() ? "Updated on request, as the instance is large" : past ? "As it is now" : "";
    redraw(why, [report, isLarge(), now.incidents], () =>
      report ? whyOf(report, now, model) : !isLarge() && loading(),
    );
    related.show(now, model, !isLarge());
    const held = past || variables;
    redraw(scopes, [held?.scopes, held?.has_more_scopes, isEditable], () =>
      held ? variablesByScope(held, shownModel, { isEditable, showMore }) : loading(),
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
    const { counts, flows } = past || {
      counts: withJoins(now.counts, heldJoins(now, report)),
      flows: [...history.flows, ...laterFlows],
    };
    await diagram.show(shownModel, { counts, flows, current: element_id ?? flow_id, picked: mover.source });
  }

  // Where the instance is and what it holds change only with its history, which is cheap to ask for.
  let seen = null;
  const followInstance = async () => {
    const hasMore = await history.advance();
    await show();
    if (hasMore) return true;
    const view = JSON.stringify([history.events.length, limit, cursors()]);
    const isActive = now.instance.state === "ACTIVE";
    const mayHaveMoved = seen !== view || (history.isPartial && isActive);
    // What it has called can get stuck with no event in its own history.
    if (mayHaveMoved || (isActive && now.called.items.length)) now = await get(path, cursors());
    if (turnedBack(now)) return true;
    if (mayHaveMoved) {
      laterFlows = history.isPartial ? await get(`${path}/flows`) : [];
      await mover.follow(await loadModel(now.instance.definition_key));
      await show();
      variables = await get(`${path}/scopes`, { limit });
      seen = view;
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

/** The ids of those at which a token waits. Such a token is no element yet, so only the report knows of it. */
function heldJoins({ instance }, report) {
  const findings = (instance.state === "ACTIVE" && report?.findings) || [];
  const own = findings.filter((each) => each.code === "WAITING_AT_JOIN" && each.instance_key === instance.key);
  return own.map((each) => each.element_id);
}

function withJoins(counts, joins) {
  const all = new Map(counts.map((each) => [each.element_id, each]));
  for (const element_id of joins)
    all.set(element_id, { element_id, incidents: 0, stuck_calls: 0, ...all.get(element_id), holds_tokens: true });
  return [...all.values()];
}

const loading = () => h("p.more", "Loading…");

function headingOf({ instance, caller, states }, model, mover) {
  const { key, state, suspended, business_id, started_at, ended_at, tags } = instance;
  const isEnding = states[key].includes("TERMINATING");
  const resume = button("Resume", () => resumeInstance(key));
  return [
    h(
      "div",
      h(
        "h1",
        model.title,
        business_id && h("span.business", { title: business_id }, business_id),
        states[key].map(pill),
      ),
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
    isEnding && suspended && !caller && may("operate") && resume,
    state === "ACTIVE" &&
      !isEnding &&
      h(
        "div.group",
        may("work") &&
          button(
            "Publish message",
            noticing(() => publishMessage()),
          ),
        may("operate") && [
          button(
            "Move token",
            noticing(() => mover.begin(model)),
          ),
          button(
            "Migrate",
            noticing(() => migrateInstance(key, model)),
          ),
          // A called instance is suspended and ends with its caller.
          !caller && [
            suspended ? resume : button("Suspend", () => suspendInstance(key)),
            button("Cancel instance", () => cancelInstance(key), "plain.alarm"),
          ],
        ],
      ),
  ];
}

function whyOf({ summary, findings, subscriptions, tasks }, { instance, incidents }, model) {
  const actions = ({ code, element_id, evidence }) => {
    const at = (rows) => rows.filter((row) => row.element_id === element_id);
    const [awaited, [task], stopped] = [at(subscriptions), at(tasks), at(incidents.items)];
    if (code === "INCIDENT") {
      const resolve = noticing(() => resolveMatching({ instance: instance.key, element: element_id }));
      return [
        stopped.length === 1 && incidentVariables(stopped[0], model),
        may("operate") && button("Resolve", resolve, "small"),
      ];
    }
    const subscription = awaited.find((each) => Object.values(evidence).includes(each.correlation_key)) ?? awaited[0];
    const publish = (label, note) =>
      subscription &&
      may("work") &&
      button(
        label,
        noticing(() => publishMessage({ ...subscription, instance_key: instance.key }, note)),
        "small",
      );
    if (code === "WAITING_FOR_MESSAGE") return publish("Publish it");
    if (code.endsWith("_MISMATCH"))
      return publish(
        "Publish as awaited",
        "This is a new message. If the one that missed had variables, give them again.",
      );
    return (
      code.startsWith("WAITING") && task && h("a.button.small", { href: address(`tasks/${task.key}`) }, "Open task")
    );
  };
  return [h("p.summary", summary), findingList(findings, { key: instance.key, model, actions })];
}
