/**
 * The cells at which a shortest path may have to bend round a wall, and which of them a cell sees.
 *
 * Two steps of a path can be swapped unless a wall blocks the other order; the cell between them is
 * then a corner. A path that rises to the right is held only by rising corners, and one that falls
 * by falling corners. Of all shortest paths, take one through as many such corners as possible.
 * Between two in a row, every order of the steps is legal and meets no other: the two see each
 * other. So a search needs only the corners, and the edges between those that see each other.
 */
import type { Graph } from '../../space/graph.js';
import {
  directionOf,
  DX,
  DY,
  EAST,
  firstDirection,
  NORTH,
  SOUTH,
  turned,
  WEST,
} from '../../model/grid/directions.js';
import { cutsCorners, mostWallsBeside } from '../geometry.js';
import { ScanLines } from '../scan-lines.js';
import { rowSkips } from './row-skips.js';

// What a cell is, as bits. An ordinary free cell is 0.
const WALL = 1;
const RISING = 2;
const FALLING = 4;
const ANY = WALL | RISING | FALLING;

const RISING_DIAGONALS = 0b10001000;
const FALLING_DIAGONALS = 0b00100010;

const NO_LIMIT = 1 << 29;
/** On a larger grid the search itself outweighs the looks, and tables that speed them do not pay. */
const MOST_CELLS_WITH_SKIPS = 2 ** 17;

/** A list of corners that is filled again and again. */
export interface VisibleCorners {
  readonly corners: number[];
  count: number;
  /** How many rows and columns away a look goes. */
  radius: number;
  /** Set when a look ends at the radius, so that it may have missed corners beyond. */
  isCutShort: boolean;
}

export function noVisibleCorners(): VisibleCorners {
  return { corners: [], count: 0, radius: NO_LIMIT, isCutShort: false };
}

/** The `lines` cells that follow a cell in a leading direction, none of a kind in `stops`. */
interface Spine {
  readonly leading: number;
  readonly lines: number;
  readonly stops: number;
}

function kindOf(free: number, isCutting: boolean): number {
  const left = turned(free, 1);
  const right = turned(free, 7);
  // The diagonal directions in which a path passes a wall on its way.
  const grazing = isCutting ? free & ~(left & right) : turned(~free & left & right, 2);
  return (grazing & RISING_DIAGONALS ? RISING : 0) | (grazing & FALLING_DIAGONALS ? FALLING : 0);
}

/** The kinds of cell that end a look into the quarter around a diagonal direction. */
function stopsIn(quarter: number): number {
  return WALL | ((1 << quarter) & RISING_DIAGONALS ? RISING : FALLING);
}

function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Corners are numbered row by row. */
export class Corners {
  readonly count: number;
  readonly xs: Int32Array;
  readonly ys: Int32Array;
  private readonly graph: Graph;
  private readonly kinds: Uint8Array;
  /** For each 32 cells: a bit for each that is a corner, then the number of corners before them. */
  private readonly ranks: Int32Array;
  /** At `4 * direction + (kinds >> 1)`, the scan lines that stop at walls and those kinds. */
  private readonly scans: ScanLines[] = [];
  /** By quarter, on a small grid without diagonals. */
  private readonly skips: (Uint8Array | undefined)[] = new Array<undefined>(8).fill(undefined);
  /** The skips change no result, and are built once they would have saved what they cost. */
  private looksBeforeSkips = 256;

  constructor(graph: Graph) {
    this.graph = graph;
    this.kinds = graph.walls.slice();
    const cells = this.markCorners();
    this.count = cells.length;
    this.xs = new Int32Array(cells.length);
    this.ys = new Int32Array(cells.length);
    this.ranks = new Int32Array(2 * ((graph.walls.length >> 5) + 1));
    for (let corner = cells.length - 1; corner >= 0; corner--) {
      const cell = cells[corner];
      this.xs[corner] = cell % graph.width;
      this.ys[corner] = cell / graph.width;
      this.ranks[2 * (cell >> 5)] |= 1 << cell;
      this.ranks[2 * (cell >> 5) + 1] = corner;
    }
    for (let direction = 0; direction < 8; direction += 2) {
      for (const stops of [WALL | RISING, WALL | FALLING, ANY]) {
        this.scans[4 * direction + (stops >> 1)] = new ScanLines(
          graph,
          direction,
          (scans, line, first) => scans.bitsWithout(this.kinds, stops, line, first),
        );
      }
    }
  }

  /** Finds the corners on which a path from a cell may first bend. */
  seenFrom(x: number, y: number, seen: VisibleCorners): void {
    if (this.looksBeforeSkips > 0 && --this.looksBeforeSkips === 0) this.addSkips();
    seen.count = 0;
    this.note(x, y, seen);
    this.look(x, y, 0xff, seen);
  }

  /** Finds the later corners that a corner is joined to. */
  neighboursOf(corner: number, seen: VisibleCorners): void {
    const x = this.xs[corner];
    const y = this.ys[corner];
    const kind = this.kinds[y * this.graph.width + x];
    const southEast = kind & FALLING ? 1 << (EAST + 1) : 0;
    const southWest = kind & RISING ? 1 << (SOUTH + 1) : 0;
    seen.count = 0;
    this.look(x, y, (1 << EAST) | (1 << SOUTH) | southEast | southWest, seen);
  }

