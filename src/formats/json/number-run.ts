import type { Input } from '../input.js';
import { exactNumber } from '../numbers.js';

const COMMA = 44;
const SPACE = 32;
const POINT = 46;
const EACH_BYTE = 0x01010101;

const isDigit = (code: number): boolean => code >= 48 && code <= 57;

/**
 * Of four characters, how many are commas; -1 unless all are commas, spaces or of the form 0x3_.
 * The last are the digits, and `:;<=>?`, which `JSON.parse` refuses among numbers anyway.
 */
function commasIn(word: number): number {
  const gaps = (~word >>> 4) & EACH_BYTE;
  const commas = (word >>> 3) & gaps;
  const compared = word & (0xf0f0f0f0 | Math.imul(gaps, 0x0f));
  const expected = 0x30303030 - (gaps << 4) + Math.imul(commas, COMMA - SPACE);
  return compared === expected ? Math.imul(commas, EACH_BYTE) >>> 24 : -1;
}

/** Most of a large file is numbers with commas between them, which these loops alone go through. */
export class NumberRun {
  readonly #numeral = /\d+(?:\.\d+)?(?:e[+-]?\d+)?/iy;
  readonly #words: DataView;
  /** How many commas the last run had. */
  commas = 0;

  constructor(readonly input: Input) {
    this.#words = new DataView(input.codes.buffer);
  }

  /** From a digit to the end of a number. A long number ends the run, and is checked. */
  skip(from: number): number {
    const { text, codes } = this.input;
    let start = this.#skipShortNumbers(from);
    let { commas } = this;
    let at = start;
    for (; ; start = ++at, commas++) {
      let code = codes[at];
      while (isDigit(code) || code === POINT) code = codes[++at];
      if (code !== COMMA || at - start > 15 || !isDigit(codes[at + 1])) break;
    }
    this.commas = commas;
    if (at - start <= 15 && text[at] !== 'e' && text[at] !== 'E') return at;
    this.#numeral.lastIndex = start;
    exactNumber(this.input, this.#numeral.exec(text)![0], start);
    return this.#numeral.lastIndex;
  }

  /**
   * Goes eight characters at a time, and returns the start of a number. With a comma in each
   * eight, no number that it passes has more than 14 digits.
   */
  #skipShortNumbers(from: number): number {
    const { codes } = this.input;
    const words = this.#words;
    let commas = 0;
    let at = from;
    for (const last = codes.length - 8; at < last; at += 8) {
      const first = commasIn(words.getInt32(at, true));
      const second = commasIn(words.getInt32(at + 4, true));
      if ((first | second) <= 0) break;
      commas += first + second;
    }
    while (at > from && !(isDigit(codes[at]) && codes[at - 1] <= COMMA))
      if (codes[--at] === COMMA) commas--;
    this.commas = commas;
    return at;
  }
}
