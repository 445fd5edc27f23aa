import { type Fields, readBoolean, readFields, readWhole } from '../../model/read/values.js';
import type { Result } from '../../model/result-types.js';
import { FLEET_OPTION_KEYS, type FleetPictureOptions } from '../../scene/fleet.js';
import { type DrawnProblem, readScene } from '../../scene/scene.js';
import { type Moment, sampleMoments, timelineOf } from '../timeline.js';
import { frameWriter, stillText, type TextStyle } from './picture.js';
import { withoutPaint } from './symbols.js';

export interface TextStyleOptions extends FleetPictureOptions {
  /** Add ANSI colours. The default is false. */
  color?: boolean;
  /** The most characters in a line. A map that needs more loses detail. The default is 200. */
  columns?: number;
  /** The most lines, with the legend. The default is 200. */
  rows?: number;
}

export interface TextOptions extends TextStyleOptions {
  /** Show how things stand at this tick, instead of the whole plan. */
  tick?: number;
}

export interface FrameOptions extends TextStyleOptions {
  /** Give at most this many frames, evenly spread. The last frame is always among them. */
  maxFrames?: number;
}

export interface TextFrame extends Moment {
  text: string;
}

const STYLE_KEYS = ['color', 'columns', 'rows', ...FLEET_OPTION_KEYS];
const DEFAULT_SIDE = 200;
const LARGEST_SIDE = 2000;
const FEWEST_COLUMNS = 24;
const FEWEST_ROWS = 6;

/** The problem and its plan as lines of text with a legend, without a final line break. */
export function renderText(problem: DrawnProblem, result?: Result, options?: TextOptions): string {
  const fields = readFields(options ?? {}, 'options', [...STYLE_KEYS, 'tick']);
  const style = readStyle(fields);
  const scene = readScene(problem, result, fields);
  if (fields.tick === undefined) return stillText(scene, style);
  return frameWriter(scene, style)(readWhole(fields.tick, 'options.tick')).trimEnd();
}

/** The size of what `renderText` gives for the same arguments. */
export function measureText(
  problem: DrawnProblem,
  result?: Result,
  options?: TextOptions,
): { columns: number; rows: number } {
  const lines = withoutPaint(renderText(problem, result, options)).split('\n');
  return { columns: Math.max(...lines.map((line) => line.length)), rows: lines.length };
}

/** The plan tick by tick, with long pauses skipped. Frames are equally high, and made on demand. */
export function textFrames(
  problem: DrawnProblem,
  result?: Result,
  options?: FrameOptions,
): Iterable<TextFrame> {
  const fields = readFields(options ?? {}, 'options', [...STYLE_KEYS, 'maxFrames']);
  const style = readStyle(fields);
  const most = readLimit(fields, 'maxFrames', Infinity);
  const scene = readScene(problem, result, fields);
  const timeline = timelineOf(scene);
  return {
    *[Symbol.iterator]() {
      const write = frameWriter(scene, style);
      for (const moment of sampleMoments(timeline, most))
        yield { ...moment, text: write(moment.tick) };
    },
  };
}

function readLimit(fields: Fields, key: string, fallback: number): number {
  const value = fields[key];
  if (value === undefined) return fallback;
  return value === Infinity ? value : readWhole(value, `options.${key}`, 1);
}

function readStyle(fields: Fields): TextStyle {
  const side = (key: string, least: number): number =>
    Math.min(LARGEST_SIDE, Math.max(least, readLimit(fields, key, DEFAULT_SIDE)));
  return {
    color: readBoolean(fields.color, 'options.color', false),
    columns: side('columns', FEWEST_COLUMNS),
    rows: side('rows', FEWEST_ROWS),
  };
}
