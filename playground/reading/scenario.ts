/** Puts the rows of a Moving AI scenario on a board, if they belong there. */
import { GridmovesError, type Kind } from 'gridmoves';
import type { ScenarioRow } from 'gridmoves/formats';
import { KINDS } from '../../src/model/kinds/index.js';
import { type Board, indexOf, isOn } from '../model/board.js';
import { isWall } from '../model/kinds.js';
import { counted } from '../model/numbers.js';
import { MissingFile } from '../jobs/messages.js';

export const PASTED_TITLE = 'Pasted board';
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
  if (rows.length === 1 && scenario.rows.length > 1)
    notes.push('For all of them, open it with “Kind: fleet”.');

  const mapOf = ({ map }: ScenarioRow): string => map.split(/[\\/]/).pop() ?? map;
  const misfit = rows.find(({ width, height }) => width !== board.width || height !== board.height);
  const stranger = misfit ?? rows.find((row) => mapOf(row) !== board.title);
  if (stranger && (misfit || !(hasOwnMap || board.title === PASTED_TITLE))) {
    const { width, height, line } = stranger;
    const detail = `this scenario is for the ${width}×${height} map "${stranger.map}"; open the two together`;
    throw new MissingFile(mapOf(stranger), detail, { file, line });
  }
  if (stranger)
    notes.unshift(`On line ${stranger.line} the scenario names another map, "${stranger.map}".`);

  const next = { ...board, kind, note: notes.join(' '), brought: undefined };
  for (const end of ['start', 'goal'] as const) refuseBadEnds(next, rows, end, file);
  return { ...next, ...PLACED[kind](rows) };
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
