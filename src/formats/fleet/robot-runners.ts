/** An instance of the League of Robot Runners: JSON that names a map, an agent file and a task file. */
import { invalid, unexpected } from '../../model/errors.js';
import { cellAt } from '../../model/grid/data.js';
import type { PlainGrid } from '../../model/grid/spec.js';
import type { Cell } from '../../model/grid/types.js';
import {
  type Deal,
  DEALS,
  DELAY_KEYS,
  type LeagueRules,
  type LeagueYear,
  readDelays,
  readReveal,
  readVersion,
} from '../../model/league.js';
import { type Fields, isRecord, readChoice, readTick, readWhole } from '../../model/read/values.js';
import { counted, describeCell, grouped, quote, shorten } from '../../model/text.js';
import { type ParsedMap, withNotes } from '../content-types.js';
import { Input, type Span } from '../input.js';
import { type JsonFile, parseJson } from '../json/parse.js';
import { isMovingAiMap, readMovingAiMap } from '../movingai.js';
import type { ParseOptions, Source } from '../options.js';

type Instance = ParsedMap & { starts: Cell[]; tasks: Cell[][]; league: LeagueRules };

const MOST_CELLS = 5_000_000;
/** The ticks of an action in 2026, for an instance that does not say. */
const DEFAULT_COUNTER = 10;

/** A League instance, and no other format. The option `readFile` gives the files that it names. */
export function parseRobotRunners(source: Source, options?: ParseOptions): Instance {
  const input = new Input(source, options);
  return withNotes(input, readRobotRunners(input, parseJson(input)));
}

export function readRobotRunners(
  input: Input,
  { value, offsetOf }: JsonFile,
): Omit<Instance, 'notes'> {
  return input.placing(offsetOf, () => {
    if (!isRecord(value)) throw unexpected('', 'an object', value);
    const open = (key: string, role: string, isSound: (lines: Span[]) => boolean): Input => {
      const name = value[key];
      if (typeof name !== 'string') throw unexpected(key, 'a file name', name);
      const { wall, free } = input.options;
      const options = {
        wall,
        free,
        file: shorten(name, 200),
        onNote: (note: string) => input.note(note),
      };
      const file = new Input(input.readNamed(role, name, key), options, input);
      const lines = file.firstLines(50);
      // What a stray file holds is not shown: the instance may come from someone who should not see it.
      if (lines.length === 0) throw invalid(key, `the file ${quote(name)} is empty`);
      if (!isSound(lines)) throw invalid(key, `the file ${quote(name)} is not a League ${role}`);
      return file;
    };
    const grid = readMovingAiMap(open('mapFile', 'map', isMovingAiMap), { isLeague: true });
    const agents = open('agentFile', 'agent file', hasCount);
    const listed = countOf(agents);
    const teamSize = readWhole(value.teamSize ?? listed, 'teamSize', 1);
    if (teamSize > listed)
      throw invalid(
        'teamSize',
        `the team is ${grouped(teamSize)}, but the agent file has ${counted(listed, 'start')}`,
      );
    const league = readRules(value, teamSize);
    const starts = readStarts(agents, grid, teamSize);
    const taskFile = open('taskFile', 'task file', hasCount);
    const tasks = Array.from(
      readCellLists(taskFile, grid, countOf(taskFile)),
      ({ cells }) => cells,
    );
    if (league.year === 2023 && tasks.some(({ length }) => length > 1))
      input.note(
        "Every cell of a task is visited, though the League's kit of 2023 reads only the first.",
      );
    return { format: 'robot-runners', grid, starts, tasks, league };
  });
}

/** No kit looks at `version`, so an instance that names no year is told by the keys that only one kit takes. */
function yearOf(fields: Fields): LeagueYear {
  if (typeof fields.version === 'string' && /^\s*20\d\d\b/.test(fields.version))
    return readVersion(fields.version);
  if ('delayConfig' in fields || 'agentCounter' in fields) return 2026;
  return 'numTasksReveal' in fields && !('taskAssignmentStrategy' in fields) ? 2024 : 2023;
}

