/** Everything that one frame of the board shows. */
import type { Cell } from 'gridmoves';
import type { Motion } from '../../src/scene/motion.js';
import type { Moment } from '../model/describe.js';

export interface Heat {
  /** The arrival time, least cost or congestion of each cell; -1 where it has none. */
  readonly values: Float64Array;
  readonly least: number;
  readonly most: number;
}

/** Named for the palette's colours. */
export type Tone = 'mover' | 'goal' | 'danger' | 'door' | 'ink' | 'faint';

/** What a walkthrough or an attempt adds to the board. */
export interface Overlay {
  readonly washes?: readonly { cell: Cell; tone: Tone }[];
  readonly frames?: readonly { cell: Cell; tone: Tone; isDashed?: boolean }[];
  readonly tags?: readonly { cell: Cell; tone: Tone; text: string }[];
  readonly arrows?: readonly { from: Cell; to: Cell; tone: Tone }[];
}

export interface Picture extends Moment {
  readonly tick: number;
  /** Drawn as trails. */
  readonly motions: readonly Motion[];
  readonly heat?: Heat;
  /** For each cell, the index of the next one toward a goal, or -1. */
  readonly flow?: Int32Array;
  /** The mover of a fleet that is picked out. */
  readonly followed?: number;
  /** Walls that wait for a robot to leave. */
  readonly closing?: readonly Cell[];
  /** For each station, the robots that are bound for it. */
  readonly queues?: readonly number[];
  /** For each robot of a warehouse, whether it is on its way to a station. */
  readonly loaded?: readonly boolean[];
  readonly overlay?: Overlay;
  readonly cursor?: Cell;
  readonly hover?: Cell;
}
