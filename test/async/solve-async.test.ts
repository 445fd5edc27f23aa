import { Worker } from 'node:worker_threads';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { packTrack, unpackTrack } from '../../src/async/packed-tracks.js';
import { matrixOf, seeded } from '../support/random.js';
import {
  at,
  createGrid,
  crowdedFleet,
  ENDLESS_ROUTE,
  GridmovesError,
  NO_LIMIT,
  outputOf,
  prepareGrid,
  solve,
  solveAsync,
  verify,
  withoutRules,
  withRules,
  withWalls,
} from './support.js';

const grid = { walls: ['....', '.#..', '....'] };
const path = { kind: 'path', grid, start: at(0, 0), goal: at(3, 2) };
const closures = [{ x: 1, y: 0, from: 0, until: 5 }];
const PROBLEMS = {
  path,
  'walled-off path': { ...path, goal: at(1, 1), closest: true },
  route: { ...path, kind: 'route', grid: { ...grid, closures, obstacles: [{ path: [at(0, 2)] }] } },
  peaceful: { kind: 'peaceful', rooks: [at(0, 0), at(0, 1), at(0, 2)] },
  formation: { kind: 'formation', grid, pieces: [at(0, 0)], targets: [at(2, 2)] },
  fleet: crowdedFleet(5, 4),
  'empty fleet': crowdedFleet(0, 4),
  'impossible fleet': { kind: 'fleet', grid, movers: [{ start: at(0, 0), goal: at(1, 1) }] },
};

/** Every message that is sent to a worker from now on, and the workers that they go to. */
function watchWorkers() {
  const spy = vi.spyOn(Worker.prototype, 'postMessage');
  onTestFinished(() => spy.mockRestore());
  const jobs = () => spy.mock.calls.map(([job]) => job).filter((job) => job !== 'stop');
  const gridsSent = () => jobs().filter((job) => job.grid?.ground).length;
  return { workers: spy.mock.contexts, gridsSent };
}

describe('the result is that of solve', () => {
  test.each(Object.keys(PROBLEMS))('for a %s, to the letter', async (name) => {
    const options = { certificate: true };
    const result = await solveAsync(PROBLEMS[name], options);
    expect(JSON.stringify(result)).toBe(JSON.stringify(solve(PROBLEMS[name], options)));
  });

  test.each([
    [{ ...path, goal: [at(3, 0), at(0, 2)] }, 'goal'],
    [PROBLEMS.peaceful, 'rooks'],
    [PROBLEMS.formation, 'pieces'],
    [PROBLEMS.formation, 'targets'],
    [PROBLEMS.fleet, 'movers'],
  ])('for a list that is an iterator (%#)', async (problem, key) => {
    expect(await solveAsync({ ...problem, [key]: problem[key].values() })).toEqual(solve(problem));
  });

  test('for a fleet that is watched, with the same progress', async () => {
    const [problem, options] = [crowdedFleet(), { seed: 3, maxStates: 700_000 }];
    const [here, there] = [[], []];
    const watching = { signal: new AbortController().signal, onPlan: () => {} };
    const onProgress = (progress) => there.push(progress);
    expect(await solveAsync(problem, { ...options, ...watching, onProgress })).toEqual(
      solve(problem, { ...options, onProgress: (progress) => here.push(progress) }),
    );
    expect(there).toEqual(here);
    expect(there.length).toBeGreaterThan(2);
  });

  test('on prepared grids, for many calls at once', async () => {
    const random = seeded(1);
    const walls = matrixOf(40, 40, (x, y) => y > 0 && y < 39 && random.chance(0.2));
    const plain = createGrid({ walls });
    const grids = [plain, prepareGrid(prepareGrid(plain), { diagonals: 'always' })];
    const problems = Array.from({ length: 60 }, () => ({
      kind: 'path',
      grid: random.pick(grids),
      start: at(random.between(0, 39), 0),
      goal: at(random.between(0, 39), 39),
      diagonals: random.pick(['never', 'always']),
    }));
    expect(await Promise.all(problems.map((problem) => solveAsync(problem)))).toEqual(
      problems.map((problem) => solve(problem)),
    );
  });

  test('for cells that are sprites, and a problem that changes after the call', async () => {
    class Sprite {
      draw = () => {};
      #x = 3;
      get x() {
        return this.#x;
      }
      y = 2;
    }
    const problem = { ...path, start: new Proxy(at(0, 0), {}), goal: new Sprite() };
    const calls = Array.from({ length: 70 }, () => solveAsync(problem));
    problem.goal.y = 0;
    expect((await Promise.all(calls)).at(-1)).toEqual(solve(path));
  });

  test('for tracks with every kind of leg', () => {
    const legs = [
      { kind: 'turn', facing: 'south', ticks: 2 },
      { kind: 'move', dx: 0, dy: 1, steps: 3, ticksPerStep: 4 },
      { kind: 'move', dx: -1, dy: 1, steps: 2 },
      { kind: 'wait', ticks: 1e15 },
      { kind: 'link', dx: 7, dy: -9, ticks: 5 },
      { kind: 'bounce', dx: 1, dy: 0, times: 6 },
    ];
    const track = { start: at(4, 5), startTime: 0, facing: 'east', legs };
    expect(JSON.stringify(unpackTrack(packTrack(track)))).toBe(JSON.stringify(track));
  });
});

