// Keeps a page up to date by asking again, while it is visible.

const PAUSE_MS = 1000;
// The pause grows with the time that an answer took, so an open page takes a small share of a busy server.
const PAUSE_PER_BUSY_MS = 8;
const LONGEST_PAUSE_MS = 120000;

const banner = document.getElementById("connection");
const watchers = new Set();
const faults = new Map();

/**
 * Runs `update` now and from then on, never twice at once. It may return true to be run again without a pause.
 * A failure shows in the banner until a run succeeds.
 */
export function watch(update) {
  let timer;
  let isFirst = true;
  let running = Promise.resolve();
  const run = async () => {
    const began = performance.now();
    const hasMore = await update();
    // The first run also loads and draws the page, which says nothing of the server.
    const busyMs = isFirst ? 0 : performance.now() - began;
    isFirst = false;
    return hasMore === true ? 0 : Math.max(PAUSE_MS, busyMs * PAUSE_PER_BUSY_MS);
  };
  const plan = (pause) => {
    clearTimeout(timer);
    timer = setTimeout(() => document.hidden || again(), Math.min(pause, LONGEST_PAUSE_MS));
  };
  const attempt = async () => {
    try {
      plan(await run());
      faults.delete(update);
    } catch (error) {
      faults.set(update, error.message);
      plan(2 * PAUSE_MS);
    }
    const [fault] = faults.values();
    const text = fault ? `This page may be out of date, and keeps trying. ${fault}` : "";
    if (banner.textContent !== text) banner.textContent = text;
    banner.hidden = !fault;
  };
  const again = () => {
    clearTimeout(timer);
    return (running = running.then(attempt));
  };
  watchers.add(again);
  return again();
}

/** Updates the page at once, as after an action. */
export const refresh = () => Promise.all([...watchers].map((again) => again()));

document.addEventListener("visibilitychange", () => document.hidden || refresh());
