/** Seeded chance (xorshift), in whole numbers only, so that every machine makes the same choices. */
export class Random {
  /** In an array, since a field would box the values above 2^30. */
  readonly #state = new Int32Array(1);

  constructor(seed: number) {
    const folded = (seed | 0) ^ Math.imul(seed / 2 ** 32, 0x85ebca6b);
    this.#state[0] = Math.imul(folded + 1, 0x9e3779b1) || 1;
  }

  /** Thirty random bits. */
  bits(): number {
    let state = this.#state[0];
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    this.#state[0] = state;
    return state >>> 2;
  }

  below(bound: number): number {
    return this.bits() % bound;
  }

  fraction(): number {
    return this.bits() / 2 ** 30;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  shuffle<Items extends number[] | Int32Array>(items: Items): Items {
    for (let i = items.length - 1; i > 0; i--) {
      const j = this.below(i + 1);
      const item = items[i];
      items[i] = items[j];
      items[j] = item;
    }
    return items;
  }
}
