/** `planFleet` with movers that turn on the spot, against the same fleets without. */
import { type FleetProblem, planFleet } from 'gridmoves';
import { race, timedAlone } from '../support/measure.js';
import { printTable, printTarget, ratio } from '../support/report.js';
import { type BenchFleet, checked, loadFleet, WAREHOUSE } from './instances.js';

const SECONDS = 5;
const LARGE_MAPS = [
  WAREHOUSE,
  'warehouse-10-20-10-2-2',
  'den520d',
  'Paris_1_256',
  'random-64-64-10',
];
/** Aisles two cells wide, large and small, and then the same with aisles of one. */
const WAREHOUSES = ['20-40-10-2-2', '10-20-10-2-2', '20-40-10-2-1', '10-20-10-2-1'];

function fleetOn(map: string, movers: number): BenchFleet {
  return loadFleet(map, movers, `fleets/maps/${map}-random-1.scen`, 'fleets/maps');
}

const turning = (problem: FleetProblem): FleetProblem => ({ ...problem, turnTicks: 1 });

export function benchTurning(): void {
  benchFirstPlan();
  benchWarehouses();
}

function benchFirstPlan(): void {
  const ratios: number[] = [];
  const rows = LARGE_MAPS.map((map) => {
    const { name, problem } = fleetOn(map, 1000);
    const options = { gap: Infinity };
    checked(turning(problem), planFleet(turning(problem), options));
    const times = race(
      {
        without: () => planFleet(problem, options).status,
        turning: () => planFleet(turning(problem), options).status,
      },
      { rounds: 3, timer: timedAlone },
    );
    ratios.push(times.turning / times.without);
    return {
      'Map, movers': name,
      'Without, ms': times.without,
      'Turning, ms': times.turning,
      Ratio: ratio(times.turning / times.without),
    };
  });
  printTable('A first plan for turning movers', rows);
  printTarget('Turning against not, at worst', Math.max(...ratios), { atMost: 3 });
}

function benchWarehouses(): void {
  const fleets = WAREHOUSES.map((size) => {
    const { name, problem } = fleetOn(`warehouse-${size}`, 500);
    const result = planFleet(turning(problem), { timeLimit: 1000 * SECONDS });
    const { sumOfCosts, lowerBound } = checked(turning(problem), result);
    return { name, sumOfCosts, lowerBound, above: 100 * (sumOfCosts / lowerBound - 1) };
  });
  printTable(
    `Turning movers in warehouses, after ${SECONDS} s`,
    fleets.map(({ name, sumOfCosts, lowerBound, above }) => ({
      'Map, movers': name,
      'Sum of costs': sumOfCosts,
      Bound: lowerBound,
      'Above it, %': above,
    })),
  );
  for (const { name, above } of fleets)
    printTarget(`Above the bound on ${name}`, above, { atMost: 15 }, '%');
}
