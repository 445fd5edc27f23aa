import { grown } from '../../search/grown.js';

export const UNSEEN = 2 ** 30;

/**
 * The queue of a shortest-path search in which most steps cost nothing. A node at the current
 * distance goes straight to the end of `order`; the others wait in a list for their distance.
 */
export class Levels {
  /** The best offer for each node, or UNSEEN. */
  readonly distance: Int32Array;
  /** The nodes whose distance is final, nearest first. `reached` says how many there are. */
  readonly order: Int32Array;
  reached = 0;
  /** The current distance. */
  level = 0;
  /** For each distance, its latest entry. An entry is a node and the entry before it; 0 is none. */
  #latest = new Int32Array(64);
  #entries = new Int32Array(256);
  #used = 2;

  constructor(nodes: number) {
    this.distance = new Int32Array(nodes).fill(UNSEEN);
    this.order = new Int32Array(nodes);
  }

  /** `distance` must not be below `level`. */
  offer(node: number, distance: number): void {
    if (distance >= this.distance[node]) return;
    this.distance[node] = distance;
    if (distance === this.level) this.order[this.reached++] = node;
    else this.#defer(node, distance);
  }

  advance(): void {
    const level = ++this.level;
    const { distance, order } = this;
    const entries = this.#entries;
    for (let entry = this.#latest[level]; entry !== 0; entry = entries[entry + 1])
      if (distance[entries[entry]] === level) order[this.reached++] = entries[entry];
  }

  /** Forgets all but the first `kept` nodes, whose distances the caller resets before the next search. */
  finish(kept: number): void {
    const { distance, order } = this;
    const entries = this.#entries;
    for (let i = kept; i < this.reached; i++) distance[order[i]] = UNSEEN;
    for (let entry = 2; entry < this.#used; entry += 2)
      if (distance[entries[entry]] > this.level) distance[entries[entry]] = UNSEEN;
    this.#latest.fill(0);
    this.#used = 2;
    this.reached = this.level = 0;
  }

  #defer(node: number, distance: number): void {
    if (distance >= this.#latest.length) this.#latest = grown(this.#latest, 2 * distance);
    const entry = this.#used;
    if (entry === this.#entries.length) this.#entries = grown(this.#entries, 2 * entry);
    this.#entries[entry] = node;
    this.#entries[entry + 1] = this.#latest[distance];
    this.#latest[distance] = entry;
    this.#used += 2;
  }
}
