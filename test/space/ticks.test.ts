import { expect, test } from 'vitest';
import { readGrid } from '../../src/model/grid/grid.js';
import { graphOf } from '../../src/space/graph.js';
import { Space, Steps } from '../../src/space/space.js';
import { MOST_TICKS, ticksTo } from '../../src/space/ticks.js';
import { randomGround, withRandomPassages } from '../path/support.js';
import { matrixOf, rounds, seeded } from '../support/random.js';

/** Relaxes every step forwards until nothing changes. */
function slowTicks(space: Space, goals: number[], pace: number) {
  const isFree = (state: number) => space.graph.walls[space.cellOf(state)] === 0;
  const ticks = Array.from({ length: space.stateCount }, (_, state) =>
    isFree(state) && goals.includes(space.cellOf(state)) ? 0 : Infinity,
  );
  const steps = new Steps();
  for (let changed = true; changed;) {
    changed = false;
    for (let state = 0; state < ticks.length; state++) {
      if (!isFree(state)) continue;
      space.stepsFrom(state, pace, steps);
      for (let i = 0; i < steps.count; i++) {
        const tick = steps.ticks[i] + ticks[steps.states[i]];
        if (tick < ticks[state]) [ticks[state], changed] = [tick, true];
      }
    }
  }
  return ticks.map((tick) => (tick === Infinity ? -1 : Math.min(tick, MOST_TICKS)));
}

test('the least ticks to a goal agree with a plain search, under any mix of rules', () => {
  const random = seeded(2);
  for (let round = 0; round < rounds(4000); round++) {
    const plain = randomGround(random, 8, false);
    const ground = random.chance(0.5) ? plain : withRandomPassages(random, plain);
    for (const link of ground.links ?? []) link.cost = random.between(1, 40);
    const { width, height } = readGrid(ground).size;
    const costs = random.chance(0.3)
      ? matrixOf(width, height, () => random.between(1, 4))
      : undefined;
    const turnTicks = random.pick([0, 1, 1, 2, 7, 2 ** 29]);
    const space = new Space(graphOf(readGrid({ ...ground, costs }), 'never'), turnTicks);
    const goals = Array.from({ length: random.between(1, 3) }, () =>
      random.between(0, width * height - 1),
    );
    const pace = random.pick([1, 1, 2, 3, 2 ** 28]);
    expect(Array.from(ticksTo(space, goals, pace))).toEqual(slowTicks(space, goals, pace));
  }
});
