import { counted } from '../../model/text.js';

const FIRST = 10;
const LAST = 4;
/** Leaving out fewer items than this would save too little to be worth the gap. */
const SHORTEST_GAP = 7;

/** The beginning and end of a list of any length, in constant memory. */
export class Excerpt<Item> {
  readonly #first: Item[] = [];
  readonly #latest: Item[] = [];
  #count = 0;

  get count(): number {
    return this.#count;
  }

  add(item: Item): void {
    if (this.#count++ < FIRST) this.#first.push(item);
    else if (this.#latest.push(item) === LAST + SHORTEST_GAP) this.#latest.shift();
  }

  /** The items' lines, with one in the middle that counts those left out, each a `noun`. */
  lines(noun: string, linesOf: (item: Item) => string | string[]): string[] {
    const gap = this.#count - FIRST - LAST;
    if (gap < SHORTEST_GAP) return [...this.#first, ...this.#latest].flatMap(linesOf);
    return [
      ...this.#first.flatMap(linesOf),
      `… ${counted(gap, `more ${noun}`)} …`,
      ...this.#latest.slice(-LAST).flatMap(linesOf),
    ];
  }
}
