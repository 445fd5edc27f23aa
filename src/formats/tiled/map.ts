/**
 * A Tiled map as far as walls and costs need it, read from Tiled's JSON layout. A TMX file is first
 * put into that layout, so both forms share every check. Keys that do not matter here are ignored,
 * as Tiled's reference advises.
 */
import { tooLarge, unexpected, unsupported } from '../../model/errors.js';
import type { GridSize } from '../../model/grid/data.js';
import { LIMITS } from '../../model/limits.js';
import { checkCellCount } from '../../model/read/shape.js';
import { type Fields, keyPath, readList, readWhole } from '../../model/read/values.js';
import { describeValue } from '../../model/text.js';
import { NO_PROPERTIES, type Properties, readObject, readProperties } from './properties.js';

/** What an object may be, besides a rectangle or a tile. */
export const OTHER_SHAPES = ['ellipse', 'capsule', 'point', 'polygon', 'polyline', 'text'];

/** A rectangle of tiles, still encoded. A layer of a finite map is a single chunk. */
export interface Chunk extends GridSize {
  readonly x: number;
  readonly y: number;
  readonly data: unknown;
  readonly encoding: unknown;
  readonly compression: unknown;
  readonly path: string;
}

/** A tile layer or an object layer, with what it takes over from the groups round it. */
export interface Layer {
  /** The names of its groups, outermost first, and then its own. */
  readonly names: readonly string[];
  readonly properties: Properties;
  readonly isVisible: boolean;
  /** Its name as one of Grid Engine's character layers. */
  readonly charLayer?: string;
  /** In pixels. */
  readonly offset: { readonly x: number; readonly y: number };
  readonly chunks: readonly Chunk[];
  readonly objects: readonly unknown[];
  readonly path: string;
}

export interface TiledMap {
  readonly fields: Fields;
  readonly isInfinite: boolean;
  /** Bottom to top. */
  readonly layers: readonly Layer[];
  /** The tiles that the grid covers. */
  readonly area: GridSize & { readonly x: number; readonly y: number };
}

type Group = Pick<Layer, 'names' | 'properties' | 'offset' | 'isVisible'>;

export const layerName = (layer: Layer): string => layer.names.join('/');

/** A layer answers to its name, to that of a group round it, and to a path such as `house/walls`. */
export const namesOf = ({ names }: Layer): string[] =>
  names.flatMap((name, i) => [name, names.slice(0, i + 1).join('/')]);

export function readNumber(fields: Fields, key: string, path: string): number {
  const value = fields[key] ?? 0;
  if (!Number.isFinite(value)) throw unexpected(keyPath(path, key), 'a number', value);
  return value as number;
}

export function readMap(value: unknown): TiledMap {
  const fields = readObject(value, '');
  if (fields.type === 'tileset' || ('tilecount' in fields && !('layers' in fields)))
    throw unsupported('', 'this is a Tiled tileset; give the map that uses it');
  if (fields.type === 'template')
    throw unsupported('', 'this is a Tiled template; give the map that uses it');
  checkOrientation(fields.orientation);
  const isInfinite = fields.infinite === true || fields.infinite === 1;
  const size = isInfinite ? undefined : readSize(fields, '');
  const root = { names: [], properties: NO_PROPERTIES, offset: { x: 0, y: 0 }, isVisible: true };
  const layers = readLayers(fields.layers, 'layers', root, size);
  return { fields, isInfinite, layers, area: size ? { x: 0, y: 0, ...size } : boundsOf(layers) };
}

/** An isometric or oblique map is only drawn askew: its tiles have the neighbours that a grid's cells have. */
function checkOrientation(orientation: unknown = 'orthogonal'): void {
  if (['orthogonal', 'isometric', 'oblique'].includes(orientation as string)) return;
  if (orientation !== 'hexagonal' && orientation !== 'staggered')
    throw unsupported(
      'orientation',
      `the orientation is ${describeValue(orientation)}; expected "orthogonal", "isometric" or "oblique"`,
    );
  const reason = 'its tiles do not have the neighbours of square cells in rows and columns';
  throw unsupported('orientation', `a ${orientation} map cannot be read, as ${reason}`);
}

