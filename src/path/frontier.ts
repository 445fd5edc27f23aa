/**
 * The open list of a search whose keys never fall: a four-way heap, and a stack for items that tie
 * with the last one taken. The stack spares the heap most of its work, and breaks ties depth
 * first, so that open ground is crossed along one best path.
 */
export class Frontier {
  /** The key of the item that `pop` returned last. */
  key = -Infinity;
  private keys = new Float64Array(64);
  private items = new Int32Array(64);
  private size = 0;
  private readonly ties: number[] = [];
  private tieCount = 0;

  clear(): void {
    this.key = -Infinity;
    this.size = 0;
    this.tieCount = 0;
  }

  push(key: number, item: number): void {
    if (key <= this.key) {
      this.ties[this.tieCount++] = item;
      return;
    }
    if (this.size === this.keys.length) this.grow();
    const { keys, items } = this;
    let slot = this.size++;
    while (slot > 0) {
      const parent = (slot - 1) >> 2;
      if (keys[parent] < key) break;
      keys[slot] = keys[parent];
      items[slot] = items[parent];
      slot = parent;
    }
    keys[slot] = key;
    items[slot] = item;
  }

  /** An item with the least key, or -1 when none is left. */
  pop(): number {
    if (this.tieCount > 0) return this.ties[--this.tieCount];
    if (this.size === 0) return -1;
    const { keys, items } = this;
    const top = items[0];
    this.key = keys[0];
    const size = --this.size;
    const key = keys[size];
    let slot = 0;
    for (let first = 1; first < size; first = 4 * slot + 1) {
      let least = first;
      let leastKey = keys[first];
      const end = Math.min(first + 4, size);
      for (let child = first + 1; child < end; child++) {
        if (keys[child] < leastKey) leastKey = keys[(least = child)];
      }
      if (leastKey >= key) break;
      keys[slot] = leastKey;
      items[slot] = items[least];
      slot = least;
    }
    keys[slot] = key;
    items[slot] = items[size];
    return top;
  }

  private grow(): void {
    const { keys, items } = this;
    this.keys = new Float64Array(2 * keys.length);
    this.items = new Int32Array(2 * items.length);
    this.keys.set(keys);
    this.items.set(items);
  }
}