function readRules(fields: Fields, teamSize: number): LeagueRules {
  const year = yearOf(fields);
  const { taskAssignmentStrategy: strategy, agentCounter = DEFAULT_COUNTER, delayConfig } = fields;
  const queues = DEALS.filter((name) => name !== 'pool');
  const deal: Deal =
    year > 2023 ? 'pool' : readChoice(strategy, 'taskAssignmentStrategy', queues, 'roundrobin');
  const reveal = readReveal(fields.numTasksReveal, 'numTasksReveal', deal, teamSize);
  if (year < 2026) return { year, deal, reveal, actionTicks: 1 };
  const rules = { year, deal, reveal, actionTicks: readTick(agentCounter, 'agentCounter', 1) };
  if (delayConfig === undefined) return rules;
  // The kit passes over keys that it does not know.
  const known = isRecord(delayConfig)
    ? Object.fromEntries(DELAY_KEYS.map((key) => [key, delayConfig[key]]))
    : delayConfig;
  return { ...rules, delays: readDelays(known, 'delayConfig') };
}

const isComment = ({ text }: Span): boolean => text.startsWith('#');
const hasCount = (lines: Span[]): boolean =>
  /^\d+[,;\s]*$/.test(lines.find((line) => !isComment(line))?.text ?? '');

function* linesOf(file: Input): Generator<Span, void> {
  for (const line of file.lines()) if (!isComment(line) && /[^,;\s]/.test(line.text)) yield line;
}

function countOf(file: Input): number {
  return parseInt(linesOf(file).next().value!.text);
}

function readStarts(file: Input, grid: PlainGrid, count: number): Cell[] {
  const taken = new Set<number>();
  return Array.from(readCellLists(file, grid, count), ({ cells: [start, extra], offset }) => {
    if (extra) throw file.error(offset, 'expected one cell on this line');
    const index = start.y * grid.width + start.x;
    if (taken.has(index))
      throw file.error(offset, `a second agent starts at ${describeCell(start)}`);
    taken.add(index);
    return start;
  });
}

/**
 * The first `count` lines after the file's own count; like the kit, it reads no further. A cell is
 * written as row × width + column.
 */
function* readCellLists(
  file: Input,
  { width, height, walls }: PlainGrid,
  count: number,
): Generator<{ cells: Cell[]; offset: number }> {
  const lines = linesOf(file);
  const header = lines.next().value!;
  // `matchAll` would copy this for each line.
  const words = /[^\s,;]+/g;
  // A list that was pushed to keeps spare room, so each line gets a copy of this one.
  const cells: Cell[] = [];
  let cellCount = 0;
  for (let read = 0; read < count; read++) {
    const line = lines.next().value;
    if (!line)
      throw file.error(
        header.offset,
        `the file gives a count of ${grouped(countOf(file))}, but has ${counted(read, 'line')} after it`,
      );
    cells.length = 0;
    for (let match; (match = words.exec(line.text));) {
      const [word, offset] = [match[0], line.offset + match.index];
      if (!/^\d+$/.test(word) || Number(word) >= width * height)
        throw file.expected(offset, `a cell's number, from 0 to ${width * height - 1}`);
      const cell = cellAt(Number(word), width);
      if (walls?.[cell.y][cell.x] === '#')
        throw file.error(offset, `${word} is ${describeCell(cell)}, which is a wall`);
      if (++cellCount > MOST_CELLS)
        throw file.tooLarge(offset, `the file is above the limit of ${grouped(MOST_CELLS)} cells`);
      cells.push(cell);
    }
    yield { cells: cells.slice(), offset: line.offset };
  }
  if (count === countOf(file) && lines.next().value)
    file.note(
      `Like the League's kit, this reads only the ${counted(count, 'line')} that ${file.options.file} gives as its count.`,
    );
}
