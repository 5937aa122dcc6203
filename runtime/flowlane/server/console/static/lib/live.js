// Keeps a page up to date by asking again, while it is visible.

const PAUSE_MS = 1000;
// The pause grows with the time that answers take, so an open page takes a small share of a busy server.
const PAUSE_PER_BUSY_MS = 8;
const LONGEST_PAUSE_MS = 10000;
const PATIENCE_MS = 5000;

const banner = document.getElementById("connection");
const watchers = new Set();
const faults = new Map();

/**
 * Runs `update` now and from then on, never twice at once. It may return true to be run again without a pause.
 * A failure, or a long wait for an answer, shows in the banner until a run succeeds.
 */
export function watch(update) {
  let timer;
  let lastBusyMs = 0;
  let running = Promise.resolve();
  let isQueued = false;
  const run = async () => {
    const began = performance.now();
    const hasMore = await update();
    // One slow answer says nothing of the server, and nor does the first run, which also draws the page.
    const busyMs = Math.min(lastBusyMs, (lastBusyMs = performance.now() - began));
    return hasMore === true ? 0 : Math.max(PAUSE_MS, busyMs * PAUSE_PER_BUSY_MS);
  };
  const plan = (pause) => (timer = setTimeout(() => document.hidden || again(), Math.min(pause, LONGEST_PAUSE_MS)));
  const attempt = async () => {
    isQueued = false;
    clearTimeout(timer);
    const alarm = setTimeout(() => report(update, "The server is slow to answer."), PATIENCE_MS);
    try {
      plan(await run());
      report(update, null);
    } catch (error) {
      plan(2 * PAUSE_MS);
      report(update, error.message);
    }
    clearTimeout(alarm);
  };
  const again = () => {
    if (!isQueued) running = running.then(attempt);
    isQueued = true;
    return running;
  };
  watchers.add(again);
  return again();
}

/** For what a page must load before it can be drawn. */
export async function whileLoading(loading) {
  const alarm = setTimeout(() => report(loading, "The server is slow to answer."), PATIENCE_MS);
  try {
    return await loading;
  } finally {
    clearTimeout(alarm);
    report(loading, null);
  }
}

function report(source, problem) {
  if (problem) faults.set(source, problem);
  else faults.delete(source);
  const [fault] = faults.values();
  const text = fault ? `This page may be out of date, and keeps trying. ${fault}` : "";
  if (banner.textContent !== text) banner.textContent = text;
  banner.hidden = !fault;
}

/** Updates the page at once, as after an action. */
export const refresh = () => Promise.all([...watchers].map((again) => again()));

document.addEventListener("visibilitychange", () => document.hidden || refresh());
