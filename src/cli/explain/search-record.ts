/** What is worth keeping of a run of Dijkstra's algorithm, however long it is. */
import type { Cell } from '../../index.js';
import { type DijkstraStep, traceDijkstra, type Visit } from '../../textbook/index.js';
import { Excerpt } from './excerpt.js';

/** Following the trace further would keep the reader waiting for steps that are never shown. */
export const MOST_CELLS_TRACED = 2 ** 20;

export type Take = Extract<DijkstraStep, { kind: 'take' }>;

/** A cell taken, its neighbours, and the next cell taken, which shows the queue that they left. */
export interface Round {
  take: Take;
  neighbours: string[];
  next?: Take;
}

export class SearchRecord {
  readonly rounds = new Excerpt<Round>();
  /** Absent if the trace was too long to follow to its end. */
  readonly ending?: Extract<DijkstraStep, { kind: 'done' | 'boxed-in' }>;
  readonly #width: number;
  /** The tick for which each cell was queued, or -1. */
  readonly #ticks: Float64Array;
  readonly #taken: Uint8Array;

  constructor(grid: number[][]) {
    const trace = traceDijkstra(grid);
    this.#width = grid[0].length;
    this.#ticks = new Float64Array(this.#width * grid.length).fill(-1).fill(0, 0, 1);
    this.#taken = new Uint8Array(this.#ticks.length);
    let round: Round | undefined;
    for (const step of trace) {
      if (step.kind === 'take') {
        if (round) round.next = step;
        if (this.rounds.count === MOST_CELLS_TRACED) return;
        this.rounds.add((round = { take: step, neighbours: [] }));
        this.#taken[this.#indexOf(step.cell)] = 1;
      } else if (step.kind === 'neighbour') {
        round?.neighbours.push(step.sentence);
        if (step.queued) this.#ticks[this.#indexOf(step.cell)] = step.arrival;
      } else if (step.kind !== 'start') this.ending = step;
    }
  }

  /** The cell's earliest arrival, if the search came to know it. */
  visitOf(cell: Cell): (Visit & { taken: boolean }) | undefined {
    const index = this.#indexOf(cell);
    const tick = this.#ticks[index];
    return tick < 0 ? undefined : { cell, tick, taken: this.#taken[index] === 1 };
  }

  #indexOf({ x, y }: Cell): number {
    return y * this.#width + x;
  }
}
