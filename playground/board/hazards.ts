/** What stands in the way at some ticks and not at others: doors, patrols and rooks in conflict. */
import type { Cell } from 'gridmoves';
import { conflictsOf } from '../scene/conflicts.js';
import { isShut, obstacleAt } from '../scene/motion.js';
import { indexOf, uses } from '../scene/scene.js';
import type { Pen } from './pen.js';
import type { Picture } from './picture.js';

const MOST_BEAT_CELLS = 4000;
/** The share of a tick that a door takes to slide. */
const SLIDE = 0.35;

export function drawDoors(pen: Pen, { scene, tick }: Picture): void {
  if (!uses(scene, 'closures')) return;
  const whole = Math.floor(tick);
  const doors = new Map<number, { cell: Cell; now: boolean; next: boolean }>();
  for (const closure of scene.closures.filter((cell) => pen.sees(cell))) {
    const door = doors.get(indexOf(scene, closure));
    doors.set(indexOf(scene, closure), {
      cell: closure,
      now: door?.now || isShut(closure, whole),
      next: door?.next || isShut(closure, whole + 1),
    });
  }
  for (const { cell, now, next } of doors.values()) {
    // It opens early in a tick and shuts late, so that it is never drawn over a mover.
    const opening = now ? Math.max(0, 1 - (tick - whole) / SLIDE) : 0;
    const shutting = next ? Math.max(0, 1 - (whole + 1 - tick) / SLIDE) : 0;
    drawDoor(pen, cell, now && next ? 1 : opening + shutting);
  }
}

/** A portcullis, lowered by a share from 0 to 1. */
function drawDoor(pen: Pen, cell: Cell, lowered: number): void {
  const { door } = pen.palette;
  if (pen.scale < 10) {
    pen.circle(cell, Math.max(2, pen.scale / 2)).fill(door, 0.25 + 0.75 * lowered);
    return;
  }
  const width = Math.max(1.5, pen.scale * 0.07);
  pen
    .tile(cell, width / 2)
    .fill(door, 0.06 + 0.3 * lowered)
    .stroke(door, width);
  const [top, bottom] = [cell.y - 0.42, cell.y - 0.32 + 0.74 * lowered];
  for (const x of [cell.x - 0.22, cell.x, cell.x + 0.22]) {
    pen
      .line([
        { x, y: top },
        { x, y: bottom },
      ])
      .stroke(door, width);
  }
  for (const y of [bottom - 0.28, bottom - 0.56].filter((y) => y > top)) {
    pen
      .line([
        { x: cell.x - 0.42, y },
        { x: cell.x + 0.42, y },
      ])
      .stroke(door, width);
  }
}

export function drawBeats(pen: Pen, { scene }: Picture): void {
  const cells = scene.obstacles.reduce((sum, { path }) => sum + path.length, 0);
  if (!uses(scene, 'obstacles') || cells > MOST_BEAT_CELLS) return;
  const width = Math.max(1, Math.min(4, pen.scale * 0.06));
  for (const { path, after } of scene.obstacles) {
    pen.line(after === 'loop' ? [...path, path[0]] : path);
    pen.stroke(pen.palette.patrol, width, { alpha: 0.45 });
  }
}

export function drawPatrols(pen: Pen, { scene, tick }: Picture): void {
  if (!uses(scene, 'obstacles')) return;
  const reach = Math.max(0.36, 3.5 / pen.scale);
  for (const obstacle of scene.obstacles) {
    const at = obstacleAt(obstacle, tick);
    if (!at || !pen.sees(at)) continue;
    const { x, y } = at;
    pen.line([
      { x, y: y - reach },
      { x: x + reach, y },
      { x, y: y + reach },
      { x: x - reach, y },
    ]);
    pen.context.closePath();
    pen.fill(pen.palette.patrol).stroke(pen.palette.patrol, pen.scale * 0.1);
    if (pen.scale >= 14) pen.circle(at, pen.scale * 0.1).fill(pen.palette.floor);
  }
}

/** A band along each row and column that holds several rooks, with their number at its end. */
export function drawConflicts(pen: Pen, { scene, movers }: Picture): void {
  if (scene.kind !== 'peaceful') return;
  const { scale, palette } = pen;
  const { rows, columns } = conflictsOf(movers);
  const beyond = -0.5 + 13 / scale;
  const band = (from: Cell, to: Cell, label: Cell, count: number): void => {
    pen.tiles(from, to, scale * 0.04).fill(palette.danger, 0.14);
    if (scale < 18 || pen.isMiniature) return;
    pen.stroke(palette.danger, 1.5, { alpha: 0.6 });
    pen.tag(String(count), label, 12, palette.danger);
  };
  pen.font(12, 700);
  for (const [y, count] of rows) {
    band({ x: 0, y }, { x: scene.width - 1, y }, { x: scene.width + beyond, y }, count);
  }
  for (const [x, count] of columns) {
    band({ x, y: 0 }, { x, y: scene.height - 1 }, { x, y: scene.height + beyond }, count);
  }
}
