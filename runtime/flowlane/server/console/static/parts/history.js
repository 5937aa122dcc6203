// Loads an instance's history a page at a time, and keeps up with it.

import { get } from "../lib/api.js";

const FIRST_EVENTS = 10000;

export class History {
  events = [];
  /** Those taken in the events that are held. */
  flows = new Set();
  /** Whether more has happened than the page is willing to hold. */
  isPartial = false;
  #wanted = FIRST_EVENTS;
  #jobElements = new Map();
  #path;

  constructor(instanceKey) {
    this.#path = `instances/${instanceKey}/history`;
  }

  /** Reads one more page, and tells whether another is waiting. */
  async advance() {
    const isFull = this.events.length >= this.#wanted;
    if (isFull && this.isPartial) return false;
    const { events, has_more } = await get(this.#path, { after: this.events.at(-1)?.position });
    if (!isFull) for (const event of events) this.#add(event);
    this.isPartial = isFull ? events.length > 0 : has_more;
    return has_more && this.events.length < this.#wanted;
  }

  #add(event) {
    const { type, key, data } = event;
    if (type === "FLOW.TAKEN") this.flows.add(data.flow_id);
    // Only a job's first event names its element.
    if (type === "JOB.CREATED") this.#jobElements.set(key, data.element_id);
    else if (type.startsWith("JOB.")) data.element_id = this.#jobElements.get(key);
    this.events.push(event);
  }

  /** As JSON text. The events that are held have only the beginning of a long value. */
  async wholeValue(position) {
    return (await get(`${this.#path}/value`, { position })).text;
  }

  wantMore() {
    this.#wanted = 2 * this.events.length;
  }

  /** The key of the definition that the instance ran after so many events, if a migration has since replaced it. */
  earlierDefinition(length) {
    return this.events.find((event, place) => place >= length && event.type === "INSTANCE.MIGRATED")?.data
      .from_definition_key;
  }
}
