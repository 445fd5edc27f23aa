import { matrixOf } from '../../support/random.js';
import { floorOf } from '../mazes.js';
import { at, same } from './referee.js';

const FACINGS = ['east', 'south', 'west', 'north'];

/** A fleet with a random mix of rules. Everything happens in the first 50 columns. */
export function randomWorld(
  random,
  width,
  height,
  { doors = true, fill = random.fraction() } = {},
) {
  const anyCell = () =>
    at(random.between(0, Math.min(width, 50) - 1), random.between(0, height - 1));
  const some = (most, make) =>
    Array.from({ length: random.chance(0.5) ? 0 : random.between(1, most) }, make);
  const turnTicks = random.pick([0, 0, 1, 1, 3]);
  const diagonals =
    turnTicks > 0
      ? 'never'
      : random.pick(['never', 'never', 'both-sides-free', 'one-side-free', 'always']);
  const walls = matrixOf(width, height, () => (random.chance(0.15) ? '#' : '.')).map((row) =>
    row.join(''),
  );
  const anyClosure = (now = 0) => {
    const [from, length] = [now + random.between(1, 20), random.between(1, 8)];
    const ending = random.pick([
      {},
      { until: from + length },
      { until: from + length, every: length + random.between(1, 12) },
    ]);
    return { ...anyCell(), from, ...ending };
  };
  const grid = {
    walls,
    barriers: some(Math.ceil((Math.min(width, 50) * height) / 10), anyCell)
      .filter(({ x }) => x > 0)
      .map((from) => random.shuffled([from, at(from.x - 1, from.y)]))
      .map(([from, to]) => ({ from, to })),
    links: some(3, () => ({
      from: anyCell(),
      to: anyCell(),
      cost: random.pick([1, 2, 5, 40]),
    })).filter(({ from, to }) => !same(from, to)),
    ...(random.chance(0.4) && {
      costs: matrixOf(width, height, () =>
        random.pick([1, 1, 1, 1, 2, 3, random.chance(0.1) ? 40 : 1]),
      ),
    }),
    ...(doors && { closures: some(4, () => anyClosure()) }),
    ...(doors &&
      random.chance(0.15) && {
        opensAt: matrixOf(width, height, () => (random.chance(0.1) ? random.between(1, 30) : 0)),
      }),
  };
  const paces = random.pick([[1], [1], [2], [1, 2, 3]]);
  const factions = [[], some(3, anyCell), some(3, anyCell)];
  const anyMover = (start) => ({
    start,
    facing: random.pick(FACINGS),
    pace: random.pick(paces),
    forbidden: random.pick(factions),
  });
  const cells = floorOf(walls).filter(({ x }) => x < 50);
  const movers = random
    .shuffled(cells)
    .slice(0, Math.min(40, Math.ceil(cells.length * fill)))
    .map(anyMover);
  return {
    spec: { grid, diagonals, turnTicks, following: random.chance(0.7), movers },
    anyCell,
    anyMover,
    anyClosure,
  };
}

/** The tick at which a mover arrives, or Infinity. */
export function runUntil(fleet, id, ticks, held = []) {
  while (fleet.tick < ticks) if (fleet.step({ held }).arrived.includes(id)) return fleet.tick;
  return Infinity;
}
