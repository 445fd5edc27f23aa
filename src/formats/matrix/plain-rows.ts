import { MOST_VALUES } from './matrix.js';

/**
 * The fast path of tables and literals: a row of short numbers with one separator between them,
 * read digit by digit. For any other row it gives up, and the full reader starts that row again.
 */
export class PlainRows {
  readonly #codes: Uint8Array;
  readonly #separator: number;
  readonly #closer: number;
  /** Reused, so that each row is allocated once and at its exact length. */
  readonly #values: number[] = [];
  /** The offset of the closer of the last row read. */
  end = 0;

  constructor(codes: Uint8Array, separator: string, closer: '\n' | ']') {
    this.#codes = codes;
    this.#separator = separator.charCodeAt(0);
    this.#closer = closer.charCodeAt(0);
  }

  read(start: number): number[] | undefined {
    const codes = this.#codes;
    const separator = this.#separator;
    const closer = this.#closer;
    const values = this.#values;
    for (let at = start, count = 0; count < MOST_VALUES; at++) {
      let code = codes[at];
      while (code === 32) code = codes[++at];
      const first = at;
      let value = 0;
      for (; code >= 48 && code <= 57; code = codes[++at]) value = value * 10 + (code - 48);
      // A leading zero, like a 16th digit, is left to the full reader.
      if (at === first || at - first > (codes[first] === 48 ? 1 : 15)) return undefined;
      if (code === 46) {
        // Three decimals could be thousands, so more than two are left to the full reader too.
        const point = at;
        let fraction = 0;
        for (code = codes[++at]; code >= 48 && code <= 57; code = codes[++at])
          fraction = fraction * 10 + (code - 48);
        if (at - point > 3 || at - first > 15) return undefined;
        const scale = at - point === 3 ? 100 : 10;
        if (fraction > 0) value = (value * scale + fraction) / scale;
      }
      values[count++] = value;
      if (code === separator) {
        if (codes[at + 1] !== closer) continue;
        at++;
      } else if (code !== closer) return undefined;
      this.end = at;
      return values.slice(0, count);
    }
    return undefined;
  }
}
