/**
 * A window for each mover: a rectangle of the grid, and the steps from each cell in it to a waypoint.
 * With its rim it is no larger than a tile, so a spot's place can stand for the spot.
 *
 * The flood is a twin of `distancesTo` for a few hundred cells, and the sweep a twin of the flood with
 * no branches. They are run millions of times: the `fleet` benchmark, part `largest`, defends both.
 */
import {
  DX,
  DY,
  EAST,
  firstDirection,
  NORTH,
  SOUTH,
  STRAIGHT_DIRECTIONS,
  WEST,
} from '../../../model/grid/directions.js';
import { higher } from '../../../search/bits.js';
import { entriesOf } from '../../../space/distances.js';
import { ROUTES } from '../../tuning.js';
import { type Floor, PLACE_MASK, placeOf, TILE_PLACES, TILE_SIDE } from '../floor.js';
import { AT_GOAL, LAST_RESORT } from './guide.js';

const WIDEST = TILE_SIDE - 2;

// A window's sides, all included.
const LEFT = 0;
const TOP = 1;
const RIGHT = 2;
const BOTTOM = 3;
const SIDES = 4;

export class Windows {
  /** By mover and place. */
  readonly tables: Uint16Array;
  /** By cell: 1 once its owner has been there. */
  readonly isTaken: Uint8Array;
  /** Whether `sweep` may be used. */
  readonly maySweep: boolean;

  /** By mover. */
  readonly #sides: Int32Array;
  /** A cell and its place, in turn. */
  readonly #queue = new Int32Array(2 * TILE_PLACES);
  /** The line that is being swept, and for each of its cells all bits if it is open. */
  readonly #line = new Int32Array(TILE_SIDE);
  readonly #open = new Int32Array(TILE_SIDE);

  constructor(
    private readonly floor: Floor,
    movers: number,
    private readonly isShut?: (cell: number) => boolean,
  ) {
    const { barriers, diagonals } = floor.graph;
    this.tables = new Uint16Array(TILE_PLACES * movers);
    this.isTaken = new Uint8Array(floor.spots.length);
    this.maySweep = !isShut && !barriers && diagonals === 'never';
    this.#sides = new Int32Array(SIDES * movers);
  }

  /** Leaves the window with no cells. */
  reset(mover: number): void {
    const sides = this.#sides;
    sides[SIDES * mover + LEFT] = sides[SIDES * mover + TOP] = 2 ** 30 - 1;
    sides[SIDES * mover + RIGHT] = sides[SIDES * mover + BOTTOM] = 0;
  }

  /** Widens the window to hold a cell, and those near it. */
  include(mover: number, cell: number): void {
    const { width } = this.floor.graph;
    const sides = this.#sides;
    const y = (cell / width) | 0;
    const x = cell - y * width;
    const at = SIDES * mover;
    sides[at + LEFT] = -higher(-sides[at + LEFT] | 0, ROUTES.padding - x) | 0;
    sides[at + TOP] = -higher(-sides[at + TOP] | 0, ROUTES.padding - y) | 0;
    sides[at + RIGHT] = higher(sides[at + RIGHT], x + ROUTES.padding);
    sides[at + BOTTOM] = higher(sides[at + BOTTOM], y + ROUTES.padding);
  }

  isTooLarge(mover: number): boolean {
    const sides = this.#sides;
    const at = SIDES * mover;
    return (
      sides[at + RIGHT] - sides[at + LEFT] >= WIDEST ||
      sides[at + BOTTOM] - sides[at + TOP] >= WIDEST
    );
  }

  /**
   * Fills the window line by line, from the waypoint's towards that of `own`, the mover's cell. It
   * finds only the ways that never go back a line. Returns the cells that it took.
   */
  sweep(mover: number, waypoint: number, own: number, sparesGoals: 0 | 1): number {
    const { tables, isTaken } = this;
    const { width, height, walls } = this.floor.graph;
    const sides = this.#sides;
    const line = this.#line;
    const open = this.#open;
    const table = mover * TILE_PLACES;
    const y = (waypoint / width) | 0;
    const x = waypoint - y * width;
    const down = ((own / width) | 0) - y;
    const across = own - waypoint - down * width;
    // The lines lie across the longer way. Numbers run along a line, or over the lines.
    const byRows = Math.abs(down) >= Math.abs(across);
    const isForwards = (byRows ? down : across) > 0;
    const cellAlong = byRows ? 1 : width;
    const placeAlong = byRows ? 1 : TILE_SIDE;
    const cellOver = (isForwards ? 1 : -1) * (byRows ? width : 1);
    const placeOver = (isForwards ? 1 : -1) * (byRows ? TILE_SIDE : 1);
    const left = x - Math.max(sides[SIDES * mover + LEFT], 0);
    const top = y - Math.max(sides[SIDES * mover + TOP], 0);
    const right = Math.min(sides[SIDES * mover + RIGHT], width - 1) - x;
    const bottom = Math.min(sides[SIDES * mover + BOTTOM], height - 1) - y;
    const before = byRows ? left : top;
    const length = before + 1 + (byRows ? right : bottom);
    const lines = 1 + (byRows ? (isForwards ? bottom : top) : isForwards ? right : left);

    let cell = waypoint - before * cellAlong;
    let place = placeOf(x, y) - before * placeAlong;
    for (let i = 0; i < length; i++) line[i] = 0;
    line[before] = AT_GOAL + 1;
    this.#drawRim(table, place - placeOver, placeAlong, length);
    for (let n = 0; n < lines; n++, cell += cellOver, place += placeOver) {
      for (let i = 0, at = cell, last = 0; i < length; i++, at += cellAlong) {
        open[i] =
          (walls[at] | (isTaken[at] & sparesGoals & +(at !== own) & +(at !== waypoint))) - 1;
        line[i] = last = (higher(line[i], last) - 1) & open[i];
      }
      for (let i = length - 1, last = 0; i >= 0; i--) {
        line[i] = last = higher(line[i], last - 1) & open[i];
        tables[table + ((place + i * placeAlong) & PLACE_MASK)] = higher(last, LAST_RESORT);
      }
      tables[table + ((place - placeAlong) & PLACE_MASK)] = LAST_RESORT;
      tables[table + ((place + length * placeAlong) & PLACE_MASK)] = LAST_RESORT;
    }
    this.#drawRim(table, place, placeAlong, length);
    return lines * length;
  }

