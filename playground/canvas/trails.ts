/** The plan as lines: pale ahead of each mover, strong behind it. */
import type { Cell } from 'gridmoves';
import { colorIndexOf } from '../../src/scene/marks.js';
import { between, type Motion, pausesOf, pointAt } from '../../src/scene/motion.js';
import { type Board, shifted } from '../model/board.js';
import { uses } from '../model/kinds.js';
import { shortNumber } from '../model/numbers.js';
import { hexOf, mix, pixelOf } from './palette.js';
import type { Pen } from './pen.js';
import type { Picture } from './picture.js';
import { middleOf } from './tokens.js';

const MOST_TRAILS = 150;
const MOST_NOTES = 60;
const LEAST_SCALE_FOR_NOTES = 16;
const LEAST_SCALE_FOR_NOTES_IN_LINE = 72;

export function areTooManyToDraw(movers: readonly unknown[]): boolean {
  return movers.length > MOST_TRAILS;
}

export function hasCrowd(board: Board): boolean {
  if (uses(board, 'movers')) return areTooManyToDraw(board.movers);
  return uses(board, 'pieces') && areTooManyToDraw(board.pieces);
}

export function drawTrails(pen: Pen, picture: Picture): void {
  const { board, motions, followed } = picture;
  const { mover, floor, fleet } = pen.palette;
  const colorOf = (id: number): string => (uses(board, 'movers') ? fleet[colorIndexOf(id)] : mover);
  const tint = (id: number, share: number): string =>
    hexOf(mix(pixelOf(floor), pixelOf(colorOf(id)), share));
  const leader = motions.length === 1 ? 0 : followed;
  const width = pen.scale * 0.09 + 0.5;
  for (const [id, motion] of areTooManyToDraw(motions) ? [] : motions.entries()) {
    if (id === leader || motion.stretches.length === 0) continue;
    const pale = tint(id, leader === undefined ? 0.36 : 0.14);
    pen.lines(linesOf(motion)).stroke(pale, width);
    if (uses(board, 'pieces')) pen.circle(motion.end, width * 1.3).fill(pale);
  }
  if (leader === undefined || !motions[leader]) return;
  const strong = Math.min(9, Math.max(2.5, pen.scale * 0.14));
  const centred = (lines: Cell[][]): Cell[][] =>
    lines.map((line) => line.map((cell) => middleOf(board, cell)));
  pen.lines(centred(linesOf(motions[leader])));
  if (picture.heat) pen.stroke(floor, strong + 3);
  pen.stroke(tint(leader, 0.58), strong);
  pen.lines(centred(linesOf(motions[leader], picture.tick))).stroke(colorOf(leader), strong);
}

/** The way up to a tick, broken where the mover jumps. */
function linesOf(motion: Motion, tick = Infinity): Cell[][] {
  const lines: Cell[][] = [[]];
  for (const { leg, cell, from, until } of motion.stretches) {
    if (from >= tick) break;
    const line = lines[lines.length - 1];
    line.push(cell);
    if (leg.kind === 'bounce') {
      if (tick - from >= 1) line.push(shifted(cell, { x: leg.dx, y: leg.dy }), cell);
    } else if (leg.kind === 'link') {
      if (until <= tick) lines.push([]);
    } else leg.kind satisfies 'move' | 'wait' | 'turn';
  }
  lines[lines.length - 1].push(pointAt(motion, tick));
  return lines;
}

/** Says where a lone mover waits or bounces, which a line cannot show. */
export function drawTrailNotes(pen: Pen, { motions }: Picture): void {
  if (motions.length !== 1 || pen.scale < LEAST_SCALE_FOR_NOTES) return;
  const size = Math.min(13, 8 + pen.scale / 12);
  const pauses = pausesOf(motions[0]).filter(({ cell }) => pen.sees(cell));
  pen.font(size);
  for (const { leg, cell } of pauses.slice(0, MOST_NOTES)) {
    if (leg.kind === 'wait') {
      const above = { x: cell.x, y: cell.y - 0.42 - size / 2 / pen.scale };
      pen.tag(`wait ${shortNumber(leg.ticks)}`, above, size, pen.palette.mover);
    } else {
      leg.kind satisfies 'bounce';
      const edge = between(cell, { x: cell.x + leg.dx, y: cell.y + leg.dy }, 0.5);
      const text = `${leg.dx === 0 ? '↕' : '↔'}\ufe0e ×${shortNumber(leg.times)}`;
      // Between small cells it would cover their numbers.
      const lift = leg.dy === 0 && pen.scale < LEAST_SCALE_FOR_NOTES_IN_LINE ? 0.4 : 0;
      pen.tag(text, { x: edge.x, y: edge.y - lift }, size, pen.palette.mover);
    }
  }
}
