// Chooses the page from the address, and sets up what all pages share.

import { acceptDrops, deployButton } from "./actions/deploy.js";
import { finder } from "./actions/find.js";
import { prefix } from "./lib/api.js";
import { showWaitingNotice } from "./lib/notices.js";
import { failure } from "./lib/widgets.js";

const PAGES = {
  "": ["processes", "./pages/processes.js"],
  processes: ["processes", "./pages/processes.js"],
  instances: ["processes", "./pages/instance.js"],
  incidents: ["incidents", "./pages/incidents.js"],
  messages: ["messages", "./pages/messages.js"],
  tasks: ["tasks", "./pages/tasks.js"],
};

const [, name = "", key] = location.pathname.slice(prefix.length).split("/");
const [section, module] = PAGES[name];
const page = document.getElementById("page");

document.querySelector(`[data-section="${section}"]`).setAttribute("aria-current", "page");
document.getElementById("tools").append(finder(), deployButton());
acceptDrops();
showWaitingNotice();

try {
  await (await import(module)).open(page, key);
} catch (error) {
  page.replaceChildren(failure(error));
}
