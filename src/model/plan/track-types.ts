import type { Facing } from '../grid/facing.js';
import type { Cell } from '../grid/types.js';

/** `steps` steps in one direction. The mover crosses in the last of each step's ticks. */
export interface MoveLeg {
  kind: 'move';
  dx: number;
  dy: number;
  steps: number;
  ticksPerStep?: number;
}

export interface WaitLeg {
  kind: 'wait';
  ticks: number;
}

/** Out to a neighbour and back, `times` times, two ticks each. */
export interface BounceLeg {
  kind: 'bounce';
  dx: number;
  dy: number;
  times: number;
}

/** A jump along one of the grid's links. The mover comes out, `dx` and `dy` away, after `ticks` ticks. */
export interface LinkLeg {
  kind: 'link';
  dx: number;
  dy: number;
  ticks: number;
}

/** A quarter turn on the spot. The mover faces `facing` from the last of its ticks on. */
export interface TurnLeg {
  kind: 'turn';
  facing: Facing;
  ticks: number;
}

export type Leg = MoveLeg | WaitLeg | BounceLeg | LinkLeg | TurnLeg;

/** What one mover does. Its size follows the turns, not the ticks. */
export interface Track {
  start: Cell;
  startTime: number;
  /** At its start. Present when turning takes time. */
  facing?: Facing;
  /** On a route whose last cell a closure or an obstacle takes later: the first such tick. */
  freeUntil?: number;
  legs: Leg[];
}
