/** `planFleet` at its limits: vast maps and fleets, tight spots, and short time limits. */
import { type Cell, createGrid, type FleetProblem, planFleet } from 'gridmoves';
import { median, peakBytes, timed } from '../support/measure.js';
import { distinct, seededBelow } from '../support/random.js';
import { printTable, printTarget } from '../support/report.js';
import { checked, loadLargeFleet, publicFleet, WAREHOUSE } from './instances.js';
import { figuresOf } from './peer-figures.js';

/** Movers with random trips on a square of which a tenth is walls. */
function scattered(side: number, count: number): { name: string; problem: FleetProblem } {
  const below = seededBelow(side);
  const walls = new Uint8Array(side * side).map(() => Number(below(10) === 0));
  // Walls at this density shut off only single cells and pairs, so a cell with three ways out is joined to all.
  const waysOut = (cell: number): number =>
    [cell - 1, cell + 1, cell - side, cell + side].filter((next) => walls[next] === 0).length;
  const draw = (): Cell[] => {
    const cells = new Set<number>();
    while (cells.size < count) {
      const cell = side * (1 + below(side - 2)) + 1 + below(side - 2);
      if (walls[cell] === 0 && waysOut(cell) > 2) cells.add(cell);
    }
    return [...cells].map((cell) => ({ x: cell % side, y: Math.floor(cell / side) }));
  };
  const goals = draw();
  const movers = draw().map((start, i) => ({ start, goal: goals[i] }));
  const grid = createGrid({ width: side, height: side, walls });
  return { name: `${side}×${side}, ${count}`, problem: { grid, movers } };
}

/** Two rooms, and a door between them that is shut half of the time. Everyone changes rooms. */
function timedDoor(count: number): { name: string; problem: FleetProblem } {
  const below = seededBelow(count);
  const room = (left: number): Cell[] =>
    Array.from({ length: 400 }, (_, i) => ({ x: left + (i % 20), y: Math.floor(i / 20) }));
  const draw = (...lefts: number[]): Cell[] =>
    lefts.flatMap((left) => distinct(room(left), count / 2, below));
  const walls = Array.from(
    { length: 20 },
    (_, y) => '.'.repeat(20) + (y === 10 ? '.' : '#') + '.'.repeat(20),
  );
  const grid = { walls, closures: [{ x: 20, y: 10, from: 1, until: 6, every: 10 }] };
  const goals = draw(21, 0);
  const movers = draw(0, 21).map((start, i) => ({ start, goal: goals[i] }));
  return { name: `A timed door, ${count}`, problem: { grid, movers } };
}

function firstPlanRow({
  name,
  problem,
}: {
  name: string;
  problem: FleetProblem;
}): Record<string, string | number> {
  const { answer, milliseconds } = timed(() => planFleet(problem, { gap: Infinity }));
  const MB = peakBytes() / 1e6;
  const { sumOfCosts: Cost, lowerBound: Bound } = checked(problem, answer);
  return { 'Map, movers': name, Seconds: milliseconds / 1000, Cost, Bound, 'Peak MB so far': MB };
}

export function benchLarge(): void {
  const fleet = loadLargeFleet();
  const rows = [firstPlanRow(fleet)];
  for (const [side, count] of [
    [1024, 5000],
    [512, 20_000],
    [4096, 1000],
  ])
    rows.push(firstPlanRow(scattered(side, count)));
  const peer = figuresOf('lacam0', fleet);
  if (peer?.cost && peer.milliseconds)
    rows.push({
      'Map, movers': 'lacam0 on the first',
      Seconds: peer.milliseconds / 1000,
      Cost: peer.cost,
    });
  printTable('First plans of large fleets, with no limit given', rows);
}

export function benchLargest(): void {
  const row = firstPlanRow(scattered(1024, 100_000));
  printTable('The first plan of the largest fleet, with no limit given', [row]);
  printTarget('Time', Number(row.Seconds), { atMost: 60 }, ' s');
  printTarget('Peak memory', Number(row['Peak MB so far']), { atMost: 4000 }, ' MB');
}

export function benchDoor(): void {
  const { name, problem } = timedDoor(200);
  const first = checked(problem, planFleet(problem, { gap: Infinity }));
  const { sumOfCosts, lowerBound } = checked(problem, planFleet(problem));
  const row = { 'Map, movers': name, Bound: lowerBound, First: first.sumOfCosts, Last: sumOfCosts };
  printTable('The sum of costs with no limit given', [row]);
}

export function benchTimeLimit(): void {
  const overruns: number[] = [];
  const fleets = [
    ...['random-32-32-20', 'room-64-64-8', WAREHOUSE, 'orz900d'].map(publicFleet),
    ...[10, 1000].map((count) => scattered(4096, count)),
  ];
  const rows = fleets.map(({ name, problem }) => {
    planFleet(problem, { timeLimit: 300 });
    const times = [100, 400, 2000].map((timeLimit) => {
      const seeds = timeLimit < 1000 ? [0, 1, 2] : [0];
      const taken = median(
        seeds.map((seed) => timed(() => planFleet(problem, { timeLimit, seed })).milliseconds),
      );
      overruns.push((taken - timeLimit) / Math.max(20, timeLimit / 20));
      return [`${timeLimit} ms`, taken];
    });
    return { 'Map, movers': name, ...Object.fromEntries(times) };
  });
  printTable('Milliseconds taken, by time limit', rows);
  printTarget('Worst overrun, as a share of 5% or 20 ms', Math.max(...overruns), { atMost: 1 });
}
