/**
 * A worker that runs out of memory takes the whole tab with it, and no call tells how much it has
 * used. So a solution that has run for a while is weighed: each loop and function shows the guard
 * its variables, and the guard counts all that they lead to, each object once.
 */
export const MOST_MEGABYTES = 256;

/** Rough sizes in the engine. */
const BYTES = { object: 64, slot: 8, entry: 24 };
const MILLISECONDS_BETWEEN_ROUNDS = 50;
/** The time that the solution gets between two rounds, for each millisecond that the first took. */
const RUNNING_PER_WEIGHING = 3;
/** Too short for the fastest loop to get from the limit to the end of the engine's memory. */
const MOST_MILLISECONDS_UNWATCHED = 400;
/** Reading the clock is slow beside a tight loop, but the first few turns of a loop may be huge. */
const CALLS = { watchedEach: 1024, betweenLooks: 32 };
/** After making this much at once, the solution is watched as closely as at its start. */
const LARGE_BYTES = 2 ** 20;
const MOST_BYTES = MOST_MEGABYTES * 2 ** 20;

export class MemoryGuard {
  /** For each site, the last round in which it was weighed. */
  readonly #weighedIn: number[] = [];
  readonly #seen = new Set<unknown>();
  #calls = 0;
  #round = 0;
  #bytes = 0;
  #line?: number;
  #nextRoundAt = performance.now() + MILLISECONDS_BETWEEN_ROUNDS;

  /** Without a line, the solution is inside a built-in call. */
  constructor(readonly onExcess: (line?: number) => void) {}

  /** Sees the length of an array that is about to be made, and returns it. */
  expect<Length>(length: Length, maker?: { BYTES_PER_ELEMENT?: number }, line?: number): Length {
    const bytes =
      typeof length === 'number' ? length * (maker?.BYTES_PER_ELEMENT ?? BYTES.slot) : 0;
    if (bytes > MOST_BYTES) this.onExcess(line);
    if (bytes > LARGE_BYTES) this.#calls = 0;
    return length;
  }

  /** Is given each item that one built-in call makes. They are weighed if that call outlasts a round. */
  watchList(): (item: object) => void {
    const made: object[] = [];
    let round = this.#round;
    return (item) => {
      made.push(item);
      this.#look();
      if (round === this.#round) return;
      round = this.#round;
      this.#line = undefined;
      this.weigh(made);
    };
  }

  #look(): void {
    const looks = ++this.#calls < CALLS.watchedEach || this.#calls % CALLS.betweenLooks === 0;
    if (!looks || performance.now() < this.#nextRoundAt) return;
    this.#round++;
    this.#bytes = 0;
    this.#seen.clear();
    this.#nextRoundAt = performance.now() + MILLISECONDS_BETWEEN_ROUNDS;
  }

  isDue(site: number, line: number): boolean {
    this.#look();
    if (this.#round === 0 || this.#weighedIn[site] === this.#round) return false;
    this.#weighedIn[site] = this.#round;
    this.#line = line;
    return true;
  }

  weigh(root: unknown): void {
    const began = performance.now();
    const waiting: object[] = [];
    const reach = (value: unknown): void => {
      if (typeof value === 'string') {
        // Reading a text makes the engine join its pieces, which may weigh far more than it does.
        value.charCodeAt(0);
        this.#bytes += value.length;
      }
      if (typeof value !== 'object' || value === null || this.#seen.has(value)) return;
      this.#seen.add(value);
      this.#bytes += BYTES.object;
      waiting.push(value);
    };
    if (root !== globalThis) reach(root);
    const isOver = (): boolean => this.#bytes > MOST_BYTES;
    for (let value; !isOver() && (value = waiting.pop());) {
      if (ArrayBuffer.isView(value)) reach(value.buffer);
      else if (value instanceof ArrayBuffer) this.#bytes += value.byteLength;
      else if (value instanceof Map || value instanceof Set) {
        this.#bytes += value.size * BYTES.entry;
        value.forEach((item: unknown, key: unknown) => (reach(item), reach(key)));
      } else {
        const items = Array.isArray(value) ? value : Object.values(value);
        this.#bytes += items.length * (items === value ? BYTES.slot : BYTES.entry);
        for (let i = 0, count = isOver() ? 0 : items.length; i < count; i++)
          if (typeof items[i] !== 'number') reach(items[i]);
      }
    }
    const now = performance.now();
    const earned = this.#nextRoundAt + (now - began) * (1 + RUNNING_PER_WEIGHING);
    this.#nextRoundAt = Math.min(earned, now + MOST_MILLISECONDS_UNWATCHED);
    if (isOver()) this.onExcess(this.#line);
  }
}
