// A Camunda form, rendered by form-js. Only this folder knows that library.

import { address, post } from "../lib/api.js";
import { fill, h, loadVendored, redraw } from "../lib/dom.js";
import { asBase64 } from "../lib/files.js";
import { isWideInteger, parseKeepingDigits, stringify } from "../lib/json.js";
import { button } from "../lib/widgets.js";
import { guardDates } from "./dates.js";
import { Edits } from "./edits.js";
import { confine, textOnly } from "./text.js";

const LONGEST_SHOWN = 200;

/**
 * `path` is the API's for the form's owner, and `draft` keeps what is typed. `latest` fetches `data` anew.
 * Gives `read()`, which uploads the chosen files and gives the reader's changes as JSON text.
 */
export async function renderForm(
  container,
  { schema: schemaText, data: dataText = "{}", path, draft, latest, onSubmit },
) {
  await Promise.all([loadVendored("form-js/form-viewer.umd.js"), loadVendored("form-js/form-js.css")]);
  const schema = JSON.parse(schemaText);
  const texts = new Set();
  schema.components = confine(schema.components, texts);
  const wide = new Set();
  const given = parseKeepingDigits(dataText, wide);
  keepDigits(wide);

  const [notes, fields] = [h("div.form-notes"), h("div")];
  fill(container, notes, fields);
  const form = new window.FormViewer.Form({
    container: fields,
    debounce: false,
    additionalModules: [textOnly(texts), documentsAt(path)],
    properties: { textLinkTarget: "_blank" },
  });
  const restored = draft.read() ?? [];
  const edits = new Edits(form, fields, given, wide);
  const dropped = await edits.begin(schema, restored);

  const showNotes = () =>
    redraw(notes, [edits.unshown(), wrongDates()], ([unshown, wrong]) => [
      restored.length > dropped.length && draftNote(draft),
      dropped.map((name) =>
        h("p.note", `The list “${name}” has been changed meanwhile. Enter your changes to it again.`),
      ),
      unshown.map(keptNote),
      wrong.map((text) => h("p.problem", { role: "alert" }, text)),
    ]);
  const wrongDates = guardDates(fields, showNotes);
  form.on("changed", () => {
    draft.write(edits.differences());
    showNotes();
  });
  let due; // once for all the fields that appear together
  form.on("formFieldInstance.added", () => {
    clearTimeout(due);
    due = setTimeout(showNotes);
  });
  showNotes();

  fields.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });
  let isReading = false;
  form.on("submit", () => void (isReading || onSubmit()));
  const uploads = new WeakMap();
  const upload = async (file) => {
    if (!uploads.has(file))
      uploads.set(
        file,
        await post(`${path}/uploads`, { name: file.name, type: file.type, content: await asBase64(file) }),
      );
    return JSON.parse(uploads.get(file));
  };
  return {
    async read() {
      await settled();
      isReading = true;
      const { errors, files } = form.submit();
      isReading = false;
      await settled();
      // A date without its time is an error that the library only shows.
      if (
        Object.keys(errors).length ||
        wrongDates().length ||
        fields.querySelector(".fjs-form-field-datetime.fjs-has-errors")
      )
        throw new Error("Some fields need your attention.");
      const outdated = latest ? await edits.outdated(async () => parseKeepingDigits(await latest(), wide)) : [];
      if (outdated.length)
        throw new Error(
          `The form computes with ${outdated.join(", ")}, which has changed. Reload the page: your draft is kept.`,
        );
      const references = new Map();
      for (const [key, chosen] of files) references.set(key, await Promise.all(chosen.map(upload)));
      return { changes: stringify(edits.change(references)) };
    },
  };
}

/** The library hands a value on in steps, each after the next frame. */
async function settled() {
  for (let step = 0; step < 3; step += 1) await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}

/** The form holds integers beyond 2^53 as strings of digits, and they become numbers again on the way out. */
function keepDigits(wide) {
  const { config } = window.FormViewer.Numberfield;
  const toNumber = (config.toNumber ??= config.sanitizeValue);
  config.sanitizeValue = (given) =>
    typeof given.value === "string" && isWideInteger(given.value) && wide.add(given.value)
      ? given.value
      : toNumber(given);
}

function documentsAt(path) {
  const buildUrl = ({ documentId, metadata }) =>
    location.origin +
    address(`console/api/${path}/documents/${encodeURIComponent(documentId)}`, { type: metadata.contentType });
  return { documentEndpointBuilder: ["value", { buildUrl }] };
}

function draftNote(draft) {
  const discard = () => {
    draft.discard();
    location.reload();
  };
  return h("p.note", "What you entered before is back, apart from files. ", button("Discard draft", discard, "link"));
}

function keptNote({ label, value, fileNames }) {
  if (fileNames) return h("p.note", `${label} has ${fileNames.join(", ")}. Choosing files replaces that.`);
  const text = JSON.stringify(value);
  return h(
    "p.note",
    `${label} holds `,
    h("code.exact", text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text),
    ", which its field cannot show. It is kept unless you change it.",
  );
}
