/** `createFleet`: goals reached and time a tick. Set-up is counted, and every tick is checked. */
import {
  type Cell,
  createFleet,
  createGrid,
  type FleetSpec,
  type Grid,
  type Link,
  type MoverSpec,
  type RunningOptions,
} from 'gridmoves';
import { parseGrid } from 'gridmoves/formats';
import { readData } from '../support/maps.js';
import { bytesInUse, median, peakBytes, timed } from '../support/measure.js';
import { distinct, seededBelow } from '../support/random.js';
import { printTable, printTarget } from '../support/report.js';
import { type BenchFleet, loadFleet, loadLargeFleet, WAREHOUSE } from './instances.js';
import { dataPath, filesOf, isRaced, type Peer, runPeer, sourceOf, valueIn } from './peers.js';

interface Job {
  grid: FleetSpec['grid'];
  starts: Cell[];
  nextGoal: (mover: number) => Cell;
  rules?: Pick<FleetSpec, 'turnTicks' | 'following'>;
  traitsOf?: (mover: number) => Partial<MoverSpec>;
  /** Makes the work a pool of jobs of two goals each, with this dwell. */
  dwell?: number;
}

interface Score {
  goals: number;
  msATick: number;
}

/** With Guided-PIBT's figures, from the notes to the public data. */
const LEAGUE = [
  { name: 'sortation_small_0_600', ticks: 450, recorded: { goals: 5128, msATick: 11 } },
  { name: 'room-64-64-8_0_1000', ticks: 640, recorded: { goals: 2026, msATick: 27 } },
];
const DENSE = { ticks: 300, recorded: { goals: 2909, msATick: 209 } };

function simulate(
  { grid, starts, nextGoal, rules, traitsOf, dwell }: Job,
  ticks: number,
  options: RunningOptions,
  afterTick?: (tick: number) => void,
): Score & { times: Float64Array } {
  const hasPool = dwell !== undefined;
  const movers = starts.map((start, mover) => ({
    start,
    ...traitsOf?.(mover),
    ...(!hasPool && { goal: nextGoal(mover) }),
  }));
  const { answer: fleet, milliseconds: setUp } = timed(() =>
    createFleet({ grid, movers, ...rules }, options),
  );
  const addJob = (mover: number): number =>
    fleet.addJob([0, 1].map(() => ({ goal: nextGoal(mover), dwell })));
  if (hasPool) for (let i = 0; i < 1.5 * starts.length; i++) addJob(i % starts.length);
  const { links = [] } = fleet.grid.toJSON();
  const times = new Float64Array(ticks);
  let [goals, cells] = [0, starts];
  for (let tick = 0; tick < ticks; tick++) {
    times[tick] = timed(() => {
      const { arrived, finished } = fleet.step();
      goals += arrived.length;
      if (hasPool) for (const { mover } of finished) addJob(mover);
      else for (const id of arrived) fleet.setGoal(id, nextGoal(id));
    }).milliseconds;
    const before = cells;
    cells = before.map((_, id) => fleet.position(id));
    checkTick(before, cells, fleet.grid, links);
    afterTick?.(tick + 1);
  }
  times[0] += setUp;
  return { goals, msATick: times.reduce((sum, time) => sum + time) / ticks, times };
}

/** Walls, shared cells, swaps and jumps. The tests check the other rules. */
function checkTick(before: Cell[], after: Cell[], grid: Grid, links: readonly Link[]): void {
  const keyOf = ({ x, y }: Cell): number => x + 2 ** 14 * y;
  const isLink = (from: Cell, to: Cell): boolean =>
    links.some((link) => keyOf(link.from) === keyOf(from) && keyOf(link.to) === keyOf(to));
  const walked = [...after.keys()].filter((i) => !isLink(before[i], after[i]));
  const midpoints = new Set(walked.map((i) => keyOf(before[i]) + keyOf(after[i])));
  const jumps = walked.some(
    (i) => Math.abs(after[i].x - before[i].x) + Math.abs(after[i].y - before[i].y) > 1,
  );
  const meets = new Set(after.map(keyOf)).size < after.length || midpoints.size < walked.length;
  if (meets || jumps || after.some((cell) => grid.isWall(cell)))
    throw new Error('A tick broke the rules of movement.');
}

