// Works out from an instance's history where its tokens were, and what its variables held, after any one event.

import { listItems } from "../lib/json.js";

const BODY = "MULTI_INSTANCE_BODY";
const LONGEST_LIST = 200;

/** Gives `counts`, `flows` and `scopes` as the server gives them for the present. `load` fetches what an event wrote. */
export function replay(events, length, scopeLimit, load) {
  const past = { scopes: new Map(), incidents: new Map(), ended: new Map(), flows: new Set() };
  for (let place = 0; place < length; place += 1) APPLY[events[place].type]?.(past, events[place]);

  const counts = past.ended;
  for (const scope of past.scopes.values())
    if (!scope.hasEnded) countsOf(counts, scope.element_id).active += weight(scope);
  for (const incident of past.incidents.values()) countsOf(counts, incident.element_id).incidents += 1;
  const holders = [...past.scopes.values()].filter((scope) => scope.variables.size || !scope.parent_key);
  return {
    counts: [...counts.values()],
    flows: [...past.flows],
    scopes: holders.slice(0, scopeLimit).map((scope) => describe(scope, past.scopes, load)),
    has_more_scopes: holders.length > scopeLimit,
  };
}

const APPLY = {
  "ELEMENT.ACTIVATED": (past, { key, data }) => Object.assign(scopeOf(past, key), data),
  "ELEMENT.COMPLETED": (past, event) => end(past, event, "completed"),
  "ELEMENT.TERMINATED": (past, event) => end(past, event, "terminated"),
  "FLOW.TAKEN": (past, { data }) => past.flows.add(data.flow_id),
  "INCIDENT.CREATED": (past, { key, data }) => past.incidents.set(key, { element_id: data.element_id }),
  "INCIDENT.RESOLVED": (past, { key }) => past.incidents.delete(key),
  "VARIABLE.CREATED": write,
  "VARIABLE.UPDATED": write,
  "VARIABLE.ITEM_SET"(past, { data, position }) {
    const variable = scopeOf(past, data.scope_key).variables.get(data.name);
    if (variable) (variable.items ??= new Map()).set(data.index, { ...data.value, position });
  },
  "INSTANCE.MIGRATED"(past, { data }) {
    const mapping = new Map(Object.entries(data.mapping));
    for (const each of [...past.scopes.values(), ...past.incidents.values()]) {
      each.element_id = mapping.get(each.element_id) ?? each.element_id;
    }
  },
};

/** A scope can be written to before its element is activated. */
function scopeOf(past, key) {
  if (!past.scopes.has(key)) past.scopes.set(key, { key, variables: new Map() });
  return past.scopes.get(key);
}

function write(past, { data, time, position }) {
  const scope = scopeOf(past, data.scope_key);
  scope.element_id ??= data.element_id;
  scope.variables.set(data.name, {
    name: data.name,
    value: data.value,
    source: data.source,
    element_id: data.element_id,
    written_at: time,
    position,
  });
}

function end(past, { key, data }, how) {
  const scope = scopeOf(past, key);
  countsOf(past.ended, data.element_id)[how] += weight(scope);
  // The process keeps its variables.
  if (scope.element_type === "PROCESS") scope.hasEnded = true;
  else past.scopes.delete(key);
}

/** A multi-instance activity counts by its iterations. */
const weight = (scope) => (scope.element_type && scope.element_type !== BODY ? 1 : 0);

function countsOf(counts, element_id) {
  if (!counts.has(element_id))
    counts.set(element_id, { element_id, active: 0, incidents: 0, stuck_calls: 0, completed: 0, terminated: 0 });
  return counts.get(element_id);
}

function describe({ variables, ...scope }, scopes, load) {
  const holderAbove = (name) => {
    let above = scopes.get(scope.parent_key);
    while (above && !above.variables.has(name)) above = scopes.get(above.parent_key);
    return above?.key ?? null;
  };
  const described = [...variables.values()].map(({ items, ...variable }) => ({
    ...variable,
    value: items ? withItems(variable.value, items) : variable.value,
    shadows: holderAbove(variable.name),
    whole: () => wholeValue(variable.position, items, load),
  }));
  return { ...scope, variables: described };
}

async function wholeValue(position, items, load) {
  if (!items) return load(position);
  const texts = listItems(await load(position));
  for (const [index, item] of items) texts[index] = item.is_cut ? await load(item.position) : item.text;
  return `[${Array.from(texts, (text) => text ?? "null").join(", ")}]`;
}

function withItems(list, items) {
  const texts = listItems(list.text).slice(0, LONGEST_LIST);
  let isCut = list.is_cut || texts.length === LONGEST_LIST;
  for (const [index, item] of items) {
    if (index < LONGEST_LIST) texts[index] = item.text;
    isCut ||= item.is_cut || index >= LONGEST_LIST;
  }
  return { text: `[${Array.from(texts, (text) => text ?? "null").join(", ")}${isCut ? "" : "]"}`, is_cut: isCut };
}
