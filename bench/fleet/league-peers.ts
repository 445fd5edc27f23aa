/**
 * EPIBT and WPPL, on one core. Each setting names a program one folder below the top of its
 * checkout, as both read their hand-made lanes from there.
 */
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { verifyLeague } from 'gridmoves';
import { formatMovingAiMap } from 'gridmoves/formats';
import { readInstance } from './league-instances.js';

/** EPIBT's depth is fixed when it is built: 3 for the first, and 4 for the second. */
export const SETTINGS = {
  epibt: 'GRIDMOVES_EPIBT_3',
  epibtLns: 'GRIDMOVES_EPIBT_4',
  wppl: 'GRIDMOVES_WPPL',
};
export type Peer = keyof typeof SETTINGS;

export interface Race {
  file: string;
  ticks: number;
  /** Whether this is the map that the peers' authors drew lanes for. */
  hasLanes: boolean;
  scratch: string;
}

const MILLISECONDS_A_TICK = 30;

/** Nothing, if the peer is not set up or cannot run this instance. */
export function racePeer(peer: Peer, race: Race): { tasks: number; msATick: number } | undefined {
  const setting = process.env[SETTINGS[peer]];
  if (!setting) return undefined;
  if (peer !== 'wppl') return raceEpibt(resolve(setting), peer === 'epibtLns', race);
  // It has settings for the League's maps alone.
  return race.hasLanes ? raceWppl(resolve(setting), race) : undefined;
}

function run(program: string, flags: string[], env: object = {}): void {
  execFileSync('taskset', ['-c', '0', program, ...flags], {
    cwd: dirname(dirname(program)),
    env: { ...process.env, OMP_NUM_THREADS: '1', ...env },
    stdio: 'ignore',
  });
}

/** It writes no League output, so the count is its own. It passes over a task on the robot's cell. */
function raceEpibt(
  program: string,
  hasLns: boolean,
  { file, ticks, hasLanes, scratch }: Race,
): { tasks: number; msATick: number } {
  const { grid, starts, tasks } = readInstance(file);
  const saved = (name: string, lines: string[]): string => {
    writeFileSync(join(scratch, name), `${lines.join('\n')}\n`);
    return join(scratch, name);
  };
  const settings = {
    map_type: 'RANDOM',
    planner_type: hasLns ? 'EPIBT_LNS' : 'EPIBT',
    scheduler_type: 'CONST',
    graph_guidance_type: hasLanes ? 'ENABLE' : 'DISABLE',
    map_file: saved('map.txt', [formatMovingAiMap(grid)]),
    agents_path: saved('agents.csv', [
      'agent id,row,col',
      ...starts.map(({ x, y }, id) => `${id},${y},${x}`),
    ]),
    tasks_path: saved('tasks.csv', [
      'targets',
      ...tasks.map(([{ x, y }]) => `${y * grid.width + x}`),
    ]),
    output_path: scratch,
    steps_num: ticks,
    // Without LNS it ends a tick by itself, and must not be cut short.
    step_time: hasLns ? MILLISECONDS_A_TICK : 1000,
    n_tasks: 0,
  };
  run(program, [
    saved(
      'epibt.config',
      Object.entries(settings).map((pair) => pair.join(' = ')),
    ),
  ]);
  const rows = readFileSync(join(scratch, '0/metrics.csv'), 'utf8').split('\n');
  const metrics = Object.fromEntries(rows.map((row) => row.split(',')));
  return {
    tasks: Number(metrics['finished tasks']),
    msATick: Number(metrics['avg planner time (ms)']),
  };
}

function raceWppl(
  program: string,
  { file, ticks, scratch }: Race,
): { tasks: number; msATick: number } {
  const own = join(dirname(dirname(program)), 'configs/random-32-32-20.json');
  const settings = JSON.parse(readFileSync(own, 'utf8'));
  settings.LNS.cutoffTime = MILLISECONDS_A_TICK / 1000;
  const [config, result] = ['wppl.json', 'wppl-output.json'].map((name) => join(scratch, name));
  writeFileSync(config, JSON.stringify(settings));
  const flags = [
    '-i',
    file,
    '-o',
    result,
    '--simulationTime',
    `${ticks}`,
    '--fileStoragePath',
    scratch,
  ];
  run(program, flags, { CONFIG_PATH: config, LNS_NUM_THREADS: '1' });
  const output = JSON.parse(readFileSync(result, 'utf8'));
  const { violations, tasksFinished } = verifyLeague(readInstance(file), output);
  if (violations.length > 0) throw new Error(`WPPL: ${violations[0].message}`);
  const seconds = (output.plannerTimes as number[]).reduce((sum, time) => sum + time);
  return { tasks: tasksFinished, msATick: (1000 * seconds) / ticks };
}
