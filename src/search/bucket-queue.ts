import { grown } from './grown.js';

/**
 * A priority queue for small whole keys, with one first-in, first-out list for each key. A pop
 * takes constant time, plus the keys that it passes over. Unlike in `WheelQueue`, a key may lie below
 * the last one popped.
 */
export class BucketQueue {
  /** The key of the item popped last. */
  key = 0;
  size = 0;
  // Entries are numbered from 1, so that 0 ends a list.
  #first = new Int32Array(64);
  #last = new Int32Array(64);
  #item = new Int32Array(256);
  #next = new Int32Array(256);
  #entries = 0;
  #firstUnused = 0;

  push(key: number, item: number): void {
    if (key >= this.#first.length) {
      this.#first = grown(this.#first, 2 * key);
      this.#last = grown(this.#last, 2 * key);
    }
    let entry = this.#firstUnused;
    if (entry === 0) entry = this.#newEntry();
    else this.#firstUnused = this.#next[entry];
    this.#item[entry] = item;
    this.#next[entry] = 0;
    if (this.#first[key] === 0) this.#first[key] = entry;
    else this.#next[this.#last[key]] = entry;
    this.#last[key] = entry;
    if (this.size++ === 0 || key < this.key) this.key = key;
  }

  /** The oldest item of the lowest key. The queue must not be empty. */
  pop(): number {
    const first = this.#first;
    while (first[this.key] === 0) this.key++;
    const entry = first[this.key];
    first[this.key] = this.#next[entry];
    this.#next[entry] = this.#firstUnused;
    this.#firstUnused = entry;
    this.size--;
    return this.#item[entry];
  }

  clear(): void {
    while (this.size > 0) this.pop();
  }

  #newEntry(): number {
    if (++this.#entries === this.#item.length) {
      this.#item = grown(this.#item, 2 * this.#entries);
      this.#next = grown(this.#next, 2 * this.#entries);
    }
    return this.#entries;
  }
}
