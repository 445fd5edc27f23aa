/** Readers of flag values, for commander's `argParser`. */
import { InvalidArgumentError } from 'commander';
import type { Barrier, Cell, Link, Mover } from '../index.js';
import { FACINGS } from '../model/grid/facing.js';
import { grouped } from '../model/text.js';

/** Accepts 1000000, 1,000,000, 1_000_000 and 1e6. */
export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER) {
  return (text: string): number => {
    const isNumber = /^(\d+|\d{1,3}([,_]\d{3})+|\d+(\.\d+)?e\d+)$/i.test(text);
    const value = isNumber ? Number(text.replace(/[,_]/g, '')) : NaN;
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    const isBounded = most < Number.MAX_SAFE_INTEGER || value > most;
    const range = isBounded ? ` from ${least} to ${grouped(most)}` : `, ${least} or more`;
    throw new InvalidArgumentError(`Expected a whole number${range}.`);
  };
}

export function amount(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)(e-?\d\d?)?$/i.test(text)) return Number(text);
  throw new InvalidArgumentError('Expected a number, 0 or more, such as 0.5.');
}

const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)`;

/** Whether it may have fractions depends on `--metres`, so `mapProblem` checks that. */
export function cell(text: string): Cell {
  const bare = text.replace(/^\s*\(?\s*|\s*\)?\s*$|\s*(,)\s*/g, '$1');
  const match = new RegExp(`^(${NUMBER}),(${NUMBER})$`).exec(bare);
  if (match) return { x: Number(match[1]) + 0, y: Number(match[2]) + 0 };
  throw new InvalidArgumentError('Expected X,Y: the column, then the row, both counted from 0.');
}

/** A cell, or the name of a point on the map. */
export function place(text: string): Cell | string {
  return /\p{L}/u.test(text) && !text.includes(',') ? text : cell(text);
}

/** For a flag that may be given many times. */
export function placeList(
  text: string,
  earlier: readonly (Cell | string)[] = [],
): (Cell | string)[] {
  return [...earlier, place(text)];
}

/** `X,Y:X,Y`, given any number of times. */
export function barrierList(text: string, earlier: readonly Barrier[] = []): Barrier[] {
  const ends = text.split(':');
  if (ends.length === 2) return [...earlier, { from: cell(ends[0]), to: cell(ends[1]) }];
  throw new InvalidArgumentError('Expected X,Y:X,Y: the cell left, then the cell entered.');
}

/** `X,Y:X,Y`, then perhaps `:FACING` and `:PACE`, given any number of times. */
export function moverList(text: string, earlier: readonly Mover[] = []): Mover[] {
  const [start, goal, ...rest] = text.split(':');
  const facing = FACINGS.find((each) => rest.includes(each));
  const paces = rest.filter((part) => part !== facing);
  if (goal === undefined || paces.length > 1 || !paces.every((part) => /^[1-9]\d*$/.test(part)))
    throw new InvalidArgumentError(
      `Expected X,Y:X,Y: the start, then the goal. A facing (${FACINGS.join(', ')}) and a pace may follow, as in 0,0:4,2:north:2.`,
    );
  const way = { ...(facing && { facing }), ...(paces[0] && { pace: Number(paces[0]) }) };
  return [...earlier, { start: cell(start), goal: cell(goal), ...way }];
}

export function textList(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** `2,5-9`, given any number of times. */
export function idList(text: string, earlier: readonly string[] = []): string[] {
  if (/^\d+(-\d+)?(, ?\d+(-\d+)?)*$/.test(text)) return [...earlier, ...text.split(/, ?/)];
  throw new InvalidArgumentError('Expected tile ids or ranges of them, such as 2,5-9.');
}

/** Accepts 0.05, 5% and Infinity. */
export function share(text: string): number {
  if (/^inf(inity)?$/i.test(text)) return Infinity;
  const [, number, percent] = /^(\d+|\d*\.\d+)(%?)$/.exec(text) ?? [];
  if (number) return Number(number) / (percent ? 100 : 1);
  throw new InvalidArgumentError('Expected a share such as 0.05 or 5%, or Infinity.');
}

/** `X,Y:X,Y` or `X,Y:X,Y:COST`, given any number of times. */
export function linkList(text: string, earlier: readonly Link[] = []): Link[] {
  const [from, to, cost = '1', ...rest] = text.split(':');
  if (to === undefined || rest.length > 0 || !(Number(cost) > 0)) {
    throw new InvalidArgumentError('Expected X,Y:X,Y, or X,Y:X,Y:COST with a cost above 0.');
  }
  return [...earlier, { from: cell(from), to: cell(to), cost: Number(cost) }];
}
