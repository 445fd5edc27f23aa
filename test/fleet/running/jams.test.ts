import { createFleet } from 'gridmoves';
import { expect, test } from 'vitest';
import { IS_THOROUGH, matrixOf, seeded } from '../../support/random.js';
import { floorOf } from '../mazes.js';
import { at, Referee } from './referee.js';

const walls = matrixOf(29, 17, (x, y) => (x === 14 && y !== 8 ? '#' : '.')).map((row) =>
  row.join(''),
);
const slowDoorway = matrixOf(29, 17, (x) => (x === 14 ? 6 : 1));
const door = [{ x: 14, y: 8, from: 10, until: 30, every: 40 }];

test.runIf(IS_THOROUGH).each([
  { rule: 'no following', following: false, least: 30 },
  { rule: 'turning and no following', following: false, turnTicks: 1, least: 25 },
  { rule: 'a door and no following', following: false, grid: { closures: door }, least: 10 },
  { rule: 'slow ground', grid: { costs: slowDoorway }, least: 10 },
  { rule: 'three paces', paces: 3, least: 30 },
])(
  'two crowds keep passing through one doorway, with $rule',
  ({ grid, following = true, turnTicks = 0, paces = 1, least }) => {
    const random = seeded(1);
    const cells = floorOf(walls).filter(({ x }) => Math.abs(x - 14) > 2);
    const across = ({ x }) => random.pick(cells.filter((cell) => cell.x < 14 !== x < 14));
    const movers = random
      .shuffled(cells)
      .slice(0, 70)
      .map((start, id) => ({ start, goal: across(start), pace: 1 + (id % paces) }));
    const spec = { grid: { walls, ...grid }, following, turnTicks, movers };
    const referee = new Referee(createFleet(spec), spec);
    const { fleet } = referee;
    const arrivals = [0, 0, 0];
    while (fleet.tick < 899) {
      for (const id of referee.step().arrived) {
        arrivals[Math.floor(fleet.tick / 300)]++;
        referee.setErrands(id, [{ goal: across(fleet.position(id)) }]);
      }
    }
    expect(Math.min(...arrivals)).toBeGreaterThanOrEqual(least);
  },
);

test('a mover that is backing off obeys a new order at once', () => {
  const movers = Array.from({ length: 8 }, (_, y) => ({ start: at(12, y), goal: at(20, 8) }));
  const fleet = createFleet({ grid: { walls }, movers: [...movers, { start: at(14, 8) }] });
  while (fleet.tick < 100) fleet.step({ held: [8] });
  for (let id = 0; id < 8; id++) fleet.setGoal(id, at(6, 2 * id));
  while (fleet.tick < 125) fleet.step({ held: [8] });
  expect(fleet.ids.filter((id) => fleet.goal(id))).toEqual([]);
});
