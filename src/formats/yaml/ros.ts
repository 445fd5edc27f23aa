/** An occupancy map of ROS, by the rules of Nav2's map server. Whatever is not free is a wall. */
import { GridmovesError, invalid, unexpected } from '../../model/errors.js';
import { readGridSpec, writeGridSpec } from '../../model/grid/spec.js';
import { type Fields, readChoice } from '../../model/read/values.js';
import { counted, quote } from '../../model/text.js';
import { type ParsedMap, withNotes } from '../content-types.js';
import { Input } from '../input.js';
import type { ParseOptions, Source } from '../options.js';
import { readYaml } from './document.js';
import { readImage, TRANSPARENT } from './image.js';
import { keepClear } from './metres.js';

/** The grey with which the map saver draws unknown cells. */
const UNKNOWN_GREY = 205;
/** The map server's occupancy for them. Otherwise it runs from 0, for free, to 100. */
const UNKNOWN = -1;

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
  // Given no heading, the map saver of ROS 1 writes "-nan". The costmap takes any map as unturned.
  if (Array.isArray(origin) && /^[-+.]?nan$/i.test(String(origin[2]))) {
    origin[2] = 0;
    input.note('The yaw of the origin is "nan", and is read as 0.');
  }
  if (typeof name !== 'string' || name === '') throw unexpected('image', 'a file name', name);
  if (typeof resolution !== 'number' || !(resolution > 0 && resolution < Infinity))
    throw unexpected('resolution', 'a number of metres above 0', resolution);
  if (!Array.isArray(origin) || origin.length !== 3 || !origin.every(Number.isFinite))
    throw unexpected('origin', 'three numbers, as in [0.0, 0.0, 0.0]', origin);
  const { unknown = 'wall', radius = 0 } = input.options;
  const occupancyOf = readThresholds(fields);
  const { width, height, greys } = readImage(findImage(input, name), name);

  // The saver draws unknown cells in a grey that its own former free_thresh, 0.25, reads back as free.
  const occupancies = Int8Array.from({ length: 2 * TRANSPARENT }, (_, pixel) =>
    pixel === UNKNOWN_GREY && unknown === 'wall' && occupancyOf(pixel) === 0
      ? UNKNOWN
      : occupancyOf(pixel),
  );
  const walls = new Uint8Array(greys.length);
  let unknownCount = 0;
  for (let cell = 0; cell < greys.length; cell++) {
    const occupancy = occupancies[greys[cell]];
    if (occupancy === 0 || (occupancy === UNKNOWN && unknown === 'free')) continue;
    walls[cell] = 1;
    if (occupancy < 100) unknownCount++;
  }
  if (unknownCount > 0)
    input.note(`Read ${counted(unknownCount, 'unknown or partly occupied cell')} as wall.`);
  if (radius > 0) keepClear(walls, { width, height }, radius / resolution);
  const [x, y, yaw] = origin as number[];
  const grid = writeGridSpec(readGridSpec({ width, height, walls }, ''));
  return { format: 'ros-map', grid, resolution, origin: { x, y, yaw } };
}

/** A saver may have written the image's whole path, which no longer holds once the map is moved. */
function findImage(input: Input, name: string): Source {
  try {
    return input.readNamed('image', name, 'image');
  } catch (error) {
    const beside = name.split(/[\\/]/).at(-1)!;
    if (beside === name || !(error instanceof GridmovesError)) throw error;
    try {
      input.readNamed('image', beside, 'image');
    } catch {
      throw error;
    }
    const advice = `${quote(beside)} lies beside this file; if that is the one, write "image: ${beside}"`;
    throw invalid('image', `${error.detail}; ${advice}`);
  }
}

/** The map server takes a number in quotes as well. */
function unquoted(value: unknown): unknown {
  return typeof value === 'string' && /^[-+.\de]+$/i.test(value) && !Number.isNaN(Number(value))
    ? Number(value)
    : value;
}

/** The occupancy of a pixel. The server reckons in single precision, which shows at a threshold. */
function readThresholds(fields: Fields): (pixel: number) => number {
  const miscased = Object.keys(fields).find((key) => key !== 'mode' && /^mode$/i.test(key));
  if (miscased) throw invalid(miscased, 'ROS reads this key only in lower case');
  const given = typeof fields.mode === 'string' ? fields.mode.toLowerCase() : fields.mode;
  const mode = readChoice(given, 'mode', ['trinary', 'scale', 'raw'], 'trinary');
  const negate = unquoted(fields.negate);
  if (![0, 1, false, true].includes(negate as number)) throw unexpected('negate', '0 or 1', negate);
  const [free, occupied] = ['free_thresh', 'occupied_thresh'].map((key) => {
    const value = unquoted(fields[key]);
    if (typeof value === 'number' && value >= 0 && value <= 1) return Math.fround(value);
    throw unexpected(key, 'a number from 0 to 1', value);
  });
  return (pixel) => {
    const grey = pixel % TRANSPARENT;
    // A raw pixel is the occupancy itself, whatever its alpha.
    if (mode === 'raw') return grey <= 100 ? grey : UNKNOWN;
    if (pixel >= TRANSPARENT) return UNKNOWN;
    const light = Math.fround(grey / 255);
    const share = negate ? light : Math.fround(1 - light);
    if (share <= free) return 0;
    if (share >= occupied) return 100;
    return mode === 'scale' ? Math.round((100 * (share - free)) / (occupied - free)) : UNKNOWN;
  };
}
