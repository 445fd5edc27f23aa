/** What a walkthrough or an attempt draws on the board, and the cursor. */
import type { Cell } from 'gridmoves';
import { between } from '../../src/scene/motion.js';
import { sameCell, wayFrom } from '../model/board.js';
import type { Pen } from './pen.js';
import type { Picture } from './picture.js';

const LEAST_SCALE_FOR_TAGS = 22;

export function drawWashes(pen: Pen, { overlay, hover }: Picture): void {
  const inset = pen.scale < 4 ? -0.5 : 0;
  for (const { cell, tone } of overlay?.washes ?? []) {
    if (pen.sees(cell)) pen.tile(cell, inset).fill(pen.palette[tone], 0.2);
  }
  if (hover && pen.scale >= 6) pen.tile(hover).fill(pen.palette.ink, 0.07);
}

/** The floor, with the outline of the wall that is to come. */
export function drawClosing(pen: Pen, { closing = [] }: Picture): void {
  const width = Math.max(1, pen.scale * 0.06);
  for (const cell of closing)
    pen
      .tile(cell, -0.5)
      .fill(pen.palette.floor)
      .tile(cell, width / 2)
      .stroke(pen.palette.wall, width, { dash: width * 1.5 });
}

export function drawOverlay(pen: Pen, { overlay = {}, cursor }: Picture): void {
  const { palette, scale } = pen;
  const width = Math.max(1.5, Math.min(4, scale * 0.06));
  const inset = Math.min(width / 2, scale / 2 - 5);
  for (const { cell, tone, isDashed } of overlay.frames ?? []) {
    if (!pen.sees(cell)) continue;
    pen.tile(cell, inset).stroke(palette[tone], width, { dash: isDashed ? width * 1.5 : 0 });
  }
  for (const { from, to, tone } of overlay.arrows ?? []) drawArrow(pen, from, to, palette[tone]);
  if (cursor)
    pen
      .tile(cursor, inset)
      .stroke(palette.floor, width + 2)
      .stroke(palette.ink, width);
  if (scale < LEAST_SCALE_FOR_TAGS) return;
  const size = Math.min(15, 7 + scale / 10);
  pen.font(size, 700);
  for (const { cell, tone, text } of overlay.tags ?? []) {
    const corner = { x: cell.x + 0.28, y: cell.y + 0.32 };
    if (pen.sees(cell)) pen.tag(text, corner, size, palette[tone]);
  }
}

/** It stops short of the middles of both cells, which hold a token or a number. */
function drawArrow(pen: Pen, from: Cell, to: Cell, color: string): void {
  if (sameCell(from, to)) return;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  // A long one bows, so that it passes beside whatever lies between, other arrows too.
  const bow = length > 1.5 ? Math.min(0.3, 1.1 / length) : 0;
  const middle = between(from, to, 0.5);
  const bend = { x: middle.x + dy * bow, y: middle.y - dx * bow };
  const reach = Math.hypot(bend.x - to.x, bend.y - to.y);
  const [tail, tip] = [between(from, bend, 0.38 / reach), between(to, bend, 0.26 / reach)];
  const back = wayFrom(tip, between(tip, bend, 0.11 / (reach - 0.26)));
  const barb = (side: number): Cell => ({
    x: tip.x + back.x + side * back.y,
    y: tip.y + back.y - side * back.x,
  });
  pen.arrow({ curve: [tail, bend, tip], head: [barb(1), tip, barb(-1)] });
  pen.stroke(color, Math.max(1.5, Math.min(5, pen.scale * 0.05)));
}
