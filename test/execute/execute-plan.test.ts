import { execFileSync } from 'node:child_process';
import { executePlan, planFleet, planFormation, positionAt, solve } from 'gridmoves';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import { matrixOf, rounds, seeded } from '../support/random.js';

const at = (x, y) => ({ x, y });
const nameOf = ({ x, y }) => `${x},${y}`;
const move = (dx, dy, steps = 1) => ({ kind: 'move', dx, dy, steps });
const wait = (ticks) => ({ kind: 'wait', ticks });

/** A fleet and its plan, from each mover's start and legs. */
function written(grid, trips, rules = {}) {
  const tracks = trips.map(([start, ...legs]) => ({ start, startTime: 0, legs }));
  const movers = tracks.map((track) => ({ start: track.start, goal: positionAt(track, 1e15) }));
  const result = { kind: 'fleet', status: 'feasible', sumOfCosts: 1, ticks: 1, lowerBound: 0 };
  return [
    { grid, movers, ...rules },
    { ...result, tracks },
  ];
}

/** Each cell that a track enters, with the corner that it passes on a diagonal step. */
function stepsOf({ start, legs }) {
  const steps = [];
  let { x, y } = start;
  for (const { kind, dx, dy, steps: count = 1 } of legs) {
    for (let i = 0; i < count && dx !== undefined; i++) {
      const corner = kind === 'move' && dx && dy ? [nameOf(at(x + dx / 2, y + dy / 2))] : [];
      [x, y] = [x + dx, y + dy];
      steps.push({ cell: at(x, y), places: [nameOf(at(x, y)), ...corner] });
    }
  }
  return steps;
}

/** Reports in a random order, with some movers far slower than others, and checks every moment. */
function carryOut(problem, result, random) {
  const run = executePlan(problem, result);
  const ids = result.tracks.map((_, id) => id);
  const ahead = result.tracks.map(stepsOf);
  const cells = result.tracks.map(({ start }) => start);
  const speeds = ids.map(() => random.pick([1, 1, 10, 1000]));
  let cleared = ids.map((id) => run.cleared(id));
  while (ahead.some((steps) => steps.length > 0)) {
    const granted = ids.map((id) => ahead[id].slice(0, cleared[id].length));
    const claims = [...cells.map(nameOf), ...granted.flat().flatMap(({ places }) => places)];
    const ready = ids.filter((id) => cleared[id].length > 0);
    expect(JSON.stringify(cleared)).toBe(
      JSON.stringify(granted.map((steps) => steps.map(({ cell }) => cell))),
    );
    expect([new Set(claims).size, ready.length > 0, run.done]).toEqual([
      claims.length,
      true,
      false,
    ]);

    const draws = ready.map((id) => random.fraction() * speeds[id]);
    const id = ready[draws.indexOf(Math.max(...draws))];
    const before = cleared.map(({ length }, other) => length - Number(other === id));
    const woken = run.reached(id);
    cells[id] = ahead[id].shift().cell;
    cleared = ids.map((other) => run.cleared(other));
    expect([woken.sort((a, b) => a - b), run.position(id), run.stepsLeft(id)]).toEqual([
      ids.filter((other) => cleared[other].length !== before[other]),
      cells[id],
      ahead[id].length,
    ]);
  }
  expect(run.done).toBe(true);
}

function crowd(random) {
  const [width, height] = [random.between(3, 7), random.between(3, 6)];
  const walls = matrixOf(width, height, () => random.chance(0.1));
  const free = matrixOf(width, height, at)
    .flat()
    .filter(({ x, y }) => !walls[y][x]);
  const count = random.between(2, Math.max(2, free.length >> 1));
  const [starts, goals] = [0, 1].map(() => random.shuffled(free).slice(0, count));
  return { width, height, walls, free, starts, goals };
}

const RULES = {
  plain: () => ({}),
  diagonals: (random) => ({ diagonals: random.pick(['always', 'both-sides-free']) }),
  turning: (random) => ({ turnTicks: random.between(1, 2) }),
  costs: (random, { width, height }) => ({
    grid: { costs: matrixOf(width, height, () => random.between(1, 3)) },
  }),
  pace: (random) => ({ mover: () => ({ pace: random.between(1, 3) }) }),
  links: (random, { free }) => ({
    grid: {
      links: [1, 2, 3].map((cost) => {
        const [from, to] = random.shuffled(free);
        return { from, to, cost };
      }),
    },
  }),
};

