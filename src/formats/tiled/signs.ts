/**
 * A sign is something that suggests another reading of the map, and that no rule in force uses. One
 * that lies on a cell which stays free would give another grid, so the map is refused with the
 * options for each reading. Where the options or the engine have settled the matter, it is a note.
 */
import { GridmovesError } from '../../model/errors.js';
import { cellAt } from '../../model/grid/data.js';
import { describeCell } from '../../model/text.js';
import type { Input } from '../input.js';
import type { Reading } from '../options.js';
import type { Floor } from './floor.js';

const WORDS = {
  walls: (subjects: string, cell: string) => `${subjects} may mark walls, as at ${cell}`,
  costs: (subjects: string, cell: string) => `${subjects} may mark costs, as at ${cell}`,
  oneWay: (subjects: string, cell: string) =>
    `the tile at ${cell} is one-way (${subjects}) by a rule that only its game knows, and that readCell can give in code`,
  overhang: (subjects: string, cell: string) =>
    `by its size or offset, a wall's picture in ${subjects} covers other cells, such as ${cell}`,
  empty: (subjects: string, cell: string) => `the floor has ${subjects}, such as ${cell}`,
};

export interface Sign {
  readonly about: keyof typeof WORDS;
  /** Such as `the layer "Walls"`. */
  readonly subject: string;
  /** The options that follow it, and those that pass over it. */
  readonly use: Reading;
  readonly dismiss: Reading;
  /** Whether it is a property that `oneWay: 'listed'` can read. */
  readonly listsSides?: boolean;
  readonly path: string;
  /** Asked once all is painted. */
  isVoid?(): boolean;
}

/** Each sign has a bit. With more than this, a refusal names the first ones, and the next the rest. */
const MOST_SIGNS = 32;

export function merged(readings: readonly Reading[]): Reading {
  const all: Record<string, Reading[keyof Reading]> = {};
  for (const [key, value] of readings.flatMap((reading) => Object.entries(reading)))
    all[key] = Array.isArray(value) ? [...((all[key] as string[]) ?? []), ...value] : value;
  return all;
}

export class Signs {
  readonly #all: Sign[] = [];
  #onCell?: Int32Array;

  constructor(readonly floor: Floor) {}

  /** The bits of these signs. Those past the limit share the last. */
  bitsOf(signs: readonly Sign[]): number {
    return signs.reduce((bits, sign) => {
      const known = this.#all.findIndex(
        ({ about, subject }) => about === sign.about && subject === sign.subject,
      );
      const isFull = this.#all.length === MOST_SIGNS;
      if (known < 0 && isFull) this.#all[MOST_SIGNS - 1] = { ...sign, isVoid: undefined };
      const index = known >= 0 ? known : isFull ? MOST_SIGNS - 1 : this.#all.push(sign) - 1;
      return bits | (1 << index);
    }, 0);
  }

  put(cell: number, bits: number): void {
    (this.#onCell ??= new Int32Array(this.floor.walls.length))[cell] |= bits;
  }

  /** Those on cells that stay free, each with the first such cell. */
  open(): (Sign & { cell: number })[] {
    const { walls } = this.floor;
    return this.#all.flatMap((sign, i) => {
      const cell =
        this.#onCell?.findIndex((bits, at) => (bits & (1 << i)) !== 0 && !walls[at]) ?? -1;
      return cell < 0 || sign.isVoid?.() ? [] : { ...sign, cell };
    });
  }

  /** `inForce` are the options that would keep the walls found so far, once others are named. */
  settle(input: Input, isSettled: Partial<Record<Sign['about'], boolean>>, inForce: Reading): void {
    const open = this.open();
    const doubts: string[] = [];
    for (const about of new Set(open.map((sign) => sign.about))) {
      const signs = open.filter((sign) => sign.about === about);
      const subjects = signs.map(({ subject }) => subject).join(' and ');
      const doubt = WORDS[about](
        subjects,
        describeCell(cellAt(signs[0].cell, this.floor.size.width)),
      );
      const use = merged(signs.map((sign) => sign.use));
      const flags = input.flags(use.wallLayer || use.wallProperty ? merged([use, inForce]) : use);
      const asWhat = `for ${about === 'costs' ? about : 'walls'}, pass ${flags}`;
      const asListed = signs.some((sign) => sign.listsSides)
        ? `if that lists its open sides, pass ${input.flag('oneWay', 'listed')}; `
        : '';
      if (isSettled[about]) input.note(`Not counted: ${doubt}; ${asWhat}.`);
      else
        doubts.push(
          `${doubt}; ${asListed}${asWhat}; if not, pass ${input.flags(merged(signs.map((sign) => sign.dismiss)))}`,
        );
    }
    if (doubts.length === 0) return;
    const code = open.some(({ about }) => about === 'oneWay') ? 'unsupported' : 'invalid-input';
    const { path } = open.find(({ about }) => !isSettled[about])!;
    throw new GridmovesError(code, doubts.join('. Also, '), { path });
  }
}
