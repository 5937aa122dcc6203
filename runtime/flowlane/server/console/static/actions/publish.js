// Publishes a message, and says what became of it.

import { post } from "../lib/api.js";
import { ask, field, input, variablesField } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { notify } from "../lib/notices.js";
import { moment } from "../lib/words.js";

const LIFETIMES = [
  [0, "Not at all"],
  [60, "For a minute"],
  [3600, "For an hour"],
  [86400, "For a day"],
  [604800, "For a week"],
];
const USUAL_SECONDS = 3600;

/** A `subscription` fills in its name and key. */
export function publishMessage(subscription, note) {
  const lifetimes = LIFETIMES.map(([value, text]) => h("option", { value, selected: value === USUAL_SECONDS }, text));
  ask({
    title: "Publish a message",
    fields: [
      h(
        "div.pair",
        field("Message name", input("name", { required: true, value: subscription?.message_name })),
        field("Correlation key", input("correlation_key", { value: subscription?.correlation_key })),
      ),
      note && h("p.muted", note),
      variablesField(),
      h(
        "div.pair",
        field("Keep in the buffer", h("select", { name: "ttl_seconds" }, lifetimes), "For instances that come later."),
        field("Message id", input("message_id"), "Optional. Guards against duplicates."),
      ),
    ],
    confirm: "Publish",
    async act(values) {
      // A text box drops line breaks, which may be the very reason that a key is missed.
      const awaited = subscription?.correlation_key;
      if (awaited?.replace(/[\r\n]/g, "") === values.correlation_key) values.correlation_key = awaited;
      const receipt = await post("messages", { ...values, ttl_seconds: Number(values.ttl_seconds) });
      if (receipt.instance_keys.length) notify(`Received by instance ${receipt.instance_keys.join(", ")}.`);
      else if (receipt.buffered_until)
        notify(`Nothing waits for it. Buffered until ${moment(receipt.buffered_until)}.`, "warn");
      else notify("Nothing waits for it, so it was dropped.", "warn");
    },
  });
}
