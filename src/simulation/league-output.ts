/** A run in the League of Robot Runners' own JSON, with all that its viewer PlanViz reads. */
import { invalid } from '../model/errors.js';
import type { Cell } from '../model/grid/types.js';
import { type CheckedInstance, type LeagueInstance, readInstance } from '../model/league.js';
import { IS_HELD, type Recording, STAYS, TURNS_LEFT, TURNS_RIGHT } from './recording.js';
import { Run, type Simulation } from './simulation.js';
import { goalsOf, type Job } from './work/dealer.js';

/** The kit's own: PlanViz decodes a segment at a time. */
const SEGMENT_TICKS = 1000;

/**
 * A recorded run of `leagueSetup(instance, { movers })`, as the pieces of a JSON file in the form of
 * the instance's year. `seconds` has the time that each tick took to plan.
 */
export function* formatLeagueOutput(
  instance: LeagueInstance,
  simulation: Simulation,
  seconds: readonly number[] = [],
): Generator<string> {
  const log = simulation instanceof Run ? simulation.log : undefined;
  if (!log) throw invalid('simulation', 'the run was not kept; start it with record: true');
  const rules = readInstance(instance, simulation.fleet.ids.length);
  refuseOtherRules(rules, simulation as Run);
  const { year, actionTicks } = rules;
  const team = simulation.fleet.ids;
  const head = {
    actionModel: 'MAPF_T',
    ...(year === 2023 ? { AllValid: 'Yes' } : { version: `${year} LoRR` }),
    teamSize: team.length,
    numTaskFinished: simulation.statistics().jobsFinished,
    ...(year === 2023 && { sumOfCost: busyTicks(log) }),
    makespan: log.ticks,
    ...(year > 2023 && { numPlannerErrors: 0, numScheduleErrors: 0, numEntryTimeouts: 0 }),
    ...(year === 2026 && { agentMaxCounter: actionTicks, outputSegmentSize: SEGMENT_TICKS }),
    plannerTimes: seconds.map((time) => Number(time.toFixed(6))),
    errors: [],
  };
  yield JSON.stringify(head).slice(0, -1);

  const pathOf = (mover: number): string => {
    const letters = lettersOf(log.deedsOf(mover), actionTicks);
    return year === 2026 ? segmentsOf(letters, log.startOf(mover)) : letters.join();
  };
  yield* member('start', team, (mover) => [...placeOf(log.startOf(mover)), 'E']);
  if (year === 2026) yield* member('delayIntervals', team, (mover) => delaysOf(log.deedsOf(mover)));
  yield* member('actualPaths', team, pathOf);
  yield* member('plannerPaths', team, pathOf);
  yield* year === 2023 ? queueMembers(log, rules) : poolMembers(log, year === 2026 ? 1 : 0);
  yield '}\n';
}

function refuseOtherRules({ actionTicks, deal, reveal }: CheckedInstance, run: Run): void {
  const { turnTicks, paces } = run.movement;
  const { work } = run;
  const isSameWork = work.kind === 'tasks' && work.deal === deal && (work.reveal ?? 1) === reveal;
  if (
    !isSameWork ||
    run.isRebuilt ||
    turnTicks !== actionTicks ||
    paces.some((pace) => pace !== actionTicks)
  )
    throw invalid(
      'simulation',
      "a League output needs a run by the instance's own rules, on its own map",
    );
}

function* member<T>(
  key: string,
  items: readonly T[],
  valueOf: (item: T) => unknown,
): Generator<string> {
  yield `,\n"${key}":[`;
  for (let i = 0; i < items.length; i++)
    yield `${i > 0 ? ',' : ''}${JSON.stringify(valueOf(items[i]))}`;
  yield ']';
}

