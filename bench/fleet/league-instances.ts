/** The instances that the League's benchmark runs, each with the figures to set beside ours. */
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Cell } from 'gridmoves';
import { formatMovingAiMap, parseRobotRunners } from 'gridmoves/formats';
import { loadMap } from '../support/maps.js';
import { distinct, seededBelow } from '../support/random.js';
import { dataPath } from './peers.js';

/** Tasks finished. The peers' are from one core of the machine in docs/benchmarks.md. */
export interface Recorded {
  /** EPIBT(3), with its lanes where it has any for the map. */
  epibt?: number;
  /** EPIBT(4) with those lanes and LNS, at 30 ms a tick. */
  epibtLns?: number;
  /** At 30 ms a tick. */
  wppl?: number;
  /** The League's, at 1 s a tick on its own server. */
  record?: number;
}

export interface Entry extends Recorded {
  name: string;
  ticks: number;
  /** Within the public data. Without it, the instance is made here, on the Moving AI map of its name. */
  folder?: string;
  robots?: number;
}

const inFolder = (folder: string, entries: Entry[]): Entry[] =>
  entries.map((entry) => ({ ...entry, folder }));

export const RANDOM_2023 = inFolder('fleets/league/2023', [
  { name: 'MR23-I-04', ticks: 500, epibt: 1501, epibtLns: 1585, wppl: 1658, record: 1741 },
  { name: 'MR23-I-03', ticks: 500, epibt: 2282, epibtLns: 2713, wppl: 2332, record: 3042 },
  { name: 'MR23-I-05', ticks: 1000, epibt: 4561, epibtLns: 7048, wppl: 4506, record: 7432 },
  { name: 'MR23-I-07', ticks: 1000, epibt: 3266, epibtLns: 5220, wppl: 2327, record: 5914 },
  { name: 'MR23-I-08', ticks: 2000, epibt: 3565, epibtLns: 5433, wppl: 4884, record: 6059 },
]);

export const RANDOM_2024 = inFolder('fleets/league/2024', [
  { name: 'RANDOM-01', ticks: 600, record: 696 },
  { name: 'RANDOM-02', ticks: 600, record: 1260 },
  { name: 'RANDOM-03', ticks: 800, record: 2368 },
  { name: 'RANDOM-04', ticks: 1000, record: 2585 },
  { name: 'RANDOM-05', ticks: 2000, record: 3050 },
]);

export const LARGE = inFolder('fleets/league/2023', [
  { name: 'MR23-I-10', ticks: 5000, record: 194_677 },
]);

export const OTHER_MAPS = inFolder('fleets/running', [
  { name: 'sortation_small_0_600', ticks: 500, epibt: 3230, epibtLns: 4976 },
  { name: 'room-64-64-8_0_1000', ticks: 500, epibt: 1067, epibtLns: 1428 },
]);

/** A maze, rooms, a warehouse and a game's map, each with random starts and tasks. */
export const MADE_HERE: Entry[] = [
  { name: 'maze-32-32-4', robots: 200, ticks: 500, epibt: 560 },
  { name: 'room-32-32-4', robots: 200, ticks: 500, epibt: 1055 },
  { name: 'warehouse-10-20-10-2-1', robots: 1000, ticks: 500, epibt: 2123 },
  { name: 'den312d', robots: 500, ticks: 500, epibt: 1023 },
];

const TASKS_MADE = 20_000;

/** The path of the instance's JSON file. One that is made here is written into `scratch`. */
export function fileOf({ name, folder, robots = 0 }: Entry, scratch: string): string {
  if (folder) return dataPath(`${folder}/${name}.json`);
  const { walls, width, region } = loadMap(name, 'fleets/maps');
  const below = seededBelow(robots);
  const list = (cells: Cell[]): string =>
    [cells.length, ...cells.map(({ x, y }) => y * width + x), ''].join('\n');
  const files = {
    mapFile: formatMovingAiMap({ walls }),
    agentFile: list(distinct(region, robots, below)),
    taskFile: list(Array.from({ length: TASKS_MADE }, () => region[below(region.length)])),
  };
  for (const [key, text] of Object.entries(files)) writeFileSync(join(scratch, key), text);
  const names = Object.fromEntries(Object.keys(files).map((key) => [key, key]));
  const file = join(scratch, `${name}.json`);
  writeFileSync(
    file,
    JSON.stringify({ ...names, teamSize: robots, taskAssignmentStrategy: 'roundrobin' }),
  );
  return file;
}

export function readInstance(file: string): ReturnType<typeof parseRobotRunners> {
  return parseRobotRunners(readFileSync(file), {
    readFile: (name) => readFileSync(join(dirname(file), name)),
  });
}
