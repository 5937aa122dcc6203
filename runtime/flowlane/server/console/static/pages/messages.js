// Messages: what was published, what waits, what is in the buffer, and what came close.

import { publishMessage } from "../actions/publish.js";
import { get, may } from "../lib/api.js";
import { tell } from "../lib/dialog.js";
import { fill, h, redraw } from "../lib/dom.js";
import { watch } from "../lib/live.js";
import { noticing } from "../lib/notices.js";
import { cursor, filter, setTitle, turnBack } from "../lib/place.js";
import {
  button,
  choices,
  empty,
  exact,
  instanceLink,
  nothing,
  pager,
  pill,
  quoted,
  table,
  textFilter,
  time,
} from "../lib/widgets.js";
import { count } from "../lib/words.js";
import { findingList } from "../parts/findings.js";

const MESSAGE_COLUMNS = {
  Message: (each) => [h("strong", exact(each.name)), each.message_id && h("small", "id ", h("code", each.message_id))],
  "Correlation key": (each) => quoted(each.correlation_key),
  Outcome: (each) => pill(each.outcome),
  "Received by": ({ deliveries }) => (deliveries.length ? deliveries.map(receiver) : nothing()),
  Published: (each) => time(each.published_at),
  "Kept until": (each) => time(each.expires_at === each.published_at ? null : each.expires_at),
  _Action: (each) =>
    button(
      "Why?",
      noticing(() => explain(each)),
      "small",
    ),
};

const SUBSCRIPTION_COLUMNS = {
  Message: (each) => h("strong", exact(each.message_name)),
  "Correlation key": (each) => quoted(each.correlation_key),
  Instance: receiver,
  Element: (each) => h("code", each.element_id),
  Since: (each) => time(each.opened_at),
  _Action: (each) =>
    may("work") &&
    button(
      "Publish it",
      noticing(() => publishMessage(each)),
      "small",
    ),
};

const VIEWS = {
  "": {
    label: "Published",
    path: "messages",
    draw: (items) => table(items, MESSAGE_COLUMNS),
    none: () =>
      empty(
        "Nothing has been published",
        "Every publish appears here with its outcome, even one that nothing received.",
      ),
  },
  subscriptions: {
    label: "Subscriptions",
    path: "messages/subscriptions",
    draw: (items) => table(items, SUBSCRIPTION_COLUMNS),
    none: () =>
      empty("No instance waits for a message", "One appears here when it reaches a receive task or a message event."),
  },
  buffer: {
    label: "Buffer",
    path: "messages/buffer",
    draw: (items) => table(items, MESSAGE_COLUMNS),
    none: () =>
      empty("The buffer is empty", "A message stays here for its time to live, for instances that come later."),
  },
  misses: {
    label: "Near misses",
    path: "messages/misses",
    draw: (items) => items.map(nearMiss),
    none: ({ examined, next }) =>
      empty(
        next
          ? "None among these, but there are older messages"
          : cursor()
            ? "No further near misses"
            : "No near misses",
        `This page looked at ${count(examined, "message")} that nothing received, for a mistyped name or key, or bad timing.`,
      ),
  },
};

export async function open(page) {
  const list = h("div");
  const tabs = choices(
    "View",
    "view",
    Object.fromEntries(Object.entries(VIEWS).map(([name, { label }]) => [name, label])),
  );
  const heading = h(
    "div",
    h("h1", "Messages"),
    h("p.facts", "A message reaches the instances that wait for its name and its correlation key."),
  );
  const publish =
    may("work") &&
    button(
      "Publish message",
      noticing(() => publishMessage()),
      "primary",
    );
  fill(
    page,
    h(
      "div.stack.narrow",
      h("header.heading", heading, publish),
      h("section.card", h("header", tabs, textFilter("Name or key", "text")), list),
    ),
  );
  setTitle("Messages");

  await watch(async () => {
    const view = VIEWS[Object.hasOwn(VIEWS, filter("view")) ? filter("view") : ""];
    const found = await get(view.path, { cursor: cursor(), text: filter("text") });
    // A page of near misses can be empty with more to come.
    if (view !== VIEWS.misses && turnBack(found)) return true;
    const isSearched = filter("text").trim() && !found.next && !cursor();
    const none = isSearched
      ? () => empty("Nothing matches", "The search finds any part of a name or a key.")
      : view.none;
    redraw(list, [found, location.search], () => [
      found.items.length ? view.draw(found.items) : none(found),
      pager(found.next),
    ]);
  });
}

function receiver({ process_id, instance_key }) {
  return h("div", instanceLink(instance_key, `${process_id} ${instance_key}`));
}

function nearMiss({ message, findings }) {
  const facts = [
    h("strong", exact(message.name)),
    quoted(message.correlation_key),
    pill(message.outcome),
    time(message.published_at),
  ];
  return h("article.miss", { "data-id": message.key }, h("header.group", facts), findingList(findings));
}

async function explain({ key, name, correlation_key }) {
  const report = await get("messages/why", { key, name, correlation_key });
  tell("What became of this message", h("p", report.summary), findingList(report.findings));
}
