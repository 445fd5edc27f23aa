/** The mover, rooks and pieces, and where they are bound. */
import type { Cell } from 'gridmoves';
import { KINDS } from '../../src/model/kinds/index.js';
import { colorIndexOf, MOVER_RADIUS } from '../../src/scene/marks.js';
import { type Board, sameCell } from '../model/board.js';
import { moverSizeOf, moversOf, uses } from '../model/kinds.js';
import { shortNumber } from '../model/numbers.js';
import { anchorsOf } from '../model/tokens.js';
import type { Pen } from './pen.js';
import type { Picture } from './picture.js';
import { ICONS } from '../../src/scene/icons.js';

/** Below this a crowd is drawn as squares, which look the same and cost far less. */
export const LEAST_SCALE_FOR_DISCS = 7;

/** A lone token stays large enough to see and to grab, however far out the view is. */
function loneSide(pen: Pen): number {
  return Math.max(Math.min(20, pen.view.height / 6), pen.scale);
}

/** The middle of a mover that is several cells wide. */
export function middleOf(board: Board, { x, y }: Cell): Cell {
  const half = (moverSizeOf(board) - 1) / 2;
  return { x: x + half, y: y + half };
}

export function drawSpecks(pen: Pen, cells: readonly Cell[], side: number, color: string): void {
  pen.context.fillStyle = color;
  for (const cell of cells) {
    if (!pen.sees(cell)) continue;
    pen.context.fillRect(pen.x(cell.x) - side / 2, pen.y(cell.y) - side / 2, side, side);
  }
}

export function drawDestinations(pen: Pen, { board }: Picture): void {
  const { goal } = pen.palette;
  for (const cell of anchorsOf(board, 'goals')) {
    const side = Math.max(loneSide(pen) * 0.8, pen.scale * moverSizeOf(board));
    pen.mark(ICONS.goal, middleOf(board, cell), side, goal, goal);
  }
  const targets = anchorsOf(board, 'targets').filter((cell) => pen.sees(cell));
  if (pen.scale < LEAST_SCALE_FOR_DISCS) {
    return drawSpecks(pen, targets, Math.max(pen.isMiniature ? 1 : 2, pen.scale), goal);
  }
  for (const cell of targets) pen.mark(ICONS.goal, cell, pen.scale, goal, goal);
}

/** A ring keeps the place of whatever has left its first cell. */
export function drawOrigins(pen: Pen, { board, movers, runningGoals, followed }: Picture): void {
  if (runningGoals) return;
  const isAlone = uses(board, 'start');
  if (!isAlone && followed === undefined && (pen.scale < 16 || movers.length > 200)) return;
  const { floor, mover } = pen.palette;
  moversOf(board).forEach((cell, i) => {
    if (!pen.sees(cell) || (movers[i] && sameCell(cell, movers[i]))) return;
    // In a fleet it would cover the number of another's goal.
    if (uses(board, 'movers') && i !== followed) return;
    const color = uses(board, 'movers') ? pen.palette.fleet[colorIndexOf(i)] : mover;
    pen.mark(
      ICONS.origin,
      middleOf(board, cell),
      Math.min(80, loneSide(pen)),
      floor,
      color,
      isAlone ? 1 : 0.6,
    );
  });
}

export function drawMovers(pen: Pen, picture: Picture): void {
  const { board, movers } = picture;
  const { mover, floor } = pen.palette;
  if (uses(board, 'start') && movers.length > 0) drawLoneMover(pen, picture);
  if (!uses(board, 'pieces')) return;
  if (pen.scale < LEAST_SCALE_FOR_DISCS) {
    return drawSpecks(pen, movers, Math.max(pen.isMiniature ? 1.5 : 3, pen.scale * 0.8), mover);
  }
  const mark = ICONS[KINDS[board.kind].mover];
  for (const cell of movers) if (pen.sees(cell)) pen.mark(mark, cell, pen.scale, mover, floor);
}

function drawLoneMover(pen: Pen, { board, movers: [cell], angles, tick }: Picture): void {
  const { mover, onMover, floor } = pen.palette;
  const size = moverSizeOf(board);
  const side = size > 1 ? size * pen.scale : loneSide(pen) * 1.1;
  if (angles || size === 1) {
    pen.body(middleOf(board, cell), side * (size > 1 ? 0.38 : MOVER_RADIUS), angles?.[0]);
    pen.stroke(floor, side * 0.05).fill(mover);
  }
  if (size > 1)
    return pen.mark(ICONS.body, middleOf(board, cell), side, mover, angles ? mover : floor);
  if (!uses(board, 'startTime') || side < 26) return;
  // The mover carries the clock, to be read against the opening times around it.
  pen.font(Math.min(34, 2 + side * 0.27), 700);
  pen.text(shortNumber(Math.round(tick)), cell, onMover, side * 0.48);
}
