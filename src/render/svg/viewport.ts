/** The map's place in pixels. Everything is drawn in these, so a side of 2^31 loses no precision. */
import type { Cell } from '../../model/grid/types.js';
import type { Area } from '../view.js';
import { rounded } from './markup.js';

export interface Viewport {
  readonly area: Area;
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** The shorter of a cell's sides. They differ only where a long, thin map is made thicker. */
  readonly cell: number;
  readonly width: number;
  readonly height: number;
}

export type Point = readonly [x: number, y: number];

const LARGEST_WIDTH = 768;
const LARGEST_HEIGHT = 640;
const LARGEST_CELL = 72;
const COMFORTABLE_SIDE = 400;
const COMFORTABLE_CELL = 48;
const THINNEST_MAP = 16;

export function viewportOf(area: Area): Viewport {
  const [across, down] = [Math.max(1, area.width), Math.max(1, area.height)];
  const comfortable = Math.max(COMFORTABLE_CELL, COMFORTABLE_SIDE / Math.max(across, down));
  const most = Math.min(LARGEST_CELL, comfortable, LARGEST_WIDTH / across, LARGEST_HEIGHT / down);
  // Whole pixels keep the edges of cells sharp.
  const cell = most >= 1 ? Math.floor(most) : most;
  const cellWidth = Math.max(cell, THINNEST_MAP / across);
  const cellHeight = Math.max(cell, THINNEST_MAP / down);
  const [width, height] = [cellWidth * across, cellHeight * down];
  return { area, cellWidth, cellHeight, cell, width, height };
}

export function centreOf({ area, cellWidth, cellHeight }: Viewport, { x, y }: Cell): Point {
  return [rounded((x - area.left + 0.5) * cellWidth), rounded((y - area.top + 0.5) * cellHeight)];
}
