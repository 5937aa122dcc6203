// Reads from a deployed file what pages need to know of a process: its elements, their names and their nesting.

import { get } from "../lib/api.js";
import { plain } from "../lib/words.js";

const BPMN = "http://www.omg.org/spec/BPMN/20100524/MODEL";
const FLOW_NODE = /^(task|callActivity|subProcess|transaction|\w+(Task|Event|Gateway|SubProcess))$/;

const models = new Map();

export async function loadModel(definitionKey) {
  if (!models.has(definitionKey)) {
    const loaded = await get(`processes/${definitionKey}`);
    // Of two calls at once, both give the same object.
    if (!models.has(definitionKey)) models.set(definitionKey, new Model(loaded));
  }
  return models.get(definitionKey);
}

/** By instance key. */
export async function loadModels(instances) {
  const found = new Map();
  for (const { key, definition_key } of Object.values(instances)) found.set(key, await loadModel(definition_key));
  return found;
}

class Model {
  /** By id, each container before what it holds, and otherwise in the order of the flow. */
  elements = new Map();
  flowNames = new Map();
  #flows = [];

  constructor({ definition, xml }) {
    this.definition = definition;
    this.xml = xml;
    this.title = definition.name ?? definition.process_id;
    const file = new DOMParser().parseFromString(xml, "application/xml");
    const process = [...file.getElementsByTagNameNS(BPMN, "process")].find((each) => each.id === definition.process_id);
    if (process) this.#read(process, null, 0);
    for (const flow of file.getElementsByTagNameNS(BPMN, "sequenceFlow")) {
      const [from, to] = ["sourceRef", "targetRef"].map((end) => flow.getAttribute(end));
      this.#flows.push({ from, to });
      this.flowNames.set(flow.id, `${this.name(from)} → ${this.name(to)}`);
    }
    const shapes = [...file.getElementsByTagNameNS("*", "BPMNShape")];
    this.hasDiagram = shapes.some((shape) => this.elements.has(shape.getAttribute("bpmnElement")));
  }

  name(id) {
    return id === this.definition.process_id ? this.title : (this.elements.get(id)?.name ?? id);
  }

  isJoin(id) {
    const waits = ["Parallel gateway", "Inclusive gateway"].includes(this.elements.get(id)?.kind);
    return waits && this.#flows.filter((flow) => flow.to === id).length > 1;
  }

  /** The element and all that its flows lead to, short of passing `avoided`. */
  reach(id, avoided) {
    const [reached, outgoing] = [new Set([id]), Map.groupBy(this.#flows, (flow) => flow.from)];
    for (const each of reached) if (each !== avoided) for (const { to } of outgoing.get(each) ?? []) reached.add(to);
    return reached;
  }

  isInside(id, scopeId) {
    const parent = this.elements.get(id)?.parent;
    return Boolean(parent) && (parent === scopeId || this.isInside(parent, scopeId));
  }

  #read(container, parent, depth) {
    for (const node of inFlowOrder([...container.children].filter((child) => child.namespaceURI === BPMN))) {
      const name = node.getAttribute("name")?.replace(/\s+/g, " ").trim() || node.id;
      this.elements.set(node.id, { id: node.id, name, kind: plain(node.localName), parent, depth });
      this.#read(node, node.id, depth + 1);
    }
  }
}

/** Breadth first from the elements that nothing leads to. */
function inFlowOrder(children) {
  const nodes = new Map(children.filter((child) => FLOW_NODE.test(child.localName)).map((node) => [node.id, node]));
  const next = new Map([...nodes.keys()].map((id) => [id, []]));
  for (const child of children) {
    if (child.localName === "sequenceFlow")
      next.get(child.getAttribute("sourceRef"))?.push(child.getAttribute("targetRef"));
    if (child.localName === "boundaryEvent") next.get(child.getAttribute("attachedToRef"))?.unshift(child.id);
  }
  const reached = new Set([...next.values()].flat());
  const order = new Set([...nodes.keys()].filter((id) => !reached.has(id)));
  for (const id of order) for (const target of next.get(id) ?? []) order.add(target);
  return [...new Set([...order, ...nodes.keys()])].map((id) => nodes.get(id)).filter(Boolean);
}
