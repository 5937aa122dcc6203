// Publishes a message, and says what became of it.

import { get, post } from "../lib/api.js";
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

/** A `subscription` fills in its name and key. The message is then meant for its instance, and is not kept for others. */
export async function publishMessage(subscription, note) {
  const { message_name: name, correlation_key: awaited, instance_key: meant } = subscription ?? {};
  const reached = subscription ? await get("messages/receivers", { name, correlation_key: awaited }) : [];
  const others = reached.map((each) => each.instance_key).filter((key) => key !== meant);
  const warning =
    others.length === reached.length
      ? `It would reach instance ${others.join(", ")}, which has waited longer for this name and key, and not ${meant}.`
      : `It will also reach instance ${others.join(", ")}, which waits for the same name and key.`;
  const seconds = subscription ? 0 : USUAL_SECONDS;
  const lifetimes = LIFETIMES.map(([value, text]) => h("option", { value, selected: value === seconds }, text));
  ask({
    title: "Publish a message",
    fields: [
      h(
        "div.pair",
        field("Message name", input("name", { required: true, value: name })),
        field("Correlation key", input("correlation_key", { value: awaited })),
      ),
      others.length > 0 && h("p.note", warning),
      note && h("p.muted", note),
      subscription && h("p.muted", "Like any message, it also starts each process that begins with it."),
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
      if (awaited?.replace(/[\r\n]/g, "") === values.correlation_key) values.correlation_key = awaited;
      const meant_for = values.name === name && values.correlation_key === awaited ? meant : null;
      const receipt = await post("messages", { ...values, meant_for, ttl_seconds: Number(values.ttl_seconds) });
      const besides = receipt.instance_keys.filter((key) => key !== meant_for);
      if (meant_for && besides.length && receipt.instance_keys.includes(meant_for))
        notify(`Received by instance ${meant_for}, and also by instance ${besides.join(", ")}.`, "warn");
      else if (receipt.instance_keys.length) notify(`Received by instance ${receipt.instance_keys.join(", ")}.`);
      else if (receipt.buffered_until)
        notify(`Nothing waits for it. Buffered until ${moment(receipt.buffered_until)}.`, "warn");
      else notify("Nothing waits for it, so it was dropped.", "warn");
    },
  });
}
