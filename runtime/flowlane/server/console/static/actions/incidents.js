// Resolves one incident or many.

import { post } from "../lib/api.js";
import { ask, field, input } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { notify } from "../lib/notices.js";
import { count, number } from "../lib/words.js";

const BATCH = 200;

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
    async act({ retries }) {
      let resolved = 0;
      let tried = 0;
      // Closing the dialog stops a long run.
      for (; tried < keys.length && progress.isConnected; tried += BATCH) {
        resolved += await post("incidents/resolve", {
          keys: keys.slice(tried, tried + BATCH),
          retries: Number(retries),
        });
        progress.textContent = `${number(resolved)} resolved so far.`;
      }
      const gone = Math.min(tried, keys.length) - resolved;
      notify(`Resolved ${count(resolved, "incident")}.${gone ? ` ${count(gone, "was", "were")} no longer open.` : ""}`);
    },
  });
}
