/** Reads a League output's form. Whether the run is legal is for the replay to say. */
import { invalid, tooLarge, unexpected, unsupported } from '../../model/errors.js';
import { type LeagueYear, readVersion } from '../../model/league.js';
import { type Fields, isRecord, readList, readText, readWhole } from '../../model/read/values.js';
import { grouped, quote } from '../../model/text.js';

/** `TIMED_OUT` is a wait in a tick for which the planner gave nothing. */
export const [FORWARD, RIGHT, LEFT, WAIT, TIMED_OUT] = [0, 1, 2, 3, 4];
const LETTERS = 'FRCWT';

/** Robots times ticks. A path of 2026 can name any number of ticks in a few letters. */
const MOST_ACTIONS = 500_000_000;

/** A robot is on the next cell of a task. `reached` counts the task's cells so far. */
export type Event = readonly [tick: number, robot: number, task: number, reached: number];

export interface Output {
  readonly year: LeagueYear;
  readonly teamSize: number;
  readonly claimed: number;
  readonly makespan?: number;
  readonly actionTicks?: number;
  readonly starts?: readonly (readonly [row: number, column: number, facing: string])[];
  /** For each robot, an action a tick. */
  readonly paths: readonly Uint8Array[];
  /** For each robot, the tasks that it takes up; -1 is none. */
  readonly schedule?: readonly (readonly [tick: number, task: number])[][];
  readonly delays?: readonly (readonly number[])[][];
  /** Of 2023's events, only those that end a task. */
  readonly events?: readonly Event[];
  /** Rows and columns, by turns. */
  readonly tasks?: readonly { id: number; places: readonly number[] }[];
}

export function readOutput(value: unknown): Output {
  if (!isRecord(value)) throw unexpected('', 'a League output', value);
  const year = value.version === undefined ? 2023 : readVersion(value.version);
  if ((value.actionModel ?? 'MAPF_T') !== 'MAPF_T')
    throw unsupported('actionModel', 'only the model of the League, "MAPF_T", can be checked');
  for (const key of year === 2023 ? ['actualPaths'] : ['actualPaths', 'actualSchedule'])
    if (value[key] === undefined)
      throw invalid(
        key,
        'the run cannot be replayed without it; the kit writes it with --outputScreen 1',
      );

  const room = { left: MOST_ACTIONS };
  const paths = each(value.actualPaths, 'actualPaths', (path, at) =>
    year === 2026
      ? readSegments(readText(path, at), at, room)
      : readLetters(readText(path, at), at),
  );
  const optional = <T>(key: string, read: (item: unknown, at: string) => T): T | undefined =>
    value[key] === undefined ? undefined : read(value[key], key);
  const list = <T>(key: string, read: (item: unknown, at: string) => T): T[] | undefined =>
    optional(key, (items) => each(items, key, read));
  return {
    year,
    paths,
    teamSize: readWhole(value.teamSize ?? paths.length, 'teamSize'),
    claimed: readWhole(value.numTaskFinished, 'numTaskFinished'),
    makespan: optional('makespan', readWhole),
    actionTicks: optional('agentMaxCounter', readWhole),
    starts: list('start', readStart),
    schedule: year === 2023 ? undefined : list('actualSchedule', readSchedule),
    delays: list('delayIntervals', (spans, at) =>
      each(spans, at, (span, at) => wholes(span, at, 2)),
    ),
    events: optional('events', () => readEvents(value, year)),
    tasks: list('tasks', (task, at) => {
      const [id, ...rest] = readList(task, at);
      const places = wholes(year === 2023 ? rest : rest[1], at);
      return { id: readWhole(id, `${at}[0]`), places };
    }),
  };
}

function each<T>(value: unknown, path: string, read: (item: unknown, at: string) => T): T[] {
  return Array.from(readList(value, path), (item, i) => read(item, `${path}[${i}]`));
}

