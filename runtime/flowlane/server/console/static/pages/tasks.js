// The inbox of user tasks, beside the one that is open.

import { address, get, signedInUser } from "../lib/api.js";
import { fill, h, redraw } from "../lib/dom.js";
import { refresh, watch } from "../lib/live.js";
import { cursor, filter, setTitle } from "../lib/place.js";
import { choices, empty, pager, textFilter } from "../lib/widgets.js";
import { moment } from "../lib/words.js";
import { loadModels } from "../parts/model.js";
import { openTask } from "../parts/task.js";

const NAME = "flowlane.name";

/** Without authentication the server knows no names, so the browser remembers the one that was typed. */
const user = () => signedInUser || (localStorage.getItem(NAME) ?? "").trim();

export async function open(page, key) {
  const [list, detail] = [h("div"), h("div.stack.task")];
  const filters = h(
    "div.filters",
    !signedInUser && nameBox(),
    choices("Whose", "whose", { "": "All", mine: "Mine" }),
    textFilter("Candidate group", "group"),
  );
  const inbox = h("nav.sidebar.wide", { "aria-label": "Inbox" }, h(key ? "h2" : "h1", "Inbox"), filters, list);
  fill(page, h(key ? "div.with-sidebar.detail-first" : "div.with-sidebar", inbox, detail));
  setTitle("Tasks");

  const updateInbox = async () => {
    const isMine = filter("whose") === "mine";
    if (isMine && !user())
      return redraw(list, null, () => empty("Who are you?", "Enter your name above to see your tasks."));
    const found = await get("tasks", { user: isMine ? user() : "", group: filter("group"), cursor: cursor() });
    const models = await loadModels(found.instances);
    redraw(list, [found, location.search], () => [taskList(found, models, key), pager(found.next)]);
  };
  if (!key) fill(detail, empty("No task is open", "Choose one from the inbox, to claim it and fill in its form."));
  await Promise.all([watch(updateInbox), key && openTask(detail, key, user)]);
}

function nameBox() {
  const oninput = ({ target }) => {
    localStorage.setItem(NAME, target.value);
    refresh();
  };
  return h("input", {
    "aria-label": "Your name",
    placeholder: "Your name",
    autocomplete: "username",
    value: user(),
    oninput,
  });
}

function taskList({ items, instances }, models, openKey) {
  if (!items.length) return empty("No open tasks", "A task appears here when an instance reaches a Camunda user task.");
  const item = ({ key, name, element_id, instance_key, assignee, due_date }) =>
    h(
      "a.row",
      { href: address(`tasks/${key}`) + location.search, "aria-current": String(key) === openKey && "page" },
      h(
        "span.what",
        h("strong", name ?? element_id),
        h("small", `${models.get(instance_key).title} · ${instances[instance_key].business_id ?? instance_key}`),
        due_date && h("small", `Due ${moment(due_date)}`),
      ),
      h(`span.pill.${assignee ? "busy" : "quiet"}`, assignee ?? "Unassigned"),
    );
  return h(
    "ul",
    items.map((each) => h("li", item(each))),
  );
}
