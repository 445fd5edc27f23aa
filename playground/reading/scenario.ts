/** Puts the rows of a Moving AI scenario on a board, if they belong there. */
import { GridmovesError, type Kind } from 'gridmoves';
import type { ScenarioRow } from 'gridmoves/formats';
import { KINDS } from '../../src/model/kinds/index.js';
import { type Board, indexOf, isOn, type Mover, PASTED_TITLE } from '../model/board.js';
import { changeKind } from '../model/edits.js';
import { baseOf } from './files.js';
import { isWall } from '../model/kinds.js';
import { counted } from '../../src/model/text.js';
import { MissingFile } from '../jobs/messages.js';

const MOST_ROWS = 1000;

export interface Scenario {
  readonly rows: readonly ScenarioRow[];
  readonly file?: string;
  readonly kind: Kind;
  /** How many rows to take, if a plan says. */
  readonly count?: number;
  /** Whether the map was opened together with it. */
  readonly hasOwnMap: boolean;
}

const firstTrip = ([{ start, goal }]: readonly ScenarioRow[]): Partial<Board> => ({
  start,
  goals: [goal],
  diagonals: 'both-sides-free',
});

const PLACED: Record<Kind, (rows: readonly ScenarioRow[]) => Partial<Board>> = {
  route: firstTrip,
  path: firstTrip,
  peaceful: (rows) => ({ pieces: rows.map(({ start }) => start) }),
  formation: (rows) => ({
    pieces: rows.map(({ start }) => start),
    targets: rows.map(({ goal }) => goal),
  }),
  fleet: (rows) => ({
    movers: rows.map(({ start, goal }) => ({ start, goal })),
    diagonals: 'never',
  }),
};

/** Its first row for one mover, and its first rows for many. */
export function withScenario(board: Board, scenario: Scenario): Board {
  const { file, kind, count = MOST_ROWS, hasOwnMap } = scenario;
  const rows = scenario.rows.slice(0, KINDS[kind].hasManyMovers ? count : 1);
  if (rows.length === 0)
    throw new GridmovesError('invalid-input', 'this scenario has no rows', { file });
  const notes = [
    `From the first ${rows.length === 1 ? 'row' : counted(rows.length, 'row')} of the scenario.`,
  ];

  const mapOf = ({ map }: ScenarioRow): string => baseOf(map);
  const misfit = rows.find(({ width, height }) => width !== board.width || height !== board.height);
  const stranger = misfit ?? rows.find((row) => mapOf(row) !== (board.file ?? board.title));
  if (stranger && (misfit || !(hasOwnMap || board.title === PASTED_TITLE))) {
    const { width, height, line } = stranger;
    const detail = `this scenario is for the ${width}×${height} map "${stranger.map}"; open the two together`;
    throw new MissingFile(mapOf(stranger), detail, { file, line });
  }
  if (stranger)
    notes.unshift(`On line ${stranger.line} the scenario names another map, "${stranger.map}".`);

  const next = {
    ...changeKind(board, kind),
    title: board.title,
    note: notes.join(' '),
    brought: undefined,
  };
  for (const end of ['start', 'goal'] as const) refuseBadEnds(next, rows, end, file);
  return { ...next, ...PLACED[kind](rows), rows: fleetRowsOf(board, scenario.rows) };
}

/** The first so many rows of the board's scenario, as a fleet. */
export function withRows(board: Board, count: number): Board {
  const movers = board.rows.slice(0, count);
  const note = `From the first ${counted(movers.length, 'row')} of the scenario.`;
  const diagonals = board.kind === 'fleet' ? board.diagonals : 'never';
  return { ...changeKind(board, 'fleet'), title: board.title, note, movers, diagonals };
}

/** As far as the first row that is not on free cells, or repeats a start or a goal. */
function fleetRowsOf(board: Board, rows: readonly ScenarioRow[]): Mover[] {
  const seen = { start: new Set<number>(), goal: new Set<number>() };
  const isFresh = (row: ScenarioRow, end: 'start' | 'goal'): boolean => {
    const index = indexOf(board, row[end]);
    const isFree = isOn(board, row[end]) && !board.walls?.[index] && !seen[end].has(index);
    seen[end].add(index);
    return isFree;
  };
  const end = rows.findIndex((row) => !(isFresh(row, 'start') && isFresh(row, 'goal')));
  return rows.slice(0, end < 0 ? undefined : end).map(({ start, goal }) => ({ start, goal }));
}

function refuseBadEnds(
  board: Board,
  rows: readonly ScenarioRow[],
  end: 'start' | 'goal',
  file?: string,
): void {
  const lines = new Map<number, number>();
  for (const { [end]: cell, line } of rows) {
    const refuse = (fault: string): never => {
      throw new GridmovesError('invalid-input', `the ${end} (x ${cell.x}, y ${cell.y}) ${fault}`, {
        file,
        line,
      });
    };
    const earlier = lines.get(indexOf(board, cell));
    if (!isOn(board, cell)) refuse('is off the map');
    if (isWall(board, cell)) refuse('is on a wall');
    if (earlier) refuse(`is also that of line ${earlier}`);
    lines.set(indexOf(board, cell), line);
  }
}
