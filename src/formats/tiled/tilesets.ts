/** The custom properties of each tile, from tilesets in the map or in files of their own. */
import { GridmovesError, invalid, unexpected } from '../../model/errors.js';
import type { Cell } from '../../model/grid/types.js';
import { type Fields, isRecord, keyPath, readList, readWhole } from '../../model/read/values.js';
import { quote } from '../../model/text.js';
import type { Input } from '../input.js';
import { readLinkedFile } from './linked-file.js';
import { NO_PROPERTIES, type Properties, readObject, readProperties } from './properties.js';
import { WITHOUT_FLIPS } from './tile-ids.js';

/** A tile or an object, as far as its meaning for the grid goes. */
export interface Thing {
  readonly properties: Properties;
  readonly className?: string;
  /** Its tile's collision shapes. */
  readonly shapes?: readonly Fields[];
}

export interface Tile extends Thing {
  /** Of its picture, in pixels. */
  readonly width?: number;
  readonly height?: number;
  /** The point by which it is placed as an object, such as `topleft`. */
  readonly alignment?: unknown;
  /** How far its picture is drawn from that point, in pixels. */
  readonly offset?: Partial<Cell>;
}

interface Tiles {
  readonly name?: string;
  /** Any tile that the tileset does not list. It has the tileset's own properties. */
  readonly plain: Tile;
  readonly byId: ReadonlyMap<number, Tile>;
}

export interface Tileset extends Tiles {
  readonly firstId: number;
  /** Why its file could not be read. That matters only once one of its tiles is asked about. */
  readonly failure?: GridmovesError;
  readonly source?: string;
}

const UNKNOWN_TILE: Tile = { properties: NO_PROPERTIES };

export const textOf = (value: unknown): string | undefined =>
  typeof value === 'string' && value !== '' ? value : undefined;

/** Tiled 1.9 alone wrote `class` for `type`. */
export const classOf = (fields: Fields): string | undefined =>
  textOf(fields.type) ?? textOf(fields.class);

export const pixelsOf = (value: unknown): number | undefined =>
  Number.isFinite(value) && value !== 0 ? (value as number) : undefined;

/** By falling `firstId`, so that a tile belongs to the first whose `firstId` is not above its id. */
export function readTilesets(input: Input, value: unknown = []): Tileset[] {
  const tilesets = readList(value, 'tilesets').map((item, i): Tileset => {
    const path = `tilesets[${i}]`;
    const fields = readObject(item, path);
    const firstId = readWhole(fields.firstgid, `${path}.firstgid`, 1);
    const { source } = fields;
    if (source === undefined) return { firstId, ...readTiles(fields, path) };
    if (typeof source !== 'string') throw unexpected(`${path}.source`, 'a file name', source);
    try {
      const link = { type: 'tileset', source, path: `${path}.source` } as const;
      return { firstId, ...readLinkedFile(input, link, (file) => readTiles(file, '')) };
    } catch (failure) {
      if (!(failure instanceof GridmovesError)) throw failure;
      return { firstId, plain: UNKNOWN_TILE, byId: new Map(), failure, source };
    }
  });
  return tilesets.sort((a, b) => b.firstId - a.firstId);
}

