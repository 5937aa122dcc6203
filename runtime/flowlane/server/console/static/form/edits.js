// Tells what the reader has changed in a form. Three sets of values are compared: those that were given, those that
// the form began with, and those that it has now. The first two differ where a field cannot show its value.

import { Digits } from "../lib/json.js";

const MARK = "__row"; // the server's name for a row of a list
const TEXT = new Set(["textfield", "textarea"]);
const SEVERAL = new Set(["checklist", "taglist"]);

const EMPTY = { checkbox: false, checklist: [], taglist: [], filepicker: [] };
const TOO_FINE = /^Value is expected to (be an integer|have at most)|nearest valid values/;

const same = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);
const isBlank = (value) => [null, "", false, []].some((blank) => same(value, blank));
const isObject = (value) => value?.constructor === Object;
const own = (value, name) => (value && Object.hasOwn(value, name) ? value[name] : undefined);
const twin = (row, rows) =>
  row?.[MARK] && Array.isArray(rows) ? rows.find((each) => each[MARK] === row[MARK]) : undefined;

export class Edits {
  #form;
  #given;
  #began;
  #wide;
  #blocking = [];

  constructor(form, container, given, wide) {
    this.#form = form;
    this.#given = given;
    this.#wide = wide;

    // A field that appears may round or clear its own value, which is no change by the reader.
    let gestures = 0;
    const appeared = new Map();
    for (const type of ["pointerdown", "keydown", "input"])
      container.addEventListener(type, () => (gestures += 1), true);
    form.on("formFieldInstance.added", ({ instanceId }) => void appeared.set(instanceId, gestures));
    const visited = new Set();
    form.on("formField.focus", ({ formField }) => void visited.add(formField.id));
    form.on("field.updated", ({ fieldInstance, value }) => {
      const { id, instanceId, valuePath } = fieldInstance;
      // A date does so in several steps, so that a quick reader may be at another field by then.
      const isLate = this.#field(fieldInstance).type === "datetime" && !visited.has(id);
      if (appeared.get(instanceId) !== gestures && !isLate) return;
      const [holder, name] = [this.#at(this.#began, valuePath.slice(0, -1)), valuePath.at(-1)];
      const initial = this.#at(form._getState().initialData, valuePath.slice(0, -1));
      // Unless a draft has changed it already.
      if (isObject(holder) && same(holder[name], initial?.[name]))
        [holder[name], initial[name]] = [structuredClone(value), structuredClone(value)];
    });

    // What the reader cannot mend must not stop them.
    const validator = form.get("validator");
    const validate = validator.validateFieldInstance.bind(validator);
    validator.validateFieldInstance = (instance, value) => {
      if (this.#field(instance).readonly === true || this.#isUnshown(instance, value)) return [];
      const isGiven = same(value, this.#at(this.#given, instance.valuePath));
      return validate(instance, value).filter((error) => !(isGiven && TOO_FINE.test(error)));
    };
  }

  /** `draft` is what `differences` gave earlier. Gives the names of the lists that have changed under it. */
  async begin(schema, draft) {
    const data = structuredClone(this.#given);
    const shownOf = (rows) => [rows].flat().flatMap((row) => row?.[MARK]?.split(":")[2] ?? []);
    const fits = draft.filter(({ path, before }) => same(shownOf(before), shownOf(path.reduce(own, data))));
    this.#blocking = clearWay(schema.components, data);
    for (const { path, now } of fits) put(data, path, now);
    this.#form.on("import.done", () => {
      this.#began = structuredClone(this.#form._getState().initialData ?? {});
      for (const { path, before } of fits) put(this.#began, path, before);
    });
    await this.#form.importSchema(schema, data);
    return draft.filter((each) => !fits.includes(each)).map((each) => each.path.join("."));
  }

  /** The variables that a computed field depends on and that have changed. `fetchLatest` gives them all anew. */
  async outdated(fetchLatest) {
    const words = this.#form
      .get("formFieldInstanceRegistry")
      .getAllKeyed()
      .filter((instance) => this.#field(instance).type === "expression")
      .flatMap((instance) => [
        ...(this.#field(instance).expression?.match(/[\p{L}\p{N}_]+/gu) ?? []),
        ...(instance.valuePath.some(Number.isInteger) ? [instance.valuePath[0]] : []),
      ]);
    const latest = words.length > 0 && (await fetchLatest());
    return [...new Set(words)].filter((name) => !same(own(this.#given, name), own(latest, name)));
  }

  /** A list counts as one value. */
  differences(path = [], now = this.#now, before = this.#began) {
    if (same(now, before)) return [];
    if (!isObject(now) || !isObject(before)) return [{ path, before, now }];
    return Object.keys(now).flatMap((name) => this.differences([...path, name], now[name], own(before, name)));
  }

  /** The given values that are kept, though their fields show something else. */
  unshown() {
    const instances = this.#form.get("formFieldInstanceRegistry").getAllKeyed();
    const unfit = instances
      .filter((instance) => this.#isUnshown(instance, this.#at(this.#now, instance.valuePath)))
      .map((instance) => {
        const { type, label, dateLabel, timeLabel, key } = this.#field(instance);
        const [value, row] = [this.#at(this.#given, instance.valuePath), instance.valuePath.findLast(Number.isInteger)];
        const names = type === "filepicker" && Array.isArray(value) && value.map((each) => each?.metadata?.fileName);
        const name = [type === "datetime" ? dateLabel || timeLabel : label].find((text) => text && !/^=|{{/.test(text));
        return {
          label: `“${name ?? key}”${row === undefined ? "" : ` in row ${row + 1}`}`,
          value,
          fileNames: names && names.every(Boolean) && names,
        };
      });
    return [...this.#blocking, ...unfit];
  }

  /** In the form that the server takes. `references` has the uploaded files of each picker. */
  change(references) {
    const fields = new Map();
    for (const instance of this.#form.get("formFieldInstanceRegistry").getAll()) {
      const field = this.#field(instance);
      if (field?.key || field?.isRepeating) fields.set(JSON.stringify(instance.valuePath), field);
    }
    const changeAt = (path, now, before, given, isNew) => {
      const field = fields.get(JSON.stringify(path));
      if (field?.isRepeating) return rowsAt(path, now ?? [], before ?? [], given, isNew);
      if (field) return this.#valueChange(field, now, before, given, isNew, references);
      const entries = isObject(now) ? entriesAt(path, now, before, given, isNew) : {};
      return Object.keys(entries).length ? { entries } : null;
    };
    const entriesAt = (path, now, before, given, isNew) =>
      Object.fromEntries(
        Object.keys(now)
          .map((name) => [name, changeAt([...path, name], now[name], own(before, name), own(given, name), isNew)])
          .filter(([, change]) => change),
      );
    const rowsAt = (path, now, before, given, isNew) => {
      const rows = now.map((row, place) => {
        const began = twin(row, before);
        return {
          from: row[MARK] ?? null,
          entries: entriesAt([...path, place], row, began, twin(row, given) ?? began, !began),
        };
      });
      const isAbsent = (given ?? null) === null;
      const hasDefaults = rows.some(({ from, entries }) =>
        Object.values(entries).some((each) => from || (isAbsent && !isBlank(each.set ?? each.fill))),
      );
      if (hasDefaults || !same(now, before) || (isNew && now.length))
        return { rows, seen: before.map((row) => row[MARK]).filter(Boolean) };
      return isAbsent ? { fill: [] } : null;
    };
    return { entries: entriesAt([], this.#now, this.#began, this.#given, false) };
  }

  #valueChange(field, now, before, given, isNew, references) {
    const { type, disabled, readonly, defaultValue = EMPTY[type] ?? null } = field;
    if (disabled) return null;
    if (type === "filepicker") return references.has(now) ? { set: references.get(now) } : given ? null : { fill: [] };
    const isText = TEXT.has(type) || field.serializeToString;
    if (readonly !== true && (isNew || !same(now, type === "expression" ? given : before))) {
      const unoffered =
        SEVERAL.has(type) && Array.isArray(given)
          ? given.filter((each) => !before?.some((one) => same(one, each)))
          : [];
      const value = unoffered.length ? [...now, ...unoffered] : now;
      return { set: isText ? value : this.#withDigits(value) };
    }
    return (given ?? null) === null && defaultValue !== null && same(now, defaultValue) ? { fill: now } : null;
  }

  #withDigits(value) {
    if (this.#wide.has(value)) return new Digits(value);
    if (Array.isArray(value)) return value.map((item) => this.#withDigits(item));
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, this.#withDigits(item)]));
  }

  #isUnshown(instance, value) {
    const { type, subtype, timeInterval = 15 } = this.#field(instance);
    const given = this.#at(this.#given, instance.valuePath) ?? "";
    if (type === "expression" || given === "" || same(given, [])) return false;
    if (!same(value, this.#at(this.#began, instance.valuePath))) return false;
    if (subtype === "datetime") return !value || Date.parse(given) % (timeInterval * 60000) !== 0;
    if (same(given, value)) return false;
    return typeof given === "object" || String(given) !== String(value);
  }

  /** The path is one of the present values, and a row is found again by its mark. */
  #at(values, path) {
    if (values === this.#now) return path.reduce(own, values);
    let now = this.#now;
    for (const step of path) {
      now = own(now, step);
      values = Number.isInteger(step) ? twin(now, values) : own(values, step);
    }
    return values;
  }

  #field({ id }) {
    return this.#form.get("formFieldRegistry").get(id);
  }

  get #now() {
    return this.#form._getState().data;
  }
}

/** Takes out, and gives, the values that stand where the form needs an object. The library fails on them. */
function clearWay(components = [], holder) {
  return components.flatMap(({ type, key, path, isRepeating = type === "dynamiclist", components: inside }) => {
    const names = (inside ? path : key)?.split(".").filter(Boolean) ?? [];
    let place = holder;
    for (const name of inside && !isRepeating ? names : names.slice(0, -1)) {
      const value = own(place, name) ?? {};
      if (!isObject(value)) return delete place[name] && [{ label: `“${name}”`, value }];
      place = value;
    }
    const holders = isRepeating ? [own(place, names.at(-1))].flat().filter(isObject) : [place];
    return holders.flatMap((each) => clearWay(inside, each));
  });
}

function put(values, [name, ...rest], value) {
  if (!rest.length) values[name] = structuredClone(value);
  else put(isObject(own(values, name)) ? values[name] : (values[name] = {}), rest, value);
}