describe('a kept grid', () => {
  test('is sent once, whatever rules are put on it', async () => {
    const { gridsSent } = watchWorkers();
    const kept = createGrid(grid);
    const shut = withRules(kept, { closures: [{ x: 3, y: 2, from: 0, until: 9 }] });
    const later = withRules(shut, { closures });
    for (const each of [kept, kept, shut, later, withoutRules(later, { closures }), kept]) {
      const problem = { ...path, kind: 'route', grid: each };
      expect(await solveAsync(problem)).toEqual(solve(problem));
    }
    expect(gridsSent()).toBe(1);
  });

  test('is sent again once many others have pushed it out', async () => {
    const { gridsSent } = watchWorkers();
    const first = createGrid({ width: 50, height: 2 });
    const others = Array.from({ length: 40 }, (_, x) => withWalls(first, { add: [at(x + 1, 0)] }));
    for (const each of [first, ...others, first, others.at(-1)]) {
      const problem = { ...path, grid: each, goal: at(49, 0) };
      expect(await solveAsync(problem)).toEqual(solve(problem));
    }
    expect(gridsSent()).toBe(42);
  });
});

describe('errors', () => {
  test.each([
    ['no problem', undefined, undefined],
    ['a start on a wall', { ...path, start: at(1, 1) }, undefined],
    ['an unknown key', { ...path, gaol: 1 }, undefined],
    ['a rule that is not followed', { ...path, grid: { ...grid, closures } }, undefined],
    ['a bad limit', path, { timeLimit: -1 }],
    ['a bad seed', PROBLEMS.fleet, { seed: 0.5 }],
    ['a plan for another fleet', PROBLEMS.fleet, { from: solve(crowdedFleet(5, 4, 2)) }],
    ['a plan that is a function', PROBLEMS.fleet, { from: () => {} }],
  ])('%s rejects with the error that solve throws', async (_, problem, options) => {
    const error = await solveAsync(problem, options).catch((caught) => caught);
    const own = await (async () => solve(problem, options))().catch((caught) => caught);
    expect(error).toBeInstanceOf(GridmovesError);
    expect({ ...error, message: error.message }).toEqual({ ...own, message: own.message });
  });

  test.each([
    [{ threads: 0 }, 'options.threads'],
    [{ threads: 1000 }, 'options.threads'],
    [{ thread: 2 }, 'did you mean "threads"'],
    [{ onPlan: 1 }, 'options.onPlan'],
    [{ signal: { aborted: false } }, 'options.signal'],
    [{ signal: new AbortController() }, 'options.signal'],
  ])('%o is refused', async (options, words) => {
    await expect(solveAsync(PROBLEMS.fleet, options)).rejects.toThrow(words);
  });

  test.each(['onPlan', 'onProgress'])('what %s throws rejects the call', async (name) => {
    const options = { ...NO_LIMIT, [name]: () => expect.fail('Enough') };
    await expect(solveAsync(crowdedFleet(), options)).rejects.toThrow('Enough');
  });

  test.each([1, 2])('a worker that dies rejects, with %i threads', async (threads) => {
    const { workers } = watchWorkers();
    const onPlan = () => workers.at(-1).terminate();
    await expect(solveAsync(crowdedFleet(), { ...NO_LIMIT, threads, onPlan })).rejects.toThrow(
      /worker .* died/,
    );
    expect(await solveAsync(path)).toEqual(solve(path));
  });
});

