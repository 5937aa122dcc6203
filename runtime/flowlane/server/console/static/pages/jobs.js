// The job types: how many jobs wait, and what holds them back.

import { get, may, post } from "../lib/api.js";
import { ask, attempt, field, input } from "../lib/dialog.js";
import { fill, h, redraw } from "../lib/dom.js";
import { watch } from "../lib/live.js";
import { notify } from "../lib/notices.js";
import { setTitle } from "../lib/place.js";
import { button, card, empty, nothing, pill, table } from "../lib/widgets.js";
import { number } from "../lib/words.js";

export async function open(page) {
  const [list, problem] = [h("div"), h("p.problem", { role: "alert" })];
  const facts = h("p.facts", "A throttle or a pause holds for every worker, and spends no retries.");
  fill(
    page,
    h("div.stack.narrow", h("header.heading", h("div", h("h1", "Jobs"), facts)), problem, card("Job types", list)),
  );
  setTitle("Jobs");

  const columns = {
    Type: ({ key }) => h("code.exact", key),
    Waiting: ({ counts }) => number(counts?.waiting ?? 0),
    Running: ({ counts }) => number(counts?.activated ?? 0),
    "Backing off": ({ counts }) => number(counts?.backing_off ?? 0),
    Suspended: ({ counts }) => number(counts?.suspended ?? 0),
    "With incident": ({ counts }) => number(counts?.stopped ?? 0),
    Throttle: ({ throttle }) =>
      throttle ? h("div.group", throttle.paused && pill("PAUSED"), limits(throttle)) : nothing(),
    _Action: (each) => may("operate") && h("div.group.actions", actions(each, problem)),
  };
  await watch(async () =>
    redraw(list, await get("jobs"), (types) =>
      types.length
        ? table(types, columns)
        : empty("No open jobs", "A type appears here with its first job or handler."),
    ),
  );
}

const limits = ({ rate, per, concurrency }) =>
  [rate && `${number(rate)} in ${number(per)} s`, concurrency && `${number(concurrency)} at once`]
    .filter(Boolean)
    .join(", ");

function actions({ key: type, throttle }, problem) {
  const verb = throttle?.paused ? "Resume" : "Pause";
  const toggle = ({ target, detail }) =>
    detail > 1 || attempt(target, problem, () => post("jobs/pause", { type, paused: !throttle?.paused }));
  return [
    button("Throttle", () => setLimits(type, throttle), "small", { "aria-label": `Throttle ${type}` }),
    button(verb, toggle, "small", { "aria-label": `${verb} ${type}`, "data-id": "pause" }),
  ];
}

function setLimits(type, throttle) {
  const amount = (name, value, more) => input(name, { type: "number", min: 1, value, ...more });
  const inWords = (limited) => limits(limited ?? {}) || "no limit";
  let seen = inWords(throttle);
  ask({
    title: `Throttle ${type}`,
    fields: [
      h(
        "div.pair",
        field("Jobs started", amount("rate", throttle?.rate), "Leave it empty for no limit."),
        field("Within seconds", amount("per", throttle?.per ?? 1, { min: 0.001, step: "any", required: true })),
      ),
      field("Jobs at once", amount("concurrency", throttle?.concurrency), "Leave it empty for no limit."),
    ],
    confirm: "Save",
    async act({ rate, per, concurrency }) {
      const given = { rate: Number(rate) || null, per: Number(per), concurrency: Number(concurrency) || null };
      const present = inWords((await get("jobs")).find((each) => each.key === type)?.throttle);
      if (present !== seen) {
        seen = present;
        throw new Error(`Not saved: it has been changed meanwhile, to ${present}. Save again to replace that.`);
      }
      await post("jobs/throttle", { type, ...given });
      notify(`${type}: ${inWords(given)}.`);
    },
  });
}
