/** Where an object lies on the grid. Only rectangles and tiles along its lines cover whole cells plainly. */
import { unsupported } from '../../model/errors.js';
import type { Cell } from '../../model/grid/types.js';
import { type Fields, readWhole } from '../../model/read/values.js';
import { quote } from '../../model/text.js';
import { type Layer, layerName, OTHER_SHAPES, readNumber, type TiledMap } from './map.js';
import { Properties, readObject, readProperties } from './properties.js';
import { WITHOUT_FLIPS } from './tile-ids.js';
import { classOf, type Library, pixelsOf, type Thing, type Tile } from './tilesets.js';

/** An object with all that it takes from its template and its tile. */
export interface MapObject extends Thing {
  readonly fields: Fields;
  readonly tile?: Tile;
  readonly layer: Layer;
  readonly path: string;
  /** The template that would give its shape, if that could not be read. */
  readonly lostTemplate?: string;
}

/** In cells of the grid; `right` and `bottom` are one past the end. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Tiled rounds positions when it saves, so an edge this close to a grid line lies on it. */
const TOLERANCE = 0.001;

export function readMapObject(library: Library, layer: Layer, index: number): MapObject {
  const path = `${layer.path}.objects[${index}]`;
  const own = readObject(layer.objects[index], path);
  const template = library.template(own.template, path);
  const id = readWhole(own.gid ?? 0, `${path}.gid`) & WITHOUT_FLIPS;
  const tile = id
    ? library.tile(id, path)
    : template?.tile && library.tile(template.tile.id, path, template.tile.tileset);
  const inherited = template
    ? new Properties(template.properties.own, tile?.properties)
    : tile?.properties;
  const fields = { ...template?.object, ...own };
  return {
    properties: readProperties(own.properties, `${path}.properties`, inherited),
    className: classOf(own) ?? classOf(template?.object ?? {}) ?? tile?.className,
    hasShape: tile?.hasShape,
    lostTemplate: typeof own.template === 'string' && !template ? own.template : undefined,
    fields,
    tile,
    layer,
    path,
  };
}

const isIsometric = (map: TiledMap): boolean => map.fields.orientation === 'isometric';

/** In pixels. A tile object that states no size has that of its tile. */
function sizeOf({ fields: map }: TiledMap, { fields, tile }: MapObject): Cell {
  return {
    x: pixelsOf(fields.width) ?? (tile && (tile.width ?? pixelsOf(map.tilewidth))) ?? 0,
    y: pixelsOf(fields.height) ?? (tile && (tile.height ?? pixelsOf(map.tileheight))) ?? 0,
  };
}

/** The point that a tile object's position names, as shares of its width and height. */
function anchorOf({ alignment }: Tile): Cell {
  const isSet = typeof alignment === 'string' && alignment !== 'unspecified';
  const point = isSet ? alignment : 'bottomleft';
  const share = (low: string, high: string): number =>
    point.includes(low) ? 0 : point.includes(high) ? 1 : 0.5;
  return { x: share('left', 'right'), y: share('top', 'bottom') };
}

/** A point of the object, given as shares of its width and height, in fractions of cells. */
function locate(map: TiledMap, object: MapObject, across: number, down: number): Cell {
  const { fields, tile, layer } = object;
  const size = sizeOf(map, object);
  let [dx, dy] = [across * size.x, down * size.y];
  if (tile && isIsometric(map)) {
    // Its picture stands upright, on the near corner of its cell.
    dx = dy = -0.5;
  } else if (tile) {
    const anchor = anchorOf(tile);
    // The offset grows with the picture.
    dx += size.x * ((tile.offset?.x ?? 0) / (tile.width ?? size.x) - anchor.x);
    dy += size.y * ((tile.offset?.y ?? 0) / (tile.height ?? size.y) - anchor.y);
  }
  const angle = (Number(fields.rotation ?? 0) * Math.PI) / 180;
  const x = Number(fields.x ?? 0) + dx * Math.cos(angle) - dy * Math.sin(angle);
  const y = Number(fields.y ?? 0) + dx * Math.sin(angle) + dy * Math.cos(angle);
  const [tileWidth, tileHeight] = [Number(map.fields.tilewidth), Number(map.fields.tileheight)];
  const [right, below] = [layer.offset.x / tileWidth, layer.offset.y / tileHeight];
  // An isometric map measures both axes by the tile's height, but a layer's offset on the screen.
  const inTiles = isIsometric(map)
    ? { x: x / tileHeight + below + right, y: y / tileHeight + below - right }
    : { x: x / tileWidth + right, y: y / tileHeight + below };
  return { x: inTiles.x - map.area.x, y: inTiles.y - map.area.y };
}

/** The cell under the object's centre, if that is on the grid. */
export function centreOf(map: TiledMap, object: MapObject): Cell | undefined {
  const centre = locate(map, object, 0.5, 0.5);
  const [x, y] = [Math.floor(centre.x + TOLERANCE), Math.floor(centre.y + TOLERANCE)];
  return x >= 0 && y >= 0 && x < map.area.width && y < map.area.height ? { x, y } : undefined;
}

/** A point, or a rectangle that was clicked and never dragged. */
export function hasNoArea(map: TiledMap, object: MapObject): boolean {
  const { x, y } = sizeOf(map, object);
  return !object.fields.polygon && !object.fields.polyline && !(x > 0 && y > 0);
}

/** Why the object has no box, if it has none. */
export function refusalOf(
  map: TiledMap,
  { fields, tile, layer, path }: MapObject,
): Error | undefined {
  const shape = OTHER_SHAPES.find((name) => fields[name]);
  const rotation = Number(fields.rotation ?? 0);
  let cause: string | undefined;
  if (shape) cause = `its shape is "${shape}"`;
  else if (rotation % 90 !== 0) cause = 'it is rotated by other than right angles';
  else if (isIsometric(map) && (tile || rotation)) cause = 'the map is isometric';
  if (!cause) return undefined;
  const where = `an object in the layer ${quote(layerName(layer))}`;
  const advice = 'draw it as an upright rectangle, or with tiles';
  return unsupported(path, `${where} cannot be turned into cells, as ${cause}; ${advice}`);
}

/** Every cell that the object overlaps, as far as the grid reaches. */
export function boxOf(map: TiledMap, object: MapObject): Box {
  for (const key of ['x', 'y', 'width', 'height']) readNumber(object.fields, key, object.path);
  for (const key of ['tilewidth', 'tileheight']) readWhole(map.fields[key], key, 1);
  const [one, other] = [locate(map, object, 0, 0), locate(map, object, 1, 1)];
  const span = (axis: keyof Cell, side: number): number[] => {
    const from = Math.floor(Math.min(one[axis], other[axis]) + TOLERANCE);
    const to = Math.ceil(Math.max(one[axis], other[axis]) - TOLERANCE);
    return [from, to].map((end) => Math.min(side, Math.max(0, end)));
  };
  const [left, right] = span('x', map.area.width);
  const [top, bottom] = span('y', map.area.height);
  return { left, top, right, bottom };
}
