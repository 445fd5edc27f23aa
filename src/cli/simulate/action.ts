/** `simulate`: runs a fleet on work that never ends, once for each size asked for, and reports on it. */
import { setImmediate } from 'node:timers/promises';
import { counted, grouped } from '../../model/text.js';
import { formatLeagueOutput, formatStatistics, type Simulation } from '../../simulation/index.js';
import { flagGiven, type OutputFlags } from '../commands/flags.js';
import { UsageError } from '../errors.js';
import { untilInterrupted } from '../interrupt.js';
import { viewOf } from '../output/follow.js';
import { findOutputs, writeOutputs } from '../output/report.js';
import { picture, play } from '../output/show.js';
import { progressBar } from '../progress.js';
import { advise, print } from '../terminal.js';
import {
  describeRules,
  describeRun,
  describeSizes,
  heatMapOf,
  plotOf,
  type Run,
  scoreOf,
  toJson,
} from './report.js';
import { RULE_FLAGS, type Setup, type SetupFlags, setUp } from './setup.js';

interface Flags extends SetupFlags, OutputFlags {
  ticks: number;
  timeLimit?: number;
  leagueOutput?: string;
  csv?: string;
  plot?: string;
  heatMap?: string;
}

/** Movers times ticks. A run that is not kept takes no more memory as it goes on. */
const MOST_STEPS_AS_TRACKS = 5_000_000;
/** A League output takes four bytes a step, and must stay a file that `verify` can read. */
const MOST_STEPS_FOR_LEAGUE = 55_000_000;
/** Ctrl-C is heard only when the event loop turns. */
const LISTENING_MILLISECONDS = 20;

export async function run(argument: string, flags: Flags): Promise<void> {
  const setup = setUp(argument, flags);
  const sizes = flags.movers ?? [undefined];
  if (sizes.length > 1) refuseOneRunFlags(flags);
  if (flags.leagueOutput !== undefined) refuseOtherRules(setup, flags);
  const outputs = findOutputs(flags, setup.inputs, {
    '--league-output': flags.leagueOutput,
    '--csv': flags.csv,
    '--plot': flags.plot,
    '--heat-map': flags.heatMap,
  });
  const isDrawn = (flags.animate ?? flags.svg ?? flags.mapfPlan) !== undefined;
  const needsTracks = sizes.length === 1 && (isDrawn || (flags.json ?? flags.output) !== undefined);

  const runs: Run[] = [];
  const last = await untilInterrupted(async (signal) => {
    for (let i = 0; ; i++) {
      const started = await setup.start(sizes[i], needsTracks || flags.leagueOutput !== undefined);
      const movers = started.simulation.fleet.ids.length;
      if (flags.follow) viewOf(started.simulation.snapshot().problem, flags);
      if (needsTracks)
        refuseLongRun(movers, flags.ticks, MOST_STEPS_AS_TRACKS, 'written as tracks or animated');
      if (flags.leagueOutput)
        refuseLongRun(movers, flags.ticks, MOST_STEPS_FOR_LEAGUE, 'written for the League');
      const label = sizes.length > 1 ? `${counted(movers, 'mover')}, ` : '';
      const { milliseconds, seconds } = await runTicks(started.simulation, flags, label, signal);
      const figures = started.simulation.statistics();
      runs.push({ figures, milliseconds, work: started.work });
      if (figures.ticks < flags.ticks) {
        const which = sizes.length > 1 ? ` of ${counted(movers, 'mover')}` : '';
        advise(
          `${signal.aborted ? 'Ctrl-C' : '--time-limit'} ended the run${which} after ${counted(figures.ticks, 'tick')}.`,
          flags,
        );
      }
      if (signal.aborted || i === sizes.length - 1) return { ...started, seconds };
    }
  });

  const { simulation, seconds } = last;
  const { figures } = runs.at(-1)!;
  const end = simulation.snapshot();
  const kept = needsTracks ? simulation.recording() : undefined;
  const { problem, goals } = kept ?? end;
  const result = kept?.result;
  const view = { ...viewOf(problem, flags), goals };
  await writeOutputs(outputs, flags, {
    problem,
    result,
    view,
    json: () =>
      toJson(
        kept
          ? { ...figures, tracks: kept.result.tracks, goals }
          : { runs: runs.map((each) => each.figures) },
      ),
    others: {
      '--league-output': () => formatLeagueOutput(setup.instance!, simulation, seconds),
      '--csv': () => [formatStatistics(runs.map((each) => each.figures))],
      '--plot': () => [plotOf(runs)],
      '--heat-map': () => [heatMapOf(simulation, figures)],
    },
  });

  if (flags.quiet) print(runs.map(scoreOf).join('\n'));
  if (!outputs.forPerson) return;
  print(sizes.length > 1 ? describeSizes(runs) : describeRun(runs[0]));
  if (setup.instance)
    print(describeRules(setup.instance, problem, last.work, changedRules(setup, flags)));
  if (sizes.length > 1) return;
  print('');
  if (flags.animate && result) return play(problem, result, view);
  print(picture(end.problem, undefined, 'stdout', { ...view, goals: end.goals, tick: 0 }));
}

async function runTicks(
  simulation: Simulation,
  { ticks, timeLimit = Infinity, leagueOutput }: Flags,
  label: string,
  signal: AbortSignal,
): Promise<{ milliseconds: number; seconds: number[] }> {
  const bar = progressBar();
  const seconds: number[] = [];
  const began = performance.now();
  let [now, listenedAt, jobs] = [began, began, 0];
  try {
    for (let done = 1; done <= ticks && now - began < timeLimit && !signal.aborted; done++) {
      const before = now;
      jobs += simulation.step().finished.length;
      now = performance.now();
      if (leagueOutput !== undefined) seconds.push((now - before) / 1000);
      bar.update({ phase: `${label}${grouped(jobs)} done; tick`, done, total: ticks });
      if (now - listenedAt < LISTENING_MILLISECONDS) continue;
      await setImmediate();
      listenedAt = now;
    }
  } finally {
    bar.stop();
  }
  return { milliseconds: now - began, seconds };
}

function refuseOneRunFlags(flags: Flags): void {
  const stray = (['svg', 'animate', 'mapfPlan', 'follow', 'leagueOutput'] as const).find(
    (key) => flags[key] !== undefined,
  );
  if (stray)
    throw new UsageError(`${flagGiven(flags, stray)} shows one run; give --movers one number`);
}

/** The flags under which a run is no longer the instance's. */
function changedRules({ instance }: Setup, flags: Flags): string[] {
  const { actionTicks, deal } = instance!.league;
  const own: Partial<Flags> = {
    turnTicks: actionTicks,
    pace: actionTicks,
    deal,
    diagonals: 'never',
    facing: 'east',
    following: true,
  };
  return ([...RULE_FLAGS, 'deal'] as const)
    .filter((key) => flags[key] !== undefined && flags[key] !== own[key])
    .map((key) => flagGiven(flags, key));
}

function refuseOtherRules(setup: Setup, flags: Flags): void {
  if (!setup.instance) throw new UsageError('--league-output needs a League instance');
  const [changed] = changedRules(setup, flags);
  if (changed)
    throw new UsageError(
      `--league-output needs the instance's own rules, which ${changed} changes`,
    );
}

function refuseLongRun(movers: number, ticks: number, most: number, how: string): void {
  if (movers * ticks <= most) return;
  throw new UsageError(
    `a run that is ${how} is limited to ${grouped(most)} steps; for ${counted(movers, 'mover')}, pass --ticks ${grouped(Math.floor(most / movers))} or fewer`,
  );
}
