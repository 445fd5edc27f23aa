/** A Tiled map as its game's engine reads it: which traits of the painted cells make the grid. */
import { GridmovesError, tooLarge } from '../../model/errors.js';
import { cellAt, type GridSize } from '../../model/grid/data.js';
import { readGridSpec, writeGridSpec } from '../../model/grid/spec.js';
import type { Barrier } from '../../model/grid/types.js';
import { counted, grouped } from '../../model/text.js';
import { type NamedPoint, type ParsedMap, withNotes } from '../content-types.js';
import { Input } from '../input.js';
import { type JsonFile, parseJson } from '../json/parse.js';
import type { ParseOptions, Source } from '../options.js';
import { listed } from '../tokens.js';
import { layerName, readMap, type TiledMap } from './map.js';
import { Names } from './names.js';
import { centreOf, type MapObject, readMapObject } from './objects.js';
import { COST, Painter } from './paint.js';
import { Rules } from './rules.js';
import { Library, readTilesets, textOf } from './tilesets.js';
import { parseTmx } from './tmx.js';
import { ANY_SIDE, HAS_TILE, SHAPE, SIDES, SOLID, WALL } from './traits.js';

type Level = Omit<ParsedMap, 'notes'>;

/** Each is an object in the plain grid, and far larger than the tile that made it. */
const MOST_BARRIERS = 1_000_000;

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
    const attribute = error.code === 'invalid-input' && /\b(?!data|source)[a-z]+$/.exec(error.path);
    const detail = !json && attribute ? `${attribute[0]}: ${error.detail}` : error.detail;
    throw input.error(file.offsetOf(error.path), detail, error.code, json ? error.path : '');
  }
}

function readLevel(input: Input, map: TiledMap): Omit<Level, 'format'> {
  const { layers, area, isInfinite } = map;
  const rules = new Rules(input);
  const library = new Library(input, readTilesets(input, map.fields.tilesets), rules.needsTilesets);
  const painter = new Painter(map, library, rules);
  const objects = layers.map((layer) =>
    layer.objects.map((_, i) => readMapObject(library, layer, i)),
  );
  const names = new Names(input, layers, library.tilesets, objects.flat());
  rules.inUse = rules.wallProperties.filter((name) => names.properties.includes(name));

  const storey = new Set(names.storey());
  layers.forEach((layer, i) => {
    if (storey.has(layer)) painter.paintTiles(layer);
    for (const object of objects[i]) painter.paintObject(object);
  });
  const others = layers.filter((layer) => !storey.has(layer) && layer.chunks.length > 0);
  if (others.length > 0)
    input.note(
      `Only the character layer's storey counts, as in Grid Engine, and not ${listed(others.map(layerName))}.`,
    );
  names.check();

  const walls = findWalls(names, painter);
  if (input.options.costProperty !== false)
    for (const file of library.unread)
      input.note(`The ${file} could not be read, so it gives no costs.`);
  const { costs, traits } = painter;
  if (costs) input.note("Read costs from the map's tiles and layers.");
  const barriers = barriersOf(traits, walls, area);
  if (barriers.length > 0)
    input.note(`Read the one-way tiles as ${counted(barriers.length, 'barrier')}.`);
  const { x, y, width, height } = area;
  if (isInfinite) input.note(`The map is infinite: the cell (x 0, y 0) is Tiled's tile ${x},${y}.`);
  const points = objects.flat().flatMap((object) => pointOf(map, object) ?? []);
  return {
    grid: writeGridSpec(readGridSpec({ width, height, walls, costs, barriers }, '')),
    points: points.length > 0 ? points : undefined,
    origin: isInfinite ? { x, y } : undefined,
  };
}

