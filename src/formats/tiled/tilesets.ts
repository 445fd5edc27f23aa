/** The custom properties of each tile, from tilesets in the map or in files of their own. */
import { GridmovesError, invalid, unexpected } from '../../model/errors.js';
import { type Fields, isRecord, keyPath, readList, readWhole } from '../../model/read-values.js';
import { quote, shorten } from '../../model/text.js';
import { Input } from '../input.js';
import { parseJson } from '../json/parse.js';
import { flag } from '../options.js';
import { type Properties, readObject, readProperties } from './map.js';
import { parseTmx } from './tmx.js';

interface TileProperties {
  /** The tileset's own properties, which hold for each tile that does not set them. */
  readonly shared: Properties;
  readonly byTile: ReadonlyMap<number, Properties>;
}

export interface Tileset extends TileProperties {
  readonly firstId: number;
  /** Why its file could not be read. That matters only once one of its tiles is asked about. */
  readonly failure?: GridmovesError;
  readonly source?: string;
}

/** By falling `firstId`, so that a tile belongs to the first whose `firstId` is not above its id. */
export function readTilesets(input: Input, value: unknown = []): Tileset[] {
  const tilesets = readList(value, 'tilesets').map((item, i): Tileset => {
    const path = `tilesets[${i}]`;
    const fields = readObject(item, path);
    const firstId = readWhole(fields.firstgid, `${path}.firstgid`, 1);
    const { source } = fields;
    if (source === undefined) return { firstId, ...readTileProperties(fields, path) };
    if (typeof source !== 'string') throw unexpected(`${path}.source`, 'a file name', source);
    try {
      return { firstId, ...readTilesetFile(input, source, `${path}.source`) };
    } catch (failure) {
      if (!(failure instanceof GridmovesError)) throw failure;
      return { firstId, shared: new Map(), byTile: new Map(), failure, source };
    }
  });
  return tilesets.sort((a, b) => b.firstId - a.firstId);
}

function readTilesetFile({ options }: Input, source: string, path: string): TileProperties {
  let content: unknown;
  try {
    if (!options.readFile) throw new Error('no readFile option was given');
    content = options.readFile(source);
  } catch (error) {
    const cause = error instanceof Error ? ` (${shorten(error.message, 200)})` : '';
    const advice = `embed it in the map, or name the walls with ${flag('wallLayer', ['NAME'])}`;
    throw invalid(path, `the tileset "${shorten(source, 200)}" cannot be read${cause}; ${advice}`);
  }
  const input = new Input(content, { file: shorten(source, 200) });
  const start = input.skipFiller(0);
  const file =
    input.text[start] === '<' ? parseTmx(input) : input.text[start] === '{' && parseJson(input);
  // What a stray file holds is not shown: the map may come from someone who should not see it.
  if (!file || !isRecord(file.value) || !isTileset(file.value))
    throw invalid(path, `the file ${quote(source)} is not a Tiled tileset`);
  return input.placing(file.offsetOf, () => readTileProperties(file.value as Fields, ''));
}

const isTileset = (fields: Fields): boolean =>
  fields.type === 'tileset' ||
  (fields.type === undefined && 'tilewidth' in fields && !('layers' in fields));

function readTileProperties(fields: Fields, path: string): TileProperties {
  const shared = readProperties(fields.properties, keyPath(path, 'properties'));
  const byTile = new Map<number, Properties>();
  // Before Tiled 1.2, properties stood apart from the tiles, in an object keyed by id.
  const oldPath = keyPath(path, 'tileproperties');
  for (const [id, value] of Object.entries(readObject(fields.tileproperties ?? {}, oldPath)))
    byTile.set(Number(id), readProperties(value, `${oldPath}.${id}`, shared));
  const tiles = isRecord(fields.tiles) ? [] : readList(fields.tiles ?? [], keyPath(path, 'tiles'));
  tiles.forEach((item, i) => {
    const tilePath = `${keyPath(path, 'tiles')}[${i}]`;
    const tile = readObject(item, tilePath);
    const id = readWhole(tile.id, `${tilePath}.id`);
    if (tile.properties !== undefined)
      byTile.set(id, readProperties(tile.properties, `${tilePath}.properties`, shared));
  });
  return { shared, byTile };
}
