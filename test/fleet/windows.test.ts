import { expect, test } from 'vitest';
import { startFleet } from '../../src/fleet/plan-fleet.js';
import { layFloor, PLACE_MASK, tileCountOf } from '../../src/fleet/stepwise/floor.js';
import { AT_GOAL, LAST_RESORT } from '../../src/fleet/stepwise/guides/guide.js';
import { Windows } from '../../src/fleet/stepwise/guides/windows.js';
import { Random } from '../../src/search/random.js';
import { rounds } from '../support/random.js';

const [WIDTH, HEIGHT] = [45, 37];

function floorWith(walls) {
  const grid = { width: WIDTH, height: HEIGHT, walls };
  const cell = { x: walls.indexOf(0) % WIDTH, y: 0 };
  const { graph, budget } = startFleet({ grid, movers: [{ start: cell, goal: cell }] }).instance;
  const laying = layFloor(graph, budget, new Uint8Array(tileCountOf(graph)).fill(1));
  for (;;) {
    const step = laying.next();
    if (step.done) return step.value;
  }
}

test('a swept window leads to its waypoint, and with no walls by the shortest ways', () => {
  let led = 0;
  for (let seed = 0; seed < rounds(200); seed++) {
    const random = new Random(seed);
    const isOpen = seed % 4 === 0;
    const walls = new Uint8Array(WIDTH * HEIGHT).map(() => +(!isOpen && random.below(6) === 0));
    const [x, y] = [random.below(WIDTH - 20), random.below(HEIGHT - 20)];
    const [own, waypoint] = [0, 1].map(() => (y + random.below(21)) * WIDTH + x + random.below(21));
    walls[own] = walls[waypoint] = 0;
    const { spots, exits, cells } = floorWith(walls);
    const windows = new Windows(floorWith(walls), 2);
    // What an earlier window has left must never be read.
    windows.tables.fill(AT_GOAL);
    for (const mover of [0, 1]) {
      windows.reset(mover);
      for (const cell of [own, waypoint]) windows.include(mover, cell);
    }
    windows.sweep(0, waypoint, own, 0);
    windows.flood(1, waypoint, own, 0);
    const swept = (spot) => windows.tables[spot & PLACE_MASK];
    const flooded = windows.tables[PLACE_MASK + 1 + (spots[own] & PLACE_MASK)];
    if (isOpen) expect(swept(spots[own]), `seed ${seed}`).toBe(flooded);
    if (swept(spots[own]) === LAST_RESORT) continue;
    expect(swept(spots[own]), `seed ${seed}`).toBeLessThanOrEqual(flooded);

    const reached = new Set([spots[own]]);
    for (const spot of reached) {
      const beside = [...exits.ends.subarray(exits.first[spot], exits.first[spot + 1])];
      if (cells[spot] === waypoint) expect(swept(spot)).toBe(AT_GOAL);
      else expect(Math.max(...beside.map(swept)), `seed ${seed}`).toBeGreaterThan(swept(spot));
      for (const next of beside) if (swept(next) > LAST_RESORT) reached.add(next);
    }
    expect(reached).toContain(spots[waypoint]);
    led++;
  }
  expect(led).toBeGreaterThan(rounds(200) * 0.8);
});
