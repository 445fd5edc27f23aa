/** Which part of a map is drawn, and how its cells are merged into blocks when it is too large. */
import type { Cell } from '../model/grid/types.js';
import { forEachMove } from '../scene/motion.js';
import { isPlanned, type Scene } from '../scene/scene.js';

export interface Area {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** An area cut into equal blocks, numbered row by row. Those on the far edges may be smaller. */
export interface Blocks {
  readonly area: Area;
  readonly blockWidth: number;
  readonly blockHeight: number;
  readonly columns: number;
  readonly rows: number;
}

const LARGEST_UNCROPPED_SIDE = 64;
const CROP_MARGIN = 3;

/** The whole map, unless it is large and everything happens in a small part of it. */
export function areaOf(scene: Scene): Area {
  const whole = { left: 0, top: 0, ...scene.size };
  const side = Math.max(whole.width, whole.height);
  // What makes a goal unreachable can be anywhere.
  const isLocal = (isPlanned(scene) || !scene.terrain) && scene.starts.length > 0;
  if (side <= LARGEST_UNCROPPED_SIDE || !isLocal) return whole;
  const action = areaOfAction(scene);
  return Math.max(action.width, action.height) <= side / 4 ? action : whole;
}

function areaOfAction({ starts, motions, size, moverSize }: Scene): Area {
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  const include = ({ x, y }: Cell): void => {
    left = Math.min(left, Math.max(0, x - CROP_MARGIN));
    top = Math.min(top, Math.max(0, y - CROP_MARGIN));
    right = Math.max(right, Math.min(size.width, x + moverSize + CROP_MARGIN));
    bottom = Math.max(bottom, Math.min(size.height, y + moverSize + CROP_MARGIN));
  };
  starts.forEach(include);
  for (const motion of motions) forEachMove(motion, (_, to) => include(to));
  return { left, top, width: right - left, height: bottom - top };
}

export function contains({ left, top, width, height }: Area, { x, y }: Cell): boolean {
  return x >= left && y >= top && x < left + width && y < top + height;
}

export function blocksOf(area: Area, blockWidth: number, blockHeight: number): Blocks {
  return {
    area,
    blockWidth: Math.max(1, Math.min(blockWidth, area.width)),
    blockHeight: Math.max(1, Math.min(blockHeight, area.height)),
    columns: Math.ceil(area.width / blockWidth),
    rows: Math.ceil(area.height / blockHeight),
  };
}

export function isFullSize({ blockWidth, blockHeight }: Blocks): boolean {
  return blockWidth === 1 && blockHeight === 1;
}

/** -1 for a cell outside the area. */
export function blockAt({ area, blockWidth, blockHeight, columns }: Blocks, cell: Cell): number {
  if (!contains(area, cell)) return -1;
  const row = Math.floor((cell.y - area.top) / blockHeight);
  return row * columns + Math.floor((cell.x - area.left) / blockWidth);
}

/** The mean of `values`, which has one for each cell of the grid, over each block. */
export function blockMeans(blocks: Blocks, values: ArrayLike<number>, width: number): Float64Array {
  const { area, blockWidth, blockHeight, columns, rows } = blocks;
  const means = new Float64Array(columns * rows);
  for (let block = 0; block < means.length; block++) {
    const left = area.left + (block % columns) * blockWidth;
    const top = area.top + Math.floor(block / columns) * blockHeight;
    const right = Math.min(left + blockWidth, area.left + area.width);
    const bottom = Math.min(top + blockHeight, area.top + area.height);
    let sum = 0;
    for (let y = top; y < bottom; y++)
      for (let x = left; x < right; x++) sum += values[y * width + x];
    means[block] = sum / ((right - left) * (bottom - top));
  }
  return means;
}

/** The multiples of 1, 2, 5, 10, 20… in a range, at least `leastGap` apart: the labels of an axis. */
export function axisValues(first: number, count: number, leastGap: number): number[] {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, leastGap)));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= leastGap) ?? 10);
  const values: number[] = [];
  for (let value = Math.ceil(first / gap) * gap; value < first + count; value += gap)
    values.push(value);
  return values.length === 0 && count > 0 ? [first] : values;
}
