/** The public fleets in GRIDMOVES_DATA, or random movers on generated maps without it. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Cell, createGrid, type FleetProblem, type FleetResult, verify } from 'gridmoves';
import { parseScenario } from 'gridmoves/formats';
import Papa from 'papaparse';
import { loadMap, readData } from '../support/maps.js';
import { distinct, seededBelow } from '../support/random.js';

export const WAREHOUSE = 'warehouse-20-40-10-2-2';

export interface BenchFleet {
  name: string;
  problem: FleetProblem;
  /** Where movers may be sent. */
  region: Cell[];
  /** Within the public data. */
  mapFile: string;
  scenarioFile: string;
}

/** A table of the public data, as a record a row. */
export function readRows(name: string): Record<string, string>[] | undefined {
  const table = readData(name);
  if (table === undefined) return undefined;
  return Papa.parse<Record<string, string>>(table, { header: true, skipEmptyLines: true }).data;
}

/** The first `rows` lines of a scenario. */
export function loadFleet(
  map: string,
  rows: number,
  scenarioFile = `movingai/${map}-random-1.scen`,
  folder = 'movingai',
): BenchFleet {
  const { name, walls, region } = loadMap(map, folder);
  const scenario = readData(scenarioFile);
  const movers =
    scenario === undefined
      ? randomMovers(region, rows)
      : parseScenario(scenario)
          .slice(0, rows)
          .map(({ start, goal }) => ({ start, goal }));
  const problem = { grid: createGrid({ walls }), movers };
  return {
    name: `${name}, ${movers.length}`,
    problem,
    region,
    mapFile: `${folder}/${map}.map`,
    scenarioFile,
  };
}

/** One of the 33 maps of the Moving AI MAPF set, with its scenario's whole fleet. */
export function publicFleet(map: string): BenchFleet {
  return loadFleet(map, 1000, `fleets/maps/${map}-random-1.scen`, 'fleets/maps');
}

/** All of them, or those that GRIDMOVES_MAPS names, one at a time. */
export function* publicFleets(): Generator<BenchFleet, void, void> {
  const folder = process.env.GRIDMOVES_DATA;
  const files = folder ? readdirSync(join(folder, 'fleets/maps')) : [`${WAREHOUSE}.map`];
  const all = files.filter((file) => file.endsWith('.map')).map((file) => file.slice(0, -4));
  for (const map of process.env.GRIDMOVES_MAPS?.split(',') ?? all) yield publicFleet(map);
}

export function loadLargeFleet(): BenchFleet {
  return loadFleet(WAREHOUSE, 10_000, `fleets/${WAREHOUSE}-10000agents-1.scen`);
}

function randomMovers(region: readonly Cell[], count: number): FleetProblem['movers'] {
  const below = seededBelow(count);
  const goals = distinct(region, count, below);
  return distinct(region, count, below).map((start, i) => ({ start, goal: goals[i] }));
}

/** The figures of a plan that `verify` accepts. */
export function checked(
  problem: FleetProblem,
  result: FleetResult,
): { sumOfCosts: number; ticks: number; lowerBound: number } {
  if (!('tracks' in result)) throw new Error(result.message);
  const [violation] = verify({ ...problem, kind: 'fleet' }, result).violations;
  if (violation) throw new Error(violation.message);
  return result;
}