function* queueMembers(log: Recording, { deal, tasks }: CheckedInstance): Generator<string> {
  const team = log.schedules.length;
  const events: [task: number, tick: number, kind: string][][] = log.schedules.map(() => []);
  // Under a fixed deal the kit numbers all of one robot's tasks before the next one's.
  const numbers = log.jobs.map((job) => {
    const mover = job.mover!;
    const ofOthers = mover * Math.floor(tasks.length / team) + Math.min(mover, tasks.length % team);
    const number = deal === 'roundrobin_fixed' ? ofOthers + events[mover].length : job.id;
    events[mover].push([number, job.dealtAt, 'assigned']);
    return number;
  });
  for (const [tick, mover, id, reached] of log.arrivals)
    if (reached === log.jobs[id].errands.length)
      events[mover].push([numbers[id], tick, 'finished']);
  // Within a tick, a task is finished before the next is assigned.
  yield* member('events', events, (own) => own.sort((a, b) => a[1] - b[1] || a[0] - b[0]));

  // PlanViz finds a task by its place in the list, so a fixed deal lists those not yet dealt too.
  const cells =
    deal === 'roundrobin_fixed'
      ? events.flatMap((_, mover) => everyNth(tasks, mover, team).map((task) => task.at(-1)!))
      : log.jobs.map((job) => cellsOf(job).at(-1)!);
  yield* member('tasks', [...cells.keys()], (number) => [number, ...placeOf(cells[number])]);
}

/** The kit of 2026 stamps a schedule with the tick before the first that it counts for. */
function* poolMembers(log: Recording, early: number): Generator<string> {
  const scheduleOf = (entries: Recording['schedules'][number]): string =>
    entries.map(([tick, job]) => `${tick - early}:${job}`).join() || '0:-1';
  yield* member('actualSchedule', log.schedules, scheduleOf);
  yield* member('plannerSchedule', log.schedules, scheduleOf);
  yield* member('scheduleErrors', [], String);
  yield* member('events', log.arrivals, (arrival) => arrival);
  yield* member('tasks', log.jobs, (job) => [job.id, job.dealtAt, cellsOf(job).flatMap(placeOf)]);
}

/** The ticks in which a robot had a task, over all robots. */
function busyTicks({ schedules, ticks }: Recording): number {
  const ends = schedules.map((entries) => entries.find(([, job]) => job < 0)?.[0] ?? ticks + 1);
  return ends.reduce((sum, end) => sum + end - 1, 0);
}

/** An action's letter stands in each of its ticks, which are the last ones in which it was not held. */
function lettersOf(deeds: Uint8Array, actionTicks: number): string[] {
  const letters = Array<string>(deeds.length).fill('W');
  for (let tick = deeds.length - 1, letter = '', left = 0; tick >= 0; tick--) {
    const deed = deeds[tick];
    if (deed < STAYS) {
      letter = deed === TURNS_RIGHT ? 'R' : deed === TURNS_LEFT ? 'C' : 'F';
      left = actionTicks;
    }
    if (deed !== IS_HELD && left-- > 0) letters[tick] = letter;
  }
  return letters;
}

/** As the kit does, every segment's head repeats the robot's start. */
function segmentsOf(letters: readonly string[], start: Cell): string {
  let text = '';
  for (let tick = 0; tick < letters.length; tick += SEGMENT_TICKS) {
    const runs = letters
      .slice(tick, tick + SEGMENT_TICKS)
      .join('')
      .match(/(.)\1*/g)!;
    text += `[(${tick},${placeOf(start)},0,0):(${runs.map((run) => `${run[0]} ${run.length}`)})]`;
  }
  return text;
}

function delaysOf(deeds: Uint8Array): [from: number, until: number][] {
  const spans: [number, number][] = [];
  deeds.forEach((deed, tick) => {
    if (deed !== IS_HELD) return;
    if (deeds[tick - 1] === IS_HELD) spans.at(-1)![1]++;
    else spans.push([tick, tick + 1]);
  });
  return spans;
}

function everyNth<T>(items: readonly T[], first: number, stride: number): T[] {
  return Array.from(
    { length: Math.ceil((items.length - first) / stride) },
    (_, i) => items[first + i * stride],
  );
}

const cellsOf = ({ errands }: Job): Cell[] => errands.map((errand) => goalsOf(errand)[0]);
const placeOf = ({ x, y }: Cell): [row: number, column: number] => [y, x];
