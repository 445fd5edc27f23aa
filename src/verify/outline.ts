/** A track's outline: where it starts, and that it keeps to the grid. O(legs). */
import type { GridSize } from '../model/grid/data.js';
import type { Cell } from '../model/grid/types.js';
import type { Track } from '../model/result-types.js';
import { describeCell, grouped } from '../model/text.js';
import type { Findings } from './findings.js';
import { isOn } from './floor.js';
import { ticksOf } from './read-result.js';

export interface Origin extends Cell {
  tick: number;
  /** Absent for a route's one mover. */
  piece?: number;
  /** A piece takes no links. */
  noun?: 'Piece' | 'Mover';
}

function moverName({ piece, noun }: Origin): string {
  return piece === undefined ? 'The mover' : `${noun} ${piece}`;
}

/** False if the track cannot be followed over the grid from where its mover is. */
export function checkOutline(
  track: Track,
  origin: Origin,
  size: GridSize,
  findings: Findings,
): boolean {
  const { piece } = origin;
  let { x, y, tick } = origin;
  if (track.start.x !== x || track.start.y !== y || track.startTime !== tick) {
    findings.add(
      'wrong-start',
      `${moverName(origin)} is on ${describeCell(origin)} at tick ${grouped(tick)}, but its track starts on ${describeCell(track.start)} at tick ${grouped(track.startTime)}.`,
      { tick, cell: { x, y }, ...(piece !== undefined && { piece }) },
    );
    return false;
  }
  for (const leg of track.legs) {
    if (leg.kind === 'link') {
      [x, y] = [x + leg.dx, y + leg.dy];
      if (origin.noun === 'Piece' || !isOn(size, x, y)) {
        const message = `${moverName(origin)} jumps to ${describeCell({ x, y })}, where no link leads.`;
        findings.add('link', message, {
          tick: tick + leg.ticks,
          cell: { x, y },
          ...(piece !== undefined && { piece }),
        });
        return false;
      }
    } else if (leg.kind === 'move' || leg.kind === 'bounce') {
      const { dx, dy } = leg;
      const reach = leg.kind === 'move' ? leg.steps : Math.min(1, leg.times);
      if (!isOn(size, x + dx * reach, y + dy * reach)) {
        const steps = Math.min(stepsToLeave(x, dx, size.width), stepsToLeave(y, dy, size.height));
        const cell = { x: x + dx * steps, y: y + dy * steps };
        tick += steps * (leg.kind === 'move' ? (leg.ticksPerStep ?? 1) : 1);
        findings.add(
          'off-grid',
          `${moverName(origin)} steps off the grid, to ${describeCell(cell)}, at tick ${grouped(tick)}.`,
          { tick, cell, ...(piece !== undefined && { piece }) },
        );
        return false;
      }
      if (leg.kind === 'move') {
        x += dx * reach;
        y += dy * reach;
      }
    } else {
      leg.kind satisfies 'wait' | 'turn';
    }
    tick += ticksOf(leg);
  }
  return true;
}

function stepsToLeave(position: number, direction: number, side: number): number {
  if (direction === 0) return Infinity;
  return direction > 0 ? side - position : position + 1;
}
