/** A chunk's data, in any of Tiled's encodings, as one tile id a cell. */
import { isomorphicEncode } from '@exodus/bytes/encoding-lite.js';
import { invalid, unexpected, unsupported } from '../../model/errors.js';
import { LIMITS } from '../../model/limits.js';
import { isTypedArray } from '../../model/read/shape.js';
import { counted, describeValue, grouped } from '../../model/text.js';
import { decompress } from './decompress.js';
import type { Chunk } from './map.js';

/** The top four bits of an id flip and turn the tile's picture. */
export const WITHOUT_FLIPS = 0x0fffffff;

/** Row by row, with their flips; 0 is an empty cell. */
export function readTileIds(chunk: Chunk): Int32Array {
  const { data, encoding, path } = chunk;
  if (Array.isArray(data) || isTypedArray(data)) return fromList(chunk, data);
  if (typeof data !== 'string') throw unexpected(path, "the layer's tiles", data);
  if (encoding === 'csv') return fromCsv(chunk, data);
  if (encoding === 'base64') return fromBase64(chunk, data);
  throw unsupported(path, `the encoding is ${describeValue(encoding)}; expected csv or base64`);
}

function checkCount({ width, height, path }: Chunk, count: number): void {
  if (count === width * height) return;
  const needed = `${width} × ${height} needs ${grouped(width * height)}`;
  throw invalid(path, `found ${counted(count, 'tile')}, but a layer of ${needed}`);
}

function fromList(chunk: Chunk, list: ArrayLike<unknown>): Int32Array {
  checkCount(chunk, list.length);
  return new Int32Array(list.length).map((_, i) => {
    const id = list[i];
    // Some tools write flipped tiles as negative numbers.
    if (typeof id === 'number' && (id >>> 0 === id || (id < -1 && (id | 0) === id))) return id;
    throw unexpected(`${chunk.path}[${i}]`, `a tile id for tile ${grouped(i + 1)}`, id);
  });
}

function fromCsv(chunk: Chunk, text: string): Int32Array {
  const fields = text
    .trim()
    .replace(/,$/, '')
    .split(',', LIMITS.cells + 1);
  const ids = fields.map((field) => (/^\s*-?\d+\s*$/.test(field) ? Number(field) : field.trim()));
  return fromList(chunk, ids);
}

function fromBase64(chunk: Chunk, text: string): Int32Array {
  const { compression, width, height, path } = chunk;
  let bytes = decodeBase64(text, path);
  if (compression) bytes = decompress(bytes, compression, 4 * width * height, path);
  checkCount(chunk, bytes.length / 4);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return new Int32Array(width * height).map((_, i) => view.getInt32(4 * i, true));
}

function decodeBase64(text: string, path: string): Uint8Array {
  try {
    return isomorphicEncode(atob(text));
  } catch {
    throw invalid(path, "this layer's base64 text is damaged or cut short");
  }
}
