/** The document that the page edits. It is never changed in place, so undo keeps old ones. */
import type { Cell, Closure, Diagonals, Kind, Obstacle, Result } from 'gridmoves';

/**
 * A scene holds the parts of all four kinds of problem, so that switching kind and back loses
 * nothing. Only the parts that its kind uses are drawn and solved.
 */
export interface Scene {
  readonly title: string;
  readonly note: string;
  readonly kind: Kind;
  readonly width: number;
  readonly height: number;
  /** Each layer holds row after row, and is absent until something is painted on it. */
  readonly walls?: Uint8Array;
  readonly opensAt?: Float64Array;
  readonly costs?: Float64Array;
  readonly closures: readonly Closure[];
  readonly obstacles: readonly Obstacle[];
  readonly start: Cell;
  readonly goals: readonly Cell[];
  /** The rooks of a peaceful board, or the pieces of a formation. */
  readonly pieces: readonly Cell[];
  readonly targets: readonly Cell[];
  readonly startTime: number;
  readonly wait: boolean;
  readonly stay: boolean;
  readonly diagonals: Diagonals;
  readonly within: number;
  readonly closest: boolean;
  readonly minimize: 'moves' | 'ticks';
  /** A result from a file, which is checked and played in place of the planner's until an edit. */
  readonly brought?: Result;
}

export type Size = Pick<Scene, 'width' | 'height'>;
export type Layer = 'walls' | 'opensAt' | 'costs';
export type Part = Layer | 'closures' | 'obstacles' | 'start' | 'goals' | 'pieces' | 'targets';

export const LAYERS: readonly Layer[] = ['walls', 'opensAt', 'costs'];

/** What a layer holds where nothing has been painted. */
export const BLANK: Readonly<Record<Layer, number>> = { walls: 0, opensAt: 0, costs: 1 };

const PARTS: Readonly<Record<Kind, readonly Part[]>> = {
  route: ['walls', 'opensAt', 'costs', 'closures', 'obstacles', 'start', 'goals'],
  path: ['walls', 'costs', 'start', 'goals'],
  formation: ['walls', 'pieces', 'targets'],
  peaceful: ['pieces'],
};

export function uses(scene: Scene, part: Part): boolean {
  return PARTS[scene.kind].includes(part);
}

export function blankScene(kind: Kind, width: number, height: number): Scene {
  return {
    title: 'Your board',
    note: '',
    kind,
    width,
    height,
    closures: [],
    obstacles: [],
    start: { x: 0, y: 0 },
    goals: [{ x: width - 1, y: height - 1 }],
    pieces: [],
    targets: [],
    startTime: 0,
    wait: true,
    stay: false,
    diagonals: 'never',
    within: 0,
    closest: false,
    minimize: 'moves',
  };
}

export function blankLayer(layer: Layer, { width, height }: Size): Uint8Array | Float64Array {
  const cells = width * height;
  return layer === 'walls' ? new Uint8Array(cells) : new Float64Array(cells).fill(BLANK[layer]);
}

/** A layer's values, if the scene has any and its kind uses them. */
export function layerOf(scene: Scene, layer: Layer): Uint8Array | Float64Array | undefined {
  return uses(scene, layer) ? scene[layer] : undefined;
}

export function valueAt(scene: Scene, layer: Layer, cell: Cell): number {
  return layerOf(scene, layer)?.[indexOf(scene, cell)] ?? BLANK[layer];
}

export function isWall(scene: Scene, cell: Cell): boolean {
  return valueAt(scene, 'walls', cell) === 1;
}

export function indexOf(size: Size, { x, y }: Cell): number {
  return y * size.width + x;
}

export function cellOf(size: Size, index: number): Cell {
  return { x: index % size.width, y: Math.floor(index / size.width) };
}

export function isOn({ width, height }: Size, { x, y }: Cell): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

export function clampTo({ width, height }: Size, { x, y }: Cell): Cell {
  return { x: Math.max(0, Math.min(width - 1, x)), y: Math.max(0, Math.min(height - 1, y)) };
}

export function sameCell(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}

export function findCell(cells: readonly Cell[], cell: Cell): number {
  return cells.findIndex((other) => sameCell(other, cell));
}

/** Only a route has a start time; the scene keeps it while its kind is another. */
export function firstTickOf(scene: Scene): number {
  return scene.kind === 'route' ? scene.startTime : 0;
}

/** Where whatever moves stands before the plan begins. */
export function moversOf(scene: Scene): readonly Cell[] {
  return uses(scene, 'pieces') ? scene.pieces : [scene.start];
}

/** The cells after `from` on a line to `to`, each a side neighbour of the one before. */
export function cellsBetween(from: Cell, to: Cell): Cell[] {
  const across = Math.abs(to.x - from.x);
  const down = Math.abs(to.y - from.y);
  const cells: Cell[] = [];
  for (let i = 0, j = 0; i < across || j < down;) {
    if ((2 * i + 1) * down < (2 * j + 1) * across) i++;
    else j++;
    cells.push({
      x: from.x + i * Math.sign(to.x - from.x),
      y: from.y + j * Math.sign(to.y - from.y),
    });
  }
  return cells;
}
