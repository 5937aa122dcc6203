// A page's filters live in its address, so that a view can be reloaded, bookmarked and sent to a colleague.

import { refresh } from "./live.js";

export const filter = (name) => new URLSearchParams(location.search).get(name) ?? "";

/** Any change but a turn of the page leads back to the first page. */
export function setFilters(changes) {
  setAddress({ pages: "", ...changes });
  return refresh();
}

function setAddress(changes) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  // Relative, since the page's own address may hold credentials that `location` does not show.
  history.replaceState(null, "", url.pathname + url.search);
}

/** For each page that was turned, where the next begins. `list` tells apart several lists on one page. */
export const turnedPages = (list = "pages") => filter(list).split(".").filter(Boolean);

export const cursor = (list) => turnedPages(list).at(-1);

/** Leaves a later page that has become empty, since the list itself need not be. Tells whether it did. */
export function turnBack({ items }, list = "pages") {
  if (items.length || !cursor(list)) return false;
  setAddress({ [list]: turnedPages(list).slice(0, -1).join(".") });
  return true;
}

export function setTitle(title) {
  document.title = `${title} · flowlane`;
}
