import type { Room } from './layout.js';
import { type Mark, paint } from './symbols.js';

/** A rectangle of characters, each with its ink. What falls outside is dropped. */
export class Canvas {
  /** The meanings of the marks that were written, for the legend. */
  readonly meanings = new Set<string>();
  readonly #glyphs: string[][];
  readonly #inks: string[][];

  constructor({ columns, rows }: Room) {
    this.#glyphs = Array.from({ length: rows }, () => Array<string>(columns).fill(' '));
    this.#inks = Array.from({ length: rows }, () => Array<string>(columns).fill(''));
  }

  write(row: number, column: number, text: string, ink: string): void {
    const end = Math.min(this.#glyphs[row].length, column + text.length);
    for (let at = Math.max(0, column); at < end; at++) {
      this.#glyphs[row][at] = text[at - column];
      this.#inks[row][at] = ink;
    }
  }

  /** Writes a mark, or other text in its ink and with its meaning. */
  mark(row: number, column: number, { glyph, ink, meaning }: Mark, text = glyph): void {
    if (text === '') return;
    this.write(row, column, text, ink);
    this.meanings.add(meaning);
  }

  lines(color: boolean): string[] {
    return this.#glyphs.map((glyphs, row) => {
      const inks = this.#inks[row];
      const end = glyphs.findLastIndex((glyph) => glyph !== ' ') + 1;
      let line = '';
      for (let from = 0, to = 0; from < end; from = to) {
        // A space has no colour, so it need not end a run of one.
        while (to < end && (inks[to] === inks[from] || glyphs[to] === ' ')) to++;
        line += paint(glyphs.slice(from, to).join(''), inks[from], color);
      }
      return line;
    });
  }
}
