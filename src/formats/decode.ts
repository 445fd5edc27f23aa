/** From a file as it was saved to text with plain line ends. Lines and columns stay as they were. */
import { invalid, tooLarge, unexpected, unsupported } from '../model/errors.js';
import { LIMITS } from '../model/limits.js';
import { grouped } from '../model/text.js';

/** How files begin that people may take for text, and what to do about each. */
const BINARY_FILES: readonly [signature: string, advice: string][] = [
  ['PK\x03\x04', 'a spreadsheet or a ZIP archive; save the sheet as CSV, or unpack it'],
  ['\xd0\xcf\x11\xe0', 'an Excel workbook; save the sheet as CSV'],
  ['\x93NUMPY', 'a binary NumPy file; write the array with numpy.savetxt'],
  ['\x1f\x8b', 'compressed with gzip; unpack it first'],
  ['\x89PNG', 'a PNG image; give the map as text or as a Tiled map'],
  ['{\\rtf', 'rich text (RTF); save it as plain text'],
  ['\xff\xfe\0\0', 'UTF-32 text; save it as UTF-8'],
  ['\0\0\xfe\xff', 'UTF-32 text; save it as UTF-8'],
];

export function decodeSource(source: unknown): string {
  const isBytes = ArrayBuffer.isView(source) && (source as Uint8Array).BYTES_PER_ELEMENT === 1;
  if (typeof source !== 'string' && !isBytes)
    throw unexpected('', "a file's text, or its bytes as a Uint8Array", source);
  const { length } = source as string | Uint8Array;
  if (length > LIMITS.fileBytes)
    throw tooLarge('', `${grouped(length)} bytes are above the limit of 256 MB for a file`);
  const text = typeof source === 'string' ? source : decodeBytes(source as Uint8Array);
  const start = text.startsWith('\ufeff') ? 1 : 0;
  // DOS tools end a file with Ctrl-Z.
  return withoutFence(withPlainLineEnds(text.slice(start, text.endsWith('\x1a') ? -1 : undefined)));
}

/** Takes off the fence round a Markdown block that was copied whole. */
function withoutFence(text: string): string {
  const [opening, blank] = /^(\s{0,100})```\w{0,20}(?=\n)/.exec(text) ?? [];
  if (opening === undefined) return text;
  const body = text.slice(opening.length).trimEnd();
  return body.endsWith('\n```') ? blank + body.slice(0, -3) : text;
}

function decodeBytes(bytes: Uint8Array): string {
  const head = String.fromCharCode(...bytes.subarray(0, 8));
  const binary = BINARY_FILES.find(([signature]) => head.startsWith(signature));
  if (binary) throw unsupported('', `this file is ${binary[1]}`);
  const encoding = encodingOf(head);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    if (encoding !== 'utf-8') throw invalid('', 'this UTF-16 text is damaged or cut short');
    // Data is ASCII, so a wrong guess at a legacy encoding can only garble a title.
    return new TextDecoder('windows-1252').decode(bytes.subarray(head.startsWith('ï»¿') ? 3 : 0));
  }
}

/** Without a byte-order mark, UTF-16 shows by the zero half of its first character. */
function encodingOf(head: string): string {
  if (head.startsWith('\xff\xfe') || (head[0] !== '\0' && head[1] === '\0')) return 'utf-16le';
  if (head.startsWith('\xfe\xff') || (head[0] === '\0' && head[1] !== '\0')) return 'utf-16be';
  return 'utf-8';
}

/** Works in slices, as one `replace` over a hundred million line ends would exhaust the heap. */
function withPlainLineEnds(text: string): string {
  if (!['\r', '\u2028', '\u2029'].some((lineEnd) => text.includes(lineEnd))) return text;
  const slices: string[] = [];
  for (let start = 0; start < text.length;) {
    let end = start + 2 ** 22;
    if (text[end] === '\n') end++;
    const lines = text.slice(start, end).split('\r');
    const slice = lines
      .map((line, i) => (i === 0 || line[0] === '\n' ? line : `\n${line}`))
      .join('');
    slices.push(slice.split('\u2028').join('\n').split('\u2029').join('\n'));
    start = end;
  }
  return slices.join('');
}
