/** Finds meetings by making every move on a board, skipping the ticks at which nothing moves. */
import { cellAt, type GridSize } from '../../model/grid/data.js';
import { Heap } from '../heap.js';
import type { Meeting } from './meeting.js';
import { BOUNCE, type Motions, REST } from './motions.js';

const EMPTY = 0;

/** The meetings at the first tick that has any. O(moves + legs × log pieces). */
export function replayForMeetings(motions: Motions, size: GridSize, following = true): Meeting[] {
  return new Replay(motions, size, following).play();
}

class Replay {
  readonly #motions: Motions;
  readonly #width: number;
  readonly #following: boolean;
  /** For each cell, the piece on it plus 1, or `EMPTY`. */
  readonly #occupant: Int32Array;
  /** For each piece: its row of the table, its cell, and its cell once this tick's moves are made. */
  readonly #row: Int32Array;
  readonly #cell: Int32Array;
  readonly #nextCell: Int32Array;
  /** Pieces that do not move at the coming tick, by the tick at which they do. */
  readonly #sleepers = new Heap();

  constructor(motions: Motions, { width, height }: GridSize, following: boolean) {
    this.#following = following;
    this.#motions = motions;
    this.#width = width;
    this.#occupant = new Int32Array(width * height);
    this.#row = motions.firstRow.slice(0, -1);
    this.#cell = this.#row.map((row) => motions.y[row] * width + motions.x[row]);
    this.#nextCell = this.#cell.slice();
    this.#cell.forEach((cell, piece) => (this.#occupant[cell] = piece + 1));
  }

  play(): Meeting[] {
    const movers = Array.from(this.#row.keys());
    for (let tick = 0, bouncedFor = 0; ;) {
      this.#keepMoving(movers, tick);
      tick = movers.length > 0 ? tick + 1 : this.#sleepers.leastKey;
      if (tick === Infinity) return [];
      while (this.#sleepers.leastKey === tick) movers.push(this.#sleepers.pop());
      const meetings = this.#move(movers, tick);
      if (meetings.length > 0) return meetings;
      bouncedFor = movers.every((piece) => this.#isMidBounce(piece, tick)) ? bouncedFor + 1 : 0;
      if (bouncedFor < 2) continue;
      // Only bounces are under way, so these two ticks repeat until one ends or another piece moves.
      const { ends } = this.#motions;
      const change = movers.reduce(
        (first, piece) => Math.min(first, ends[this.#row[piece]]),
        this.#sleepers.leastKey,
      );
      tick += 2 * Math.floor((change - 1 - tick) / 2);
    }
  }

  #isMidBounce(piece: number, tick: number): boolean {
    const { pace, begins, ends } = this.#motions;
    const row = this.#row[piece];
    return pace[row] === BOUNCE && tick > begins[row] + 1 && tick < ends[row];
  }

  /** Leaves in `movers` those that move again straight after `tick`. */
  #keepMoving(movers: number[], tick: number): void {
    let kept = 0;
    for (const piece of movers) {
      const due = this.#nextMoveAfter(piece, tick);
      if (due === tick + 1) movers[kept++] = piece;
      else if (due < Infinity) this.#sleepers.push(due, piece);
    }
    movers.length = kept;
  }

  #nextMoveAfter(piece: number, tick: number): number {
    const { pace, begins, ends, firstRow } = this.#motions;
    for (let row = this.#row[piece]; row < firstRow[piece + 1]; row++) {
      if (pace[row] === REST || ends[row] <= tick) continue;
      this.#row[piece] = row;
      return Math.max(tick, begins[row]) + (pace[row] === BOUNCE ? 1 : pace[row]);
    }
    return Infinity;
  }

  /** Whether a piece is known to go to `cell` in this tick, and not by a link. -1 is no piece. */
  #stepsTo(piece: number, cell: number): boolean {
    return piece >= 0 && this.#nextCell[piece] === cell && !this.#motions.isLink[this.#row[piece]];
  }

  #move(movers: readonly number[], tick: number): Meeting[] {
    const motions = this.#motions;
    const [occupant, cell, nextCell] = [this.#occupant, this.#cell, this.#nextCell];
    const meetings: Meeting[] = [];
    const meet = (kind: Meeting['kind'], one: number, two: number): void => {
      const [piece, other] = one < two ? [one, two] : [two, one];
      meetings.push({ kind, tick, cell: cellAt(nextCell[piece], this.#width), piece, other });
    };
    for (const piece of movers) {
      const row = this.#row[piece];
      nextCell[piece] = motions.yAt(row, tick) * this.#width + motions.xAt(row, tick);
      if (motions.isLink[row]) continue;
      // Of two pieces that swap, the second to get here sees where the first is going.
      const ahead = occupant[nextCell[piece]] - 1;
      if (this.#stepsTo(ahead, cell[piece])) meet('swap', piece, ahead);
      if (motions.dx[row] === 0 || motions.dy[row] === 0) continue;
      const dx = (nextCell[piece] % this.#width) - (cell[piece] % this.#width);
      const corners = [cell[piece] + dx, nextCell[piece] - dx];
      for (const [i, corner] of corners.entries()) {
        const beside = occupant[corner] - 1;
        if (this.#stepsTo(beside, corners[1 - i])) meet('crossing', piece, beside);
      }
    }
    for (const piece of this.#following || meetings.length > 0 ? [] : movers) {
      const other = occupant[nextCell[piece]] - 1;
      if (other < 0 || nextCell[other] === cell[other]) continue;
      meetings.push({
        kind: 'following',
        tick,
        cell: cellAt(nextCell[piece], this.#width),
        piece,
        other,
      });
    }
    for (const piece of movers) occupant[cell[piece]] = EMPTY;
    for (const piece of movers) {
      cell[piece] = nextCell[piece];
      if (occupant[cell[piece]] !== EMPTY) meet('collision', piece, occupant[cell[piece]] - 1);
      occupant[cell[piece]] = piece + 1;
    }
    return meetings;
  }
}