/** Random goals, none of which another mover has at the time. */
function randomJob({ problem, region }: BenchFleet): Job {
  const below = seededBelow(1);
  const goals: Cell[] = [];
  const taken = new Set<Cell>();
  const nextGoal = (mover: number): Cell => {
    let goal = region[below(region.length)];
    while (taken.has(goal)) goal = region[below(region.length)];
    taken.delete(goals[mover]);
    taken.add(goal);
    return (goals[mover] = goal);
  };
  return { grid: problem.grid, starts: problem.movers.map(({ start }) => start), nextGoal };
}

function leagueJob(name: string): Job {
  const read = (file: string): string => readData(`fleets/running/${file}`) as string;
  const { mapFile, agentFile, taskFile } = JSON.parse(read(`${name}.json`));
  const grid = parseGrid(read(mapFile));
  const [starts, tasks] = [agentFile, taskFile].map((file) =>
    read(file)
      .trim()
      .split(/\s+/)
      .slice(1)
      .map((cell) => ({ x: +cell % grid.width, y: Math.floor(+cell / grid.width) })),
  );
  const given = starts.map(() => 0);
  return {
    grid,
    starts,
    nextGoal: (mover) => tasks[(given[mover]++ * starts.length + mover) % tasks.length],
  };
}

function raceGuidedPibt(name: string, ticks: number): Score {
  const flags = ['-i', dataPath(`fleets/running/${name}.json`), '--simulationTime', `${ticks}`];
  const text = runPeer('guidedPibt', flags, '-o');
  const seconds: number[] = JSON.parse(/"plannerTimes":\s*(\[[^\]]*\])/.exec(text)?.[1] ?? '[]');
  const goals = Number(/"numTaskFinished":\s*(\d+)/.exec(text)?.[1]);
  return { goals, msATick: (1000 * seconds.reduce((sum, time) => sum + time, 0)) / ticks };
}

function raceLocalGuidance(fleet: BenchFleet, ticks: number): Score {
  const flags = `--lg --lg_window 20 --lacam_horizon 10 --lifelong -S ${ticks}`.split(' ');
  const text = runPeer('localGuidance', [...filesOf(fleet), ...flags], '-o');
  return {
    goals: valueIn(text, 'total_completed_tasks'),
    msATick: valueIn(text, 'comp_time') / ticks,
  };
}

export function benchThroughput(): void {
  if (!process.env.GRIDMOVES_DATA)
    return console.log('\nSkipped the races of running fleets, which need the public data.');
  const dense = loadFleet('random-32-32-20', 400);
  const races: { job: string; peer: Peer; ours: Score; theirs: Score; atLeast: number }[] = [
    ...LEAGUE.map(({ name, ticks, recorded }) => ({
      job: `${name}, fast`,
      peer: 'guidedPibt' as const,
      ours: simulate(leagueJob(name), ticks, {}),
      theirs: isRaced('guidedPibt') ? raceGuidedPibt(name, ticks) : recorded,
      atLeast: 1.1,
    })),
    {
      job: `${dense.name}, best`,
      peer: 'localGuidance',
      ours: simulate(randomJob(dense), DENSE.ticks, { effort: 'best' }),
      theirs: isRaced('localGuidance') ? raceLocalGuidance(dense, DENSE.ticks) : DENSE.recorded,
      atLeast: 1,
    },
  ];
  printTable(
    'A running fleet',
    races.map(({ job, peer, ours, theirs }) => ({
      Job: job,
      'Our goals': ours.goals,
      'Our ms a tick': ours.msATick,
      Peer: `${peer}, ${sourceOf(peer)}`,
      'Its goals': theirs.goals,
      'Its ms a tick': theirs.msATick,
    })),
  );
  for (const { job, ours, theirs, atLeast } of races) {
    printTarget(`${job}: goals`, ours.goals / theirs.goals, { atLeast });
    printTarget(`${job}: time a tick`, ours.msATick / theirs.msATick, { atMost: 1 });
  }
}

function printTicks(name: string, runs: Record<string, Score & { times: Float64Array }>): void {
  printTable(
    `Ticks of ${name}`,
    Object.entries(runs).map(([run, { goals, times }]) => ({
      Run: run,
      'Goals a tick': goals / times.length,
      'Median, ms': median([...times]),
      'First, with set-up': times[0],
      'Worst of the rest': Math.max(...times.subarray(1)),
    })),
  );
}

