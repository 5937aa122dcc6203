// A Camunda form, rendered by form-js. This is the only file that knows that library.

import { loadVendored } from "../lib/dom.js";
import { Digits, isWideInteger, parseKeepingDigits, stringify } from "../lib/json.js";

const PUNCTUATION = /[!-/:-@[-`{-~]/g;
const LINK_PUNCTUATION = /[[\]:@.]/g;
const NOT_SHOWN = {
  iframe: "An embedded page",
  image: "An image",
  documentPreview: "A document",
  filepicker: "A file picker",
};

/** Gives `read()`, which gives the form's values as JSON text, or null if it shows errors. */
export async function renderForm(container, schemaText, variablesText, onSubmit) {
  await Promise.all([loadVendored("form-js/form-viewer.umd.js"), loadVendored("form-js/form-js.css")]);
  const { Form, Numberfield } = window.FormViewer;
  const schema = JSON.parse(schemaText);
  const texts = new Set();
  schema.components = confine(schema.components, texts);

  // The form holds integers beyond 2^53 as strings of digits, and they become numbers again on the way out.
  const wide = new Set();
  const data = parseKeepingDigits(variablesText, wide);
  const toNumber = (Numberfield.config.toNumber ??= Numberfield.config.sanitizeValue);
  Numberfield.config.sanitizeValue = (given) =>
    typeof given.value === "string" && isWideInteger(given.value) && wide.add(given.value)
      ? given.value
      : toNumber(given);

  const form = new Form({ container, additionalModules: [textOnly(texts)], properties: { textLinkTarget: "_blank" } });
  await form.importSchema(schema, data);

  let isReading = false;
  form.on("submit", () => void (isReading || onSubmit()));
  return {
    read() {
      isReading = true;
      const { data, errors } = form.submit();
      isReading = false;
      return Object.keys(errors).length ? null : stringify(restoreIntegers(form, data, wide));
    },
  };
}

/** Replaces the components that would bring in markup or reach another server. `texts` gets those in Markdown. */
function confine(components = [], texts) {
  return components.map((component) => {
    const { type, id, layout, conditional, content = "", source } = component;
    const asText = (text) => texts.add(text) && { type: "text", id, layout, conditional, text };
    if (type === "text") return asText(component.text ?? "");
    if (type === "html")
      return asText(
        content
          .replace(/<(style|script)[^]*?<\/\1>|<[^<>]*>/gi, " ")
          .replace(/\s+/g, " ")
          .trim(),
      );
    if (Object.hasOwn(NOT_SHOWN, type) && !(type === "image" && source?.startsWith("data:"))) {
      return asText(`*${NOT_SHOWN[type]} stands here, which the console does not show.*`);
    }
    return component.components ? { ...component, components: confine(component.components, texts) } : component;
  });
}

/** The author's Markdown is rendered. HTML in it, and any markup in a variable, is shown as it was written. */
function textOnly(texts) {
  const { FeelersTemplating, MarkdownRenderer } = window.FormViewer;
  const [templating, markdown] = [new FeelersTemplating(), new MarkdownRenderer()];
  const evaluate = templating.evaluate.bind(templating);
  templating.evaluate = (template, context, options) => {
    if (!texts.has(template)) return evaluate(template, context, options);
    // A text that is one expression mixes the author's Markdown with variables, so it loses only its links.
    const special = template.startsWith("=") ? LINK_PUNCTUATION : PUNCTUATION;
    const sanitizer = (value) => String(value).replace(special, (mark) => `&#${mark.charCodeAt(0)};`);
    return evaluate(template, context, { ...options, sanitizer });
  };
  const render = (text) =>
    markdown.render(
      String(text ?? "")
        .replaceAll("<", "&lt;")
        .replace(/!+\[/g, "["),
    );
  return { templating: ["value", templating], markdownRenderer: ["value", { render }] };
}

function restoreIntegers(form, data, wide) {
  const textPaths = new Set();
  for (const { id, valuePath } of form.get("formFieldInstanceRegistry").getAllKeyed()) {
    const { type, serializeToString } = form.get("formFieldRegistry").get(id);
    if (type === "textfield" || type === "textarea" || serializeToString) textPaths.add(valuePath.join("."));
  }
  const restore = (value, path) => {
    if (wide.has(value)) return textPaths.has(path.join(".")) ? value : new Digits(value);
    if (Array.isArray(value)) return value.map((item, index) => restore(item, [...path, index]));
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, restore(item, [...path, name])]));
  };
  return restore(data, []);
}
