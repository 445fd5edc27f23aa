import { type Leg, planFleet, planRoute } from 'gridmoves';
import { expect, test } from 'vitest';
import { Referee, type Step } from '../../playground/lessons/referee.js';
import { boardOf } from '../../playground/model/problem.js';
import { matrixOf, rounds, seeded } from '../support/random.js';

function stepsOf(leg: Leg): Step[] {
  if (leg.kind === 'turn') return [];
  if (leg.kind === 'wait') return Array(leg.ticks).fill({ mover: 0, dx: 0, dy: 0 });
  const out = { mover: 0, dx: leg.dx, dy: leg.dy };
  if (leg.kind === 'move') return Array(leg.steps).fill(out);
  return Array.from({ length: leg.times }, () => [
    out,
    { ...out, dx: -out.dx, dy: -out.dy },
  ]).flat();
}

test("a visitor may make every step of the planner's route, and arrives when it does", () => {
  const kinds = new Set<string>();
  for (let seed = 1; seed <= 300; seed++) {
    const random = seeded(seed);
    const cell = () => ({ x: random.between(0, 3), y: random.between(0, 3) });
    const wait = seed % 3 > 0;
    const beat = [0, 1, 2, 3, 2, 1].map((y) => ({ x: 2, y }));
    const problem = {
      kind: 'route',
      grid: {
        opensAt: matrixOf(4, 4, (x, y) => (x + y < 2 ? 0 : random.between(0, 12))),
        costs: matrixOf(4, 4, () => (wait ? random.between(1, 3) : 1)),
        closures: [{ ...cell(), from: random.between(2, 5), until: 8, every: 20 }],
        obstacles: [{ path: beat, startTime: random.between(0, 5), after: 'loop' }],
      },
      start: { x: 0, y: 0 },
      goal: cell(),
      wait,
      stay: seed % 3 === 2,
      diagonals: seed % 2 ? 'never' : 'always',
      turnTicks: wait && seed % 4 === 1 ? 2 : 0,
    } as const;
    const result = planRoute(problem);
    if (result.status !== 'solved') continue;

    const referee = new Referee(boardOf(problem));
    let position = referee.opening();
    for (const leg of result.tracks[0].legs) {
      kinds.add(leg.kind);
      for (const step of stepsOf(leg)) {
        expect(referee.objection(position, step), `seed ${seed}`).toBeUndefined();
        position = referee.after(position, step);
      }
    }
    expect(position, `seed ${seed}`).toMatchObject({
      movers: [problem.goal],
      spent: result.arrival,
    });
  }
  expect([...kinds].sort()).toEqual(['bounce', 'move', 'turn', 'wait']);
});

test("a fleet's plan, made one mover after another, has no fault and the planner's figure", () => {
  let solved = 0;
  for (let seed = 1; seed <= rounds(100); seed++) {
    const { between, shuffled } = seeded(seed);
    const all = matrixOf(4, 3, (x, y) => ({ x, y })).flat();
    const [starts, goals] = [shuffled(all), shuffled(all)];
    const problem = {
      kind: 'fleet',
      grid: { costs: matrixOf(4, 3, () => between(1, 2)) },
      movers: [0, 1].map((i) => ({ start: starts[i], goal: goals[i], pace: between(1, 2) })),
      turnTicks: between(0, 1),
    } as const;
    const result = planFleet(problem);
    if (result.status !== 'solved') continue;
    solved++;
    const referee = new Referee(boardOf(problem));
    let position = referee.opening();
    result.tracks.forEach(({ legs }, mover) => {
      for (const step of legs.flatMap(stepsOf)) {
        expect(referee.objection(position, { ...step, mover }), `seed ${seed}`).toBeUndefined();
        position = referee.after(position, { ...step, mover });
      }
    });
    expect([referee.faultsOfFleet(position), position.spent], `seed ${seed}`).toEqual([
      [],
      result.sumOfCosts,
    ]);
  }
  expect(solved).toBeGreaterThan(5);
});
