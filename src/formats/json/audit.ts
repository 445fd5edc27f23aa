/**
 * One pass before `JSON.parse`, for what that would get wrong or die of: sizes and nesting past
 * the limits, and numbers that lose digits. It also blanks out comments and trailing commas.
 */
import { LIMITS } from '../../model/limits.js';
import { grouped } from '../../model/text.js';
import type { Input } from '../input.js';
import { exactNumber } from '../numbers.js';

/** The longest run of values without a key is a list of rook pairs. */
const MOST_IN_A_LIST = 2 * LIMITS.rooksToCount;
const MOST_IN_A_FILE = 4 * LIMITS.cells;

export interface Audit {
  /** Plain JSON, if the input is well formed, with every token at its original offset. */
  json: string;
  keyCount: number;
}

/** A copy of the text with parts blanked out, made only when the first part is. */
class Eraser {
  #units?: Uint16Array;

  constructor(readonly text: string) {}

  erase(start: number, end: number): void {
    if (!this.#units) {
      this.#units = new Uint16Array(this.text.length);
      for (let i = 0; i < this.text.length; i++) this.#units[i] = this.text.charCodeAt(i);
    }
    this.#units.fill(32, start, end);
  }

  toString(): string {
    return this.#units ? new TextDecoder('utf-16le').decode(this.#units) : this.text;
  }
}

export function auditJson(input: Input): Audit {
  const { text } = input;
  const eraser = new Eraser(text);
  let depth = 0;
  let keyCount = 0;
  let commas = 0;
  let mostCommas = MOST_IN_A_LIST;
  // The last comma, until a value follows it.
  let openComma = -1;
  for (let at = 0; at < text.length; at++) {
    let code = text.charCodeAt(at);
    if (code >= 48 && code <= 57) {
      const start = at;
      do code = text.charCodeAt(++at);
      while ((code >= 48 && code <= 57) || code === 46);
      if (at - start > 15 || (code | 32) === 101)
        code = text.charCodeAt((at = check(input, start)));
      openComma = -1;
    }
    if (code === 44) {
      openComma = at;
      if (++commas >= mostCommas) throw tooManyValues(input, at, mostCommas);
    } else if (code > 32) {
      const mark = text[at];
      const fillerEnd = mark === '/' || code >= 160 ? input.skipFiller(at) : at;
      if (fillerEnd > at) {
        eraser.erase(at, fillerEnd);
        at = fillerEnd - 1;
        continue;
      }
      if (mark === '"') at = closingQuote(text, at);
      else if (mark === ':') {
        keyCount++;
        mostCommas = Math.min(commas + MOST_IN_A_LIST, MOST_IN_A_FILE);
      } else if (mark === '[' || mark === '{') {
        if (++depth > LIMITS.nesting) throw tooDeep(input, at);
      } else if (mark === ']' || mark === '}') {
        depth--;
        if (openComma >= 0) eraser.erase(openComma, openComma + 1);
      }
      openComma = -1;
    }
  }
  return { json: eraser.toString(), keyCount };
}

/** Refuses the number at `start` if it loses digits. Returns its end. */
function check(input: Input, start: number): number {
  const pattern = /\d+(?:\.\d+)?(?:e[+-]?\d+)?/iy;
  pattern.lastIndex = start;
  exactNumber(input, pattern.exec(input.text)![0], start);
  return pattern.lastIndex;
}

export function closingQuote(text: string, opening: number): number {
  let at = opening + 1;
  while (at < text.length && text[at] !== text[opening]) at += text[at] === '\\' ? 2 : 1;
  return at;
}

export function tooDeep(input: Input, offset: number): Error {
  const detail = `nesting goes deeper here than the limit of ${LIMITS.nesting} levels`;
  return input.error(offset, detail, 'too-large');
}

function tooManyValues(input: Input, offset: number, limit: number): Error {
  const where =
    limit === MOST_IN_A_FILE
      ? `${grouped(MOST_IN_A_FILE)} for a file`
      : `${grouped(MOST_IN_A_LIST)} for a list`;
  return input.error(offset, `the values up to here are above the limit of ${where}`, 'too-large');
}
