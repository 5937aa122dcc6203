// Loads an instance's history a page at a time, and keeps up with it.

import { get } from "../lib/api.js";

const FIRST_EVENTS = 10000;

export class History {
  events = [];
  /** Of the whole history, also beyond the events that are held. */
  flows = new Set();
  /** Whether there are more events than are held. */
  isPartial = false;
  #wanted = FIRST_EVENTS;
  #scanned = 0;
  #path;

  constructor(instanceKey) {
    this.#path = `instances/${instanceKey}`;
  }

  /** Reads one more page, and tells whether another is waiting. */
  async advance() {
    if (this.events.length < this.#wanted) {
      const { events, has_more } = await get(`${this.#path}/history`, { after: this.events.at(-1)?.position });
      for (const event of events) if (event.type === "FLOW.TAKEN") this.flows.add(event.data.flow_id);
      this.events.push(...events);
      this.isPartial = has_more;
      return has_more;
    }
    // Past that many events the page only follows the path taken, which costs it no memory.
    const last = this.events.at(-1).position;
    const { flows, position, has_more } = await get(`${this.#path}/flows`, { after: this.position });
    for (const id of flows) this.flows.add(id);
    this.#scanned = position;
    this.isPartial = position > last;
    return has_more;
  }

  /** Of the last event seen. */
  get position() {
    return Math.max(this.#scanned, this.events.at(-1)?.position ?? 0);
  }

  wantMore() {
    this.#wanted = 2 * this.events.length;
  }

  /** The key of the definition that the instance ran after so many events, if a migration has since replaced it. */
  earlierDefinition(length) {
    return this.events.find((event, place) => place >= length && event.type === "INSTANCE.MIGRATED")?.data.from_definition_key;
  }
}
