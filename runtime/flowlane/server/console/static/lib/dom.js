// Builds elements. A string always becomes a text node, so nothing that a user wrote is ever read as markup.

/** `h("a.button.primary", { href, onclick }, "Open")`. The attributes may be left out; so are false and null. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
    }
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return element;
}

const isPresent = (value) => value !== null && value !== undefined && value !== false;
const shown = new WeakMap();
// A redraw waits for a click to end, and for a selection to be copied.
const LONGEST_HOLD_MS = 10000;
// But not once the reader has asked for something else, though the selection may outlast that.
let isSelecting = false;
document.addEventListener("selectstart", () => (isSelecting = true));
for (const type of ["input", "change", "submit", "click"]) {
  const note = ({ target }) => (isSelecting &&= type === "click" && !target.closest("button, .canvas"));
  document.addEventListener(type, note, true);
}

/**
 * Redraws a part of the page if its data has changed. The focus, unfolded details and scrolling survive, so that a
 * live update does not disturb the reader. Controls are found again by `data-id`.
 */
export function redraw(container, data, draw) {
  const signature = JSON.stringify(data);
  const last = shown.get(container);
  const isSelected = isSelecting && getSelection().type === "Range" && container.contains(getSelection().anchorNode);
  const isInUse = isSelected || container.matches(":active");
  if (last && (last.signature === signature || (isInUse && Date.now() - last.time < LONGEST_HOLD_MS))) return;
  shown.set(container, { signature, time: Date.now() });
  const focused = container.contains(document.activeElement) ? identity(document.activeElement) : null;
  const unfolded = new Set([...container.querySelectorAll("details[open]")].map(identity));
  const blocks = () => [...container.querySelectorAll("pre")];
  const scrolled = blocks().map((block) => [block.scrollLeft, block.scrollTop]);
  fill(container, draw(data));
  for (const details of container.querySelectorAll("details")) details.open ||= unfolded.has(identity(details));
  blocks().forEach((block, place) => scrolled[place]?.some(Boolean) && block.scrollTo(...scrolled[place]));
  if (focused) {
    const controls = [...container.querySelectorAll("a, button, input, select, summary, pre")];
    controls.find((control) => identity(control) === focused)?.focus({ preventScroll: true });
  }
}

function identity(element) {
  const own = element.dataset.id ?? element.getAttribute("href") ?? element.tagName;
  const label = element.tagName === "BUTTON" && !element.dataset.id ? element.textContent : "";
  return JSON.stringify([element.parentElement.closest("[data-id]")?.dataset.id, own, label]);
}

const loaded = new Map();

/** Loads a script or a style sheet of a vendored library, once. */
export function loadVendored(path) {
  if (!loaded.has(path)) {
    const address = new URL(`../vendor/${path}`, import.meta.url);
    const element = path.endsWith(".css")
      ? h("link", { rel: "stylesheet", href: address })
      : h("script", { src: address });
    const loading = new Promise((resolve, reject) => {
      element.onload = resolve;
      element.onerror = () => reject(new Error(`${path} could not be loaded.`));
    });
    loaded.set(path, loading);
    document.head.append(element);
  }
  return loaded.get(path);
}
