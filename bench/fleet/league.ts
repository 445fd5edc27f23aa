/**
 * The League of Robot Runners by its own rules. Each of our figures is a run of the built command,
 * whose output `gridmoves verify` has recounted. Its time and memory are the whole process's, with
 * reading the instance and writing the output.
 *
 * GRIDMOVES_INSTANCES keeps the instances whose names contain one of its words, such as I-04,maze.
 * GRIDMOVES_EFFORT replaces a part's effort. GRIDMOVES_TICKS shortens every run, after which only
 * peers that are raced can be compared.
 */
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { LeagueVerdict } from 'gridmoves';
import { geometricMean } from '../support/measure.js';
import { figure, printTable, printTarget, ratio } from '../support/report.js';
import {
  type Entry,
  fileOf,
  LARGE,
  MADE_HERE,
  OTHER_MAPS,
  RANDOM_2023,
  RANDOM_2024,
} from './league-instances.js';
import { type Peer, racePeer, SETTINGS } from './league-peers.js';

interface Part {
  title: string;
  effort: string;
  entries: readonly Entry[];
  /** Each instance is set against the best of these. */
  rivals: readonly (Peer | 'record')[];
  leastRatio: number;
  mostMilliseconds?: number;
  mostMegabytes?: number;
  mustBeatOne?: boolean;
}

/** Five times the work of 'best', and about a tenth of the League's second. */
const RECORD_EFFORT = '400';

const PARTS: Record<string, Part> = {
  'league-fast': {
    title: "'fast' against EPIBT with its lanes",
    effort: 'fast',
    entries: RANDOM_2023,
    rivals: ['epibt'],
    leastRatio: 1.15,
    mostMilliseconds: 5,
  },
  'league-maps': {
    title: "'fast' on other maps, against EPIBT without lanes",
    effort: 'fast',
    entries: [...OTHER_MAPS, ...MADE_HERE],
    rivals: ['epibt'],
    leastRatio: 1.3,
  },
  'league-best': {
    title: "'best' against EPIBT with LNS and WPPL, at 30 ms",
    effort: 'best',
    entries: [...RANDOM_2023, ...OTHER_MAPS],
    rivals: ['epibtLns', 'wppl'],
    leastRatio: 1.05,
    mostMilliseconds: 30,
  },
  'league-2024': {
    title: "'best' against the records of 2024",
    effort: 'best',
    entries: RANDOM_2024,
    rivals: ['record'],
    leastRatio: 0.9,
  },
  'league-records': {
    title: 'Up to a second a tick, against the records',
    effort: RECORD_EFFORT,
    entries: [...RANDOM_2023, ...RANDOM_2024],
    rivals: ['record'],
    leastRatio: 1,
    mostMilliseconds: 1000,
    mustBeatOne: true,
  },
  'league-large': {
    title: '10,000 robots against the record',
    effort: 'fast',
    entries: LARGE,
    rivals: ['record'],
    leastRatio: 0.9,
    mostMilliseconds: 200,
    mostMegabytes: 1024,
  },
};

export const LEAGUE_PARTS = Object.fromEntries(
  Object.entries(PARTS).map(([name, part]) => [name, () => benchPart(part)]),
);

/** They take many minutes, so they run only when they are named. */
export const LONG_LEAGUE_PARTS = ['league-records', 'league-large'];

const COMMAND = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const REPORT_USAGE = `data:text/javascript,process.on('exit',()=>console.log(JSON.stringify(process.resourceUsage())))`;
const NAMES = { epibt: 'EPIBT', epibtLns: 'EPIBT with LNS', wppl: 'WPPL', record: 'Record' };

interface Score {
  robots: number;
  tasks: number;
  msATick: number;
  megabytes: number;
}

function runOurs(file: string, ticks: number, effort: string, scratch: string): Score {
  const output = join(scratch, 'output.json');
  const flags = ['--ticks', `${ticks}`, '--effort', effort, '--league-output', output, '--quiet'];
  const printed = execFileSync(
    process.execPath,
    ['--import', REPORT_USAGE, COMMAND, 'simulate', file, ...flags],
    { encoding: 'utf8' },
  );
  const usage: NodeJS.ResourceUsage = JSON.parse(printed.trim().split('\n').at(-1)!);
  const checked = spawnSync(process.execPath, [COMMAND, 'verify', file, output, '--json'], {
    encoding: 'utf8',
  });
  if (checked.status !== 0) throw new Error(`${file}: ${checked.stdout}${checked.stderr}`);
  const verdict: LeagueVerdict = JSON.parse(checked.stdout);
  if (verdict.ticks !== ticks)
    throw new Error(`${file}: the run ended after ${verdict.ticks} ticks`);
  return {
    robots: verdict.movers,
    tasks: verdict.tasksFinished,
    msATick: (usage.userCPUTime + usage.systemCPUTime) / 1000 / ticks,
    megabytes: usage.maxRSS / 1024,
  };
}

