/** A PGM or PNG image as one grey a pixel. Sizes are checked before anything is allocated. */
import { isomorphicDecode } from '@exodus/bytes/encoding-lite.js';
import { decode, type DecodedPng, hasPngSignature } from 'fast-png';
import { Unzlib } from 'fflate';
import { GridmovesError, invalid, unsupported } from '../../model/errors.js';
import type { GridSize } from '../../model/grid/data.js';
import { checkCellCount } from '../../model/read/shape.js';
import { counted, grouped, shorten } from '../../model/text.js';
import type { Source } from '../options.js';

/** In place of a grey from 0 to 255, for a pixel that is not wholly opaque. */
export const TRANSPARENT = 256;

export interface Image extends GridSize {
  /** Row by row from the top. */
  readonly greys: Uint16Array;
}

/** Deflate packs at most about 1,000 to 1, so one piece never unpacks to more than 16 MB. */
const PIECE = 16_384;
const FILLER = String.raw`(?:\s|#[^\n\r]*[\n\r])+`;
const PGM_HEADER = new RegExp(String.raw`^P([25])${FILLER}(\d+)${FILLER}(\d+)${FILLER}(\d+)\s`);

export function readImage(content: Source, name: string): Image {
  try {
    if (typeof content === 'string' && !content.startsWith('P2'))
      throw invalid('', 'readFile must return an image as bytes, not as text');
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    return hasPngSignature(bytes) ? readPng(bytes) : readPgm(bytes);
  } catch (error) {
    const known =
      error instanceof GridmovesError ? error : invalid('', 'this image is damaged or cut short');
    throw new GridmovesError(known.code, known.detail, { file: shorten(name, 200) });
  }
}

function checkSize(size: GridSize): void {
  if (size.width * size.height === 0) throw invalid('', 'this image has no pixels');
  checkCellCount(size, '');
}

function readPgm(bytes: Uint8Array): Image {
  const header = PGM_HEADER.exec(isomorphicDecode(bytes.subarray(0, 10_000)));
  if (!header) throw unsupported('', 'this is not a PGM or PNG image; save it as one of those');
  const [type, width, height, white] = header.slice(1).map(Number);
  checkSize({ width, height });
  if (white < 1 || white > 65_535)
    throw invalid('', `expected a largest grey from 1 to 65,535, found ${white}`);
  const count = width * height;
  const body = bytes.subarray(header[0].length);
  const samples =
    type === 2 ? textSamples(body, count) : binarySamples(body, count, white, header[0]);
  if (samples.length !== count)
    throw invalid(
      '',
      `found ${counted(samples.length, 'pixel')}, but the header gives ${grouped(width)} × ${grouped(height)}`,
    );
  if (samples.some((sample) => sample > white))
    throw invalid('', `a pixel is above the largest grey, ${white}`);
  return {
    width,
    height,
    greys: Uint16Array.from(samples).map((sample) => Math.round((255 * sample) / white)),
  };
}

/** At most one more than `count`. */
function textSamples(body: Uint8Array, count: number): Uint32Array {
  const samples = new Uint32Array(count + 1);
  let length = 0;
  for (const [word] of isomorphicDecode(body).matchAll(/#.*|\S+/g)) {
    if (word[0] === '#') continue;
    if (!/^\d{1,5}$/.test(word))
      throw invalid('', `pixel ${grouped(length + 1)} is not a whole number`);
    samples[length++] = Number(word);
    if (length > count) break;
  }
  return samples.subarray(0, length);
}

function binarySamples(
  body: Uint8Array,
  count: number,
  white: number,
  header: string,
): Uint8Array | Uint16Array {
  const size = white > 255 ? 2 : 1;
  // A Windows line end after the header would shift each pixel by one.
  if (header.endsWith('\r') && body[0] === 10 && body.length > count * size) {
    if (body.length > count * size + 1)
      throw invalid('', 'this image was copied as if it were text');
    body = body.subarray(1);
  }
  if (size === 1) return body.subarray(0, count);
  const length = Math.min(count, body.length >> 1);
  return new Uint16Array(length).map((_, i) => 256 * body[2 * i] + body[2 * i + 1]);
}

function readPng(bytes: Uint8Array): Image {
  const png = decode(checkedPng(bytes), { checkCrc: true });
  const { width, height } = png;
  const greyOf = greyReader(png);
  return { width, height, greys: new Uint16Array(width * height).map((_, pixel) => greyOf(pixel)) };
}

/** The decoder unpacks whatever it is given, so it gets only the chunks it needs, once measured. */
function checkedPng(bytes: Uint8Array): Uint8Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [width, height] = [view.getUint32(16), view.getUint32(20)];
  checkSize({ width, height });
  const [depth, isInterlaced] = [bytes[24], bytes[28] === 1];
  if (isInterlaced && depth < 8) throw unsupported('', 'save this image without interlacing');
  // Eight bytes a pixel at most, and one for each row of each of seven passes.
  let room = 8 * width * height + 7 * height;
  const measure = new Unzlib((part) => {
    if ((room -= part.length) < 0)
      throw new GridmovesError('too-large', 'this image inflates past its stated size');
  });
  const kept = new Uint8Array(bytes.length);
  kept.set(bytes.subarray(0, 8));
  let length = 8;
  for (let at = 8, type = ''; type !== 'IEND';) {
    const end = at + 12 + view.getUint32(at);
    type = isomorphicDecode(bytes.subarray(at + 4, at + 8));
    if (end > bytes.length || (type === 'IHDR') !== (at === 8)) throw new RangeError();
    for (let from = at + 8; type === 'IDAT' && from < end - 4; from += PIECE)
      measure.push(bytes.subarray(from, Math.min(from + PIECE, end - 4)));
    if (['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND'].includes(type)) {
      kept.set(bytes.subarray(at, end), length);
      length += end - at;
    }
    at = end;
  }
  return kept.subarray(0, length);
}

/** A colour counts by the mean of its channels, as in the map server of ROS 1. */
function greyReader({
  width,
  data,
  depth,
  channels,
  palette,
  transparency,
}: DecodedPng): (pixel: number) => number {
  const white = 2 ** depth - 1;
  const rowBytes = Math.ceil((width * depth) / 8);
  const sample = (index: number): number => {
    if (depth >= 8) return data[index];
    const bit = (index % width) * depth;
    return (
      (data[Math.floor(index / width) * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & white
    );
  };
  if (palette) {
    const greys = palette.map(([red, green, blue, alpha = 255]) =>
      alpha < 255 ? TRANSPARENT : Math.round((red + green + blue) / 3),
    );
    return (pixel) => greys[sample(pixel)] ?? TRANSPARENT;
  }
  const colours = channels < 3 ? 1 : 3;
  return (pixel) => {
    let sum = 0;
    let isClear = transparency !== undefined;
    for (let channel = 0; channel < colours; channel++) {
      const value = sample(pixel * channels + channel);
      sum += value;
      isClear &&= value === transparency![channel];
    }
    if (isClear || (channels > colours && sample(pixel * channels + colours) < white))
      return TRANSPARENT;
    return Math.round((255 * sum) / (colours * white));
  };
}
