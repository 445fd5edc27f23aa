/** What the judge needs to know of a puzzle, and the order in which cases come. */
import type { Problem } from '../index.js';
import { Random as Chance } from '../search/random.js';

/** The puzzle's bare array: rows of opening times, or [row, column] pairs. */
export type Input = number[][];

/** Makes a simpler legal input, when asked: most are never needed, and inputs can be large. */
export type Edit = () => Input;

/** A whole number from `least` to `most`, both included. */
export type Random = (least: number, most: number) => number;

export const DEFAULT_CASES = 60;
export const DEFAULT_SECONDS = 5;

export type PuzzleName = 'min-time' | 'peaceful';

export interface Puzzle {
  readonly name: PuzzleName;
  /** What LeetCode calls the function and its argument. */
  readonly functionName: string;
  readonly argumentName: string;
  /** The limits that every case keeps to, in words. */
  readonly limits: string;
  isWithinLimits(input: Input): boolean;
  answer(input: Input): number;
  problem(input: Input): Problem;
  describeSize(input: Input): string;
  /** Small inputs that each aim at a usual mistake, the most telling first. */
  readonly edgeCases: readonly Input[];
  /** `scale` runs from 0, for the smallest inputs, towards 1, for the puzzle's limits. */
  randomCase(random: Random, scale: number): Input;
  readonly limitCases: readonly ((random: Random) => Input)[];
  /** Edits that make the input shorter, the boldest first. */
  cuts(input: Input): Iterable<Edit>;
  /** Edits that keep its size and make its numbers plainer. No chain of them leads in a circle. */
  simplifications(input: Input): Iterable<Edit>;
}

export function seeded(seed: number): Random {
  const random = new Chance(seed);
  return (least, most) => least + random.below(most - least + 1);
}

/** Edge cases, then random ones that grow, then the limits. A short run has some of each. */
export function* casesOf(puzzle: Puzzle, count: number, seed: number): Generator<Input> {
  const random = seeded(seed);
  const edges = puzzle.edgeCases.slice(0, Math.ceil(count / 2));
  const limits = puzzle.limitCases.slice(0, Math.ceil((count - edges.length) / 4));
  const randoms = count - edges.length - limits.length;
  yield* edges;
  // Squaring keeps most of them small, where mistakes show as well and are easier to read.
  for (let i = 0; i < randoms; i++) yield puzzle.randomCase(random, (i / randoms) ** 2);
  for (const make of limits) yield make(random);
}

export function listOf<T>(length: number, itemAt: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => itemAt(index));
}

/** Falling amounts up to `most`, each about half the last. They end 2, 1: 2 keeps a parity. */
export function* halvings(most: number): Generator<number> {
  for (let amount = most; amount >= 1; amount = amount === 3 ? 2 : amount >> 1) yield amount;
}

/** Stretches [from, to) that cover a list: of length `longest`, then of each of its halvings. */
export function* stretches(length: number, longest: number): Generator<[number, number]> {
  for (const size of halvings(longest)) {
    for (let to = length; to > 0; to -= size) yield [Math.max(0, to - size), Math.max(size, to)];
  }
}

export function without<T>(list: readonly T[], from: number, to: number): T[] {
  return [...list.slice(0, from), ...list.slice(to)];
}
