// Chooses the page from the address, and sets up what all pages share.

import { acceptDrops, deployButton } from "./actions/deploy.js";
import { finder } from "./actions/find.js";
import { may, prefix } from "./lib/api.js";
import { whileLoading } from "./lib/live.js";
import { showWaitingNotice } from "./lib/notices.js";
import { failure } from "./lib/widgets.js";

const PAGES = {
  "": ["processes", "./pages/processes.js"],
  processes: ["processes", "./pages/processes.js"],
  instances: ["processes", "./pages/instance.js"],
  incidents: ["incidents", "./pages/incidents.js"],
  jobs: ["jobs", "./pages/jobs.js"],
  messages: ["messages", "./pages/messages.js"],
  tasks: ["tasks", "./pages/tasks.js"],
};

const [, name = "", key] = location.pathname.slice(prefix.length).split("/");
const [section, module] = PAGES[name];
const page = document.getElementById("page");

document.querySelector(`[data-section="${section}"]`).setAttribute("aria-current", "page");
const tools = document.getElementById("tools");
if (may("read")) tools.append(finder());
else for (const link of document.querySelectorAll('[data-section]:not([data-section="tasks"])')) link.remove();
if (may("administer")) tools.append(deployButton());
// In the inbox, a dropped file is more likely meant for a form.
if (may("administer") && section !== "tasks") acceptDrops();
showWaitingNotice();

try {
  await whileLoading(import(module).then(({ open }) => open(page, key)));
} catch (error) {
  page.replaceChildren(failure(error));
}
