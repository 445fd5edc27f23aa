/** Everything that one frame of the board shows. */
import type { Cell } from 'gridmoves';
import type { Motion } from '../scene/motion.js';
import type { Scene } from '../scene/scene.js';

export interface Heat {
  /** The arrival time or least cost of each cell; -1 where it cannot be reached. */
  readonly values: Float64Array;
  readonly least: number;
  readonly most: number;
}

/** Named for the palette's colours. */
export type Tone = 'mover' | 'goal' | 'danger' | 'door' | 'ink' | 'faint';

/** What a walkthrough or an attempt adds to the board. */
export interface Marks {
  readonly washes?: readonly { cell: Cell; tone: Tone }[];
  readonly frames?: readonly { cell: Cell; tone: Tone; isDashed?: boolean }[];
  readonly tags?: readonly { cell: Cell; tone: Tone; text: string }[];
  readonly arrows?: readonly { from: Cell; to: Cell; tone: Tone }[];
}

export interface Picture {
  readonly scene: Scene;
  readonly tick: number;
  /** Where the mover, rooks or pieces are now, which may be between cells. */
  readonly movers: readonly Cell[];
  /** Drawn as trails. */
  readonly motions: readonly Motion[];
  readonly heat?: Heat;
  readonly marks?: Marks;
  readonly cursor?: Cell;
  readonly hover?: Cell;
}
