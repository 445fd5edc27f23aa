/** Looks for the simplest input that fails in the same way as a given one. */
import type { Edit, Input, Puzzle } from './cases.js';
import type { Failure } from './outcome.js';

type Trial = (input: Input) => Promise<Failure | undefined>;

/** Stands for an input, which may be large. A clash only costs a try. */
function digestOf(input: Input): string {
  let hash = 0x811c9dc5;
  for (const row of input)
    for (const value of row) hash = Math.imul(hash ^ (hash >>> 15) ^ value, 0x01000193);
  return `${input.length}×${input[0].length} ${hash}`;
}

export class Shrinker {
  simplest: Failure;
  isCutShort = false;
  readonly #trial: Trial;
  readonly #deadline: number;
  readonly #tried = new Set<string>();

  constructor(failure: Failure, trial: Trial, seconds: number) {
    this.#deadline = performance.now() + 1000 * seconds;
    this.simplest = failure;
    this.#trial = trial;
    this.#isNew(failure.input);
  }

  /** Ends when no single edit keeps the failure, or when time is up. */
  async shrink({ cuts, simplifications }: Puzzle): Promise<void> {
    // If size alone is to blame, the plainest input fails too, and then most cuts come out alike.
    const [plainest] = simplifications(this.simplest.input);
    await this.#takeFirst(() => [plainest], 0);
    let before: Failure;
    do {
      before = this.simplest;
      while ((await this.#takeFirst(cuts, 0)) >= 0);
      // The list of these hardly changes when one is made, so the search goes on where it was.
      for (let next = 0; next >= 0;) next = await this.#takeFirst(simplifications, next);
    } while (this.simplest !== before);
  }

  /** Makes the first edit from `first` on that keeps the failure. Returns its position, or -1. */
  async #takeFirst(editsOf: (input: Input) => Iterable<Edit>, first: number): Promise<number> {
    let position = -1;
    for (const edit of editsOf(this.simplest.input)) {
      if (++position < first) continue;
      this.isCutShort = performance.now() > this.#deadline;
      if (this.isCutShort) break;
      const input = edit();
      if (!this.#isNew(input)) continue;
      const failure = await this.#trial(input);
      if (failure?.verdict !== this.simplest.verdict) continue;
      this.simplest = failure;
      return position;
    }
    return -1;
  }

  #isNew(input: Input): boolean {
    const { size } = this.#tried;
    this.#tried.add(digestOf(input));
    return this.#tried.size > size;
  }
}
