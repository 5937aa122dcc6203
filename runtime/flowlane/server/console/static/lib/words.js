// Numbers, times and constants as a person reads them.

const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const UNITS = [
  ["d", 86400000],
  ["h", 3600000],
  ["min", 60000],
  ["s", 1000],
];

export const number = (value) => value.toLocaleString("en");

export const shortNumber = (value) => (value < 10000 ? number(value) : COMPACT.format(value));

export const count = (value, noun, nouns = `${noun}s`) => `${number(value)} ${value === 1 ? noun : nouns}`;

export const moment = (iso) => DATE_AND_TIME.format(new Date(iso));

export function duration(from, to) {
  const ms = new Date(to) - new Date(from);
  const [unit, size] = UNITS.find(([, size]) => ms >= size) ?? ["ms", 1];
  return `${number(Math.round((10 * ms) / size) / 10)} ${unit}`;
}

/** "JOB_NO_RETRIES" becomes "Job no retries", and "serviceTask" becomes "Service task". */
export function plain(constant) {
  const words = constant
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_.-]/g, " ")
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