function wholes(value: unknown, path: string, length?: number): number[] {
  const list = readList(value, path);
  if (!list.every(Number.isInteger) || list.length !== (length ?? list.length))
    throw unexpected(path, `a list of ${length ?? 'some'} whole numbers`, value);
  return list as number[];
}

function readStart(value: unknown, at: string): [number, number, string] {
  const [row, column, facing] = readList(value, at);
  return [readWhole(row, `${at}[0]`), readWhole(column, `${at}[1]`), readText(facing, `${at}[2]`)];
}

/** As in "F,F,R,W". */
function readLetters(text: string, at: string): Uint8Array {
  const actions = new Uint8Array((text.length + 1) >> 1);
  let count = 0;
  for (let i = 0, isDue = true; i < text.length; i++) {
    const mark = text[i];
    if (mark === ' ') continue;
    const action = LETTERS.indexOf(mark);
    if (isDue ? action < 0 : mark !== ',') {
      const wanted = isDue ? 'one of F, R, C and W' : 'a comma';
      throw invalid(at, `expected ${wanted} at letter ${i + 1}, found ${quote(mark)}`);
    }
    if (isDue) actions[count++] = action;
    isDue = !isDue;
  }
  return actions.subarray(0, count);
}

/** As in "[(0,14,55,0,0):(C 3,F 6)][(9,…". The kit repeats the start in each segment's head. */
function readSegments(text: string, at: string, room: { left: number }): Uint8Array {
  const segment = /\s*\[\((\d+)(?:,\s*-?\d+){4}\):\(([^)]*)\)\]\s*/y;
  const runs: [action: number, ticks: number][] = [];
  let length = 0;
  while (segment.lastIndex < text.length) {
    const from = segment.lastIndex;
    const [, tick, body] = segment.exec(text) ?? [];
    if (body === undefined)
      throw invalid(at, `expected a segment such as [(0,2,5,0,0):(F 3,W 1)] at letter ${from + 1}`);
    if (body === '') continue;
    if (Number(tick) !== length)
      throw invalid(at, `a segment begins at tick ${tick}, but those before it end at ${length}`);
    for (const run of body.split(',')) {
      const [, letter, ticks] = /^\s*([FRCWT]) +(\d+)\s*$/.exec(run) ?? [];
      if (!letter) throw invalid(at, `expected an action and its ticks, found ${quote(run)}`);
      runs.push([LETTERS.indexOf(letter), Number(ticks)]);
      length += Number(ticks);
    }
  }
  room.left -= length;
  if (room.left < 0)
    throw tooLarge(at, `the paths are above the limit of ${grouped(MOST_ACTIONS)} ticks in all`);
  const actions = new Uint8Array(length);
  let tick = 0;
  for (const [action, ticks] of runs) actions.fill(action, tick, (tick += ticks));
  return actions;
}

/** As in "1:247,18:307". */
function readSchedule(value: unknown, at: string): [number, number][] {
  const entries = readText(value, at).split(',');
  let lastTick = 0;
  return entries
    .filter((entry) => entry.trim() !== '')
    .map((entry) => {
      const [, tick, task] = /^\s*(\d+):(\d+|-1)\s*$/.exec(entry) ?? [];
      if (!tick) throw invalid(at, `expected TICK:TASK, found ${quote(entry)}`);
      if (Number(tick) < lastTick) throw invalid(at, `tick ${tick} comes after tick ${lastTick}`);
      lastTick = Number(tick);
      return [lastTick, Number(task)];
    });
}

function readEvents({ events }: Fields, year: LeagueYear): Event[] {
  if (year > 2023)
    return each(events, 'events', (event, at) => wholes(event, at, 4) as unknown as Event);
  return each(events, 'events', (own, at) =>
    each(own, at, (event, at) => {
      const [task, tick, kind] = readList(event, at);
      return { task: readWhole(task, `${at}[0]`), tick: readWhole(tick, `${at}[1]`), kind };
    }),
  ).flatMap((own, robot) =>
    own
      .filter(({ kind }) => kind === 'finished')
      .map(({ task, tick }): Event => [tick, robot, task, 1]),
  );
}