describe('with any delays and order of reports, none meet and all finish', () => {
  test.each(Object.keys(RULES))('fleets: %s', (name) => {
    let carried = 0;
    for (let seed = 0; seed < rounds(150); seed++) {
      const random = seeded(seed);
      const board = crowd(random);
      const { grid, mover, ...rules } = RULES[name](random, board);
      const problem = {
        grid: { walls: board.walls, ...grid },
        movers: board.starts.map((start, i) => ({ start, goal: board.goals[i], ...mover?.() })),
        following: random.chance(0.5),
        ...rules,
      };
      const result = planFleet(problem, { gap: Infinity, maxStates: 200_000 });
      if (!result.tracks) continue;
      try {
        carryOut(problem, result, random);
        carried++;
      } catch (error) {
        if (!problem.following || !error.message.includes('round a ring')) throw error;
      }
    }
    expect(carried).toBeGreaterThan(rounds(150) / 3);
  });

  test.each(['moves', 'ticks'])('formations with the fewest %s', (minimize) => {
    let carried = 0;
    for (let seed = 0; seed < rounds(200); seed++) {
      const random = seeded(seed);
      const { walls, starts, goals } = crowd(random);
      const problem = { grid: { walls }, pieces: starts, targets: goals, minimize };
      const result = planFormation(problem);
      if (!result.tracks) continue;
      carryOut(problem, result, random);
      carried++;
    }
    expect(carried).toBeGreaterThan(rounds(200) / 2);
  });
});

test('a follower is cleared for each cell as its leader is wholly off it', () => {
  const run = executePlan(
    ...written({ width: 4, height: 1 }, [
      [at(1, 0), move(1, 0, 2)],
      [at(0, 0), move(1, 0, 2)],
    ]),
  );
  expect([run.cleared(0), run.cleared(1)]).toEqual([[at(2, 0), at(3, 0)], []]);
  expect(run.reached(0)).toEqual([1]);
  expect([run.cleared(0), run.cleared(1)]).toEqual([[at(3, 0)], [at(1, 0)]]);
});

test('a mover that steps aside is not cleared to come back before the other has passed', () => {
  const run = executePlan(
    ...written({ walls: ['...', '#.#'] }, [
      [at(1, 0), move(0, 1), wait(1e12), move(0, -1)],
      [at(0, 0), move(1, 0, 2)],
    ]),
  );
  expect(run.cleared(0)).toEqual([at(1, 1)]);
  run.reached(0);
  run.reached(1);
  expect(run.cleared(0)).toEqual([]);
  expect(run.reached(1)).toEqual([0]);
});

test('a bounce is carried out step by step', () => {
  const bounce = { kind: 'bounce', dx: 1, dy: 0, times: 2 };
  const run = executePlan(...written({ width: 2, height: 1 }, [[at(0, 0), bounce]]));
  const visited = [];
  for (; !run.done; run.reached(0)) visited.push(run.cleared(0)[0].x);
  expect(visited).toEqual([1, 0, 1, 0]);
});

test('diagonal steps that would cross take turns', () => {
  const trips = [
    [at(0, 0), move(1, 1)],
    [at(1, 0), wait(1), move(-1, 1)],
  ];
  const run = executePlan(...written({ width: 2, height: 2 }, trips, { diagonals: 'always' }));
  expect(run.cleared(1)).toEqual([]);
  expect(run.reached(0)).toEqual([1]);
});

test('a report that is not cleared throws, and changes nothing', () => {
  const run = executePlan(
    ...written({ width: 4, height: 1 }, [
      [at(1, 0), move(1, 0)],
      [at(0, 0), move(1, 0)],
      [at(3, 0)],
    ]),
  );
  expect(errorOf(() => run.reached(1)).message).toMatch(/mover 1 .* not cleared/);
  expect(errorOf(() => run.reached(2)).message).toMatch(/mover 2 .* has ended its plan/);
  for (const id of [3, -1, 0.5, '0', undefined])
    for (const call of ['cleared', 'reached', 'position', 'stepsLeft'])
      expect(errorOf(() => run[call](id))).toMatchObject({ code: 'invalid-input', path: 'id' });
  expect([run.reached(0), run.reached(1), run.done]).toEqual([[1], [], true]);
});

