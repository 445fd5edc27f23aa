/** Random stops, drawn from the League's distributions, though not by its generator. */
import type { Delays } from '../model/league.js';
import { Random } from '../search/random.js';

export class DelayDraws {
  readonly #random: Random;
  /** For each mover that is delayed, the ticks left after this one. */
  readonly #left = new Map<number, number>();

  constructor(private readonly delays: Required<Delays>) {
    // Apart from the seeds of the work and the fleet, which are often 0 too.
    this.#random = new Random(delays.seed + 0x2545f491);
  }

  /** The movers that are stopped in the coming tick. */
  next(ids: readonly number[]): number[] {
    const left = this.#left;
    for (const [id, ticks] of left) {
      if (ticks === 0) left.delete(id);
      else left.set(id, ticks - 1);
    }
    const free = ids.filter((id) => !left.has(id));
    for (const id of this.#stopped(free, ids.length)) left.set(id, this.#duration() - 1);
    return ids.filter((id) => left.has(id));
  }

  #stopped(free: number[], team: number): number[] {
    const { eventModel, pDelay } = this.delays;
    if (eventModel === 'bernoulli') return free.filter(() => this.#random.fraction() < pDelay);
    // A Poisson count is how many exponential gaps fit into its mean.
    let count = 0;
    for (let sum = this.#exponential(); sum < team * pDelay; sum += this.#exponential()) count++;
    return count === 0 ? [] : this.#random.shuffle(free).slice(0, count);
  }

  #duration(): number {
    const { minDelay, maxDelay, durationModel, gaussMeanRatio, gaussStdRatio } = this.delays;
    const span = maxDelay - minDelay;
    if (durationModel === 'uniform')
      return minDelay + Math.floor(this.#random.fraction() * (span + 1));
    // Box and Muller's transform.
    const normal =
      Math.sqrt(2 * this.#exponential()) * Math.cos(2 * Math.PI * this.#random.fraction());
    const share = Math.min(1, Math.max(0, gaussMeanRatio + gaussStdRatio * normal));
    return minDelay + Math.round(share * span);
  }

  #exponential(): number {
    return -Math.log(1 - this.#random.fraction());
  }
}
