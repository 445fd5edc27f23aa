/** The tracks of many pieces as one flat table, with a row for each leg and each final rest. */
import type { Coordinates } from '../../model/read/cells.js';
import type { Track } from '../../model/result-types.js';
import { ticksOf } from '../read-result.js';

/** Values of `pace` besides a move's ticks per step. */
export const REST = 0;
export const BOUNCE = -1;

/** A row starts on (x, y) at tick `begins`, and places its piece at each later tick up to `ends`. */
export class Motions {
  readonly piece: Int32Array;
  readonly x: Int32Array;
  readonly y: Int32Array;
  readonly dx: Int32Array;
  readonly dy: Int32Array;
  /** 1 for a link, which is one long step. */
  readonly isLink: Uint8Array;
  readonly pace: Float64Array;
  readonly begins: Float64Array;
  readonly ends: Float64Array;
  /** A piece's rows follow each other in the order of time, from `firstRow[piece]`. */
  readonly firstRow: Int32Array;
  /** Where each piece ends up. */
  readonly finals: Coordinates;
  count = 0;
  moves = 0;
  /** The tick at which the longest track ends. */
  ticks = 0;

  /** The tracks must start at tick 0 and keep to the board. */
  constructor(tracks: readonly Track[]) {
    const rows = tracks.reduce((sum, track) => sum + track.legs.length + 1, 0);
    this.piece = new Int32Array(rows);
    this.x = new Int32Array(rows);
    this.y = new Int32Array(rows);
    this.dx = new Int32Array(rows);
    this.dy = new Int32Array(rows);
    this.isLink = new Uint8Array(rows);
    this.pace = new Float64Array(rows);
    this.begins = new Float64Array(rows);
    this.ends = new Float64Array(rows);
    this.firstRow = new Int32Array(tracks.length + 1);
    this.finals = { xs: new Int32Array(tracks.length), ys: new Int32Array(tracks.length) };
    tracks.forEach((track, piece) => this.#addTrack(track, piece));
  }

  /** How many cells from its first the row's piece is at `tick`. */
  offsetAt(row: number, tick: number): number {
    const pace = this.pace[row];
    const elapsed = tick - this.begins[row];
    if (pace === 1) return elapsed;
    if (pace === REST) return 0;
    return pace === BOUNCE ? elapsed % 2 : (elapsed - (elapsed % pace)) / pace;
  }

  xAt(row: number, tick: number): number {
    return this.x[row] + this.dx[row] * this.offsetAt(row, tick);
  }

  yAt(row: number, tick: number): number {
    return this.y[row] + this.dy[row] * this.offsetAt(row, tick);
  }

  /** The farthest that the row's piece gets from its first cell. */
  reach(row: number): number {
    return this.pace[row] === BOUNCE ? 1 : this.offsetAt(row, this.ends[row]);
  }

  /** `finals` as indexes, for a board that is a grid. */
  finalCells(width: number): Int32Array {
    return this.finals.xs.map((x, piece) => this.finals.ys[piece] * width + x);
  }

  /** A piece's cell at each tick up to `lastTick`, for a board that is a grid. */
  cellsOf(piece: number, lastTick: number, width: number): number[] {
    let row = this.firstRow[piece];
    return Array.from({ length: lastTick + 1 }, (_, tick) => {
      if (tick > this.ends[row]) row++;
      return this.yAt(row, tick) * width + this.xAt(row, tick);
    });
  }

  /** The ticks at which a piece comes out of a link. */
  jumpsOf(piece: number): Set<number> {
    const ticks = new Set<number>();
    for (let row = this.firstRow[piece]; row < this.firstRow[piece + 1]; row++)
      if (this.isLink[row]) ticks.add(this.ends[row]);
    return ticks;
  }

  #addTrack({ start, legs }: Track, piece: number): void {
    let { x, y } = start;
    let tick = 0;
    for (const leg of legs) {
      const end = tick + ticksOf(leg);
      if (end === tick) continue;
      const row = this.#addRest(piece, x, y, tick, end);
      tick = end;
      if (leg.kind === 'wait' || leg.kind === 'turn') continue;
      this.dx[row] = leg.dx;
      this.dy[row] = leg.dy;
      switch (leg.kind) {
        case 'move':
          this.pace[row] = leg.ticksPerStep ?? 1;
          this.moves += leg.steps;
          break;
        case 'bounce':
          this.pace[row] = BOUNCE;
          this.moves += 2 * leg.times;
          break;
        case 'link':
          this.pace[row] = leg.ticks;
          this.isLink[row] = 1;
          this.moves++;
          break;
        default:
          leg satisfies never;
      }
      x = this.xAt(row, end);
      y = this.yAt(row, end);
    }
    this.#addRest(piece, x, y, tick, Number.MAX_SAFE_INTEGER);
    this.firstRow[piece + 1] = this.count;
    this.finals.xs[piece] = x;
    this.finals.ys[piece] = y;
    this.ticks = Math.max(this.ticks, tick);
  }

  #addRest(piece: number, x: number, y: number, begins: number, ends: number): number {
    const row = this.count++;
    this.piece[row] = piece;
    this.x[row] = x;
    this.y[row] = y;
    this.begins[row] = begins;
    this.ends[row] = ends;
    return row;
  }
}
