// Short confirmations of what an action did.

import { h } from "./dom.js";

const SHOWN_MS = 6000;
const WAITING = "flowlane.notice";

export function notify(text, tone = "good") {
  const notice = h(`p.notice.${tone}`, text);
  document.getElementById("notices").replaceChildren(notice);
  setTimeout(() => notice.remove(), SHOWN_MS);
}

/** The action, for a control that has no place of its own to show a failure. */
export const noticing = (action) => () => action().catch((error) => notify(error.message, "bad"));

export function goWithNotice(address, text) {
  sessionStorage.setItem(WAITING, text);
  location.assign(address);
}

export function showWaitingNotice() {
  const text = sessionStorage.getItem(WAITING);
  sessionStorage.removeItem(WAITING);
  if (text) notify(text);
}
