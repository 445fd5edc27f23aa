/** An instance of the League of Robot Runners: JSON that names a map, an agent file and a task file. */
import { invalid, unexpected } from '../../model/errors.js';
import { cellAt } from '../../model/grid/data.js';
import type { PlainGrid } from '../../model/grid/spec.js';
import type { Cell } from '../../model/grid/types.js';
import { isRecord, readWhole } from '../../model/read/values.js';
import { counted, describeCell, grouped, quote, shorten } from '../../model/text.js';
import { type ParsedMap, withNotes } from '../content-types.js';
import { Input, type Span } from '../input.js';
import { type JsonFile, parseJson } from '../json/parse.js';
import { isMovingAiMap, readMovingAiMap } from '../movingai.js';
import type { ParseOptions, Source } from '../options.js';

type Instance = ParsedMap & { starts: Cell[]; tasks: Cell[][] };

const MOST_CELLS = 5_000_000;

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
      if (lines.length === 0 || !isSound(lines))
        throw invalid(key, `the file ${quote(name)} is not a League ${role}`);
      return file;
    };
    const grid = readMovingAiMap(open('mapFile', 'map', isMovingAiMap));
    const agents = open('agentFile', 'agent file', hasCount);
    const starts = readStarts(agents, grid);
    const teamSize = readWhole(value.teamSize ?? starts.length, 'teamSize', 1);
    if (teamSize > starts.length)
      throw invalid(
        'teamSize',
        `the team is ${grouped(teamSize)}, but the agent file has ${counted(starts.length, 'start')}`,
      );
    const tasks = readCellLists(open('taskFile', 'task file', hasCount), grid).map(
      ({ cells }) => cells,
    );
    const { taskAssignmentStrategy: strategy = 'roundrobin' } = value;
    if (strategy !== 'roundrobin')
      input.note("The instance's own way of assigning tasks is not read.");
    if (value.delayConfig) input.note("The instance's delays are not read.");
    return { format: 'robot-runners', grid, starts: starts.slice(0, teamSize), tasks };
  });
}

const isComment = ({ text }: Span): boolean => text.startsWith('#');
const hasCount = (lines: Span[]): boolean =>
  /^\d+,?$/.test(lines.find((line) => !isComment(line))?.text ?? '');

function readStarts(file: Input, grid: PlainGrid): Cell[] {
  const taken = new Set<number>();
  return readCellLists(file, grid).map(({ cells: [start, extra], offset }) => {
    if (extra) throw file.error(offset, 'expected one cell on this line');
    const index = start.y * grid.width + start.x;
    if (taken.has(index))
      throw file.error(offset, `a second agent starts at ${describeCell(start)}`);
    taken.add(index);
    return start;
  });
}

/** A count, and then that many lines of cells, each written as row × width + column. */
function readCellLists(
  file: Input,
  { width, height, walls }: PlainGrid,
): { cells: Cell[]; offset: number }[] {
  const lists: { cells: Cell[]; offset: number }[] = [];
  let stated: number | undefined;
  let cellCount = 0;
  for (const line of file.lines()) {
    if (isComment(line)) continue;
    if (stated === undefined) {
      stated = parseInt(line.text);
      continue;
    }
    const cells: Cell[] = [];
    for (const { 0: word, index } of line.text.matchAll(/[^\s,;]+/g)) {
      const offset = line.offset + index;
      if (!/^\d+$/.test(word) || Number(word) >= width * height)
        throw file.expected(offset, `a cell's number, from 0 to ${width * height - 1}`);
      const cell = cellAt(Number(word), width);
      if (walls?.[cell.y][cell.x] === '#')
        throw file.error(offset, `${word} is ${describeCell(cell)}, which is a wall`);
      if (++cellCount > MOST_CELLS)
        throw file.tooLarge(offset, `the file is above the limit of ${grouped(MOST_CELLS)} cells`);
      cells.push(cell);
    }
    if (cells.length > 0) lists.push({ cells, offset: line.offset });
  }
  if (lists.length !== stated)
    throw file.error(
      file.start,
      `the file gives a count of ${grouped(stated ?? 0)}, but has ${counted(lists.length, 'line')} after it`,
    );
  return lists;
}