  #drawRim(table: number, place: number, along: number, length: number): void {
    for (let i = -1; i <= length; i++)
      this.tables[table + ((place + i * along) & PLACE_MASK)] = LAST_RESORT;
  }

  /** Fills all of the window, and returns the cells that it took. It reads the grid, which has a byte a cell where the floor has 24. */
  flood(mover: number, waypoint: number, own: number, sparesGoals: 0 | 1): number {
    const { tables, isTaken, isShut } = this;
    const table = mover * TILE_PLACES;
    const { graph, spots } = this.floor;
    const { width, offsets } = graph;
    const entries = entriesOf(graph);
    const queue = this.#queue;
    this.#clear(mover);
    let tail = 2;
    queue[0] = waypoint;
    queue[1] = spots[waypoint] & PLACE_MASK;
    tables[table + queue[1]] = AT_GOAL;
    for (let head = 0; head < tail; head += 2) {
      const cell = queue[head];
      const here = queue[head + 1];
      const nearness = tables[table + here] - 1;
      if (head > 0 && ((isTaken[cell] & sparesGoals) === 1 || isShut?.(cell))) {
        if (cell !== own) tables[table + here] = LAST_RESORT;
        continue;
      }
      const open = entries[cell];
      let place = (here + 1) & PLACE_MASK;
      if (open & (1 << EAST) && tables[table + place] === 0) {
        queue[tail++] = cell + 1;
        tables[table + (queue[tail++] = place)] = nearness;
      }
      place = (here - 1) & PLACE_MASK;
      if (open & (1 << WEST) && tables[table + place] === 0) {
        queue[tail++] = cell - 1;
        tables[table + (queue[tail++] = place)] = nearness;
      }
      place = (here + TILE_SIDE) & PLACE_MASK;
      if (open & (1 << SOUTH) && tables[table + place] === 0) {
        queue[tail++] = cell + width;
        tables[table + (queue[tail++] = place)] = nearness;
      }
      place = (here - TILE_SIDE) & PLACE_MASK;
      if (open & (1 << NORTH) && tables[table + place] === 0) {
        queue[tail++] = cell - width;
        tables[table + (queue[tail++] = place)] = nearness;
      }
      for (let rest = open & ~STRAIGHT_DIRECTIONS; rest !== 0; rest &= rest - 1) {
        const direction = firstDirection(rest);
        place = placeOf(here + DX[direction], DY[direction]);
        if (tables[table + place] !== 0) continue;
        queue[tail++] = cell + offsets[direction];
        tables[table + (queue[tail++] = place)] = nearness;
      }
    }
    return tail / 2;
  }

  /** Empties the window and draws its rim. */
  #clear(mover: number): void {
    const { tables } = this;
    const sides = this.#sides;
    const table = mover * TILE_PLACES;
    const across = sides[SIDES * mover + RIGHT] - sides[SIDES * mover + LEFT] + 1;
    const down = sides[SIDES * mover + BOTTOM] - sides[SIDES * mover + TOP] + 1;
    const corner = placeOf(sides[SIDES * mover + LEFT] - 1, sides[SIDES * mover + TOP] - 1);
    for (let y = 0; y <= down + 1; y++) {
      const first = corner + TILE_SIDE * y;
      const inner = y === 0 || y > down ? LAST_RESORT : 0;
      tables[table + (first & PLACE_MASK)] = LAST_RESORT;
      for (let x = 1; x <= across; x++) tables[table + ((first + x) & PLACE_MASK)] = inner;
      tables[table + ((first + across + 1) & PLACE_MASK)] = LAST_RESORT;
    }
  }
}
