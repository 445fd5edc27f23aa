/** The figures of simulations: for a person, as JSON and as charts. */
import type { Deal, FleetProblem, LeagueInstance } from '../../index.js';
import { counted, grouped } from '../../model/text.js';
import { renderHeatMap, renderPlot } from '../../render/index.js';
import type { Simulation, Spread, Statistics, Work } from '../../simulation/index.js';
import { answerLine } from '../output/summary.js';
import { painter } from '../terminal.js';
import { BY_CELLS } from './instance.js';

export interface Run {
  readonly figures: Statistics;
  readonly milliseconds: number;
  readonly work?: Work;
}

const MOST_STRANDED_NAMED = 10;

const DEALING: Readonly<Record<Deal, string>> = {
  roundrobin: 'are dealt round robin',
  roundrobin_fixed: 'are dealt round robin, once',
  greedy: 'go to whoever is free',
  pool: 'come from a pool',
};

const brief = (figure: number): string => grouped(Number(figure.toPrecision(3)));
const percent = (share: number): string =>
  share > 0 && share < 0.005 ? '<1%' : `${Math.round(100 * share)}%`;

/** Where the fleet chooses among jobs, whole jobs are the score. Otherwise every goal is. */
function measureOf({ work }: Run): 'Jobs finished' | 'Tasks finished' | 'Goals reached' {
  if (work?.kind === 'deliveries') return 'Jobs finished';
  return work?.kind === 'tasks' && work.deal === 'pool' ? 'Tasks finished' : 'Goals reached';
}

export function scoreOf(run: Run): number {
  return measureOf(run) === 'Goals reached' ? run.figures.goalsReached : run.figures.jobsFinished;
}

const rateOf = (run: Run): number => scoreOf(run) / Math.max(1, run.figures.ticks);

export function describeRun(run: Run): string {
  const { figures, milliseconds } = run;
  const { movers, ticks, shares } = figures;
  const spent = Object.entries(shares).filter(([, share]) => share > 0);
  const lines = [
    `${answerLine(measureOf(run), scoreOf(run), painter())} (${brief(rateOf(run))} a tick)`,
    `${counted(movers, 'mover')} for ${counted(ticks, 'tick')}, at ${brief(milliseconds / Math.max(1, ticks))} ms a tick.`,
  ];
  if (spent.length > 0)
    lines.push(
      `Their time: ${spent.map(([what, share]) => `${percent(share)} ${what}`).join(', ')}.`,
    );
  if (figures.jobsFinished > 0) {
    const row = (name: string, { mean, p50, p90, p99, max }: Spread): string[] => [
      name,
      brief(mean),
      ...[p50, p90, p99, max].map(grouped),
    ];
    const rows = [
      ['Ticks a job', 'mean', 'median', '90%', '99%', 'most'],
      row('  until finished', figures.jobTicks),
      ...(figures.goalsReached > figures.jobsFinished
        ? [row('  until its first cell', figures.pickupTicks)]
        : []),
      row('  waiting for others', figures.waitTicks),
    ];
    lines.push(table(rows, 1));
  }
  return [...lines, ...describeTrouble(figures)].join('\n');
}

export function describeSizes(runs: readonly Run[]): string {
  const spread = ({ p50, p90, p99 }: Spread): string => [p50, p90, p99].join(' / ');
  const header = [
    'Movers',
    measureOf(runs[0]).split(' ')[0],
    'A tick',
    'Moving',
    'Turning',
    'Waiting',
    'Job ticks',
    'Wait ticks',
  ];
  const rows = runs.map((run) => {
    const { movers, shares, jobTicks, waitTicks } = run.figures;
    const spent = [shares.moving, shares.turning, shares.waiting].map(percent);
    return [
      grouped(movers),
      grouped(scoreOf(run)),
      brief(rateOf(run)),
      ...spent,
      spread(jobTicks),
      spread(waitTicks),
    ];
  });
  const trouble = runs.flatMap(({ figures }) =>
    describeTrouble(figures).map((line) => `Of ${grouped(figures.movers)}: ${line}`),
  );
  return [
    table([header, ...rows], 0),
    `${counted(runs[0].figures.ticks, 'tick')} a run. Ticks until a job is finished, and of waiting for others in it,`,
    'are given as median / 90% / 99%.',
    ...trouble,
  ].join('\n');
}

function describeTrouble({
  stranded,
  jobsDropped,
  oldestJob,
  jobTicks,
  jobsFinished,
}: Statistics): string[] {
  const lines: string[] = [];
  if (jobsFinished > 0 && oldestJob > jobTicks.max)
    lines.push(`One job is still open after ${counted(oldestJob, 'tick')}, longer than any took.`);
  if (jobsDropped > 0) lines.push(`Given up as out of reach: ${counted(jobsDropped, 'job')}.`);
  if (stranded.length === 0) return lines;
  const some =
    stranded.slice(0, MOST_STRANDED_NAMED).join(', ') +
    (stranded.length > MOST_STRANDED_NAMED ? ', …' : '');
  return [...lines, `With no way to a goal: ${counted(stranded.length, 'mover')} (${some}).`];
}

/** `changes` are the flags that depart from the instance. */
export function describeRules(
  { league: { year, deal, actionTicks, delays } }: LeagueInstance,
  { turnTicks }: FleetProblem,
  work: Work | undefined,
  changes: readonly string[],
): string {
  const dealing = DEALING[(work?.kind === 'tasks' && work.deal) || deal];
  if (changes.length > 0)
    return `This is not a League score, because of ${changes.join(' and ')}: robots ${turnTicks ? 'turn' : 'do not turn'}, and tasks ${dealing}.`;
  const rules = `By the League's rules of ${year}: robots turn, and tasks ${dealing}.`;
  if (year < 2026) return rules;
  const delayed = delays ? ', and delays are drawn as the instance says' : '';
  return `${rules}\nAn action takes ${counted(actionTicks, 'tick')}${delayed}.\n${BY_CELLS}`;
}

/** The first `words` columns are set left, and the numbers right. */
function table(rows: readonly string[][], words: number): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const padded = (text: string, column: number): string =>
    column < words ? text.padEnd(widths[column]) : text.padStart(widths[column]);
  return rows.map((row) => row.map(padded).join('  ')).join('\n');
}

/** A line for each figure, and for each track, goal or run. */
export function toJson(fields: object): string {
  const members = Object.entries(fields).map(([key, value]) => {
    const isLong = Array.isArray(value) && typeof value[0] === 'object';
    const text = isLong
      ? `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(',\n')}\n  ]`
      : JSON.stringify(value);
    return `"${key}": ${text}`;
  });
  return `{\n  ${members.join(',\n  ')}\n}\n`;
}

export function plotOf(runs: readonly Run[]): string {
  const lengths = [...new Set(runs.map(({ figures }) => figures.ticks))];
  const ran = runs.filter(({ figures }) => figures.ticks > 0);
  return renderPlot({
    title: 'Throughput against the size of the fleet',
    note: `Runs of ${lengths.map(grouped).join(' or ')} ticks`,
    xLabel: 'Movers',
    yLabel: `${measureOf(runs[0])} a tick`,
    series: [{ points: ran.map((run) => ({ x: run.figures.movers, y: rateOf(run) })) }],
  });
}

export function heatMapOf(
  { fleet, congestion }: Simulation,
  { movers, ticks }: Statistics,
): string {
  return renderHeatMap(fleet.grid, congestion, {
    title: `Congestion: ${counted(movers, 'mover')} for ${counted(ticks, 'tick')}`,
    unit: 'Ticks for which a mover with work stood waiting on the cell',
  });
}
