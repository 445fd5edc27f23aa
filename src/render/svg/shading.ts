/**
 * Shades cells as horizontal runs, one path for each shade. Where that would take too many runs,
 * cells are merged into ever larger blocks, which bounds the size of the file.
 */
import type { Cell } from '../../model/grid/types.js';
import { lastWhere } from '../../scene/motion.js';
import { blockAt, type Blocks, blocksOf } from '../view.js';
import type { Viewport } from './viewport.js';
import { group, path } from './markup.js';

const MOST_RUNS = 8000;
const MOST_SAMPLES = 2000;

export interface Shading {
  /** The shade of each block; 0 leaves it bare. */
  readonly shadesOf: (blocks: Blocks) => ArrayLike<number>;
  readonly paint: string;
  readonly attributesOf: (shade: number) => Record<string, string | undefined>;
  /** The side in pixels below which cells are always merged. */
  readonly finest?: number;
}

export function drawShading(view: Viewport, shading: Shading): string {
  const { area, cellWidth, cellHeight } = view;
  for (let pixels = shading.finest ?? 1; ; pixels *= 1.5) {
    const blocks = blocksOf(area, Math.ceil(pixels / cellWidth), Math.ceil(pixels / cellHeight));
    const runs = runsOf(shading.shadesOf(blocks), blocks);
    if (!runs) {
      pixels = Math.max(pixels, view.cell);
      continue;
    }
    const scale = [view.width / blocks.columns, view.height / blocks.rows];
    return group(
      {
        class: `gm-${shading.paint}`,
        transform: `scale(${scale.map((factor) => Number(factor.toPrecision(6))).join(' ')})`,
        'stroke-linecap': 'butt',
        'shape-rendering': 'crispEdges',
      },
      ...[...runs].map(([shade, { d }]) => path(d, shading.attributesOf(shade))),
    );
  }
}

/** Path data so far, and where its pen is. */
interface Pen {
  d: string;
  x: number;
  y: number;
}

/** Nothing, if there are too many. */
function runsOf(
  shades: ArrayLike<number>,
  { columns, rows }: Blocks,
): Map<number, Pen> | undefined {
  const pens = new Map<number, Pen>();
  let count = 0;
  for (let y = 0; y < rows; y++) {
    for (let x = 0, end = 0; x < columns; x = end) {
      const shade = shades[y * columns + x];
      while (end < columns && shades[y * columns + end] === shade) end++;
      if (shade === 0) continue;
      if (++count > MOST_RUNS) return undefined;
      const pen = pens.get(shade) ?? { d: '', x: 0, y: -0.5 };
      const d = `${pen.d}m${x - pen.x} ${y - pen.y}h${end - x}`;
      pens.set(shade, { d, x: end, y });
    }
  }
  return pens;
}

/**
 * Shades from 1 to `count` by rank, so that one huge value does not flatten all the others. The
 * `usual` value stays bare, or the least one if that is lower.
 */
export function shadesByRank(values: Float64Array, usual: number, count: number): Float64Array {
  const bare = values.reduce((least, value) => Math.min(least, value), usual);
  const shaded = values.filter((value) => value !== bare);
  const stride = Math.ceil(shaded.length / MOST_SAMPLES);
  const ranked = Float64Array.from(new Set(shaded.filter((_, i) => i % stride === 0))).sort();
  return values.map((value) => {
    if (value === bare) return 0;
    const rank = lastWhere(ranked, (other) => other <= value);
    return 1 + Math.floor((count * (rank + 0.5)) / ranked.length);
  });
}

/** How many of the cells each block holds. */
export function countsOf(cells: Iterable<Cell>, blocks: Blocks): Float64Array {
  const counts = new Float64Array(blocks.columns * blocks.rows);
  for (const cell of cells) {
    const block = blockAt(blocks, cell);
    if (block >= 0) counts[block]++;
  }
  return counts;
}
