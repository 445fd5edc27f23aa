/**
 * Replays a run in the League of Robot Runners' own JSON, and counts its tasks again. Of the output
 * it believes only the actions and the schedule: the starts and the tasks come from the instance.
 */
import {
  type CheckedInstance,
  type LeagueInstance,
  type LeagueYear,
  readInstance,
} from '../../model/league.js';
import { readFields } from '../../model/read/values.js';
import type { Violation } from '../../model/result-types.js';
import { counted, grouped } from '../../model/text.js';
import { Findings } from '../findings.js';
import { type Event, type Output, readOutput, TIMED_OUT, WAIT } from './output.js';
import { Robots } from './robots.js';
import { Pool, Queues, type Tasks } from './tasks.js';

export interface LeagueVerdict {
  valid: boolean;
  year: LeagueYear;
  movers: number;
  /** The ticks replayed. The replay ends with the first that breaks a rule. */
  ticks: number;
  /** The score, as the replay counts it. */
  tasksFinished: number;
  violations: Violation[];
}

/**
 * `output` is the parsed JSON. `movers` is for a run by the first so many of the team. A broken rule
 * is a violation; an output that is not in the League's form throws. O(movers × ticks).
 */
export function verifyLeague(
  instance: LeagueInstance,
  output: object,
  options: { movers?: number } = {},
): LeagueVerdict {
  const checked = readInstance(instance, readFields(options, 'options', ['movers']).movers);
  const run = readOutput(output);
  const findings = new Findings();
  checkFit(checked, run, findings);
  const counts = findings.any ? { ticks: 0, tasksFinished: 0 } : replay(checked, run, findings);
  const { valid, violations } = findings.verdict('unchecked');
  return { valid, year: checked.year, movers: checked.starts.length, ...counts, violations };
}

/** Whether this is a run of this instance at all. */
function checkFit(
  { year, starts, grid, actionTicks }: CheckedInstance,
  run: Output,
  findings: Findings,
): void {
  if (run.year !== year)
    return findings.add(
      'wrong-kind',
      `The output is in the form of ${run.year}, but the instance is of ${year}.`,
    );
  if ((run.actionTicks ?? actionTicks) !== actionTicks)
    findings.add(
      'wrong-kind',
      `An action takes ${counted(run.actionTicks!, 'tick')} in the output, but ${grouped(actionTicks)} in the instance.`,
    );
  const sizes = [
    run.teamSize,
    run.paths.length,
    run.starts?.length,
    run.schedule?.length,
    run.delays?.length,
  ];
  const otherSize = sizes.find((size) => size !== undefined && size !== starts.length);
  if (otherSize !== undefined)
    return findings.add(
      'wrong-track-count',
      `The output is for ${counted(otherSize, 'robot')}, but the team is ${grouped(starts.length)}.`,
    );

  run.starts?.forEach(([row, column, facing], robot) => {
    const [y, x] = [Math.floor(starts[robot] / grid.size.width), starts[robot] % grid.size.width];
    if (row !== y || column !== x || facing !== 'E')
      findings.add(
        'wrong-start',
        `Robot ${robot} must start in row ${y} and column ${x}, facing east.`,
        { piece: robot },
      );
  });
  const ticks = run.paths[0].length;
  run.paths.forEach(({ length }, robot) => {
    if (length !== ticks)
      findings.add(
        'malformed-track',
        `Robot ${robot} has ${counted(length, 'action')}, but robot 0 has ${grouped(ticks)}.`,
        { piece: robot },
      );
  });
}

function replay(
  instance: CheckedInstance,
  run: Output,
  findings: Findings,
): Pick<LeagueVerdict, 'ticks' | 'tasksFinished'> {
  const robots = new Robots(instance, run, findings);
  const tasks = run.schedule ? new Pool(instance, run.schedule, findings) : new Queues(instance);
  let ticks = 0;
  while (ticks < run.paths[0].length && !findings.any) {
    robots.step(++ticks);
    // The kit of 2024 leaves the tasks alone while it waits for a planner that is late.
    const isSkipped = run.year === 2024 && run.paths.every((path) => path[ticks - 1] === TIMED_OUT);
    if (!isSkipped && !findings.any) tasks.update(ticks, robots.cells);
  }
  if (!findings.any) {
    checkDelays(run, findings);
    checkFigures(run, tasks, ticks, findings);
  }
  return { ticks, tasksFinished: tasks.finished };
}

/** The delays are the output's own: the kit draws them with its C++ library's generator. */
function checkDelays({ delays = [], paths }: Output, findings: Findings): void {
  delays.forEach((spans, robot) => {
    let checkedTo = 0;
    for (const [from, until] of spans.toSorted((a, b) => a[0] - b[0])) {
      for (let at = Math.max(from, checkedTo); at < Math.min(until, paths[robot].length); at++) {
        if (paths[robot][at] >= WAIT) continue;
        const message = `Robot ${robot} acts at tick ${at + 1}, though it is delayed until tick ${until}.`;
        return findings.add('too-fast', message, { tick: at + 1, piece: robot });
      }
      checkedTo = Math.max(checkedTo, until);
    }
  });
}

function checkFigures(run: Output, tasks: Tasks, ticks: number, findings: Findings): void {
  if (run.claimed !== tasks.finished)
    findings.wrongFigure('numTaskFinished', run.claimed, tasks.finished);
  // The kit counts only the ticks in which a robot had a goal, so it may give fewer than were run.
  const lastEvent = tasks.events.at(-1)?.[0] ?? 0;
  const { makespan = ticks } = run;
  if (makespan > ticks || makespan < lastEvent - 1)
    findings.wrongFigure('makespan', makespan, ticks);

  const misplaced = run.tasks?.find(({ id, places }) => {
    const cells = tasks.dealt.get(id)?.slice(run.year === 2023 ? -1 : 0);
    return cells && cells.flatMap(({ x, y }) => [y, x]).join() !== places.join();
  });
  if (misplaced)
    findings.add('wrong-figure', `The output's task ${misplaced.id} is not the instance's.`);
  if (!run.events) return;
  const notIn = (events: readonly Event[], others: readonly Event[]): Event | undefined => {
    const known = new Set(others.map(String));
    return events.find((event) => !known.has(String(event)));
  };
  const invented = notIn(run.events, tasks.events);
  const wrong = invented ?? notIn(tasks.events, run.events);
  if (!wrong) return;
  const [tick, robot, task] = wrong;
  const what = `robot ${robot} reaches a cell of task ${task} at tick ${tick}`;
  const message = invented
    ? `The events say that ${what}, but it does not.`
    : `The events leave out that ${what}.`;
  findings.add('wrong-figure', message, { tick, piece: robot });
}
