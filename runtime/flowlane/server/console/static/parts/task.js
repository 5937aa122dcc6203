// One user task: who holds it, its form, and the buttons that claim and complete it.

import { openEntry } from "../form/entry.js";
import { address, get, may, post } from "../lib/api.js";
import { ask, attempt } from "../lib/dialog.js";
import { fill, h, redraw } from "../lib/dom.js";
import { watch } from "../lib/live.js";
import { goWithNotice } from "../lib/notices.js";
import { setTitle } from "../lib/place.js";
import { button, card, empty, instanceLink, pill, time } from "../lib/widgets.js";
import { valueOf } from "./variables.js";

/** `user` gives the reader's name. What is typed into the form is never redrawn. */
export async function openTask(container, key, user) {
  const path = `tasks/${key}`;
  const gone = empty(
    "This task is not here",
    may("read") ? "It has been deleted, or it never existed." : "It is neither assigned nor offered to you.",
  );
  let task = await get(path).catch(unlessOutOfSight);
  if (!task) return fill(container, gone);
  const title = task.name ?? task.element_id;
  setTitle(title);
  if (!task.is_open)
    return fill(container, h("header.heading", headingOf(task)), empty("This task is closed", ending(task)));

  const content = await get(`${path}/content`);
  const [heading, body, status] = [h("header.heading"), h("div.form"), h("p.outcome", { role: "status" })];
  const problem = h("p.problem", { role: "alert" });
  let isAwaited = false; // whether the completion that listeners are checking is the reader's
  let completions = 0;
  const complete = () =>
    attempt(submit, problem, async () => {
      const sent = await post(`${path}/complete`, { user: user(), ...(await entry.read()) });
      completions += 1;
      isAwaited = true;
      show(sent);
    });
  const submit = button("Complete task", complete, "primary");
  const seen = content.variables.map(({ name, value }) => h("li.variable", h("code.name", name), valueOf(value, name)));
  fill(
    container,
    heading,
    h("section.card", body, may("do_tasks") && h("footer", status, problem, submit)),
    seen.length > 0 && card("Variables", h("ul", seen)),
    Object.assign(gone, { hidden: true }),
  );
  const note = content.form_elsewhere
    ? `Its form is kept elsewhere: ${content.form_elsewhere}`
    : "This task has no form.";
  const entry = await openEntry(body, {
    schema: content.form,
    data: content.form_data,
    latest: async () => (await get(`${path}/content`)).form_data,
    path,
    note,
    onSubmit: complete,
  });

  function show(latest) {
    task = latest;
    if (isAwaited && task.state === "COMPLETED") {
      entry.forget();
      goWithNotice(address("tasks") + location.search, `Completed ${title}.`);
    }
    isAwaited &&= task.state === "COMPLETING";
    submit.hidden = !task.is_open;
    submit.disabled = task.state === "COMPLETING";
    status.className = task.is_open && task.denial && !submit.disabled ? "outcome problem" : "outcome muted";
    redraw(status, [task.state, task.denial], () => outcome(task));
    redraw(heading, [task, user()], () => [headingOf(task), assignment(task, user(), problem)]);
  }
  await watch(async () => {
    const before = completions;
    const latest = await get(path).catch(unlessOutOfSight);
    // The form is only hidden, since the task may come back.
    for (const part of container.children) part.hidden = (part === gone) !== !latest;
    if (latest && before === completions) show(latest); // or else it may be from before the completion
  });
}

function unlessOutOfSight(error) {
  if (![403, 404].includes(error.status)) throw error;
}

function outcome(task) {
  if (!task.is_open) return ending(task);
  if (task.state === "COMPLETING") return "Not completed yet: the process is checking it. What you entered is kept.";
  return task.denial && `The process refused: ${task.denial}`;
}

const ending = ({ state, closed_by, ended_at }) => [
  `It was ${state === "COMPLETED" ? "completed" : "cancelled"}${closed_by ? ` by ${closed_by}` : ""} on `,
  time(ended_at),
  ".",
];

function assignment({ key, assignee, is_open }, user, problem) {
  if (!is_open || !may("do_tasks")) return null;
  const send = (action) => post(`tasks/${key}/${action}`, { user, assignee });
  // The second click of a pair would land on the button that has taken the first one's place.
  const control = (label, onclick) =>
    button(label, (event) => event.detail > 1 || onclick(event.target), "plain", { "data-id": "assignment" });
  const atOnce = (label, action) => control(label, (target) => attempt(target, problem, () => send(action)));
  if (!assignee) return atOnce("Claim", "claim");
  if (assignee === user) return atOnce("Unassign", "unassign");
  const afterAsking = (label, action) =>
    control(label, () =>
      ask({
        title: `Take this task from ${assignee}?`,
        fields: h("p", "They may be working on it. Its history will say who took it."),
        confirm: label,
        act: () => send(action),
      }),
    );
  const isClerk = !may("read");
  return !isClerk && h("div.group", afterAsking("Unassign", "unassign"), afterAsking("Take over", "claim"));
}

function headingOf(task) {
  const candidates = [...task.candidate_users, ...task.candidate_groups];
  const instance = `${task.process_name ?? task.process_id} ${task.business_id ?? task.instance_key}`;
  return h(
    "div",
    h(
      "h1",
      task.name ?? task.element_id,
      task.state !== "CREATED" && pill(task.state),
      task.is_overdue && pill("OVERDUE"),
    ),
    h(
      "p.facts",
      may("read") ? instanceLink(task.instance_key, instance) : h("span", instance),
      h("span", task.assignee ? `Assigned to ${task.assignee}` : "Unassigned"),
      candidates.length > 0 && h("span", `Candidates: ${candidates.join(", ")}`),
      task.due_date && h("span", "Due ", time(task.due_date)),
      task.follow_up_date && h("span", "Follow up ", time(task.follow_up_date)),
      h("span", `Priority ${task.priority}`),
    ),
  );
}
