import { minMoves } from 'gridmoves';
import { expect, it } from 'vitest';
import { costInBands } from '../../src/peaceful/bands.js';
import { seeded } from '../support/random.js';

const COUNT = 150_000;
const random = seeded(1);
const LAYOUTS: Record<string, (i: number) => number[]> = {
  row: (i) => [COUNT - 1, i],
  column: (i) => [i, 65_536],
  block: (i) => [65_400 + (i >> 9), 65_300 + (i % 512)],
  scattered: (i) => [random.between(0, COUNT - 1), (i * 7) % COUNT],
};

function bySorting(rooks: number[][]) {
  const cost = (axis: number) =>
    Int32Array.from(rooks, (rook) => rook[axis])
      .sort()
      .reduce((sum, line, rank) => sum + Math.abs(line - rank), 0);
  return cost(0) + cost(1);
}

it.each(Object.keys(LAYOUTS))('counts a %s in bands, and gives up at a bad rook', (layout) => {
  const rooks = Array.from({ length: COUNT }, (_, i) => LAYOUTS[layout](i));
  expect(costInBands(rooks)).toBe(bySorting(rooks));
  for (const last of [rooks[0], [0, COUNT], [0.5, 1], [1]])
    expect(costInBands(rooks.with(-1, last))).toBeUndefined();
});

it('minMoves counts a board of millions', () => {
  const side = 2 ** 21 + 3;
  const rooks = Array.from({ length: side }, (_, i) => [0, side - 1 - i]);
  expect(minMoves(rooks)).toBe((side * (side - 1)) / 2);
});
