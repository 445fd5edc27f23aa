/**
 * A link holds its problem after the `#`, which no server sees: the problem's JSON, compressed with
 * zlib, in base64url. The zlib checksum tells a damaged link from a different problem.
 */
import { type Cell, GridmovesError } from 'gridmoves';
import type { Mode } from '../model/modes.js';

const LINK_PREFIX = '#problem=';
const LINKED_MODES: readonly Mode[] = ['walkthrough', 'try', 'run'];
const MOST_LINK_CHARACTERS = 100_000;
const MOST_UNPACKED_BYTES = 32 * 2 ** 20;

const TOO_LARGE = 'the link is too large. Ask for the problem as a file.';
const DAMAGED = 'the link is damaged, perhaps cut short on its way here.';

export async function packLink(json: string, stations: readonly Cell[] = []): Promise<string> {
  const plain = new Blob([json]);
  const packed = new Response(plain.stream().pipeThrough(new CompressionStream('deflate')));
  const text = toBase64Url(new Uint8Array(await packed.arrayBuffer()));
  if (text.length > MOST_LINK_CHARACTERS || plain.size > MOST_UNPACKED_BYTES) {
    throw new GridmovesError(
      'too-large',
      'This problem is too large for a link. Save it as a file and send that.',
    );
  }
  const places = stations.map(({ x, y }) => `${x}x${y}`).join('_');
  return LINK_PREFIX + text + (places && `&stations=${places}`);
}

/** A link that ends a sentence is often copied with the full stop, a bracket or a quote. */
function fieldOf(hash: string, name: string): string {
  return new RegExp(`[#&]${name}=([\\w-]*)`).exec(hash)?.[1] ?? '';
}

export async function unpackLink(hash: string): Promise<string> {
  const tooLarge = new GridmovesError('too-large', TOO_LARGE);
  const damaged = new GridmovesError('invalid-input', DAMAGED);
  const text = fieldOf(hash, 'problem');
  if (text.length > MOST_LINK_CHARACTERS) throw tooLarge;
  if (!hash.startsWith(LINK_PREFIX)) throw damaged;
  try {
    const packed = new Blob([fromBase64Url(text)]).stream();
    const reader = packed.pipeThrough(new DecompressionStream('deflate')).getReader();
    const chunks: BlobPart[] = [];
    for (let size = 0; size <= MOST_UNPACKED_BYTES;) {
      const { value } = await reader.read();
      if (!value) return await new Blob(chunks).text();
      chunks.push(value);
      size += value.length;
    }
    await reader.cancel();
  } catch {
    throw damaged;
  }
  throw tooLarge;
}

/** A link may end by naming the mode in which it opens, as a challenge does. */
export function withMode(hash: string, mode: Mode): string {
  return LINKED_MODES.includes(mode) ? `${hash}&mode=${mode}` : hash;
}

export function modeOfLink(hash: string): Mode {
  return LINKED_MODES.find((mode) => fieldOf(hash, 'mode').startsWith(mode)) ?? 'plan';
}

/** They are no part of the problem, and so have a field of their own. */
export function stationsOfLink(hash: string): Cell[] {
  const places = new Set(fieldOf(hash, 'stations').match(/\d{1,8}x\d{1,8}/g));
  return [...places].map((place) => place.split('x').map(Number)).map(([x, y]) => ({ x, y }));
}

function toBase64Url(bytes: Uint8Array): string {
  let binary = '';
  for (let i = 0; i < bytes.length; i += 8192) {
    binary += String.fromCharCode(...bytes.subarray(i, i + 8192));
  }
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function fromBase64Url(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  return new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
}
