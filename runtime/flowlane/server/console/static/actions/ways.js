// Works out the ways in which the tokens at one element can be moved to another, and what each would do.

import { moment } from "../lib/words.js";

const isLoop = (token) => token.element_type === "MULTI_INSTANCE_BODY";

/** Each has its `sources`, a `label`, and its `effect` and `warnings` in words. The likeliest comes first. */
export function waysToMove(tokens, heldJoins, source, target, model) {
  const byKey = new Map(tokens.map((each) => [each.key, each]));
  const upwards = (token) => (token ? [token, ...upwards(byKey.get(token.parent_key))] : []);
  const holders = new Set(tokens.map((each) => each.parent_key));
  const innermost = tokens.filter((each) => !holders.has(each.key));
  const innermostBy = Map.groupBy(innermost.flatMap(upwards), (each) => each);
  // An ad-hoc sub-process has inner scopes that its model does not show, with ids made from its own.
  const isLeft = (scope) => !model.isInside(target, scope.element_id.split("#")[0]);
  const outermostLeft = (token) => upwards(token).findLast(isLeft) ?? token;
  const to = model.name(target);

  const label = (token) => {
    const iterations = upwards(token)
      .flatMap((each) => each.iteration ?? [])
      .reverse()
      .join(".");
    const which = iterations ? `iteration ${iterations}` : `${token.key}, since ${moment(token.started_at)}`;
    return token.has_incident ? `${which}, with an incident` : which;
  };
  const way = (sources, label, outcome, ...warnings) => ({
    sources,
    label,
    effect: `${ending(sources[0], holders.has(sources[0].key), model)} ${outcome}`,
    warnings: [
      ...warnings,
      ...(sources.some((each) => each.is_terminating)
        ? ["It has been interrupted already, and the event that did so still takes its own path."]
        : []),
      ...skippedJoins(sources[0], tokens, heldJoins, target, model),
    ],
  });

  const here = tokens.filter((each) => each.element_id === source);
  // A token that leaves a scope takes the scope along, or what follows would run once for it and once for the scope.
  const wholes = [...new Set(here.map(outermostLeft))];
  const parts = here.filter(
    (each) => !isLoop(each) && innermostBy.get(outermostLeft(each)).length > innermostBy.get(each).length,
  );
  const wholeLabel = (whole) =>
    here.includes(whole) && !isLoop(whole)
      ? `Only ${label(whole)}`
      : `All of ${model.name(whole.element_id)}${wholes[1] ? `: ${label(whole)}` : ""}`;
  const goesOn = (part) =>
    `The rest of ${model.name(outermostLeft(part).element_id)} goes on, and then takes its own way out, so what follows it can run twice.`;
  return [
    ...wholes.map((each) => way([each], wholeLabel(each), `${to} begins.`)),
    ...(wholes[1]
      ? [way(wholes, "All of them", `That happens to each of them, and ${to} begins ${wholes.length} times.`)]
      : []),
    ...parts.map((each) => way([each], `Only ${label(each)}`, `${to} begins now.`, goesOn(each))),
  ];
}

function ending(token, holdsOthers, model) {
  const name = model.name(token.element_id);
  if (isLoop(token))
    return `The whole loop of ${name} is terminated with all that it has called, and any iterations that have not begun never run.`;
  if (holdsOthers) return `${name} is terminated, with all that is active in it or was called from it.`;
  const own =
    token.element_type === "CALL_ACTIVITY" ? "every instance that it called" : "its job or task and its own variables";
  return `${name} is terminated, with ${own}.`;
}

/** A warning for each join that expects this token, and that the move takes it around. */
function skippedJoins({ key, parent_key, element_id }, tokens, heldJoins, target, model) {
  const others = new Set(
    tokens.filter((each) => each.parent_key === parent_key && each.key !== key).map((each) => each.element_id),
  );
  const isNeeded = (join) => heldJoins.includes(join) || [...others].some((id) => model.reach(id).has(join));
  const isSkipped = (join) =>
    join === target ||
    !model.reach(target).has(join) ||
    // In a cycle, what lies beyond a join also leads back to it.
    (model.reach(join).has(target) && !model.reach(element_id, join).has(target));
  const consequence = (join) =>
    model.elements.get(join).kind === "Parallel gateway"
      ? "can then wait for ever, and keep the instance from ending"
      : "then goes on by itself, so what follows can run twice";
  return [...model.reach(element_id)]
    .filter((id) => id !== element_id && model.isJoin(id) && isNeeded(id) && isSkipped(id))
    .map(
      (join) =>
        `The token is not joined at ${model.name(join)}. Another that waits there, or comes later, ${consequence(join)}.`,
    );
}