describe('an abort', () => {
  test.each(Object.keys(PROBLEMS))('before the call stops a %s', async (name) => {
    const result = await solveAsync(PROBLEMS[name], { signal: AbortSignal.abort() });
    expect(result).toMatchObject({ kind: PROBLEMS[name].kind, reason: 'aborted' });
  });

  test.each([1, 2])(
    'gives a plan as good as was last reported, with %i threads',
    async (threads) => {
      const [problem, controller, costs] = [crowdedFleet(), new AbortController(), []];
      const onProgress = ({ cost }) =>
        cost && costs.push(cost) && cost < costs[0] && controller.abort();
      const options = { ...NO_LIMIT, threads, signal: controller.signal, onProgress };
      const result = await solveAsync(problem, options);
      expect(result).toMatchObject({ status: 'feasible', sumOfCosts: costs.at(-1) });
      expect(verify(problem, result).violations).toEqual([]);
    },
  );

  test('gives the plan that was to be improved', async () => {
    const problem = crowdedFleet();
    const from = solve(problem, { gap: Infinity });
    const result = await solveAsync(problem, { from, signal: AbortSignal.abort() });
    expect(result.tracks).toEqual(from.tracks);
  });

  test('settles with no word from the worker, and the next call is served', async () => {
    const controller = new AbortController();
    let onProgress;
    const begun = new Promise((resolve) => (onProgress = resolve));
    const call = solveAsync(ENDLESS_ROUTE, { ...NO_LIMIT, signal: controller.signal, onProgress });
    await begun;
    controller.abort();
    expect(await Promise.race([call, 'pending'])).toMatchObject({ reason: 'aborted' });
    expect(await solveAsync(path)).toEqual(solve(path));
  });

  test('on every edit starts no worker for each', async () => {
    const { workers } = watchWorkers();
    for (let edit = 0; edit < 50; edit++) {
      const controller = new AbortController();
      const call = solveAsync(path, { signal: controller.signal });
      controller.abort();
      expect((await call).status).toBe('stopped');
    }
    expect(await solveAsync(path)).toEqual(solve(path));
    expect(new Set(workers).size).toBeLessThan(10);
  });
});

test('onPlan gets legal plans, each better than the last, and they are its own', async () => {
  const [problem, controller, costs] = [crowdedFleet(), new AbortController(), []];
  const onPlan = (plan) => {
    expect(verify(problem, plan).violations).toEqual([]);
    for (const { legs } of plan.tracks) legs.length = 0;
    if (costs.push(plan.sumOfCosts) === 3) controller.abort();
  };
  const result = await solveAsync(problem, { ...NO_LIMIT, signal: controller.signal, onPlan });
  expect([costs[0] > costs[1], costs[1] > costs[2]]).toEqual([true, true]);
  expect(result.sumOfCosts).toBe(costs[2]);
  expect(verify(problem, result).violations).toEqual([]);
});

test('Node waits for a call, but not for a worker that is idle or was aborted', async () => {
  const output = await outputOf(`
    const path = ${JSON.stringify(path)};
    console.log((await solveAsync(path)).cost, (await solveAsync(path)).cost);
    for (const problem of ${JSON.stringify([ENDLESS_ROUTE, crowdedFleet()])}) {
      const controller = new AbortController();
      const options = { maxStates: Infinity, threads: 2, signal: controller.signal };
      await solveAsync(problem, { ...options, onProgress: () => controller.abort() });
    }
    console.log((await solveAsync(path)).cost);
  `);
  expect(output).toBe('5 5\n5');
});
