/** A plain binary heap: items come out by rising key. */
export class Heap {
  readonly #keys: number[] = [];
  readonly #items: number[] = [];

  /** Infinity when the heap is empty. */
  get leastKey(): number {
    return this.#keys.length > 0 ? this.#keys[0] : Infinity;
  }

  push(key: number, item = 0): void {
    let slot = this.#keys.length;
    while (slot > 0 && this.#keys[(slot - 1) >> 1] > key) {
      const parent = (slot - 1) >> 1;
      this.#put(slot, this.#keys[parent], this.#items[parent]);
      slot = parent;
    }
    this.#put(slot, key, item);
  }

  pop(): number {
    const keys = this.#keys;
    const least = this.#items[0];
    const key = keys.pop() as number;
    const item = this.#items.pop() as number;
    if (keys.length === 0) return least;
    let slot = 0;
    for (let child = 1; child < keys.length; child = 2 * slot + 1) {
      if (child + 1 < keys.length && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= key) break;
      this.#put(slot, keys[child], this.#items[child]);
      slot = child;
    }
    this.#put(slot, key, item);
    return least;
  }

  #put(slot: number, key: number, item: number): void {
    this.#keys[slot] = key;
    this.#items[slot] = item;
  }
}
