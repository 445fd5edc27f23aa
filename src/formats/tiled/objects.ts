/** Where an object lies on the grid. */
import type { Cell } from '../../model/grid/types.js';
import { type Fields, readList, readWhole } from '../../model/read/values.js';
import { type Layer, readNumber, type TiledMap } from './map.js';
import { Properties, readObject, readProperties } from './properties.js';
import { isFlat, type Outline, roundedBox, TOLERANCE } from './shapes.js';
import { WITHOUT_FLIPS } from './tile-ids.js';
import { classOf, type Library, pixelsOf, type Thing, type Tile } from './tilesets.js';

/** An object with all that it takes from its template and its tile. */
export interface MapObject extends Thing {
  readonly fields: Fields;
  readonly tile?: Tile;
  /** With its flips; 0 if it has no tile, or takes one from a template. */
  readonly gid: number;
  readonly layer: Layer;
  readonly path: string;
  /** The template that would give its shape, if that could not be read. */
  readonly lostTemplate?: string;
}

export function readMapObject(library: Library, layer: Layer, index: number): MapObject {
  const path = `${layer.path}.objects[${index}]`;
  const own = readObject(layer.objects[index], path);
  const template = library.template(own.template, path);
  const gid = readWhole(own.gid ?? 0, `${path}.gid`) | 0;
  const id = gid & WITHOUT_FLIPS;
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
    shapes: tile?.shapes,
    lostTemplate: typeof own.template === 'string' && !template ? own.template : undefined,
    fields,
    tile,
    gid,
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

/** A point of the object, given in pixels from its top left before it is turned, in fractions of cells. */
function locate(map: TiledMap, object: MapObject, { x: dx, y: dy }: Cell): Cell {
  const { fields, tile, layer } = object;
  const [tileWidth, tileHeight] = [Number(map.fields.tilewidth), Number(map.fields.tileheight)];
  if (tile && isIsometric(map)) {
    // Its picture stands upright, on the near corner of its cell.
    dx = dy = -0.5;
  } else if (tile) {
    const [size, anchor] = [sizeOf(map, object), anchorOf(tile)];
    // The offset grows with the picture.
    dx += size.x * ((tile.offset?.x ?? 0) / (tile.width ?? size.x) - anchor.x);
    dy += size.y * ((tile.offset?.y ?? 0) / (tile.height ?? size.y) - anchor.y);
  }
  const angle = (Number(fields.rotation ?? 0) * Math.PI) / 180;
  const turned = (x: number, y: number): number[] => [
    x * Math.cos(angle) - y * Math.sin(angle),
    x * Math.sin(angle) + y * Math.cos(angle),
  ];
  const [x, y] = [Number(fields.x ?? 0), Number(fields.y ?? 0)];
  if (!isIsometric(map)) {
    const [right, below] = turned(dx, dy);
    return {
      x: (x + right + layer.offset.x) / tileWidth - map.area.x,
      y: (y + below + layer.offset.y) / tileHeight - map.area.y,
    };
  }
  // An isometric map measures both axes by the tile's height, but turns and offsets on the screen.
  const [right, below] = tile
    ? [0, dy]
    : turned(((dx - dy) * tileWidth) / tileHeight / 2, (dx + dy) / 2);
  const [across, down] = [
    (right + layer.offset.x) / tileWidth,
    (below + layer.offset.y) / tileHeight,
  ];
  return {
    x: x / tileHeight + down + across - map.area.x,
    y: y / tileHeight + down - across - map.area.y,
  };
}

/** The cell under the object's centre, if that is on the grid. */
export function centreOf(map: TiledMap, object: MapObject): Cell | undefined {
  const size = sizeOf(map, object);
  const centre = locate(map, object, { x: size.x / 2, y: size.y / 2 });
  const [x, y] = [Math.floor(centre.x + TOLERANCE), Math.floor(centre.y + TOLERANCE)];
  return x >= 0 && y >= 0 && x < map.area.width && y < map.area.height ? { x, y } : undefined;
}

/** A point has no outline, nor has a rectangle that was clicked and never dragged. */
export function outlineOf(map: TiledMap, object: MapObject): Outline {
  const { fields, path } = object;
  for (const key of ['x', 'y', 'width', 'height', 'rotation']) readNumber(fields, key, path);
  for (const key of ['tilewidth', 'tileheight']) readWhole(map.fields[key], key, 1);
  const own = ownPoints(map, object);
  if (own.every(({ x, y }) => x === own[0].x && y === own[0].y))
    return { points: [], isClosed: false };
  const points = own.map((point) => locate(map, object, point));
  return { points, isClosed: !fields.polyline && !isFlat(own) };
}

function ownPoints(map: TiledMap, object: MapObject): Cell[] {
  const { fields, path } = object;
  const key = ['polygon', 'polyline'].find((each) => fields[each]);
  if (key)
    return readList(fields[key], `${path}.${key}`, 'a list of points').map((point, i) => {
      const pointPath = `${path}.${key}[${i}]`;
      const [x, y] = ['x', 'y'].map((axis) =>
        readNumber(readObject(point, pointPath), axis, pointPath),
      );
      return { x, y };
    });
  const size = fields.point ? { x: 0, y: 0 } : sizeOf(map, object);
  const radius = fields.capsule ? Math.min(size.x, size.y) / 2 : 0;
  const isEllipse = fields.ellipse && size.x > 0 && size.y > 0;
  const radii = isEllipse ? { x: size.x / 2, y: size.y / 2 } : { x: radius, y: radius };
  return roundedBox(
    size,
    radii,
    Math.min(Number(map.fields.tilewidth), Number(map.fields.tileheight)),
  );
}
