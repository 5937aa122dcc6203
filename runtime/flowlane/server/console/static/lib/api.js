// Talks to the console's JSON API. Variables travel as JSON text inside it, so no number is rounded on the way.

export const { prefix, user: signedInUser } = document.documentElement.dataset;

const LONGEST_WAIT_MS = 30000;

/** The server decides. This only hides what it would refuse. */
export const may = (permission) => document.documentElement.dataset.may.split(" ").includes(permission);

export class ApiError extends Error {
  /** A status of 0 means that no answer came. */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** An address within the console. Empty parameters are left out. */
export function address(path, parameters = {}) {
  const given = Object.entries(parameters).filter(([, value]) => value !== null && value !== undefined && value !== "");
  return `${prefix}/${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

export const get = (path, parameters) =>
  request(address(`console/api/${path}`, parameters), { signal: AbortSignal.timeout(LONGEST_WAIT_MS) });

export const post = (path, body = {}) =>
  request(address(`console/api/${path}`), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

async function request(path, options) {
  // A relative address would inherit any credentials in the page's own, and `fetch` refuses those.
  const response = await fetch(location.origin + path, options).catch(() => {
    throw new ApiError(0, `The server does not answer.${options.method ? " It may have done this all the same." : ""}`);
  });
  const body = await response.json().catch(() => undefined);
  if (response.ok && body !== undefined) return body;
  throw new ApiError(response.status, body?.detail ?? `The server answered with status ${response.status}.`);
}
