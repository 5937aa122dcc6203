// Keeps a form from bringing in markup, and from reaching another server.

const PUNCTUATION = /[!-/:-@[-`{-~]/g;
const LINK_PUNCTUATION = /[[\]:@.]/g;
const NOT_SHOWN = { iframe: "An embedded page", image: "An image" };

/** Replaces the components that would bring in markup or reach another server. `texts` gets those in Markdown. */
export function confine(components = [], texts) {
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
export function textOnly(texts) {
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
