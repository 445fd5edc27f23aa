import { expect, test } from 'vitest';
import { distancesFrom, distancesTo } from '../../src/space/distances.js';
import { graphOf } from '../../src/space/graph.js';
import { regionsOf } from '../../src/space/regions.js';
import { readGrid } from '../../src/model/grid/grid.js';
import {
  leastCosts,
  MODES,
  randomFreeCell,
  randomGround,
  withRandomPassages,
} from '../path/support.js';
import { rounds, seeded } from '../support/random.js';

test.each(MODES)('regions and distances agree with a plain search: %s', (diagonals) => {
  const random = seeded(1);
  for (let round = 0; round < rounds(300); round++) {
    const plain = randomGround(random, 14, false);
    const ground = round % 2 === 0 ? plain : withRandomPassages(random, plain);
    for (const link of ground.links ?? []) link.cost = 1;
    const graph = graphOf(readGrid(ground), diagonals);
    const start = randomFreeCell(random, ground);
    const origin = start.y * graph.width + start.x;
    const best = leastCosts(ground, start, diagonals).flat();
    const regions = regionsOf(graph);
    const distances = Array.from(distancesFrom(graph, [origin]));
    const inReach = best.map((cost) => cost < Infinity);
    const inRegion = Array.from(regions, (region) => region === regions[origin]);
    expect(graph.isPlain ? inRegion : inRegion.map((is, i) => is && inReach[i])).toEqual(inReach);
    expect(distances.map((steps) => steps >= 0)).toEqual(inReach);
    if (diagonals === 'never') expect(distances).toEqual(best.map((n) => (n < Infinity ? n : -1)));
    expect(distances.map((_, cell) => distancesTo(graph, [cell])[origin])).toEqual(distances);
  }
});
