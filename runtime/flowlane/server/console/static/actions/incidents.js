// Resolves one incident or many.

import { get, post } from "../lib/api.js";
import { ask, field, input } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { notify } from "../lib/notices.js";
import { count, number } from "../lib/words.js";

const BATCH = 200;

export async function resolveMatching(filters) {
  const keys = [];
  for (let more; (more = await get("incidents/keys", { ...filters, cursor: keys.at(-1) })).length;) keys.push(...more);
  if (keys.length) resolveIncidents(keys);
  else notify("No such incident is open any more.", "warn");
}

/** The keys are fixed beforehand, so an incident that comes back is not resolved over and over. */
export function resolveIncidents(keys) {
  const progress = h("p.muted", { role: "status" });
  ask({
    title: keys.length === 1 ? "Resolve the incident" : `Resolve ${count(keys.length, "incident")}`,
    fields: [
      h("p", "What failed is tried again. Mend the cause first, or the incident will come back."),
      field(
        "Retries",
        input("retries", { type: "number", min: 1, value: 3, required: true }),
        "For a job: how many more attempts it gets.",
      ),
      progress,
    ],
    confirm: "Resolve",
    dismiss: keys.length > BATCH ? "Stop" : "Cancel",
    canStop: keys.length > BATCH,
    async act({ retries }) {
      const sums = { resolved: 0, retrying: 0, held: 0, came_back: 0, new: 0, gone: 0 };
      for (let tried = 0; tried < keys.length && progress.isConnected; tried += BATCH) {
        const batch = keys.slice(tried, tried + BATCH);
        const outcome = await post("incidents/resolve", { keys: batch, retries: Number(retries) });
        outcome.gone = batch.length - outcome.resolved - outcome.retrying - outcome.held - outcome.came_back;
        for (const name in sums) sums[name] += outcome[name];
        progress.textContent = `${number(tried + batch.length)} done so far.`;
      }
      notify(summary(sums), sums.came_back || sums.new ? "bad" : sums.held ? "warn" : sums.retrying ? "busy" : "good");
    },
  });
}

const summary = ({ resolved, retrying, held, came_back, new: raised, gone }) =>
  [
    resolved && `Resolved ${count(resolved, "incident")}.`,
    retrying && `${count(retrying, "job is", "jobs are")} being tried again.`,
    held && `${number(held)} will be tried again when the instance or the job type is resumed.`,
    came_back && `${count(came_back, "incident")} came straight back.`,
    raised && `That led to ${count(raised, "new incident")}.`,
    gone && `${count(gone, "was", "were")} no longer open.`,
  ]
    .filter(Boolean)
    .join(" ");