function measure(
  entry: Entry,
  { rivals }: Part,
  effort: string,
): Score & { row: Record<string, string | number>; ratio?: number } {
  const scratch = mkdtempSync(join(tmpdir(), 'gridmoves-bench-'));
  try {
    const file = fileOf(entry, scratch);
    const ticks = Math.min(entry.ticks, Number(process.env.GRIDMOVES_TICKS ?? Infinity));
    const ours = runOurs(file, ticks, effort, scratch);
    const isRecorded = ticks === entry.ticks && process.env.GRIDMOVES_DATA !== undefined;
    const row: Record<string, string | number> = {
      Instance: process.env.GRIDMOVES_DATA ? entry.name : `generated for ${entry.name}`,
      Robots: ours.robots,
      Ticks: ticks,
      Tasks: ours.tasks,
      'CPU ms a tick': ours.msATick,
      MB: Math.round(ours.megabytes),
    };
    let best = 0;
    for (const rival of rivals) {
      const race = { file, ticks, scratch, hasLanes: RANDOM_2023.includes(entry) };
      const raced =
        rival === 'record' || !process.env.GRIDMOVES_DATA ? undefined : racePeer(rival, race);
      const tasks = raced?.tasks ?? (isRecorded ? entry[rival] : undefined);
      const source = raced
        ? ` (raced, ${figure(raced.msATick)} ms)`
        : rival === 'record'
          ? ''
          : ' (recorded)';
      row[NAMES[rival]] = tasks === undefined ? '' : figure(tasks) + source;
      best = Math.max(best, tasks ?? 0);
    }
    if (best === 0) return { ...ours, row };
    return { ...ours, row: { ...row, Ratio: ratio(ours.tasks / best) }, ratio: ours.tasks / best };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function benchPart(part: Part): void {
  const { GRIDMOVES_INSTANCES: words = '', GRIDMOVES_EFFORT: effort = part.effort } = process.env;
  const entries = part.entries.filter(
    ({ name, folder }) =>
      words.split(',').some((word) => name.includes(word)) &&
      (process.env.GRIDMOVES_DATA || !folder),
  );
  if (entries.length === 0)
    return console.log(`\nSkipped "${part.title}": none of its instances is at hand.`);
  const scores = entries.map((entry) => {
    const score = measure(entry, part, effort);
    // A part may take long, so each result shows as it comes.
    console.error(
      Object.values(score.row)
        .map((cell) => (typeof cell === 'number' ? figure(cell) : cell))
        .join('  '),
    );
    return score;
  });
  printTable(
    `League: ${part.title} (effort ${effort})`,
    scores.map(({ row }) => row),
  );

  const unraced = part.rivals.flatMap((rival) =>
    rival === 'record' || process.env[SETTINGS[rival]] ? [] : SETTINGS[rival],
  );
  if (unraced.length > 0)
    console.log(`To race in place of the recorded figures, set ${unraced.join(' and ')}.\n`);
  const ratios = scores.flatMap((score) => score.ratio ?? []);
  if (ratios.length > 0) {
    const range = `${ratio(Math.min(...ratios))} to ${ratio(Math.max(...ratios))}`;
    printTarget(
      `Tasks, geometric mean of ${ratios.length} of ${part.entries.length} (${range})`,
      geometricMean(ratios),
      { atLeast: part.leastRatio },
    );
    if (part.mustBeatOne)
      printTarget('Records beaten', ratios.filter((each) => each > 1).length, { atLeast: 1 }, '');
  }
  const most = (key: 'msATick' | 'megabytes'): number =>
    Math.max(...scores.map((score) => score[key]));
  if (part.mostMilliseconds)
    printTarget(
      'CPU time a tick, at worst',
      most('msATick'),
      { atMost: part.mostMilliseconds },
      ' ms',
    );
  if (part.mostMegabytes)
    printTarget('Peak memory', most('megabytes'), { atMost: part.mostMegabytes }, ' MB');
}
