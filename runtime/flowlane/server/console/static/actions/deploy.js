// Deploys the files that are dropped on any page, or chosen with the button.

import { address, post } from "../lib/api.js";
import { tell } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { asBase64 } from "../lib/files.js";
import { goWithNotice, notify } from "../lib/notices.js";
import { button } from "../lib/widgets.js";

export function deployButton(label = "Deploy", kind = "plain") {
  const choose = () => {
    const onchange = () => deploy([...picker.files]);
    const picker = h("input", { type: "file", multiple: true, accept: ".bpmn,.dmn,.form", onchange });
    picker.click();
  };
  return button(label, choose, kind);
}

export function acceptDrops() {
  const veil = h("div.veil", { hidden: true }, h("p", "Drop .bpmn, .dmn and .form files to deploy them"));
  document.body.append(veil);
  const onFiles = (type, handle) =>
    window.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      handle(event);
    });
  onFiles("dragover", () => (veil.hidden = false));
  onFiles("dragleave", (event) => (veil.hidden = !event.relatedTarget));
  onFiles("drop", (event) => {
    veil.hidden = true;
    deploy([...event.dataTransfer.files]);
  });
}

async function deploy(files) {
  if (!files.length) return;
  try {
    const deployment = await post("deployments", { files: await Promise.all(files.map(encode)) });
    const { processes, decisions, forms, created } = deployment;
    const names = [...processes, ...decisions, ...forms].map(
      (each) => `${each.name ?? each.process_id ?? each.decision_id ?? each.form_id} (version ${each.version})`,
    );
    const text = `${created ? "Deployed" : "Already deployed:"} ${names.join(", ")}.`;
    if (processes.length) goWithNotice(address(`processes/${processes[0].key}`), text);
    else notify(text);
  } catch (error) {
    tell("The deployment failed", h("p.problem", { role: "alert" }, error.message));
  }
}

/** As bytes, since an XML file names its own encoding. */
const encode = async (file) => ({ name: file.name, content: await asBase64(file) });