function readTiles(fields: Fields, path: string): Tiles {
  const offset = isRecord(fields.tileoffset) ? fields.tileoffset : {};
  const plain: Tile = {
    properties: readProperties(fields.properties, keyPath(path, 'properties')),
    width: pixelsOf(fields.tilewidth),
    height: pixelsOf(fields.tileheight),
    alignment: fields.objectalignment,
    offset: { x: pixelsOf(offset.x), y: pixelsOf(offset.y) },
  };
  const byId = new Map<number, Tile>();
  // Before Tiled 1.2, tiles and their properties stood apart, each in an object keyed by id.
  const oldPath = keyPath(path, 'tileproperties');
  for (const [id, value] of Object.entries(readObject(fields.tileproperties ?? {}, oldPath)))
    byId.set(Number(id), {
      ...plain,
      properties: readProperties(value, `${oldPath}.${id}`, plain.properties),
    });
  const listPath = keyPath(path, 'tiles');
  const isOld = isRecord(fields.tiles);
  for (const [key, item] of Object.entries(
    isOld ? (fields.tiles as Fields) : readList(fields.tiles ?? [], listPath),
  )) {
    const tilePath = `${listPath}[${key}]`;
    const tile = readObject(item, tilePath);
    const id = isOld ? Number(key) : readWhole(tile.id, `${tilePath}.id`);
    const shapes = isRecord(tile.objectgroup) ? tile.objectgroup.objects : undefined;
    byId.set(id, {
      ...plain,
      properties: readProperties(
        tile.properties,
        `${tilePath}.properties`,
        (byId.get(id) ?? plain).properties,
      ),
      className: classOf(tile),
      shapes: Array.isArray(shapes) ? shapes.filter(isRecord) : undefined,
      width: pixelsOf(tile.width ?? tile.imagewidth) ?? plain.width,
      height: pixelsOf(tile.height ?? tile.imageheight) ?? plain.height,
    });
  }
  return { name: textOf(fields.name), plain, byId };
}

/** An object may take its shape, its tile and its properties from a template file. */
export interface Template {
  readonly object: Fields;
  readonly properties: Properties;
  /** For a tile object: its id, which counts from the template's own tileset. */
  readonly tile?: { readonly id: number; readonly tileset: Tileset };
}

export function readTemplate(input: Input, source: string, path: string): Template {
  const folder = source.slice(0, source.lastIndexOf('/') + 1);
  return readLinkedFile(input, { type: 'template', source, path }, (fields) => {
    const object = readObject(fields.object, 'object');
    const properties = readProperties(object.properties, 'object.properties');
    if (object.gid === undefined) return { object, properties };
    const link = readObject(fields.tileset, 'tileset');
    if (typeof link.source !== 'string')
      throw unexpected('tileset.source', 'a file name', link.source);
    const isAbsolute = /^(?:\/|[a-z]:)/i.test(link.source);
    const fromMap = { ...link, source: (isAbsolute ? '' : folder) + link.source };
    const [tileset] = readTilesets(input, [fromMap]);
    const id = readWhole(object.gid, 'object.gid') & WITHOUT_FLIPS;
    return { object, properties, tile: { id, tileset } };
  });
}

/** Looks up tiles and templates. A file that cannot be read is an error only if it `isNeeded`. */
export class Library {
  /** Linked files that could not be read, and that the walls do not depend on. */
  readonly unread = new Set<string>();
  readonly #templates = new Map<string, Template | undefined>();

  constructor(
    readonly input: Input,
    readonly tilesets: readonly Tileset[],
    readonly isNeeded: boolean,
  ) {}

  tile(
    id: number,
    path: string,
    tileset = this.tilesets.find(({ firstId }) => firstId <= id),
  ): Tile {
    if (this.isNeeded) {
      if (!tileset) throw invalid(path, `the tile id ${id} belongs to none of the map's tilesets`);
      if (tileset.failure) throw tileset.failure;
    }
    if (tileset?.source) this.unread.add(`tileset ${quote(tileset.source)}`);
    return tileset ? (tileset.byId.get(id - tileset.firstId) ?? tileset.plain) : UNKNOWN_TILE;
  }

  template(source: unknown, path: string): Template | undefined {
    if (typeof source !== 'string') return undefined;
    if (this.#templates.has(source)) return this.#templates.get(source);
    try {
      this.#templates.set(source, readTemplate(this.input, source, path));
    } catch (error) {
      if (this.isNeeded || !(error instanceof GridmovesError)) throw error;
      this.#templates.set(source, undefined);
      this.unread.add(`template ${quote(source)}`);
    }
    return this.#templates.get(source);
  }
}
