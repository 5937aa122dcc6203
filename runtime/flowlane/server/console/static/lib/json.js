// Works on JSON as text. `JSON.parse` would round the integers beyond 2^53, which variables may hold.

const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*|[[\]{},]/g;

export const isWideInteger = (text) => /^-?[1-9]\d*$/.test(text) && !Number.isSafeInteger(Number(text));

/** Parses JSON, giving each wide integer as a string of its digits, and adding those to `wide`. */
export function parseKeepingDigits(text, wide) {
  const quote = (token) => (isWideInteger(token) && wide.add(token) ? `"${token}"` : token);
  return JSON.parse(text.replace(TOKENS, quote));
}

/** A number that `stringify` writes digit for digit. */
export class Digits {
  constructor(text) {
    this.text = text;
  }
}

export function stringify(value) {
  if (value instanceof Digits) return value.text;
  if (Array.isArray(value)) return `[${Array.from(value, stringify).join(",")}]`;
  if (value?.constructor !== Object) return JSON.stringify(value ?? null);
  return `{${Object.entries(value)
    .map(([name, item]) => `${JSON.stringify(name)}:${stringify(item)}`)
    .join(",")}}`;
}

/** The text of each item of a list. Of a list that was cut short, those that are whole. */
export function listItems(text) {
  const items = [];
  let depth = 0;
  let start = 1;
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    if (token === "[" || token === "{") depth += 1;
    if (token === "]" || token === "}") depth -= 1;
    if (depth === 0 || (depth === 1 && token === ",")) {
      items.push(text.slice(start, index).trim());
      start = index + 1;
    }
  }
  return items.filter(Boolean);
}
