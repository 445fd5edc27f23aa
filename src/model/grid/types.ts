/** Zero-based: `x` is the column, `y` the row, growing downward. */
export interface Cell {
  x: number;
  y: number;
}

/** `Data` as a function takes it, where the lists under `Keys` may be any iterables. */
export type WithIterables<Data, Keys extends keyof Data> = {
  [Key in keyof Data]: Key extends Keys ? AnyIterable<Data[Key]> : Data[Key];
};

type AnyIterable<List> = List extends readonly (infer Item)[] ? Iterable<Item> : List;

export type TypedArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | Float32Array
  | Float64Array;

/** `matrix[y][x]`, or a typed array that holds row after row, for which the grid needs `width`. */
export type Matrix = readonly (readonly number[])[] | TypedArray;

/** Shuts a cell for `from <= tick < until`, or for ever without `until`; again each `every` ticks. */
export interface Closure extends Cell {
  from: number;
  until?: number;
  every?: number;
}

export type ObstacleEnding = 'stay' | 'vanish' | 'loop';

/** Absent before `startTime`, then on `path[i]` at tick `startTime + i`. */
export interface Obstacle {
  path: readonly Cell[];
  startTime?: number;
  /** What follows the last cell. The default is `stay`. */
  after?: ObstacleEnding;
}

export interface TimeRules {
  closures?: readonly Closure[];
  obstacles?: readonly Obstacle[];
}

/** Forbids the step between two side neighbours, and not its reverse. */
export interface Barrier {
  from: Cell;
  to: Cell;
}

/** A one-way jump between any two cells. It cannot be used while either is a wall. */
export interface Link {
  from: Cell;
  to: Cell;
  /** Paid in place of the cost of `to`. The default is 1. */
  cost?: number;
}

export interface GridSpec extends TimeRules {
  /** Needed only when no matrix shows it. */
  width?: number;
  height?: number;
  /** `#`, `true` or a number above 0 is a wall; `.`, `false` or 0 is free. */
  walls?: readonly string[] | readonly (readonly boolean[])[] | Matrix;
  /** The first tick at which each cell may be occupied. The default is 0. */
  opensAt?: Matrix;
  /** The cost of stepping into each cell. The default is 1. */
  costs?: Matrix;
  barriers?: readonly Barrier[];
  links?: readonly Link[];
}

/** When a diagonal step is allowed, judged by the walls on its two sides. */
export type Diagonals = 'never' | 'both-sides-free' | 'one-side-free' | 'always';

export const DIAGONALS: readonly Diagonals[] = [
  'never',
  'both-sides-free',
  'one-side-free',
  'always',
];