function readSize(fields: Fields, path: string): GridSize {
  const width = readWhole(fields.width, keyPath(path, 'width'), 1);
  const height = readWhole(fields.height, keyPath(path, 'height'), 1);
  checkCellCount({ width, height }, keyPath(path, 'width'));
  return { width, height };
}

function readLayers(value: unknown, listPath: string, group: Group, size?: GridSize): Layer[] {
  if (group.names.length > LIMITS.nesting)
    throw tooLarge('layers', `groups nest deeper than the limit of ${LIMITS.nesting} levels`);
  return readList(value, listPath, 'a list of layers').flatMap((item, i): Layer[] => {
    const path = `${listPath}[${i}]`;
    const fields = readObject(item, path);
    const own: Group = {
      names: [...group.names, typeof fields.name === 'string' ? fields.name : ''],
      properties: readProperties(fields.properties, `${path}.properties`, group.properties),
      isVisible: group.isVisible && fields.visible !== false && fields.visible !== 0,
      offset: {
        x: group.offset.x + readNumber(fields, 'offsetx', path),
        y: group.offset.y + readNumber(fields, 'offsety', path),
      },
    };
    const layer = { ...own, chunks: [], objects: [], path };
    // Grid Engine knows no groups, so a layer does not inherit this.
    const charLayer = readProperties(fields.properties, path).get('ge_charLayer')?.toString();
    switch (fields.type) {
      case 'group':
        return readLayers(fields.layers ?? [], `${path}.layers`, own, size);
      case 'tilelayer':
        return [{ ...layer, charLayer, chunks: readChunks(fields, path, size) }];
      case 'objectgroup':
        return [{ ...layer, objects: readList(fields.objects ?? [], `${path}.objects`) }];
      case 'imagelayer':
        return [];
      default:
        throw unexpected(
          `${path}.type`,
          'tilelayer, objectgroup, imagelayer or group',
          fields.type,
        );
    }
  });
}

/** `size` is that of a finite map. */
function readChunks(layer: Fields, layerPath: string, size?: GridSize): Chunk[] {
  const { encoding, compression } = layer;
  const readChunk = (value: unknown, path: string): Chunk => {
    const fields = readObject(value, path);
    const [x, y] = ['x', 'y'].map((key) => {
      const at = readNumber(fields, key, path);
      if ((at | 0) !== at) throw unexpected(`${path}.${key}`, 'a whole number of tiles', at);
      return at;
    });
    const own = readSize({ ...size, ...fields }, path);
    return { x, y, ...own, data: fields.data, encoding, compression, path: `${path}.data` };
  };
  if (!size) {
    const chunks = readList(layer.chunks ?? layer.data ?? [], `${layerPath}.chunks`);
    return chunks.map((chunk, i) => readChunk(chunk, `${layerPath}.chunks[${i}]`));
  }
  const chunk = readChunk(layer, layerPath);
  if (chunk.x !== 0 || chunk.y !== 0 || chunk.width !== size.width || chunk.height !== size.height)
    throw unsupported(
      layerPath,
      `this layer is ${chunk.width} × ${chunk.height} at ${chunk.x},${chunk.y}, but must cover the map of ${size.width} × ${size.height} exactly`,
    );
  return [chunk];
}

function boundsOf(layers: readonly Layer[]): TiledMap['area'] {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of layers.flatMap((layer) => layer.chunks)) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  if (left === Infinity) throw unsupported('layers', 'this infinite map has no tiles, so no size');
  const area = { x: left + 0, y: top + 0, width: right - left, height: bottom - top };
  checkCellCount(area, 'layers');
  return area;
}
