// The inbox of user tasks, beside the one that is open.

import { address, get, signedInUser } from "../lib/api.js";
import { fill, h, redraw } from "../lib/dom.js";
import { refresh, watch } from "../lib/live.js";
import { cursor, filter, setTitle, turnBack } from "../lib/place.js";
import { choices, empty, menuFilter, pager, pill } from "../lib/widgets.js";
import { count, moment, number } from "../lib/words.js";
import { openTask } from "../parts/task.js";

const NAME = "flowlane.name";
const NARROWING = ["whose", "group", "process", "priority", "due"];
const DUE = [
  ["", "Due any time"],
  ["0", "Overdue"],
  ["1", "Due within a day"],
  ["7", "Due within a week"],
];
const PRIORITIES = [
  ["", "Any priority"],
  ["76", "Above 75"],
  ["51", "Above 50"],
  ["26", "Above 25"],
];
const SORTS = [
  ["", "Soonest due first"],
  ["priority", "Highest priority first"],
  ["group", "By group"],
  ["process", "By process"],
  ["oldest", "Oldest first"],
  ["newest", "Newest first"],
];

/** Without authentication the server knows no names, so the browser remembers the one that was typed. */
const user = () => signedInUser || (localStorage.getItem(NAME) ?? "").trim();

export async function open(page, key) {
  const [list, detail, offered] = [h("div"), h("div.stack.task"), h("div.offered")];
  const filters = h(
    "div.filters",
    !signedInUser && nameBox(),
    choices("Whose", "whose", { "": "All", mine: "Mine", unassigned: "Unassigned" }),
    offered,
    menuFilter("Due date", "due", DUE),
    menuFilter("Priority", "priority", PRIORITIES),
    menuFilter("Order", "sort", SORTS),
  );
  const inbox = h("nav.sidebar.wide", { "aria-label": "Inbox" }, h(key ? "h2" : "h1", "Inbox"), filters, list);
  fill(page, h(key ? "div.with-sidebar.detail-first" : "div.with-sidebar", inbox, detail));
  setTitle("Tasks");

  let total;
  const updateInbox = async () => {
    if (filter("whose") === "mine" && !user())
      return redraw(list, null, () => empty("Who are you?", "Enter your name above to see your tasks."));
    const given = Object.fromEntries([...NARROWING, "sort"].map((name) => [name, filter(name)]));
    const found = await get("tasks", { ...given, user: user(), cursor: cursor() });
    if (turnBack(found)) return true;
    redraw(list, [found, location.search], () => [taskList(found, key), pager(found.next)]);
    if (total === found.total) return;
    redraw(offered, await get("tasks/choices"), ({ groups, processes }) => [
      menuFilter("Group", "group", [["", "All groups"], ...groups.map((name) => [name, name])]),
      menuFilter("Process", "process", [["", "All processes"], ...Object.entries(processes).sort()]),
    ]);
    ({ total } = found);
  };
  if (!key) fill(detail, empty("No task is chosen", "Choose one from the inbox, to claim it and fill in its form."));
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

function taskList({ items, total, overdue }, openKey) {
  if (!items.length) {
    return NARROWING.some(filter)
      ? empty("No task matches", "There may be others. Try fewer filters.")
      : empty("No open tasks", "A task appears here when an instance reaches a user task.");
  }
  const item = (task) =>
    h(
      "a.row",
      { href: address(`tasks/${task.key}`) + location.search, "aria-current": String(task.key) === openKey && "page" },
      h(
        "span.what",
        h("strong", task.name ?? task.element_id),
        h("small", `${task.process_name ?? task.process_id} · ${task.business_id ?? task.instance_key}`),
        h(
          "small",
          [task.due_date && `Due ${moment(task.due_date)}`, `Priority ${task.priority}`].filter(Boolean).join(" · "),
        ),
        task.candidate_groups.length > 0 && h("small", task.candidate_groups.join(", ")),
      ),
      h(
        "span.marks",
        h(`span.pill.${task.assignee ? "busy" : "quiet"}`, task.assignee ?? "Unassigned"),
        task.is_overdue && pill("OVERDUE"),
      ),
    );
  return [
    h("p.totals", count(total, "task"), overdue > 0 && h("span.alarm", `, ${number(overdue)} overdue`)),
    h(
      "ul",
      items.map((each) => h("li", item(each))),
    ),
  ];
}
