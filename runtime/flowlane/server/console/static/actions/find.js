// Goes to an instance by its key or its business id.

import { address, get } from "../lib/api.js";
import { tell } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { noticing, notify } from "../lib/notices.js";
import { instanceLink, nothing, pill, table } from "../lib/widgets.js";

export function finder() {
  const box = h("input", {
    type: "search",
    required: true,
    "aria-label": "Find an instance",
    placeholder: "Key or business id",
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.closest("input, textarea, select, dialog")) return;
    event.preventDefault();
    box.focus();
  });
  const search = noticing(() => find(box.value));
  const onsubmit = (event) => {
    event.preventDefault();
    search();
  };
  return h("form", { role: "search", onsubmit }, box);
}

async function find(text) {
  const found = (await get("find", { text })).map(({ instance, state }) => ({ ...instance, state }));
  if (found.length === 0) return notify(`No instance has the key or the business id ${JSON.stringify(text)}.`, "warn");
  if (found.length === 1) return location.assign(address(`instances/${found[0].key}`));
  const columns = {
    Instance: (each) => instanceLink(each.key),
    Process: (each) => each.process_id,
    "Business id": (each) => each.business_id ?? nothing(),
    State: (each) => h("div.group", each.state.map(pill)),
  };
  tell("Several instances match", table(found, columns));
}
