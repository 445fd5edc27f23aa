/** Which steps exist on a grid, forwards and backwards, whatever the time. */
import {
  DX,
  DY,
  firstDirection,
  opposite,
  STRAIGHT_DIRECTIONS,
  turned,
} from '../model/grid/directions.js';
import type { GridData, StoredLink, Terrain } from '../model/grid/data.js';
import type { Diagonals } from '../model/grid/types.js';
import { Tables } from '../model/grid/tables.js';

/** A link that can be used, and its place in the user's list. */
export interface GraphLink extends StoredLink {
  readonly index: number;
}

const NO_LINKS: readonly GraphLink[] = [];

export class Graph {
  readonly width: number;
  readonly height: number;
  readonly walls: Uint8Array;
  /** The cost of entering each cell; absent when all cost 1. */
  readonly costs: Float64Array | undefined;
  readonly barriers: Uint8Array | undefined;
  /** Those that join two different free cells. */
  readonly links: readonly GraphLink[];
  /** No barriers and no links: walls alone say which steps exist, and each can be undone. */
  readonly isPlain: boolean;
  readonly diagonals: Diagonals;
  /** What a step in each direction adds to a cell. */
  readonly offsets: Int32Array;
  /** For all that depends on these steps: regions, jump tables, a prepared index. */
  readonly tables = new Tables();
  /** 1 on both ends of each link, which spares all other cells a look into the maps. */
  readonly #linkEnds: Uint8Array | undefined;
  readonly #linksByFrom: Map<number, GraphLink[]> | undefined;
  readonly #linksByTo: Map<number, GraphLink[]> | undefined;

  constructor({ size: { width, height }, terrain }: GridData, diagonals: Diagonals) {
    this.width = width;
    this.height = height;
    this.walls = terrain.walls;
    this.costs = terrain.costs;
    this.diagonals = diagonals;
    this.offsets = new Int32Array(8).map((_, direction) => DY[direction] * width + DX[direction]);
    this.barriers = terrain.barriers;
    this.links = usableLinks(terrain);
    this.isPlain = !this.barriers && this.links.length === 0;
    if (this.links.length === 0) return;
    this.#linkEnds = new Uint8Array(width * height);
    for (const { from, to } of this.links) this.#linkEnds[from] = this.#linkEnds[to] = 1;
    this.#linksByFrom = groupedBy('from', this.links);
    this.#linksByTo = groupedBy('to', this.links);
  }

  linksFrom(cell: number): readonly GraphLink[] {
    return (this.#linkEnds?.[cell] === 1 && this.#linksByFrom?.get(cell)) || NO_LINKS;
  }

  linksInto(cell: number): readonly GraphLink[] {
    return (this.#linkEnds?.[cell] === 1 && this.#linksByTo?.get(cell)) || NO_LINKS;
  }

  /** The set of directions in which a step may leave a free cell. `x` is its column. */
  stepsFrom(cell: number, x = cell % this.width): number {
    let steps = this.stepsAmong(this.freeAround(cell, x));
    if (!this.barriers) return steps;
    for (let left = steps; left !== 0; left &= left - 1) {
      const direction = firstDirection(left);
      if (this.isBarred(cell, direction)) steps ^= 1 << direction;
    }
    return steps;
  }

  /** Of the directions that `freeAround` found, those that the rule for diagonals allows. */
  stepsAmong(free: number): number {
    const { diagonals } = this;
    if (diagonals === 'never') return free & STRAIGHT_DIRECTIONS;
    if (diagonals === 'always') return free;
    const left = turned(free, 1);
    const right = turned(free, 7);
    const passable = diagonals === 'both-sides-free' ? left & right : left | right;
    return free & (STRAIGHT_DIRECTIONS | passable);
  }

  /** The set of directions in which lie the neighbours that may step onto a free cell. */
  stepsInto(cell: number, x = cell % this.width): number {
    let steps = this.stepsAmong(this.freeAround(cell, x));
    if (!this.barriers) return steps;
    for (let left = steps; left !== 0; left &= left - 1) {
      const direction = firstDirection(left);
      if (this.isBarred(cell + this.offsets[direction], opposite(direction)))
        steps ^= 1 << direction;
    }
    return steps;
  }

  /** Whether a barrier forbids a step that stays on the grid. A diagonal needs both ways round. */
  isBarred(cell: number, direction: number): boolean {
    const { barriers, offsets } = this;
    if (!barriers) return false;
    if ((direction & 1) === 0) return (barriers[cell] & (1 << direction)) !== 0;
    const left = direction - 1;
    const right = (direction + 1) & 7;
    const leftwards = (barriers[cell] | barriers[cell + offsets[right]]) & (1 << left);
    const rightwards = (barriers[cell] | barriers[cell + offsets[left]]) & (1 << right);
    return (leftwards | rightwards) !== 0;
  }

  /** The set of directions in which the neighbouring cell is on the grid and no wall. */
  freeAround(cell: number, x: number): number {
    const { walls, width } = this;
    const above = cell - width;
    const below = cell + width;
    if (x > 0 && x < width - 1 && above >= 0 && below < walls.length) {
      const blocked =
        walls[cell + 1] |
        (walls[below + 1] << 1) |
        (walls[below] << 2) |
        (walls[below - 1] << 3) |
        (walls[cell - 1] << 4) |
        (walls[above - 1] << 5) |
        (walls[above] << 6) |
        (walls[above + 1] << 7);
      return blocked ^ 0xff;
    }
    let free = 0;
    for (let direction = 0; direction < 8; direction++) {
      const nextX = x + DX[direction];
      const next = cell + this.offsets[direction];
      const isOnGrid = nextX >= 0 && nextX < width && next >= 0 && next < walls.length;
      if (isOnGrid && walls[next] === 0) free |= 1 << direction;
    }
    return free;
  }
}

function usableLinks({ links, walls }: Terrain): readonly GraphLink[] {
  if (!links) return NO_LINKS;
  return links
    .map(({ from, to, cost }, index) => ({ from, to, cost, index }))
    .filter(({ from, to }) => from !== to && walls[from] === 0 && walls[to] === 0);
}

function groupedBy(end: 'from' | 'to', links: readonly GraphLink[]): Map<number, GraphLink[]> {
  const groups = new Map<number, GraphLink[]>();
  for (const link of links) {
    const group = groups.get(link[end]);
    if (group) group.push(link);
    else groups.set(link[end], [link]);
  }
  return groups;
}

const noGraphs = (): Partial<Record<Diagonals, Graph>> => ({});

/** O(1), and the same object for all grids that share a terrain. */
export function graphOf(grid: GridData, diagonals: Diagonals): Graph {
  const graphs = grid.terrain.tables.get(noGraphs, undefined);
  return (graphs[diagonals] ??= new Graph(grid, diagonals));
}
