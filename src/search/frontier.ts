import { MinHeap } from './min-heap.js';

/**
 * The open list of a search whose keys never fall: a heap, and a stack for items that tie with the
 * last one taken. The stack spares the heap much of its work, and breaks ties depth first, so that
 * open ground is crossed along one best path.
 */
export class Frontier {
  /** The key of the item that `pop` returned last. */
  key = -Infinity;
  readonly #heap = new MinHeap();
  readonly #ties: number[] = [];
  #tieCount = 0;

  get size(): number {
    return this.#tieCount + this.#heap.size;
  }

  clear(): void {
    this.key = -Infinity;
    this.#heap.clear();
    this.#tieCount = 0;
  }

  push(key: number, item: number): void {
    if (key <= this.key) this.#ties[this.#tieCount++] = item;
    else this.#heap.push(key, item);
  }

  /** An item with the least key, or -1 when none is left. */
  pop(): number {
    if (this.#tieCount > 0) return this.#ties[--this.#tieCount];
    if (this.#heap.size === 0) return -1;
    this.key = this.#heap.minKey;
    return this.#heap.pop();
  }
}
