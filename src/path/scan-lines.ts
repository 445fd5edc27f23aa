/**
 * The rows or columns of a grid, read in one direction, as bits that say where a scan may pass
 * without stopping. The next stop is then found 32 cells at a time. A word is worked out when it
 * is first needed, so the first query on a huge grid pays only for the ground that it covers. Words
 * without a stop are counted as they are passed, and the next scan leaps them all at once.
 */
import type { Graph } from '../space/graph.js';
import { DX, DY } from '../model/grid/directions.js';
import { lowestBit } from '../search/bits.js';

/** The bits of the 32 positions from `first` on a line that may be passed. A wall never may. */
export type PassRule = (lines: ScanLines, line: number, first: number) => number;

const LONGEST_LEAP = 0xff;

export class ScanLines {
  /** The number of cells in a line. Position 0 is where a scan in this direction enters it. */
  readonly length: number;
  readonly lineCount: number;
  /** A position's cell is `origin + line * across + position * along`. */
  readonly #origin: number;
  readonly #across: number;
  readonly #along: number;
  readonly #wordsPerLine: number;
  /** A word of 0 may be one that is not yet known. */
  readonly #words: Int32Array;
  /** 0 for a word not yet known. Else the words from the next to just before this far have no stop. */
  readonly #leaps: Uint8Array;
  readonly #rule: PassRule;

  constructor({ width, height }: Graph, direction: number, rule: PassRule) {
    const isRow = DY[direction] === 0;
    this.length = isRow ? width : height;
    this.lineCount = isRow ? height : width;
    this.#across = isRow ? width : 1;
    this.#along = DX[direction] + DY[direction] * width;
    this.#origin = this.#along > 0 ? 0 : (this.length - 1) * -this.#along;
    // There is always a bit past the end, to stop at.
    this.#wordsPerLine = (this.length >> 5) + 1;
    this.#words = new Int32Array(this.lineCount * this.#wordsPerLine);
    this.#leaps = new Uint8Array(this.#words.length);
    this.#rule = rule;
  }

  /** The steps from a coordinate on a line to the next stop, or `most` if that is fewer. */
  stepsToStop(line: number, coordinate: number, most: number): number {
    const from = this.#along > 0 ? coordinate : this.length - 1 - coordinate;
    const lineStart = line * this.#wordsPerLine;
    const home = (from + 1) >> 5;
    let word = home;
    let stops = ~this.wordAt(line, word) & (-1 << (from + 1));
    while (stops === 0) {
      word += this.#leaps[lineStart + word];
      this.#leaps[lineStart + home] = Math.min(word - home, LONGEST_LEAP);
      if (32 * word - from >= most) return most;
      stops = ~this.wordAt(line, word);
    }
    return Math.min(32 * word + lowestBit(stops) - from, most);
  }

  /** For `count` positions from `first`, the bits of those on the grid whose byte lacks `mask`. */
  bitsWithout(bytes: Uint8Array, mask: number, line: number, first: number, count = 32): number {
    if (line < 0 || line >= this.lineCount) return 0;
    const along = this.#along;
    const base = this.#origin + line * this.#across;
    const end = Math.min(first + count, this.length);
    let bits = 0;
    for (let position = Math.max(first, 0); position < end; position++) {
      bits |= (((bytes[base + position * along] & mask) - 1) >>> 31) << (position - first);
    }
    return bits;
  }

  /** The bits of the 32 positions from `32 * word`. The line must be on the grid. */
  wordAt(line: number, word: number): number {
    const index = line * this.#wordsPerLine + word;
    const bits = this.#words[index];
    if (bits !== 0 || this.#leaps[index] !== 0) return bits;
    this.#leaps[index] = 1;
    return (this.#words[index] = this.#rule(this, line, 32 * word));
  }
}