/** Also notes what looks like a wall and stays free. */
function findWalls(names: Names, painter: Painter): Uint8Array {
  const { input } = names;
  const { traits, caveats, refusals, rules, map } = painter;
  const wallTraits = WALL | fallbackTrait(names, painter);
  const refusal = refusals.find((each) => each.traits & wallTraits);
  if (refusal) throw refusal.error;
  const { empty = names.isGridEngine ? 'wall' : undefined } = input.options;
  const walls = new Uint8Array(traits.length);
  let [ofFreeCells, floorCount, emptyCount] = [0, 0, 0];
  for (let cell = 0; cell < traits.length; cell++) {
    const own = traits[cell];
    const isEmpty = !(own & (HAS_TILE | wallTraits));
    if (isEmpty) emptyCount++;
    if (own & wallTraits || (isEmpty && empty === 'wall')) walls[cell] = 1;
    else ofFreeCells |= own;
    if (!isEmpty && !walls[cell]) floorCount++;
  }
  for (const [note, needed] of caveats)
    if (needed & (wallTraits | ANY_SIDE | COST)) input.note(note);
  rules.lookalikes.note(input, ofFreeCells);
  if (emptyCount === 0 || input.options.empty) return walls;
  const cells = `${counted(emptyCount, 'cell')} with no tile`;
  if (empty)
    input.note(
      `Read ${cells} as wall, as Grid Engine does. For free, pass ${input.flag('empty', 'free')}.`,
    );
  // Where no floor is drawn, as in most side views, cells with no tile are the floor.
  else if (floorCount > (map.isInfinite ? 0 : emptyCount))
    input.note(`Read ${cells} as free. For walls, pass ${input.flag('empty', 'wall')}.`);
  return walls;
}

/** What stands in for walls if no default marks one and no option names any; 0 for nothing. */
function fallbackTrait(names: Names, { traits, rules }: Painter): number {
  const { input, properties } = names;
  const {
    wallLayer,
    wallProperty,
    wallClass,
    wallShapes,
    empty,
    costLayer = {},
    costProperty,
  } = input.options;
  if (wallLayer?.length || wallProperty?.length || wallClass?.length || wallShapes) return 0;
  const painted = traits.reduce((all, own) => all | own, 0);
  if (painted & WALL || properties.some((name) => name.startsWith('ge_collide'))) return 0;
  if (painted & SOLID) {
    input.note(`Read the walls from the property "solid", as Excalibur does.`);
    return SOLID;
  }
  if (painted & SHAPE) {
    input.note(
      `Read each tile with a collision shape as a wall. For free, pass ${input.flag('wallShapes', false)}.`,
    );
    return SHAPE;
  }
  if (rules.inUse.length > 0) return 0;
  names.throwTilesetFailure();
  const hasOtherMeaning = names.isGridEngine || costProperty || Object.keys(costLayer).length > 0;
  if (!hasOtherMeaning && !empty && wallShapes === undefined) throw names.noWalls();
  if (!names.isGridEngine && empty !== 'wall')
    input.note('Nothing in the map marks walls, so it has none.');
  else input.note('No tile of the map is marked as a wall.');
  return 0;
}

/** A one-way tile cannot be entered from the sides that it names, and can be left by any. */
function barriersOf(traits: Int32Array, walls: Uint8Array, { width, height }: GridSize): Barrier[] {
  const barriers: Barrier[] = [];
  for (let cell = 0; cell < traits.length; cell++) {
    if (!(traits[cell] & ANY_SIDE) || walls[cell]) continue;
    const to = cellAt(cell, width);
    for (const { dx, dy, trait } of SIDES) {
      const [x, y] = [to.x + dx, to.y + dy];
      const isFree = x >= 0 && y >= 0 && x < width && y < height && !walls[y * width + x];
      if (traits[cell] & trait && isFree) barriers.push({ from: { x, y }, to });
    }
    if (barriers.length > MOST_BARRIERS)
      throw tooLarge(
        'layers',
        `the one-way tiles are above the limit of ${grouped(MOST_BARRIERS)} barriers`,
      );
  }
  return barriers;
}

/** An object goes by its name or, without one, by its class. */
function pointOf(map: TiledMap, object: MapObject): NamedPoint | undefined {
  const name = textOf(object.fields.name) ?? object.className;
  const centre = name === undefined || object.lostTemplate ? undefined : centreOf(map, object);
  return centre && { name: name!, ...centre };
}
