/** A number for each cell of a map, as shades, with the scale that tells what each shade means. */
import { invalid, unexpected } from '../../model/errors.js';
import type { Grid } from '../../model/grid/grid.js';
import type { GridSpec } from '../../model/grid/types.js';
import { readFields, readText } from '../../model/read/values.js';
import { grouped } from '../../model/text.js';
import { readScene } from '../../scene/scene.js';
import { card } from '../svg/card.js';
import { Drawing } from '../svg/drawing.js';
import { axisWidth, drawAxes, drawFloor, drawWalls } from '../svg/ground.js';
import { element, group, moved, text } from '../svg/markup.js';
import { type Band, gap, legendBand, paragraph, stack } from '../svg/page.js';
import { drawBarriers, drawLinks } from '../svg/passages.js';
import { drawShading } from '../svg/shading.js';
import { blockAt, type Blocks, isFullSize } from '../view.js';
import { labelOf, linearAxis } from './axis.js';

export interface HeatMapOptions {
  title?: string;
  /** What the numbers count, written below the scale. */
  unit?: string;
}

const MOST_SHADES = 9;
const NARROWEST = 520;
const SWATCH = { width: 52, height: 12 };
const FAINTEST = 0.12;

/** The text of an SVG file. `values` has one number, 0 or more, for each cell, at y × width + x. */
export function renderHeatMap(
  grid: Grid | GridSpec,
  values: ArrayLike<number>,
  options: HeatMapOptions = {},
): string {
  const fields = readFields(options, 'options', ['title', 'unit']);
  const title = readText(fields.title ?? 'Heat map', 'options.title');
  const unit = readText(fields.unit ?? '', 'options.unit');
  const drawing = new Drawing(readScene({ grid }, undefined));
  const { view, scene } = drawing;
  const { most, isWhole } = measure(values, scene.size.width * scene.size.height);
  const { marks, shareOf } = linearAxis(0, most, { isWhole, mostGaps: MOST_SHADES });
  const shadeCount = marks.length - 1;
  const opacityOf = (shade: number): string =>
    (shadeCount === 1 ? 1 : FAINTEST + ((1 - FAINTEST) * (shade - 1)) / (shadeCount - 1)).toFixed(
      2,
    );

  let isMerged = false;
  const heat = drawShading(view, {
    paint: 'beat',
    shadesOf(blocks) {
      isMerged = !isFullSize(blocks);
      // The margin keeps a value that is on a mark in the shade below it.
      return blockPeaks(blocks, values).map(
        (peak) => peak && Math.max(1, Math.ceil(shareOf(peak) * shadeCount - 1e-9)),
      );
    },
    attributesOf: (shade) => ({ opacity: opacityOf(shade) }),
  });
  const layers = [drawAxes(view), drawFloor(view), heat, drawWalls(drawing)];
  const indent = axisWidth(view) + 6;
  const width = Math.ceil(Math.max(NARROWEST, indent + view.width));
  const map = group(
    { transform: moved(indent, 0) },
    ...layers,
    drawBarriers(drawing),
    drawLinks(drawing),
  );
  const content = stack([
    paragraph(title, width, { font: 16, isHeading: true }),
    gap(24),
    { markup: map, height: Math.ceil(view.height) + 16 },
    scaleBand(marks, opacityOf, indent),
    paragraph(unit, width),
    paragraph(isMerged ? 'Cells are merged into blocks, each shaded by its highest.' : '', width),
    legendBand([...drawing.legend], width),
  ]);
  const description = `A heat map from 0 to ${labelOf(most)}. ${unit}`.trim();
  return card(content, width, { title, description, css: drawing.css.join('') });
}

function scaleBand(
  marks: readonly number[],
  opacityOf: (shade: number) => string,
  indent: number,
): Band {
  const swatches = marks.slice(1).map((_, i) =>
    element('path', {
      d: `M${i * SWATCH.width} ${SWATCH.height / 2}h${SWATCH.width}`,
      opacity: opacityOf(i + 1),
    }),
  );
  const labels = marks.map((mark, i) => text(i * SWATCH.width, SWATCH.height + 14, labelOf(mark)));
  const markup = group(
    { transform: moved(indent, 0) },
    element('rect', { class: 'gm-floor', ...SWATCH, width: swatches.length * SWATCH.width }),
    group(
      { class: 'gm-beat', 'stroke-width': SWATCH.height, 'stroke-linecap': 'butt' },
      ...swatches,
    ),
    group({ class: 'gm-faint', 'font-size': 11, 'text-anchor': 'middle' }, ...labels),
  );
  return { markup, height: SWATCH.height + 20 };
}

/** A mean would hide a jam in one door. */
function blockPeaks(blocks: Blocks, values: ArrayLike<number>): Float64Array {
  const { width, height } = blocks.area;
  const peaks = new Float64Array(blocks.columns * blocks.rows);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const block = blockAt(blocks, { x, y });
      peaks[block] = Math.max(peaks[block], values[y * width + x]);
    }
  }
  return peaks;
}

function measure(values: ArrayLike<number>, cellCount: number): { most: number; isWhole: boolean } {
  if (!Array.isArray(values) && !ArrayBuffer.isView(values))
    throw unexpected('values', 'a list of numbers', values);
  if (values.length !== cellCount)
    throw invalid(
      'values',
      `expected one for each of ${grouped(cellCount)} cells, found ${grouped(values.length)}`,
    );
  let [most, isWhole] = [0, true];
  for (let cell = 0; cell < cellCount; cell++) {
    const value = values[cell];
    if (!Number.isFinite(value) || value < 0)
      throw unexpected(`values[${cell}]`, 'a finite number, 0 or more', value);
    most = Math.max(most, value);
    isWhole &&= Number.isInteger(value);
  }
  return { most, isWhole };
}
