/** Draws among a few options by what each has lately gained for its work. None is starved. */
import type { Random } from '../../search/random.js';
import { REPAIR } from '../tuning.js';

export class Chooser<Option> {
  /** By option. Both fade, so that they speak of the recent past. */
  readonly #gains: number[];
  readonly #works: number[];
  readonly #draws: number[];
  #last = 0;

  constructor(
    private readonly options: readonly Option[],
    private readonly random: Random,
  ) {
    this.#gains = options.map(() => 1);
    this.#works = options.map(() => 1);
    this.#draws = options.map(() => 1);
  }

  draw(): Option {
    const { options, random } = this;
    // An option's share of the work goes with the square of its rate of gain.
    const weights = options.map((_, i) => {
      const rate = (this.#gains[i] + 1) / this.#works[i];
      return (rate * rate * this.#draws[i]) / this.#works[i];
    });
    let left = random.fraction() * weights.reduce((sum, weight) => sum + weight);
    const drawn = weights.findIndex((weight) => (left -= weight) <= 0);
    const isFree = drawn < 0 || random.below(REPAIR.drawsAChance) === 0;
    return options[(this.#last = isFree ? random.below(options.length) : drawn)];
  }

  /** What has paid so far no longer says anything. */
  forget(): void {
    for (const column of [this.#gains, this.#works, this.#draws]) column.fill(1);
  }

  /** Tells what came of the last draw. */
  learn(gain: number, work: number): void {
    const last = this.#last;
    this.#gains[last] = this.#gains[last] * REPAIR.fade + gain;
    this.#works[last] = this.#works[last] * REPAIR.fade + work;
    this.#draws[last] = this.#draws[last] * REPAIR.fade + 1;
  }
}
