/**
 * One pass before `JSON.parse`, for what that would get wrong or die of: sizes and nesting past
 * the limits, and numbers that lose digits. It also blanks out comments and trailing commas.
 */
import { LIMITS } from '../../model/limits.js';
import { grouped } from '../../model/text.js';
import type { Input } from '../input.js';
import { NumberRun } from './number-run.js';

/** The longest run of values without a key is a list of rook pairs. */
const MOST_IN_A_LIST = 2 * LIMITS.rooksToCount;
const MOST_IN_A_FILE = 4 * LIMITS.cells;
/** `[]` takes ten times its text in memory. The most that a sound file has is one for each rook. */
const MOST_EMPTY = 2 * LIMITS.rooksToPlan;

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
  const run = new NumberRun(input);
  let depth = 0;
  let keyCount = 0;
  let emptyCount = 0;
  let commas = 0;
  let mostCommas = MOST_IN_A_LIST;
  // The last comma that follows a value, until another value follows it.
  let openComma = -1;
  let followsValue = false;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 48 && code <= 57) {
      at = run.skip(at) - 1;
      commas += run.commas;
      if (commas >= mostCommas) throw tooManyValues(input, at, mostCommas);
      openComma = -1;
      followsValue = true;
    } else if (code === 44) {
      openComma = followsValue ? at : -1;
      followsValue = false;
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
        else if (!followsValue && ++emptyCount > MOST_EMPTY) {
          const detail = `the file is above the limit of ${grouped(MOST_EMPTY)} empty lists and objects`;
          throw input.error(at, detail, 'too-large');
        }
      }
      openComma = -1;
      followsValue = !'[{:'.includes(mark);
    }
  }
  return { json: eraser.toString(), keyCount };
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
