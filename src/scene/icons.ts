/** The shapes that stand on cells. Each is path data relative to a centre, so many share a path. */
import { FLEET_MARK, LINK_RING_RADIUS, MOVER_RADIUS } from './marks.js';

export interface Icon {
  /** A picture's name for its colours. */
  readonly paint: string;
  /** Its outline on a cell with sides of this many pixels. */
  readonly shape: (size: number) => string;
  /** The width of its outline, as a share of the cell's side. */
  readonly stroke: number;
  readonly fillOpacity?: string;
}

function scaled(outline: string): (size: number) => string {
  return (size) =>
    outline.replace(/\d*\.?\d+/g, (length) => `${Math.round(Number(length) * size * 100) / 100}`);
}

function circle(radius: number): (size: number) => string {
  return (size) => {
    const r = Math.round(radius * size * 10) / 10;
    return `m-${r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0-${2 * r} 0`;
  };
}

const DISC = { paint: 'mover', shape: circle(MOVER_RADIUS), stroke: 0.05 };
const FRAME = 'm-.46-.46h.92v.92h-.92z';

function square(side: number): (size: number) => string {
  return scaled(`m-${side / 2}-${side / 2}h${side}v${side}h-${side}z`);
}

export const ICONS = {
  mover: DISC,
  piece: DISC,
  member: { paint: 'member', shape: circle(FLEET_MARK.radius), stroke: 0.03 },
  memberGoal: {
    paint: 'member-goal',
    shape: square(FLEET_MARK.frameSide),
    stroke: FLEET_MARK.frameWidth,
  },
  /** A mover that covers several cells. */
  body: {
    paint: 'mover',
    shape: scaled(
      'm-.3-.42h.6q.12 0 .12 .12v.6q0 .12-.12 .12h-.6q-.12 0-.12-.12v-.6q0-.12 .12-.12z',
    ),
    stroke: 0.01,
    fillOpacity: '.85',
  },
  link: { paint: 'link', shape: circle(LINK_RING_RADIUS), stroke: 0.07 },
  origin: { paint: 'origin', shape: circle(0.17), stroke: 0.07 },
  pause: {
    paint: 'origin',
    shape: (size) => circle(0.22)(size) + scaled('m.15-.08v.16m.14 0v-.16')(size),
    stroke: 0.045,
  },
  /** A ring with an arrow that bends round inside it. */
  turn: {
    paint: 'origin',
    shape: (size) =>
      circle(0.22)(size) + scaled('m.13 .1v-.06q0-.08 .08-.08h.1m-.06-.06l.06 .06l-.06 .06')(size),
    stroke: 0.04,
  },
  leftTurn: {
    paint: 'origin',
    shape: (size) =>
      circle(0.22)(size) + scaled('m.31 .1v-.06q0-.08-.08-.08h-.1m.06-.06l-.06 .06l.06 .06')(size),
    stroke: 0.04,
  },
  rook: {
    paint: 'mover',
    shape: scaled(
      'm-.25-.33h.13v.09h.06v-.09h.12v.09h.06v-.09h.13v.2l-.09 .07v.2l.12 .09v.1h-.56v-.1l.12-.09v-.2l-.09-.07z',
    ),
    stroke: 0.025,
  },
  patrol: { paint: 'patrol', shape: scaled('m0-.37l.37 .37l-.37 .37l-.37-.37z'), stroke: 0.05 },
  goal: { paint: 'goal', shape: scaled(FRAME), stroke: 0.055, fillOpacity: '.18' },
  doorway: {
    paint: 'door',
    shape: scaled('m-.46-.26v-.2h.2m.52 0h.2v.2m0 .52v.2h-.2m-.52 0h-.2v-.2'),
    stroke: 0.06,
    fillOpacity: '0',
  },
  door: {
    paint: 'door',
    shape: scaled(`${FRAME}m.23 0v.92m.23 0v-.92m.23 0v.92`),
    stroke: 0.06,
    fillOpacity: '.55',
  },
} as const satisfies Record<string, Icon>;
