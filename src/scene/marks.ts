/** The marks that SVG pictures and the page's canvas share. Lengths and points are in cells. */
import type { Cell } from '../model/grid/types.js';
import { between } from './motion.js';

/**
 * The hues follow Okabe and Ito's palette for colour-blind readers, and everything that has a
 * colour has its own shape too.
 */
const LIGHT = {
  card: '#ffffff',
  border: '#d5dbe3',
  floor: '#f3f5f8',
  text: '#1c2430',
  faint: '#566274',
  wall: '#465266',
  plan: '#0069b4',
  goal: '#00875f',
  shut: '#e69f00',
  door: '#a86400',
  cost: '#8467c9',
  patrol: '#c8380a',
  conflict: '#d55e00',
};

export type Colors = typeof LIGHT;

const DARK: Colors = {
  card: '#11161d',
  border: '#2f3946',
  floor: '#1a212b',
  text: '#e8edf3',
  faint: '#a0acbc',
  wall: '#627086',
  plan: '#56b4e9',
  goal: '#2fd0a0',
  shut: '#f0b429',
  door: '#f5b83d',
  cost: '#8f74dc',
  patrol: '#ff7a52',
  conflict: '#ff7a30',
};

export const COLORS = { light: LIGHT, dark: DARK } as const;

/**
 * The movers of a fleet take these in turn. Neighbours in the list differ most, and each mover
 * carries its number too, so colour only helps. All stand out from the floor as text must.
 */
// prettier-ignore
export const FLEET_COLORS = {
  light: ['#0069b4', '#bb3e0b', '#00734f', '#a3329b', '#806200',
    '#5b4bd6', '#0a7382', '#c2255c', '#47730e', '#7a4a2b'],
  dark: ['#56b4e9', '#ff9550', '#2fd0a0', '#ea8be0', '#e8c547',
    '#a79bff', '#5fd9e6', '#ff86a8', '#a3d95b', '#d2a888'],
} as const;

export const LINK_COLOR = { light: '#7c3aad', dark: '#c79bf2' } as const;

/** A fleet's mover is a disc, and its goal a square frame that the disc fits in. */
export const FLEET_MARK = { radius: 0.37, frameSide: 0.86, frameWidth: 0.07 } as const;

/** The tip of a nose is this many radii from the centre of its disc. */
const NOSE_REACH = 1.6;

/**
 * The triangle that shows which way a disc around (0, 0) faces. Filled in the disc's colour, it
 * draws the disc out to a point. `angle` is in radians clockwise from east.
 */
export function noseOf(radius: number, angle: number): Cell[] {
  const tangent = Math.acos(1 / NOSE_REACH);
  const point = (turn: number, reach: number): Cell => ({
    x: reach * Math.cos(angle + turn),
    y: reach * Math.sin(angle + turn),
  });
  return [point(-tangent, radius), point(0, NOSE_REACH * radius), point(tangent, radius)];
}

export const MOVER_RADIUS = 0.29;

export const BARRIER_WIDTH = { thinWall: 0.14, oneWay: 0.06 } as const;

export function colorIndexOf(mover: number): number {
  return mover % FLEET_COLORS.light.length;
}

/** The size of the font in which a mover's number fits its disc. */
export function labelFont(mover: number): number {
  return [0.5, 0.44, 0.34][String(mover).length - 1] ?? 0.26;
}

/**
 * The lines for a barrier against the step `from` → `to`: the edge between the two cells and,
 * unless the way back is barred too, an arrowhead across it that shows the way that is open.
 */
export function barrierLines(from: Cell, to: Cell, isThinWall: boolean): Cell[][] {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const middle = between(from, to, 0.5);
  const point = (along: number, across: number): Cell => ({
    x: middle.x + along * dx + across * dy,
    y: middle.y + along * dy + across * dx,
  });
  if (isThinWall) return [[point(0, -0.5), point(0, 0.5)]];
  return [[point(0, -0.45), point(0, -0.2), point(-0.18, 0), point(0, 0.2), point(0, 0.45)]];
}

export interface LinkArrow {
  /** A quadratic curve. It bows to one side, so that a link and its reverse lie apart. */
  readonly curve: readonly [tail: Cell, bend: Cell, tip: Cell];
  readonly head: readonly Cell[];
}

/** A link is a ring on its first cell, and a dashed arrow from the ring to its last. */
export const LINK_RING_RADIUS = 0.36;

export function linkArrow(from: Cell, to: Cell): LinkArrow | undefined {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  if (dx === 0 && dy === 0) return undefined;
  const bow = Math.min(0.3, 1.5 / Math.hypot(dx, dy));
  const middle = between(from, to, 0.5);
  const bend = { x: middle.x + dy * bow, y: middle.y - dx * bow };
  const reach = Math.hypot(bend.x - to.x, bend.y - to.y);
  const [tail, tip] = [
    between(from, bend, LINK_RING_RADIUS / reach),
    between(to, bend, 0.2 / reach),
  ];
  const [backX, backY] = [(0.2 * (bend.x - to.x)) / reach, (0.2 * (bend.y - to.y)) / reach];
  const barb = (side: number): Cell => ({
    x: tip.x + backX + side * backY,
    y: tip.y + backY - side * backX,
  });
  return { curve: [tail, bend, tip], head: [barb(0.6), tip, barb(-0.6)] };
}
