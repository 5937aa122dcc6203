// One user task: who holds it, its form, and the buttons that claim and complete it.

import { address, get, post } from "../lib/api.js";
import { attempt, variablesField } from "../lib/dialog.js";
import { fill, h, redraw } from "../lib/dom.js";
import { watch } from "../lib/live.js";
import { goWithNotice } from "../lib/notices.js";
import { setTitle } from "../lib/place.js";
import { button, card, empty, instanceLink, pill, time } from "../lib/widgets.js";
import { renderForm } from "./form.js";
import { valueOf } from "./variables.js";

/** `user` gives the reader's name. What is typed into the form is never redrawn. */
export async function openTask(container, key, user) {
  const path = `tasks/${key}`;
  const first = await get(path);
  if (!first)
    return fill(container, empty("This task is not open", "It has been completed or cancelled, or it never existed."));
  const content = await get(`${path}/content`);
  const title = first.name ?? first.element_id;
  setTitle(title);

  const [heading, body, problem] = [h("header.heading"), h("div.form"), h("p.problem", { role: "alert" })];
  const complete = () =>
    attempt(submit, problem, async () => {
      const variables = form.read();
      if (variables === null) throw new Error("Some fields need your attention.");
      await post(`${path}/complete`, { user: user(), variables });
      goWithNotice(address("tasks") + location.search, `Completed ${title}.`);
    });
  const submit = button("Complete task", complete, "primary");
  const seen = content.variables.map(({ name, value }) => h("li.variable", h("code.name", name), valueOf(value, name)));
  fill(
    container,
    heading,
    h("section.card", body, h("footer", problem, submit)),
    seen.length > 0 && card("Variables", h("ul", seen)),
  );
  const form = await formOf(body, first, content, complete);

  const act = (action) => (event) => attempt(event.target, problem, () => post(`${path}/${action}`, { user: user() }));
  let last = first;
  await watch(async () => {
    const task = await get(path);
    last = task ?? last;
    redraw(heading, task, () => [
      h(
        "div",
        h("h1", title, task ? task.state !== "CREATED" && pill(task.state) : pill("NO_LONGER_OPEN")),
        facts(last, content.instance),
      ),
      task &&
        button(task.assignee ? "Unassign" : "Claim", act(task.assignee ? "unassign" : "claim"), "plain", {
          "data-id": "assignment",
        }),
    ]);
  });
}

async function formOf(body, task, { form, form_data }, onSubmit) {
  let note = task.external_form_reference
    ? `Its form is kept elsewhere: ${task.external_form_reference}`
    : "This task has no form.";
  try {
    if (form) return await renderForm(body, form, form_data, onSubmit);
  } catch (error) {
    note = `Its form cannot be shown: ${error.message}`;
  }
  fill(body, h("p.muted", note), variablesField());
  return { read: () => body.querySelector("textarea").value };
}

function facts(task, instance) {
  const candidates = [...task.candidate_users, ...task.candidate_groups];
  return h(
    "p.facts",
    instanceLink(instance.key, `${instance.process_id} ${instance.business_id ?? instance.key}`),
    h("span", task.assignee ? `Assigned to ${task.assignee}` : "Unassigned"),
    candidates.length > 0 && h("span", `Candidates: ${candidates.join(", ")}`),
    task.due_date && h("span", "Due ", time(task.due_date)),
    task.follow_up_date && h("span", "Follow up ", time(task.follow_up_date)),
    h("span", `Priority ${task.priority}`),
  );
}
