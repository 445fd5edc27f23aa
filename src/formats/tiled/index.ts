/** A Tiled map as its game's engine reads it. */
import { GridmovesError } from '../../model/errors.js';
import { type NamedPoint, type ParsedMap, withNotes } from '../content-types.js';
import { Input } from '../input.js';
import { type JsonFile, parseJson } from '../json/parse.js';
import type { ParseOptions, Source } from '../options.js';
import { readByFunction } from './by-function.js';
import { readByRules } from './by-rules.js';
import { readMap, type TiledMap } from './map.js';
import { Names } from './names.js';
import { centreOf, type MapObject, readMapObject } from './objects.js';
import { Painter } from './paint.js';
import { namesWalls } from './rules.js';
import { Library, readTilesets, textOf } from './tilesets.js';
import { parseTmx } from './tmx.js';

type Level = Omit<ParsedMap, 'notes'>;

/** A Tiled map, as TMX, as JSON or already parsed, and no other format. */
export function parseTiledMap(source: Source | object, options?: ParseOptions): ParsedMap {
  const input = new Input(source, options);
  const isXml = input.text[input.start] === '<';
  return withNotes(input, readTiledMap(input, isXml ? undefined : parseJson(input)));
}

/** Without `json`, the input is TMX. */
export function readTiledMap(input: Input, json?: JsonFile): Level {
  const file = json ?? parseTmx(input);
  try {
    return { format: json ? 'tiled-json' : 'tiled-tmx', ...readLevel(input, readMap(file.value)) };
  } catch (error) {
    if (!(error instanceof GridmovesError) || error.file !== undefined) throw error;
    // A path into the JSON layout would mean nothing to someone who looks at XML.
    const attribute =
      error.code === 'invalid-input' && /\b(?!data|source|layers)[a-z]+$/.exec(error.path);
    const detail = !json && attribute ? `${attribute[0]}: ${error.detail}` : error.detail;
    throw input.error(file.offsetOf(error.path), detail, error.code, json ? error.path : '');
  }
}

function readLevel(input: Input, map: TiledMap): Omit<Level, 'format'> {
  const { options } = input;
  const { layers, area, isInfinite } = map;
  const library = new Library(
    input,
    readTilesets(input, map.fields.tilesets),
    needsTilesets(options),
  );
  const byLayer = new Map(
    layers.map((layer) => [layer, layer.objects.map((_, i) => readMapObject(library, layer, i))]),
  );
  const objects = [...byLayer.values()].flat();
  const painter = new Painter(map, library, byLayer);
  const names = new Names(input, layers, library.tilesets, objects);
  names.check();
  const floor = options.readCell
    ? readByFunction(painter, names.counted(), options.readCell)
    : readByRules(painter, names.counted(), names);
  for (const file of library.unread)
    input.note(`The ${file} could not be read, so its properties are not known.`);
  const { x, y } = area;
  if (isInfinite) input.note(`The map is infinite: the cell (x 0, y 0) is Tiled's tile ${x},${y}.`);
  const points = objects.flatMap((object) => pointOf(map, object) ?? []);
  return {
    grid: floor.toGrid(),
    points: points.length > 0 ? points : undefined,
    origin: isInfinite ? { x, y } : undefined,
  };
}

/** Walls that are named by layer or by tile id need no properties. */
function needsTilesets(options: ParseOptions): boolean {
  const { wallProperty, costProperty, wallClass, wallShapes } = options;
  return (
    !namesWalls(options) ||
    Boolean(wallProperty?.length || costProperty || wallClass?.length || wallShapes)
  );
}

/** An object goes by its name or, without one, by its class. */
function pointOf(map: TiledMap, object: MapObject): NamedPoint | undefined {
  const name = textOf(object.fields.name) ?? object.className;
  const centre = name === undefined || object.lostTemplate ? undefined : centreOf(map, object);
  return centre && { name: name!, ...centre };
}
