/** A PGM, PNG or BMP image as one grey a pixel. Sizes are checked before anything is allocated. */
import { isomorphicDecode } from '@exodus/bytes/encoding-lite.js';
import { decode as decodeBmp } from 'fast-bmp';
import { decode, type DecodedPng, hasPngSignature } from 'fast-png';
import { Unzlib } from 'fflate';
import { GridmovesError, invalid, unsupported } from '../../model/errors.js';
import type { GridSize } from '../../model/grid/data.js';
import { checkCellCount } from '../../model/read/shape.js';
import { counted, grouped, shorten } from '../../model/text.js';
import type { Source } from '../options.js';

/** Added to the grey, from 0 to 255, of a pixel that is not wholly opaque. */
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
    if (bytes[0] === 0x42 && bytes[1] === 0x4d) return readBmp(bytes);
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
  if (!header)
    throw unsupported('', 'this is not a PGM, PNG or BMP image; save it as one of those');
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

/** GraphicsMagick's luma, by which Nav2 makes a colour grey. */
const lumaOf = (red: number, green: number, blue: number): number =>
  (306 * red + 601 * green + 117 * blue) / 1024;

const pixelOf = ([red, green, blue, alpha = 255]: Iterable<number>): number =>
  Math.round(lumaOf(red, green, blue)) + (alpha < 255 ? TRANSPARENT : 0);

/** The decoder gives a paletted image's indices, and allocates whatever size a header states. */
function readBmp(bytes: Uint8Array): Image {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [width, height] = [view.getInt32(18, true), view.getInt32(22, true)];
  const [depth, packing] = [view.getUint16(28, true), view.getUint32(30, true)];
  const isPlain = depth === 32 ? packing === 3 : packing === 0 && [1, 8, 24].includes(depth);
  if (!isPlain || width < 0 || height < 0)
    throw unsupported('', 'this kind of BMP is not read; save it with 24 bits a pixel, or as PNG');
  checkSize({ width, height });
  const { data, channels } = decodeBmp(bytes) as { data: Uint8Array; channels: number };
  const colours = bytes.subarray(14 + view.getUint32(14, true), view.getUint32(10, true));
  const palette = Array.from({ length: 256 }, (_, i) =>
    4 * i < colours.length
      ? pixelOf([2, 1, 0].map((channel) => colours[4 * i + channel]))
      : TRANSPARENT,
  );
  // Only a header of 56 bytes or more has a mask for alpha.
  const hasAlpha = depth === 32 && view.getUint32(14, true) >= 56 && view.getUint32(66, true) !== 0;
  const greys = new Uint16Array(width * height).map((_, pixel) => {
    const at = pixel * channels;
    if (channels === 1) return palette[data[at]];
    return pixelOf([data[at], data[at + 1], data[at + 2], hasAlpha ? data[at + 3] : 255]);
  });
  return { width, height, greys };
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
    const greys = palette.map(pixelOf);
    return (pixel) => greys[sample(pixel)] ?? TRANSPARENT;
  }
  const colours = channels < 3 ? 1 : 3;
  return (pixel) => {
    const at = pixel * channels;
    const light = colours === 1 ? sample(at) : lumaOf(sample(at), sample(at + 1), sample(at + 2));
    const isClear =
      channels > colours
        ? sample(at + colours) < white
        : transparency?.every((value, i) => value === sample(at + i));
    return Math.round((255 * light) / white) + (isClear ? TRANSPARENT : 0);
  };
}