/** Slow ground, two lifts, doors, turning, two paces, a faction with forbidden cells, homes and jobs. */
function withEveryRule(fleet: BenchFleet): Job {
  const job = randomJob(fleet);
  const below = seededBelow(2);
  const some = (count: number): Cell[] => distinct(fleet.region, count, below);
  const grid = createGrid(job.grid).toJSON();
  const costs = Array.from({ length: grid.height }, (_, y) =>
    Array.from({ length: grid.width }, (_, x) => (((x >> 4) + 3 * (y >> 4)) % 7 === 0 ? 2 : 1)),
  );
  const ends = some(4);
  const links = ends.map((from, i) => ({ from, to: ends[i ^ 1], cost: 10 }));
  const closures = some(40).map((cell, i) => ({ ...cell, from: 1 + i, until: 21 + i, every: 60 }));
  const forbidden = some(100);
  return {
    ...job,
    grid: { ...grid, costs, links, closures },
    rules: { turnTicks: 1, following: false },
    traitsOf: (mover) => ({
      home: job.starts[mover],
      pace: mover % 4 === 0 ? 2 : 1,
      ...(mover % 2 === 1 && { forbidden }),
    }),
    dwell: 3,
  };
}

export function benchFrames(): void {
  const fleet = loadFleet(WAREHOUSE, 500);
  const turning = (following: boolean): Job => ({
    ...randomJob(fleet),
    rules: { turnTicks: 1, following },
  });
  const runs = {
    'every rule, first in the process': simulate(withEveryRule(fleet), 1000, {}),
    'every rule, again': simulate(withEveryRule(fleet), 1000, {}),
    plain: simulate(randomJob(fleet), 1000, {}),
    'plain, best': simulate(randomJob(fleet), 1000, { effort: 'best' }),
    turning: simulate(turning(true), 1000, {}),
    'turning, commit 4': simulate(turning(true), 1000, { commit: 4 }),
    'turning, no following': simulate(turning(false), 1000, {}),
  };
  printTicks(fleet.name, runs);
  const crowd = loadFleet('random-32-32-20', 200);
  const inCrowd = (following: boolean): Job => ({
    ...randomJob(crowd),
    rules: { turnTicks: 1, following },
  });
  printTicks(crowd.name, {
    turning: simulate(inCrowd(true), 500, {}),
    'turning, commit 4': simulate(inCrowd(true), 500, { commit: 4 }),
    'turning, no following': simulate(inCrowd(false), 500, {}),
  });
  const { times } = runs['every rule, again'];
  printTarget('Every rule: median tick', median([...times]), { atMost: 4 }, ' ms');
  printTarget(
    'Every rule: worst tick after the first, once compiled',
    Math.max(...times.subarray(1)),
    { atMost: 16 },
    ' ms',
  );
}

export function benchRunningLarge(): void {
  const fleet = loadLargeFleet();
  printTicks(fleet.name, {
    plain: simulate(randomJob(fleet), 300, {}),
    turning: simulate({ ...randomJob(fleet), rules: { turnTicks: 1 } }, 300, {}),
  });
  printTarget('Peak memory', peakBytes() / 1e6, { atMost: 1000 }, ' MB');
}

export function benchEndurance(): void {
  const [ticks, part] = [100_000, 20_000];
  const fleet = loadFleet('random-32-32-20', 100);
  const megabytes: number[] = [];
  const { times } = simulate({ ...randomJob(fleet), dwell: 0 }, ticks, {}, (tick) => {
    if (tick % part === 0) megabytes.push(bytesInUse() / 1e6);
  });
  const medians = megabytes.map((_, i) => median([...times.subarray(i * part, (i + 1) * part)]));
  printTable(
    `A long run of ${fleet.name}`,
    medians.map((time, i) => ({
      'Up to tick': (i + 1) * part,
      'Median tick, ms': time,
      'MB in use': megabytes[i],
    })),
  );
  printTarget('Last fifth against the first, time', medians[4] / medians[0], { atMost: 1.25 });
  printTarget('Last fifth against the first, memory', megabytes[4] / megabytes[0], { atMost: 1.1 });
}
