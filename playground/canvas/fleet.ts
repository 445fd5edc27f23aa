/** A fleet: each mover a numbered disc, and its goal a frame with the same number and colour. */
import type { Cell } from 'gridmoves';
import { colorIndexOf, FLEET_MARK, labelFont } from '../../src/scene/marks.js';
import { findCell, indexOf, SIDES } from '../model/board.js';
import { uses } from '../model/kinds.js';
import { anchorsOf } from '../model/tokens.js';
import type { Pen } from './pen.js';
import type { Picture } from './picture.js';
import { drawSpecks, LEAST_SCALE_FOR_DISCS } from './tokens.js';

/** A disc's nose is lost on small cells, so there a mover that turns is a dart. */
const LEAST_SCALE_FOR_NOSES = 14;
const LEAST_SCALE_FOR_DARTS = 2.5;
const DART_REACH = 0.56;
const LEAST_SCALE_FOR_NUMBERS = 22;
/** More frames than this are a thicket, and only that of the mover picked out is drawn. */
const MOST_GOALS = 150;
const FADED = 0.3;
const LEAST_STATION_PIXELS = 10;

/** In a warehouse, colour tells the robots that carry a pick from those that go for one. */
function colorIndexIn({ loaded }: Picture, id: number): number {
  return loaded ? Number(loaded[id]) : colorIndexOf(id);
}

function drawNumber(pen: Pen, id: number, at: Cell, color: string): void {
  if (pen.scale < LEAST_SCALE_FOR_NUMBERS) return;
  pen.font(labelFont(id) * pen.scale, 700);
  pen.text(String(id), at, color);
}

export function drawFleetGoals(pen: Pen, picture: Picture): void {
  const { board, followed, runningGoals } = picture;
  if (!uses(board, 'movers')) return;
  const showsAll = board.movers.length <= MOST_GOALS || pen.scale >= 2 * LEAST_SCALE_FOR_NUMBERS;
  // Several numbers on one cell would blot each other: the first stays, or that of the mover picked out.
  const numbered = new Set<number>();
  const ids = [followed ?? -1, ...(showsAll ? board.movers.keys() : [])];
  for (const id of new Set(ids)) {
    const goal = runningGoals ? runningGoals[id] : board.movers[id]?.goal;
    if (!goal || !pen.sees(goal)) continue;
    // A whole queue has the one goal.
    if (runningGoals && id !== followed && findCell(board.stations, goal) >= 0) continue;
    const color = pen.palette.fleet[colorIndexIn(picture, id)];
    const isFaded = followed !== undefined && id !== followed;
    const side = Math.max(id === followed ? 12 : 3, pen.scale * FLEET_MARK.frameSide);
    Object.assign(pen.context, {
      strokeStyle: color,
      lineWidth: Math.max(id === followed ? 2.5 : 1, pen.scale * FLEET_MARK.frameWidth),
      globalAlpha: isFaded ? FADED : 1,
    });
    pen.context.strokeRect(pen.x(goal.x) - side / 2, pen.y(goal.y) - side / 2, side, side);
    if (!numbered.has(indexOf(board, goal))) drawNumber(pen, id, goal, color);
    numbered.add(indexOf(board, goal));
  }
  pen.context.globalAlpha = 1;
}

export function drawFleet(pen: Pen, picture: Picture): void {
  const { board, movers, angles, followed, runningGoals } = picture;
  if (!uses(board, 'movers')) return;
  const { fleet, floor, ink } = pen.palette;
  const radius = pen.scale * FLEET_MARK.radius;
  const colorOf = (id: number): number => colorIndexIn(picture, id);
  // A running fleet is watched as a whole, even while one robot is picked out.
  pen.context.globalAlpha = followed === undefined || runningGoals ? 1 : FADED;
  const seen = [...movers.keys()].filter((id) => pen.sees(movers[id]));
  fleet.forEach((color, index) => {
    const ids = seen.filter((id) => colorOf(id) === index);
    pen.context.fillStyle = color;
    if (pen.scale >= (angles ? LEAST_SCALE_FOR_NOSES : LEAST_SCALE_FOR_DISCS)) {
      for (const id of ids) pen.body(movers[id], radius, angles?.[id]).context.fill();
    } else if (angles && pen.scale >= LEAST_SCALE_FOR_DARTS) {
      for (const id of ids) pen.dart(movers[id], pen.scale * DART_REACH, angles[id]).context.fill();
    } else
      drawSpecks(
        pen,
        ids.map((id) => movers[id]),
        Math.max(1.5, 2 * radius),
        color,
      );
  });
  pen.context.globalAlpha = 1;
  movers.forEach((cell, id) => pen.sees(cell) && drawNumber(pen, id, cell, floor));
  if (followed === undefined || !movers[followed]) return;
  pen
    .body(movers[followed], Math.max(5, radius), angles?.[followed])
    .stroke(ink, 7)
    .stroke(floor, 4)
    .fill(fleet[colorOf(followed)]);
  drawNumber(pen, followed, movers[followed], floor);
}

/** A pad that stays in sight however far out the view is. */
export function drawStations(pen: Pen, { board }: Picture): void {
  const { goal } = pen.palette;
  const inset = pen.isMiniature ? -1 : Math.min(0, (pen.scale - LEAST_STATION_PIXELS) / 2);
  for (const cell of anchorsOf(board, 'stations'))
    pen
      .tile(cell, inset)
      .fill(goal, 0.35)
      .stroke(goal, Math.max(1.5, pen.scale * 0.06));
}

/** The length of each station's queue, on its side that is toward the nearest edge of the board. */
export function drawQueues(pen: Pen, { board, queues }: Picture): void {
  const size = Math.min(13, 7 + pen.scale / 2);
  const reach = 0.5 + (size + 2) / pen.scale;
  pen.font(size, 700);
  queues?.forEach((count, i) => {
    const { x, y } = board.stations[i];
    const room = [x, board.width - 1 - x, y, board.height - 1 - y];
    const way = [SIDES.left, SIDES.right, SIDES.up, SIDES.down][room.indexOf(Math.min(...room))];
    pen.tag(String(count), { x: x + way.x * reach, y: y + way.y * reach }, size, pen.palette.goal);
  });
}
