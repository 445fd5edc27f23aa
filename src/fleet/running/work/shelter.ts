import type { Floor } from '../floor.js';
import type { Target } from './target.js';

/** Any cell that stays open for a good while: the aim of a mover at rest on one that will shut. */
export class Shelter implements Target {
  readonly isRest = true;
  readonly dwell = 0;
  readonly cells = undefined;

  constructor(
    readonly floor: Floor,
    /** The cell must be open from the first of these ticks to the last. */
    private readonly from: number,
    readonly until: number,
  ) {}

  has(cell: number): boolean {
    return this.floor.shutsAt(cell, this.from) > this.until;
  }

  stepsFrom(): number {
    return 0;
  }
}
