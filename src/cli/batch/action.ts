/** `batch`: many fleets, several at a time, with a row written as each ends. */
import { availableParallelism } from 'node:os';
import { counted, grouped } from '../../model/text.js';
import { EXIT } from '../errors.js';
import type { Input } from '../input.js';
import { untilInterrupted } from '../interrupt.js';
import { findDestinations, openLog, writeAll } from '../output/files.js';
import { progressBar } from '../progress.js';
import { advise, note } from '../terminal.js';
import { CSV_HEADER, csvRowOf, nameOf, plotOf } from './report.js';
import { type Outcome, perform, type Run, type RunFlags, warmUp } from './runs.js';
import { readSources } from './sources.js';

interface BatchFlags extends RunFlags {
  rows?: number[];
  seed?: number[];
  maps?: string;
  jobs?: number;
  output?: string;
  svg?: string;
}

export async function run(names: readonly string[], flags: BatchFlags): Promise<void> {
  const { rows: sizes, seed: seeds = [0], output = '-', svg, ...common } = flags;
  const inputs: Input[] = [];
  const runs = readSources(names, flags, inputs).flatMap((source) =>
    (sizes ?? [source.rowCount]).flatMap((movers) =>
      seeds.map((seed): Run => ({ source, movers, seed })),
    ),
  );
  const [table, ...plot] = findDestinations({ '--output': output, '--svg': svg }, inputs);
  const jobs = Math.min(runs.length, jobsOf(flags));
  const hasSeeds = seeds.length > 1;

  const append = openLog(table);
  const outcomes: Outcome[] = [];
  const bar = progressBar();
  let [begun, ended] = [0, 0];
  const work = async (signal: AbortSignal): Promise<void> => {
    while (begun < runs.length && !signal.aborted) {
      const index = begun++;
      const outcome = (outcomes[index] = await perform(runs[index], common, signal));
      bar.stop();
      append((ended++ === 0 ? CSV_HEADER : '') + csvRowOf(outcome));
      // A table on standard output is its own progress.
      if (!flags.quiet && (table.kind !== 'standard output' || outcome.status === 'error'))
        note(`[${ended}/${runs.length}] ${nameOf(outcome, hasSeeds)}: ${describe(outcome)}`);
    }
  };
  const show = (): void => bar.update({ phase: 'Runs', done: ended, total: runs.length });
  const ticker = flags.quiet ? undefined : setInterval(show, 100);
  const isCutShort = await untilInterrupted(async (signal) => {
    await warmUp(jobs, flags.threads);
    await Promise.all(Array.from({ length: jobs }, () => work(signal)));
    return signal.aborted;
  }).finally(() => {
    clearInterval(ticker);
    bar.stop();
  });

  if (isCutShort) note(`Interrupted after ${grouped(ended)} of ${counted(runs.length, 'run')}.`);
  process.exitCode = exitCodeOf(outcomes, isCutShort);
  const figure = flags.minimize === 'ticks' ? 'Ticks' : 'Sum of costs';
  await writeAll(plot, () => [plotOf(outcomes, figure, hasSeeds).trimEnd(), '\n']);
}

/** Runs that shared a core would each get less than their time limit. */
function jobsOf(flags: BatchFlags): number {
  const most = Math.max(1, Math.floor(availableParallelism() / (flags.threads ?? 1)));
  if (flags.jobs !== undefined && flags.jobs > most)
    advise(
      `This machine has cores for ${counted(most, 'run')} at a time, so no more are made.`,
      flags,
    );
  return Math.min(most, flags.jobs ?? most);
}

function describe({ status, cost, bound = 0, message }: Outcome): string {
  if (cost === undefined) return `${status}: ${message}`;
  return `${status}, cost ${grouped(cost)}, bound ${grouped(bound)}`;
}

function exitCodeOf(outcomes: readonly Outcome[], isCutShort: boolean): number {
  const statuses = new Set(outcomes.map(({ status }) => status));
  if (statuses.has('error')) return EXIT.badInput;
  if (isCutShort || statuses.has('stopped')) return EXIT.stopped;
  return statuses.has('impossible') ? EXIT.no : EXIT.yes;
}