test('a fleet with nowhere to go is done at once', () => {
  expect(executePlan(...written({ width: 1, height: 1 }, [[at(0, 0)]])).done).toBe(true);
});

describe('it refuses', () => {
  const square = { width: 2, height: 2 };
  const trip = [[at(0, 0), move(1, 0)]];
  const links = [
    { from: at(0, 0), to: at(1, 1) },
    { from: at(1, 1), to: at(0, 0) },
  ];

  test.each([
    [
      'a ring',
      square,
      [
        [at(0, 0), move(1, 0)],
        [at(1, 0), move(0, 1)],
        [at(1, 1), move(-1, 0)],
        [at(0, 1), move(0, -1)],
      ],
    ],
    [
      'a swap through links',
      { ...square, links },
      [
        [at(0, 0), { kind: 'link', dx: 1, dy: 1, ticks: 1 }],
        [at(1, 1), { kind: 'link', dx: -1, dy: -1, ticks: 1 }],
      ],
    ],
    ['closures', { ...square, closures: [{ x: 1, y: 1, from: 3 }] }, trip],
    ['obstacles', { ...square, obstacles: [{ path: [at(1, 1)] }] }, trip],
    ['opening times', { opensAt: [[0, 1]] }, trip],
  ])('%s, and names following: false', (_, grid, trips) => {
    const { code, message } = errorOf(() => executePlan(...written(grid, trips)));
    expect([code, message]).toEqual(['unsupported', expect.stringContaining('following: false')]);
  });

  test('a plan that is illegal, or for another problem, with the cause', () => {
    const [problem, result] = written(square, trip);
    const [, other] = written(square, [[at(0, 1), move(1, 0)]]);
    const causeOf = (...pair) => errorOf(() => executePlan(...pair)).message;
    expect(causeOf(problem, other)).toMatch(/no legal plan.*\(x 0, y 1\)/);
    expect(causeOf(problem, { ...result, tracks: [] })).toMatch(/no legal plan/);
    expect(causeOf(problem, { ...result, tracks: [7] })).toMatch(/no legal plan/);
    expect(causeOf({ ...problem, grid: { walls: ['.#', '..'] } }, result)).toMatch(/wall/);
    const meeting = [[at(0, 0), move(1, 0, 2)], [at(1, 0)]];
    expect(causeOf(...written({ width: 3, height: 1 }, meeting))).toMatch(/no legal plan/);
    expect(causeOf(problem, undefined)).toMatch(/^result: expected a result/);
    expect(causeOf(problem, planFleet(problem, { signal: AbortSignal.abort() }))).toMatch(
      /stopped, and has no plan/,
    );
  });

  test('other kinds', () => {
    const problem = { kind: 'route', grid: square, start: at(0, 0), goal: at(1, 1) };
    expect(errorOf(() => executePlan(problem, solve(problem))).code).toBe('unsupported');
  });

  test('more steps than fit in memory', () => {
    const bounce = { kind: 'bounce', dx: 1, dy: 0, times: 1e12 };
    const pair = written(square, [[at(0, 0), bounce]]);
    expect(errorOf(() => executePlan(...pair)).code).toBe('too-large');
  });
});

test('the example brings every robot home', () => {
  const output = execFileSync(process.execPath, ['examples/late-robots.js'], { encoding: 'utf8' });
  expect(output.match(/^Robot \d is at/gm)).toHaveLength(10);
  expect(output).toMatch(/All have arrived\.\n$/);
});

test('the movers may come from an iterator', () => {
  const movers = [{ start: { x: 0, y: 0 }, goal: { x: 1, y: 0 } }];
  const problem = { grid: { width: 2, height: 1 }, movers };
  const run = executePlan({ ...problem, movers: movers.values() }, planFleet(problem));
  expect(run.cleared(0)).toEqual([{ x: 1, y: 0 }]);
});