  private addSkips(): void {
    const { diagonals, width } = this.graph;
    if (diagonals !== 'never' || this.kinds.length > MOST_CELLS_WITH_SKIPS) return;
    for (let quarter = 1; quarter < 8; quarter += 2) {
      this.skips[quarter] = rowSkips(this.kinds, width, quarter, stopsIn(quarter));
    }
  }

  /** A diagonal direction stands for the quarter around it. */
  private look(x: number, y: number, directions: number, seen: VisibleCorners): void {
    for (let left = directions; left; left &= left - 1) {
      const direction = firstDirection(left);
      if (direction & 1) {
        this.lookIntoQuarter(x, y, direction, seen);
      } else {
        const steps = this.stepsToStop(x, y, direction, ANY, seen);
        this.note(x + steps * DX[direction], y + steps * DY[direction], seen);
      }
    }
  }

  private lookIntoQuarter(x: number, y: number, diagonal: number, seen: VisibleCorners): void {
    const stops = stopsIn(diagonal);
    const across = DX[diagonal] > 0 ? EAST : WEST;
    const upright = DY[diagonal] > 0 ? SOUTH : NORTH;
    if (this.graph.diagonals === 'never') {
      const lines = this.stepsToStop(x, y, upright, stops, seen) - 1;
      this.sweep(x, y, { leading: upright, lines, stops }, across, seen);
      return;
    }
    const spine = {
      leading: diagonal,
      lines: this.walkDiagonal(x, y, diagonal, stops, seen),
      stops,
    };
    this.sweep(x, y, spine, across, seen);
    this.sweep(x, y, spine, upright, seen);
  }

  /** Returns the number of cells passed before the walk is blocked or meets a corner. */
  private walkDiagonal(
    x: number,
    y: number,
    diagonal: number,
    stops: number,
    seen: VisibleCorners,
  ): number {
    const { walls, width, height, diagonals } = this.graph;
    const dx = DX[diagonal];
    const down = DY[diagonal] * width;
    const room = Math.min(dx > 0 ? width - 1 - x : x, down > 0 ? height - 1 - y : y);
    const mostWalls = mostWallsBeside(diagonals);
    for (let passed = 0, cell = y * width + x; passed < room; passed++) {
      if (passed === seen.radius) {
        seen.isCutShort = true;
        return passed;
      }
      if (walls[cell + dx] + walls[cell + down] > mostWalls) return passed;
      cell += dx + down;
      if (!(this.kinds[cell] & stops)) continue;
      if (walls[cell] === 0) seen.corners[seen.count++] = this.numberOf(cell);
      return passed;
    }
    return room;
  }

  /** Looks straight from each cell of a spine, never as far as a stop on an earlier line. */
  private sweep(x: number, y: number, spine: Spine, direction: number, seen: VisibleCorners): void {
    const scans = this.scans[4 * direction + (spine.stops >> 1)];
    const isRow = DY[direction] === 0;
    const dx = DX[spine.leading];
    const dy = DY[spine.leading];
    let limit = this.stepsToStop(x, y, direction, spine.stops, seen);
    const skips = this.skips[directionOf(DX[direction], dy)];
    for (let left = spine.lines; limit > 1;) {
      const rows = skips ? skips[y * this.graph.width + x] : 1;
      if ((left -= rows) < 0) break;
      x += dx;
      y += dy * rows;
      const steps = scans.stepsToStop(isRow ? y : x, isRow ? x : y, limit);
      if (steps === limit) continue;
      limit = steps;
      this.note(x + steps * DX[direction], y + steps * DY[direction], seen);
    }
  }

  /** The first cell beyond the radius counts as a stop. */
  private stepsToStop(
    x: number,
    y: number,
    direction: number,
    stops: number,
    seen: VisibleCorners,
  ): number {
    const scans = this.scans[4 * direction + (stops >> 1)];
    const most = seen.radius + 1;
    const steps = direction & 2 ? scans.stepsToStop(x, y, most) : scans.stepsToStop(y, x, most);
    if (steps === most) seen.isCutShort = true;
    return steps;
  }

  /** Notes the corner at a place, if there is one. */
  private note(x: number, y: number, seen: VisibleCorners): void {
    const { width, height } = this.graph;
    if (x < 0 || y < 0 || x >= width || y >= height || this.kinds[y * width + x] <= WALL) return;
    seen.corners[seen.count++] = this.numberOf(y * width + x);
  }

  private numberOf(cell: number): number {
    const slot = 2 * (cell >> 5);
    return this.ranks[slot + 1] + countBits(this.ranks[slot] & ~(-1 << cell));
  }

  private markCorners(): number[] {
    const { graph, kinds } = this;
    const { width, height } = graph;
    const isCutting = cutsCorners(graph.diagonals);
    const cells: number[] = [];
    for (let y = 0, cell = 0; y < height; y++) {
      for (let x = 0; x < width; x++, cell++) {
        if (kinds[cell] === WALL) continue;
        const free = graph.freeAround(cell, x);
        const kind = free === 0xff ? 0 : kindOf(free, isCutting);
        if (kind === 0) continue;
        kinds[cell] = kind;
        cells.push(cell);
      }
    }
    return cells;
  }
}
