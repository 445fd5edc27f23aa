/** The figures of a run. They are kept as counts, so their memory does not grow with the ticks. */

/** Of the jobs counted so far, in ticks. All are 0 while there is none. */
export interface Spread {
  mean: number;
  p50: number;
  p90: number;
  p99: number;
  max: number;
}

export const ACTIVITIES = ['moving', 'turning', 'waiting', 'dwelling', 'held', 'idle'] as const;
export type Shares = Record<(typeof ACTIVITIES)[number], number>;

export interface Statistics {
  movers: number;
  /** The ticks that this simulation has run. */
  ticks: number;
  /** Every errand counts, whether or not it ends a job. */
  goalsReached: number;
  goalsPerTick: number;
  jobsFinished: number;
  jobsPerTick: number;
  /** Jobs that were given up, as no mover had a way to them any more. */
  jobsDropped: number;
  /** How the movers spent their ticks. The shares add up to 1. */
  shares: Shares;
  /** From when a job is dealt until it is finished. */
  jobTicks: Spread;
  /** From when a job is dealt until its first errand is reached. */
  pickupTicks: Spread;
  /** The ticks of a finished job in which its mover stood waiting for others. */
  waitTicks: Spread;
  /** The age of the oldest job that is still open, which the spreads cannot show. */
  oldestJob: number;
  /** The movers that have no way to a goal. */
  stranded: number[];
}

export class Histogram {
  readonly #counts = new Map<number, number>();
  #total = 0;
  #sum = 0;

  add(value: number): void {
    this.#counts.set(value, (this.#counts.get(value) ?? 0) + 1);
    this.#total++;
    this.#sum += value;
  }

  /** A percentile is the least value that so many in a hundred do not exceed. */
  spread(): Spread {
    const rising = [...this.#counts].sort(([a], [b]) => a - b);
    const percentile = (percent: number): number => {
      let seen = 0;
      return rising.find(([, count]) => 100 * (seen += count) >= percent * this.#total)?.[0] ?? 0;
    };
    const [p50, p90, p99, max] = [50, 90, 99, 100].map(percentile);
    return { mean: this.#sum / Math.max(1, this.#total), p50, p90, p99, max };
  }
}

export function sharesOf(ticks: Shares): Shares {
  const total = ACTIVITIES.reduce((sum, activity) => sum + ticks[activity], 0);
  const shares = { ...ticks };
  for (const activity of ACTIVITIES) shares[activity] /= Math.max(1, total);
  return shares;
}

/** A table with a row for each run, as the text of a CSV file. It holds only numbers. */
export function formatStatistics(runs: readonly Statistics[]): string {
  const spreads = ['jobTicks', 'pickupTicks', 'waitTicks'] as const;
  const totals = [
    'movers',
    'ticks',
    'jobsFinished',
    'jobsPerTick',
    'goalsReached',
    'jobsDropped',
    'oldestJob',
  ] as const;
  const columns: [name: string, of: (run: Statistics) => number][] = [];
  for (const key of totals) columns.push([key, (run) => run[key]]);
  for (const key of ACTIVITIES) columns.push([`${key}Share`, (run) => run.shares[key]]);
  for (const key of spreads)
    for (const part of ['mean', 'p50', 'p90', 'p99', 'max'] as const)
      columns.push([key + part[0].toUpperCase() + part.slice(1), (run) => run[key][part]]);
  columns.push(['stranded', (run) => run.stranded.length]);
  const rows = runs.map((run) => columns.map(([, of]) => Number(of(run).toFixed(4))));
  return [columns.map(([name]) => name), ...rows].map((row) => `${row.join()}\n`).join('');
}
