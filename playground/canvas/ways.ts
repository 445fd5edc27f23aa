/** Which steps there are and which is best: thin walls, ledges, teleporters and the flow field. */
import type { Barrier, Cell } from 'gridmoves';
import { BARRIER_WIDTH, barrierLines, LINK_RING_RADIUS, linkArrow } from '../../src/scene/marks.js';
import { cellOf, edgesOf, indexOf, wayFrom } from '../model/board.js';
import { uses } from '../model/kinds.js';
import { hasValueLabel } from './labels.js';
import type { Pen } from './pen.js';
import type { Picture } from './picture.js';

const MOST_LINKS = 500;
/** Closer than this many pixels, only every few cells has its arrow. */
const LEAST_ARROW_SPACING = 16;

export function drawBarriers(pen: Pen, { board }: Picture): void {
  if (!uses(board, 'barriers')) return;
  const { thinWalls, ledges } = edgesOf(board.barriers);
  const draw = (barriers: readonly Barrier[], isThinWall: boolean, width: number): void => {
    const lines = barriers.flatMap(({ from, to }) =>
      pen.sees(from) ? barrierLines(from, to, isThinWall) : [],
    );
    pen.lines(lines).stroke(pen.palette.wall, Math.max(1, pen.scale * width));
  };
  draw(thinWalls, true, BARRIER_WIDTH.thinWall);
  draw(ledges, false, BARRIER_WIDTH.oneWay);
}

export function drawLinks(pen: Pen, { board }: Picture): void {
  if (!uses(board, 'links')) return;
  const { link } = pen.palette;
  const width = Math.max(1.5, Math.min(4, pen.scale * 0.06));
  for (const { from, to } of board.links.slice(0, MOST_LINKS)) {
    const arrow = linkArrow(from, to);
    pen.circle(from, Math.max(3, pen.scale * LINK_RING_RADIUS)).stroke(link, width);
    if (!arrow) continue;
    pen.arrow({ ...arrow, head: [] }).stroke(link, width, { dash: width * 1.5 });
    pen.line(arrow.head).stroke(link, width);
  }
}

export function drawFlow(pen: Pen, picture: Picture): void {
  const { board, flow } = picture;
  if (!flow) return;
  const every = Math.ceil(LEAST_ARROW_SPACING / pen.scale);
  const { x0, y0, x1, y1 } = pen.visible;
  const lines: Cell[][] = [];
  for (let y = Math.ceil(y0 / every) * every; y < y1; y += every) {
    for (let x = Math.ceil(x0 / every) * every; x < x1; x += every) {
      const next = flow[indexOf(board, { x, y })];
      if (next < 0) continue;
      const way = wayFrom({ x, y }, cellOf(board, next));
      const length = Math.hypot(way.x, way.y) / every;
      const point = (along: number, across: number): Cell => ({
        x: x + (along * way.x + across * way.y) / length,
        y: y + (along * way.y - across * way.x) / length,
      });
      // The middle of a labelled cell is taken, so it has only a head, out toward the next cell.
      const isLabelled = every === 1 && hasValueLabel(pen, picture, { x, y });
      const [reach, barb] = isLabelled ? [0.47, 0.09] : [0.24, 0.15];
      const tip = point(reach, 0);
      lines.push([point(reach - barb, barb), tip, point(reach - barb, -barb)]);
      if (!isLabelled) lines.push([point(-reach, 0), tip]);
    }
  }
  pen
    .lines(lines)
    .stroke(pen.palette.faint, Math.max(1, Math.min(2.5, pen.scale * 0.04)), { alpha: 0.8 });
}
