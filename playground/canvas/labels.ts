/** The numbers on and around the board, drawn once cells are large enough to hold them. */
import type { Cell } from 'gridmoves';
import { indexOf } from '../model/board.js';
import { isWall, layerOf, valueAt } from '../model/kinds.js';
import { shortNumber } from '../model/numbers.js';
import { isTimePuzzle } from '../model/problem.js';
import { groundTick, shadeOf } from './ground.js';
import { hexOf } from './palette.js';
import type { Pen } from './pen.js';
import type { Picture } from './picture.js';

const LEAST_SCALE_FOR_NUMBERS = 20;
const LEAST_SCALE_FOR_CORNERS = 44;

const PADLOCK = new Path2D(
  'M7 10V8a5 5 0 0 1 10 0v2h1a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zm2.6 0h4.8V8a2.4 2.4 0 0 0-4.8 0z',
);

export function drawOpeningTimes(pen: Pen, picture: Picture): void {
  const { board, tick, heat } = picture;
  const opensAt = layerOf(board, 'opensAt');
  if (!opensAt || pen.scale < LEAST_SCALE_FOR_NUMBERS) return;
  const { ink, faint, door } = pen.palette;
  const shade = shadeOf(picture, pen.palette);
  const size = Math.min(34, 5 + pen.scale * 0.26);
  pen.font(size);
  pen.eachVisibleCell((cell) => {
    const opens = opensAt[indexOf(board, cell)];
    if ((opens === 0 && !isTimePuzzle(board)) || isWall(board, cell)) return;
    const isClosed = opens > groundTick(tick);
    // A disc of the cell's own colour keeps the trail off the number.
    pen.circle(cell, size * 0.78).fill(hexOf(shade(cell.x, cell.y)));
    pen.text(shortNumber(opens), cell, isClosed || heat ? ink : faint, pen.scale * 0.8);
    if (isClosed && pen.scale >= LEAST_SCALE_FOR_CORNERS) {
      pen.glyph(PADLOCK, { x: cell.x - 0.35, y: cell.y - 0.35 }, 6 + pen.scale * 0.07, door);
    }
  });
}

function showsValues({ scale }: Pen, { board, heat }: Picture): boolean {
  const leastScale = layerOf(board, 'opensAt') ? LEAST_SCALE_FOR_CORNERS : LEAST_SCALE_FOR_NUMBERS;
  return scale >= leastScale && (heat ?? layerOf(board, 'costs')) !== undefined;
}

export function hasValueLabel(pen: Pen, picture: Picture, cell: Cell): boolean {
  const { board, heat } = picture;
  if (!showsValues(pen, picture) || isWall(board, cell)) return false;
  return heat ? heat.values[indexOf(board, cell)] >= 0 : valueAt(board, 'costs', cell) !== 1;
}

/** Costs and arrival times. They keep to a corner when the middle may hold an opening time. */
export function drawCellValues(pen: Pen, picture: Picture): void {
  if (!showsValues(pen, picture)) return;
  const { board, heat, flow } = picture;
  const shift = layerOf(board, 'opensAt') ? 0.3 : 0;
  const shade = shadeOf(picture, pen.palette);
  const size = Math.min(16, 6 + pen.scale * 0.16);
  const width = shift ? 0.34 : flow ? 0.62 : 0.85;
  pen.font(size, 500);
  pen.eachVisibleCell((cell) => {
    if (!hasValueLabel(pen, picture, cell)) return;
    const value = heat?.values[indexOf(board, cell)] ?? valueAt(board, 'costs', cell);
    const text = heat ? (shift ? '@' : '') + shortNumber(value) : `×${shortNumber(value)}`;
    const at = { x: cell.x + shift, y: cell.y + shift * 1.15 };
    if (!shift)
      pen.circle(at, Math.min(size * 0.8, pen.scale * 0.34)).fill(hexOf(shade(cell.x, cell.y)));
    pen.text(text, at, pen.palette.ink, pen.scale * width);
  });
}

/** Column numbers above the board and row numbers beside it, as many as have room. */
export function drawRulers(pen: Pen, { queues }: Picture): void {
  // The lengths of the queues stand in the same margin.
  if (pen.isMiniature || queues?.length) return;
  const { x0, y0, x1, y1 } = pen.visible;
  const steps = [1, 2, 5].flatMap((digit) => [1, 10, 100, 1e3].map((power) => digit * power));
  const room = 10 + 8 * String(Math.max(x1, y1)).length;
  const every = Math.min(...steps.filter((step) => step * pen.scale >= room));
  const outside = -0.5 - 12 / pen.scale;
  pen.font(11, 500);
  for (let x = Math.ceil(x0 / every) * every; x < x1; x += every) {
    pen.text(String(x), { x, y: outside }, pen.palette.faint, 40);
  }
  for (let y = Math.ceil(y0 / every) * every; y < y1; y += every) {
    pen.text(String(y), { x: outside - (y < 100 ? 0 : 3 / pen.scale), y }, pen.palette.faint, 21);
  }
}
