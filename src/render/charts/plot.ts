/** A line chart, in the same card and colours as the pictures of plans. */
import { tooLarge, unexpected } from '../../model/errors.js';
import { readBoolean, readFields, readList, readText } from '../../model/read/values.js';
import { colorIndexOf, FLEET_COLORS } from '../../scene/marks.js';
import { card } from '../svg/card.js';
import { element, group, path, rounded, text } from '../svg/markup.js';
import { gap, legendBand, paragraph, stack } from '../svg/page.js';
import { FLEET_THEME } from '../svg/theme.js';
import { type Axis, labelOf, linearAxis, logAxis } from './axis.js';

export interface Series {
  /** Puts the line in the legend. */
  name?: string;
  /** In the order in which they are joined. */
  points: readonly { x: number; y: number }[];
  /** Each value holds until the next point. */
  steps?: boolean;
}

export interface Plot {
  title?: string;
  /** A line below the title. */
  note?: string;
  xLabel: string;
  yLabel: string;
  series: readonly Series[];
  /** Every x must then be above 0. */
  logX?: boolean;
  /** Whether the y axis takes in 0, as it does by default. */
  fromZero?: boolean;
}

const WIDTH = 620;
const HEIGHT = 280;
const RIGHT_MARGIN = 24;
const DIGIT_PIXELS = 7;
/** Above so many points, dots would hide the line. */
const MOST_DOTS = 40;
/** Once the colours have all been used, they come again with dashes. */
const DASHES = [undefined, '7 5', '1 5', '7 5 1 5'];
/** Beyond this, the span of an axis is no longer a finite number. */
const LARGEST = 1e300;

/** The text of an SVG file. */
export function renderPlot(plot: Plot): string {
  const { title, note, xLabel, yLabel, series, logX, fromZero } = readPlot(plot);
  const points = series.flatMap((line) => line.points);
  const xs = points.map(({ x }) => x);
  const ys = points.map(({ y }) => y);
  const across = logX ? logAxis(...rangeOf(xs)) : axisFor(xs, true);
  const up = axisFor(ys, fromZero);

  const left = 8 + DIGIT_PIXELS * Math.max(...up.marks.map((mark) => labelOf(mark).length));
  const right = WIDTH - RIGHT_MARGIN;
  const xOf = (x: number): number => rounded(left + across.shareOf(x) * (right - left));
  const yOf = (y: number): number => rounded((1 - up.shareOf(y)) * HEIGHT);
  const rules = [
    ...up.marks.map((y) => `M${left} ${yOf(y)}H${right}`),
    ...across.marks.map((x) => `M${xOf(x)} 0V${HEIGHT}`),
  ];
  const labels = group(
    { class: 'gm-faint', 'font-size': 11, 'text-anchor': 'middle' },
    ...up.marks.map((y) => text(left - 8, yOf(y) + 4, labelOf(y), { 'text-anchor': 'end' })),
    ...across.marks.map((x) => text(xOf(x), HEIGHT + 17, labelOf(x))),
    text((left + right) / 2, HEIGHT + 36, xLabel, { 'font-size': 12 }),
  );
  const lines = series.map(({ points, steps }, i) => {
    const pixels = points.map(({ x, y }) => [xOf(x), yOf(y)]);
    const d = pixels.map(([x, y], k) =>
      k === 0 ? `M${x} ${y}` : steps ? `H${x}V${y}` : `L${x} ${y}`,
    );
    const dots = pixels.length > MOST_DOTS ? [] : pixels;
    return drawLine(i, d.join(''), dots);
  });

  const heading = title || `${yLabel} against ${xLabel}`;
  const legend = series.flatMap(({ name }, i): [string, string][] =>
    name ? [[name, drawLine(i, 'M-8 0H8', [])]] : [],
  );
  const chart = path(rules.join(''), { class: 'gm-lines' }) + labels + lines.join('');
  const content = stack([
    paragraph(heading, WIDTH, { font: 16, isHeading: true }),
    paragraph(note, WIDTH, { font: 13 }),
    gap(10),
    paragraph(yLabel, WIDTH),
    gap(10),
    { markup: chart, height: HEIGHT + 46 },
    legendBand(legend, WIDTH),
  ]);
  const description = `A line chart of ${yLabel} against ${xLabel}. ${note}`.trim();
  return card(content, WIDTH, { title: heading, description, css: FLEET_THEME });
}

function drawLine(index: number, d: string, dots: readonly number[][]): string {
  const dashes = DASHES[Math.floor(index / FLEET_COLORS.light.length) % DASHES.length];
  return group(
    { class: `gm-c${colorIndexOf(index)}` },
    path(d, { class: 'gm-dot', 'stroke-width': 2, 'stroke-dasharray': dashes }),
    ...dots.map(([cx, cy]) => element('circle', { class: 'gm-member', cx, cy, r: 4 })),
  );
}

function rangeOf(values: readonly number[]): [least: number, most: number] {
  if (values.length === 0) return [1, 1];
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

function axisFor(values: readonly number[], fromZero: boolean): Axis {
  const [least, most] = rangeOf(fromZero ? [0, ...values] : values);
  return linearAxis(least, most, { isWhole: values.every(Number.isInteger) });
}

function readPlot(plot: unknown): Required<Plot> {
  const keys = ['title', 'note', 'xLabel', 'yLabel', 'series', 'logX', 'fromZero'];
  const fields = readFields(plot, 'plot', keys);
  const logX = readBoolean(fields.logX, 'plot.logX', false);
  const series = Array.from(readList(fields.series, 'plot.series'), (line, i): Series => {
    const at = `plot.series[${i}]`;
    const { name = '', points, steps } = readFields(line, at, ['name', 'points', 'steps']);
    return {
      name: readText(name, `${at}.name`),
      steps: readBoolean(steps, `${at}.steps`, false),
      points: Array.from(readList(points, `${at}.points`), (point, k) => {
        const { x, y } = readFields(point, `${at}.points[${k}]`, ['x', 'y']);
        return {
          x: readNumber(x, `${at}.points[${k}].x`, logX),
          y: readNumber(y, `${at}.points[${k}].y`, false),
        };
      }),
    };
  });
  return {
    title: readText(fields.title ?? '', 'plot.title'),
    note: readText(fields.note ?? '', 'plot.note'),
    xLabel: readText(fields.xLabel, 'plot.xLabel'),
    yLabel: readText(fields.yLabel, 'plot.yLabel'),
    fromZero: readBoolean(fields.fromZero, 'plot.fromZero', true),
    series,
    logX,
  };
}

function readNumber(value: unknown, at: string, isLog: boolean): number {
  if (typeof value !== 'number' || !Number.isFinite(value) || (isLog && value <= 0))
    throw unexpected(at, isLog ? 'a number above 0' : 'a finite number', value);
  if (Math.abs(value) > LARGEST) throw tooLarge(at, `${value} is above the limit of 10^300`);
  return value;
}
