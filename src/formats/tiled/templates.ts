/** An object may take its shape, its tile and its properties from a template file. */
import { unexpected } from '../../model/errors.js';
import { type Fields, readWhole } from '../../model/read-values.js';
import type { Input } from '../input.js';
import { readLinkedFile } from './linked-file.js';
import { type Properties, readObject, readProperties } from './properties.js';
import { WITHOUT_FLIPS } from './tile-ids.js';
import { readTilesets, type Tileset } from './tilesets.js';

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
