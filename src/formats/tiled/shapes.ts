/**
 * The cells that a shape overlaps. Such a cell either has a piece of the outline inside it or lies
 * wholly within the shape, and then so does its centre. So every shape is one polygon: each edge
 * marks the cells that it passes through, and each row is filled between the edges that cross its middle.
 */
import type { GridSize } from '../../model/grid/data.js';
import type { Cell } from '../../model/grid/types.js';

/** Its points are in fractions of cells. An open one is a line, and has no inside. */
export interface Outline {
  readonly points: readonly Cell[];
  readonly isClosed: boolean;
}

export interface Canvas extends GridSize {
  /** The cells of a row from `left` up to `right`, on the grid. A cell may come more than once. */
  span(y: number, left: number, right: number): void;
  /** A thin wall on one of a cell's `SIDES`. */
  fence(cell: number, side: number): void;
}

/** Tiled rounds positions when it saves, so an edge this close to a grid line lies on it. */
export const TOLERANCE = 0.001;
/** A line drawn by hand that keeps this close to a grid line is meant to lie on it: 2 pixels of 16. */
const SLACK = 0.125;
/** For a quarter of an ellipse. It keeps one within `TOLERANCE` up to a radius of 3,000 cells. */
const MOST_CHORDS = 1000;

/** From `first` up to `end`, the rows or columns that the stretch from a to b enters by over `margin`. */
function entered(
  a: number,
  b: number,
  margin: number,
  count: number,
): [first: number, end: number] {
  const first = Math.floor(Math.min(a, b) + margin);
  return [Math.max(0, first), Math.min(count, Math.ceil(Math.max(a, b) - margin))];
}

const xAt = (from: Cell, to: Cell, y: number): number =>
  from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y);

export function draw({ points, isClosed }: Outline, canvas: Canvas): void {
  const crossings = new Map<number, number[]>();
  for (let i = isClosed ? 0 : 1; i < points.length; i++) {
    const [from, to] = [points.at(i - 1)!, points[i]];
    if (!isClosed && drawFence(from, to, canvas)) continue;
    const [top, bottom] = [Math.min(from.y, to.y), Math.max(from.y, to.y)];
    const [first, end] = entered(top, bottom, TOLERANCE, canvas.height);
    for (let y = first; y < end; y++) {
      const a = top === bottom ? from.x : xAt(from, to, Math.max(top, y + TOLERANCE));
      const b = top === bottom ? to.x : xAt(from, to, Math.min(bottom, y + 1 - TOLERANCE));
      canvas.span(y, ...entered(a, b, TOLERANCE, canvas.width));
      if (!isClosed || top > y + 0.5 || bottom <= y + 0.5) continue;
      if (!crossings.has(y)) crossings.set(y, []);
      crossings.get(y)!.push(xAt(from, to, y + 0.5));
    }
  }
  for (const [y, xs] of crossings) {
    xs.sort((a, b) => a - b);
    for (let i = 1; i < xs.length; i += 2)
      canvas.span(y, ...entered(xs[i - 1], xs[i], 0.5, canvas.width));
  }
}

/** Whether this piece of a line runs between cells. */
function drawFence(from: Cell, to: Cell, canvas: Canvas): boolean {
  const { width, height } = canvas;
  const [x, y] = [Math.round(from.x), Math.round(from.y)];
  const keepsTo = (line: number, a: number, b: number): boolean =>
    Math.abs(a - line) <= SLACK && Math.abs(b - line) <= SLACK;
  if (keepsTo(x, from.x, to.x)) {
    const [first, end] = entered(from.y, to.y, SLACK, x > 0 && x < width ? height : 0);
    for (let row = first; row < end; row++) canvas.fence(row * width + x - 1, 0);
  } else if (keepsTo(y, from.y, to.y)) {
    const [first, end] = entered(from.x, to.x, SLACK, y > 0 && y < height ? width : 0);
    for (let column = first; column < end; column++) canvas.fence((y - 1) * width + column, 1);
  } else return false;
  return true;
}

/** A box with its corners rounded by these radii: a rectangle, a capsule or an ellipse. */
export function roundedBox(size: Cell, radius: Cell, cellSide: number): Cell[] {
  if (radius.x === 0 && radius.y === 0)
    return [size, { x: 0, y: size.y }, { x: 0, y: 0 }, { x: size.x, y: 0 }];
  // A chord over the angle a strays from a circle of radius r by r × a² / 8.
  const angle = Math.sqrt((8 * TOLERANCE * cellSide) / Math.max(0, radius.x, radius.y));
  const chords = Math.min(MOST_CHORDS, Math.ceil(Math.PI / 2 / angle));
  return [0, 1, 2, 3].flatMap((quarter) => {
    const x = quarter === 0 || quarter === 3 ? size.x - radius.x : radius.x;
    const y = quarter < 2 ? size.y - radius.y : radius.y;
    return Array.from({ length: chords + 1 }, (_, i) => {
      const turn = ((quarter + i / (chords || 1)) * Math.PI) / 2;
      return { x: x + radius.x * Math.cos(turn), y: y + radius.y * Math.sin(turn) };
    });
  });
}

/** A polygon whose points lie on one line has no inside either. */
export function isFlat(points: readonly Cell[]): boolean {
  const [first] = points;
  const far = points.find(({ x, y }) => x !== first.x || y !== first.y) ?? first;
  return points.every(
    ({ x, y }) => (x - first.x) * (far.y - first.y) === (y - first.y) * (far.x - first.x),
  );
}
