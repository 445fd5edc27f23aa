/** An occupancy map of ROS, by the rules of Nav2's map server. Whatever is not free is a wall. */
import { invalid, unexpected } from '../../model/errors.js';
import { readGridSpec, writeGridSpec } from '../../model/grid/spec.js';
import { type Fields, readChoice } from '../../model/read/values.js';
import { counted } from '../../model/text.js';
import { type ParsedMap, withNotes } from '../content-types.js';
import { Input } from '../input.js';
import type { ParseOptions, Source } from '../options.js';
import { readYaml } from './document.js';
import { readImage, TRANSPARENT } from './image.js';

/** The grey with which the map saver draws unknown cells. */
const UNKNOWN_GREY = 205;

/** A ROS map's YAML file, and no other format. The option `readFile` gives its image. */
export function parseRosMap(source: Source, options?: ParseOptions): ParsedMap {
  const input = new Input(source, options);
  return withNotes(
    input,
    readYaml(input, (fields) => readRosMap(input, fields)),
  );
}

export function readRosMap(input: Input, fields: Fields): Omit<ParsedMap, 'notes'> {
  const name = fields.image;
  const resolution = unquoted(fields.resolution);
  const origin = Array.isArray(fields.origin) ? fields.origin.map(unquoted) : fields.origin;
  if (typeof name !== 'string' || name === '') throw unexpected('image', 'a file name', name);
  if (typeof resolution !== 'number' || !(resolution > 0 && resolution < Infinity))
    throw unexpected('resolution', 'a number of metres above 0', resolution);
  if (!Array.isArray(origin) || origin.length !== 3 || !origin.every(Number.isFinite))
    throw unexpected('origin', 'three numbers, as in [0.0, 0.0, 0.0]', origin);
  const stateOf = readThresholds(fields);
  const { width, height, greys } = readImage(input.readNamed('image', name, 'image'), name);

  const states = Array.from({ length: TRANSPARENT + 1 }, (_, grey) => stateOf(grey));
  const walls = new Uint8Array(greys.length);
  let unknownCount = 0;
  for (let cell = 0; cell < greys.length; cell++) {
    const state = states[greys[cell]];
    if (state !== 'free') walls[cell] = 1;
    if (state === 'unknown') unknownCount++;
  }
  if (unknownCount > 0)
    input.note(`Read ${counted(unknownCount, 'unknown or partly occupied cell')} as wall.`);
  if (states[UNKNOWN_GREY] === 'free' && greys.includes(UNKNOWN_GREY))
    input.note(
      'With this free_thresh, the grey of unknown cells counts as free, in ROS too; 0.196 makes it wall.',
    );
  const [x, y, yaw] = origin as number[];
  const grid = writeGridSpec(readGridSpec({ width, height, walls }, ''));
  return { format: 'ros-map', grid, resolution, origin: { x, y, yaw } };
}

/** The map server takes a number in quotes as well. */
function unquoted(value: unknown): unknown {
  return typeof value === 'string' && /^[-+.\de]+$/i.test(value) && !Number.isNaN(Number(value))
    ? Number(value)
    : value;
}

function readThresholds(fields: Fields): (grey: number) => 'free' | 'occupied' | 'unknown' {
  const miscased = Object.keys(fields).find((key) => key !== 'mode' && /^mode$/i.test(key));
  if (miscased) throw invalid(miscased, 'ROS reads this key only in lower case');
  const given = typeof fields.mode === 'string' ? fields.mode.toLowerCase() : fields.mode;
  const mode = readChoice(given, 'mode', ['trinary', 'scale', 'raw'], 'trinary');
  const negate = unquoted(fields.negate);
  if (![0, 1, false, true].includes(negate as number)) throw unexpected('negate', '0 or 1', negate);
  const [free, occupied] = ['free_thresh', 'occupied_thresh'].map((key) => {
    const value = unquoted(fields[key]);
    if (typeof value === 'number' && value >= 0 && value <= 1) return value;
    throw unexpected(key, 'a number from 0 to 1', value);
  });
  return (grey) => {
    if (grey === TRANSPARENT) return 'unknown';
    // A raw pixel is the occupancy itself, in per cent.
    if (mode === 'raw') return grey === 0 ? 'free' : grey === 100 ? 'occupied' : 'unknown';
    const occupancy = (negate ? grey : 255 - grey) / 255;
    return occupancy <= free ? 'free' : occupancy >= occupied ? 'occupied' : 'unknown';
  };
}
