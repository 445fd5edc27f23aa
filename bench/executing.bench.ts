/** Searches in workers, and plans carried out. GRIDMOVES_PARTS picks some of the parts below. */
import { deepStrictEqual, ok } from 'node:assert';
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { createGrid, executePlan, planFleet, type Progress, solve } from 'gridmoves';
import { solveAsync } from 'gridmoves/async';
import { type BenchFleet, checked, loadFleet, loadLargeFleet } from './fleet/instances.js';
import { loadMap } from './support/maps.js';
import { geometricMean, median, timed, timedAlone } from './support/measure.js';
import { printTable, printTarget } from './support/report.js';

const ONE_THREAD_MILLISECONDS = 10_000;
const TWO_THREADS_MILLISECONDS = 6_500;
const THREAD_FLEETS: [map: string, movers: number][] = [
  ['random-32-32-20', 300],
  ['room-64-64-8', 500],
  ['den312d', 600],
  ['ht_chantry', 700],
  ['den520d', 1000],
  ['Paris_1_256', 1000],
];

const fleetOn = (map: string, movers: number): BenchFleet =>
  loadFleet(map, movers, `fleets/maps/${map}-random-1.scen`, 'fleets/maps');

async function benchCalls(): Promise<void> {
  const rows = [];
  for (const name of ['den312d', 'den520d', 'orz900d']) {
    const { walls, region, width, height } = loadMap(name, 'fleets/maps');
    const grid = createGrid({ walls });
    const [direct, inWorker]: number[][] = [[], []];
    for (let i = 0; i < 2000; i++) {
      const problem = {
        kind: 'path',
        grid,
        start: region[i % 50],
        goal: region[50 + (i % 200)],
      } as const;
      const { answer, milliseconds } = timed(() => solve(problem));
      const began = performance.now();
      const result = await solveAsync(problem);
      inWorker.push(performance.now() - began);
      direct.push(milliseconds);
      deepStrictEqual(result, answer);
    }
    const [here, there] = [direct, inWorker].map((times) => median(times.slice(1000)));
    rows.push({ Map: name, Cells: width * height, 'solve, ms': here, 'solveAsync, ms': there });
  }
  printTable('A short path on a kept grid', rows);
  const extra = Math.max(...rows.map((row) => row['solveAsync, ms'] - row['solve, ms']));
  printTarget('solveAsync over solve, at worst', extra, { atMost: 1 }, ' ms');
}

async function benchAborts(): Promise<void> {
  const rows = [];
  for (const fleet of [fleetOn('den312d', 200), fleetOn('den520d', 1000), loadLargeFleet()]) {
    const problem = { ...fleet.problem, kind: 'fleet' } as const;
    const times = [];
    for (const delay of [100, 300, 500]) {
      const controller = new AbortController();
      let onFirstPlan = (): void => {};
      const onProgress = ({ cost }: Progress): void => void (cost && onFirstPlan());
      const call = solveAsync(problem, {
        timeLimit: 60_000,
        signal: controller.signal,
        onProgress,
      });
      await Promise.race([call, new Promise<void>((resolve) => (onFirstPlan = resolve))]);
      // From when it is due, so that work on this thread which holds it up counts too.
      const began = performance.now() + delay;
      await sleep(delay);
      controller.abort();
      const result = await call;
      times.push(Math.max(0, performance.now() - began));
      if (delay === 500) checked(problem, result);
    }
    rows.push({ Fleet: fleet.name, 'Median, ms': median(times), 'Worst, ms': Math.max(...times) });
  }
  printTable('From an abort to the best plan so far', rows);
  const worst = Math.max(...rows.map((row) => row['Worst, ms']));
  printTarget('An abort settles, at worst', worst, { atMost: 50 }, ' ms');
}

function benchReports(): void {
  const rows = ['den520d', 'random-64-64-10'].map((map) => {
    const fleet = fleetOn(map, 1000);
    const problem = { ...fleet.problem, following: false };
    const result = planFleet(problem, { gap: Infinity });
    const rounds = Array.from({ length: 5 }, () => {
      const { answer: run, milliseconds: start } = timedAlone(() => executePlan(problem, result));
      // Each mover in turn takes one step, if it may, and is told to go on when it is woken.
      const left = Int32Array.from(problem.movers, (_, id) => run.cleared(id).length);
      let reports = 0;
      const { milliseconds } = timedAlone(() => {
        while (!run.done) {
          for (let id = 0; id < left.length; id++) {
            if (left[id] === 0) continue;
            left[id]--;
            for (const woken of run.reached(id)) left[woken] = run.cleared(woken).length;
            reports++;
          }
        }
      });
      problem.movers.forEach(({ goal }, id) => deepStrictEqual(run.position(id), goal));
      return { start, reports, rate: reports / milliseconds / 1000 };
    });
    return {
      Fleet: fleet.name,
      Reports: rounds[0].reports,
      'executePlan, ms': median(rounds.map(({ start }) => start)),
      'Million reports a second': median(rounds.map(({ rate }) => rate)),
    };
  });
  printTable('Carrying a plan out, asking what each report clears', rows);
  const least = Math.min(...rows.map((row) => row['Million reports a second']));
  printTarget('Reports a second, at worst', least, { atLeast: 1 }, ' million');
}

async function benchThreads(): Promise<void> {
  ok(availableParallelism() >= 2, 'Two threads need two cores');
  const rows = [];
  for (const [map, movers] of THREAD_FLEETS) {
    const fleet = fleetOn(map, movers);
    const problem = { ...fleet.problem, kind: 'fleet' } as const;
    const alone = await solveAsync(problem, { timeLimit: ONE_THREAD_MILLISECONDS });
    const options = { timeLimit: TWO_THREADS_MILLISECONDS, threads: 2 };
    const together = await solveAsync(problem, options);
    const [one, two] = [alone, together].map((result) => checked(problem, result));
    rows.push({
      Fleet: fleet.name,
      Bound: one.lowerBound,
      'One thread, 10 s': one.sumOfCosts,
      'Two threads, 6.5 s': two.sumOfCosts,
      Ratio: (two.sumOfCosts / one.sumOfCosts).toFixed(4),
    });
  }
  printTable('Sums of costs with one thread and with two', rows);
  const mean = geometricMean(
    rows.map((row) => row['Two threads, 6.5 s'] / row['One thread, 10 s']),
  );
  printTarget("Two threads' cost over one's, geometric mean", mean, { atMost: 1 });
}

const PARTS = {
  calls: benchCalls,
  aborts: benchAborts,
  reports: benchReports,
  threads: benchThreads,
};
const chosen = process.env.GRIDMOVES_PARTS?.split(',');
for (const [name, bench] of Object.entries(PARTS))
  if (chosen?.includes(name) ?? true) await bench();
