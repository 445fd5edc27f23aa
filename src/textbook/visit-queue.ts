import type { Visit } from './steps.js';

interface Entry extends Visit {
  /** Breaks ties: of two visits at one tick, the one queued first leaves first. */
  serial: number;
}

function isBefore(a: Entry, b: Entry): boolean {
  return a.tick === b.tick ? a.serial < b.serial : a.tick < b.tick;
}

/** A priority queue, earliest tick first: a binary heap, where entry i is before 2i + 1 and 2i + 2. */
export class VisitQueue {
  readonly #heap: Entry[] = [];
  #added = 0;

  get size(): number {
    return this.#heap.length;
  }

  add({ cell, tick }: Visit): void {
    const heap = this.#heap;
    let at = heap.push({ cell, tick, serial: this.#added++ }) - 1;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (isBefore(heap[parent], heap[at])) break;
      this.#swap(at, parent);
      at = parent;
    }
  }

  takeEarliest(): Visit {
    const heap = this.#heap;
    const earliest = heap[0];
    this.#swap(0, heap.length - 1);
    heap.pop();
    for (let at = 0, child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child])) child++;
      if (isBefore(heap[at], heap[child])) break;
      this.#swap(at, child);
    }
    return earliest;
  }

  /** The first `count` visits in line. The next is always a child of one already seen. */
  peek(count: number): Visit[] {
    const heap = this.#heap;
    const visits: Visit[] = [];
    const candidates = heap.length > 0 ? [0] : [];
    while (visits.length < count && candidates.length > 0) {
      let first = 0;
      for (let i = 1; i < candidates.length; i++) {
        if (isBefore(heap[candidates[i]], heap[candidates[first]])) first = i;
      }
      const at = candidates[first];
      candidates[first] = candidates[candidates.length - 1];
      candidates.pop();
      if (2 * at + 1 < heap.length) candidates.push(2 * at + 1);
      if (2 * at + 2 < heap.length) candidates.push(2 * at + 2);
      visits.push({ cell: heap[at].cell, tick: heap[at].tick });
    }
    return visits;
  }

  #swap(i: number, j: number): void {
    const entry = this.#heap[i];
    this.#heap[i] = this.#heap[j];
    this.#heap[j] = entry;
  }
}
