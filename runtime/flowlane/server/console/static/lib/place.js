// A page's filters live in its address, so that a view can be reloaded, bookmarked and sent to a colleague.

import { refresh } from "./live.js";

export const filter = (name) => new URLSearchParams(location.search).get(name) ?? "";

/** Any change but a turn of the page leads back to the first page. */
export function setFilters(changes) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries({ pages: "", ...changes })) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  // Relative, since the page's own address may hold credentials that `location` does not show.
  history.replaceState(null, "", url.pathname + url.search);
  return refresh();
}

/** For each page that was turned, the last key on it. */
export const turnedPages = () => filter("pages").split(".").filter(Boolean);

export const cursor = () => turnedPages().at(-1);

export function setTitle(title) {
  document.title = `${title} · flowlane`;
}
