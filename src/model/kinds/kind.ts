/** What all kinds of problem have in common, and what each must say about itself. */
import type { GridData, GridSize } from '../grid/data.js';
import type { Coordinates } from '../read/cells.js';

export type Kind = 'route' | 'peaceful' | 'formation' | 'path' | 'fleet';

/** Keys that any problem or result file may carry. */
export interface FileHeader {
  $schema?: string;
  /** The file format's version; 1 when absent. */
  version?: number;
}

/** Editors offer the listed values. Any other text fits too, as a later release may add some. */
export type OneOf<Listed extends string> = Listed | (string & {});

export type ImpossibleReason =
  | 'walled-off'
  | 'start-blocked'
  | 'boxed-in'
  | 'cut-off'
  | 'goal-never-free'
  | 'too-many-rooks'
  | 'deadlock';

export type StoppedReason = 'max-states' | 'time-limit' | 'aborted' | 'max-tick' | 'cost-overflow';

/** Proved: there is no plan. */
export interface Impossible<K extends Kind = Kind> extends FileHeader {
  kind: K;
  status: 'impossible';
  reason: OneOf<ImpossibleReason>;
  message: string;
}

/** A limit was reached; a plan may or may not exist. */
export interface Stopped<K extends Kind = Kind> extends FileHeader {
  kind: K;
  status: 'stopped';
  reason: OneOf<StoppedReason>;
  message: string;
}

/** A number that a result gives for its plan. */
export type Figure = 'arrival' | 'cost' | 'moves' | 'ticks' | 'sumOfCosts' | 'lowerBound';

/** A figure that can be minimised, and the words for its least value. */
export interface Objective {
  readonly figure: Figure;
  readonly title: string;
}

/** Where a checked problem puts things. */
export interface Layout {
  readonly size: GridSize;
  /** Absent on a peaceful board, which can be far too large for an array of its cells. */
  readonly grid?: GridData;
  readonly starts: Coordinates;
  /** Goals or targets. */
  readonly goals: Coordinates;
  readonly startTime: number;
}

/** A checked problem has its defaults filled in, and a cell is its index, `y * width + x`. */
export interface KindRecord<Checked> {
  /** The problem's keys, apart from `kind` and a file's header. */
  readonly keys: readonly string[];
  read(problem: unknown): Checked;
  layout(problem: Checked): Layout;
  /** The word for one of the things that move. */
  readonly mover: 'mover' | 'rook' | 'piece';
  readonly hasManyMovers: boolean;
  readonly followsTimeRules: boolean;
  /** The key that holds the plan. Waypoints have no clock. */
  readonly plan: 'tracks' | 'waypoints';
  /** The figures that come with a plan. With `lowerBound`, a plan may be `feasible`. */
  readonly figures: readonly Figure[];
  /** Those that `minimize` may name, the default first. */
  readonly objectives: readonly Objective[];
  /** The keys that a certificate may hold, its matrix first; none if the kind has no certificate. */
  readonly certificate: readonly string[];
  /** What an `impossible` result may hold besides its reason and message. */
  readonly impossibleKeys: readonly string[];
}
