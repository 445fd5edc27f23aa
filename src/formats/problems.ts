/** The problem in a file that is not a problem file: a pasted puzzle, or a map with marks. */
import type { Problem } from '../model/problem-types.js';
import { readProblem } from '../model/kinds/index.js';
import { minimumTimeProblem, peacefulProblem } from '../model/read/puzzles.js';
import type { Kind } from '../model/result-types.js';
import type { Content } from './content-types.js';
import type { Input } from './input.js';
import { type Matrix, type Purpose, WALL } from './matrix/matrix.js';
import { findMeaning, isRookList, toRooks, toTimeGrid } from './matrix/meaning.js';
import { noteDroppedMarks, type TextMap } from './text/rows.js';

interface KindReader {
  /** What a table is taken for. */
  readonly table: Purpose;
  /** How a bare matrix is a whole problem, for the two kinds that have such a puzzle. */
  readonly puzzle?: { table: Purpose; read(input: Input, matrix: Matrix): Problem | undefined };
  /** The problem that a text map draws, if it has the marks for one. */
  fromMarks(input: Input, map: TextMap): Problem | undefined;
}

export const READERS: Readonly<Record<Kind, KindReader>> = {
  route: {
    table: 'grid',
    puzzle: { table: 'times', read: timePuzzle },
    fromMarks: (input, map) => markedTrip(input, map, 'route'),
  },
  path: { table: 'grid', fromMarks: (input, map) => markedTrip(input, map, 'path') },
  formation: { table: 'grid', fromMarks: markedFormation },
  fleet: { table: 'grid', fromMarks: () => undefined },
  peaceful: {
    table: 'rooks',
    puzzle: { table: 'rooks', read: (input, matrix) => peacefulProblem(toRooks(input, matrix)) },
    fromMarks: (_, map) => markedBoard(map),
  },
};

/** Whether a matrix is better taken as one of the puzzles than as a grid alone. */
export function isPuzzle(input: Input, matrix: Matrix): boolean {
  const { kind, values, wall, free } = input.options;
  if (kind === 'peaceful' || isRookList(matrix)) return true;
  if (kind || values || wall || free || matrix.rows.some((row) => row.includes(WALL))) return false;
  if (matrix.name === 'grid') return matrix.rows[0]?.[0] === 0;
  if (matrix.rows[0]?.length === 2 && !matrix.name)
    return mayBeRooks(matrix) || !findMeaning(input, matrix);
  return matrix.rows[0]?.[0] === 0 && !findMeaning(input, matrix);
}

/** For a matrix of ones and zeros: rooks stand on different cells. */
const mayBeRooks = ({ rows }: Matrix): boolean =>
  rows.length <= 4 && new Set(rows.map(String)).size === rows.length;

export function problemOf(input: Input, content: Content): Problem | undefined {
  const { matrix, grid, marks, hasRooks = false } = content;
  if (matrix) {
    const kind = isRookList(matrix) ? 'peaceful' : (input.options.kind ?? 'route');
    return READERS[kind].puzzle?.read(input, matrix);
  }
  if (!grid || !marks) return content.problem;
  const map = { grid, marks, hasRooks };
  const problem = READERS[input.options.kind ?? markedKind(input, map)].fromMarks(input, map);
  if (problem) input.placing(input.start, () => readProblem(problem));
  return problem;
}

function timePuzzle(input: Input, matrix: Matrix): Problem | undefined {
  const { kind, values = 'opensAt' } = input.options;
  if (
    values !== 'opensAt' ||
    input.options.free ||
    matrix.name === 'walls' ||
    matrix.name === 'costs'
  )
    return undefined;
  if (!kind && matrix.name !== 'grid') {
    if (matrix.rows.every((row) => row.length === 2)) {
      const flags = `${input.flag('kind', 'peaceful')} or ${input.flag('kind', 'route')}`;
      const detail = `these pairs may be rooks, or a grid two cells wide; pass ${flags}`;
      throw input.error(matrix.rows.length > 0 ? matrix.offsetOf(0) : 0, detail);
    }
    input.note('Read the numbers as the opening times of the minimum-time puzzle.');
  }
  return minimumTimeProblem(toTimeGrid(input, matrix));
}

function markedKind(input: Input, { marks, hasRooks }: TextMap): Kind {
  if (marks.pieces.length === 0 || marks.targets.length === 0)
    return hasRooks ? 'peaceful' : 'route';
  if (!marks.start || marks.goals.length === 0) return 'formation';
  const flags = `${input.flag('kind', 'route')} or ${input.flag('kind', 'formation')}`;
  throw input.error(input.start, `this map marks both a route and a formation; pass ${flags}`);
}

function markedTrip(input: Input, map: TextMap, kind: 'route' | 'path'): Problem | undefined {
  const { start, goals, pieces, targets } = map.marks;
  if (!start || goals.length === 0) return undefined;
  noteDroppedMarks(input, `A ${kind}`, { pieces, targets });
  return { kind, grid: map.grid, start, goal: goals.length === 1 ? goals[0] : goals };
}

function markedFormation(input: Input, { grid, marks }: TextMap): Problem | undefined {
  const { start, goals, pieces, targets } = marks;
  if (pieces.length === 0 || targets.length === 0) return undefined;
  noteDroppedMarks(input, 'A formation', { start, goals });
  return { kind: 'formation', grid, pieces, targets };
}

/** A picture that has pieces and nothing else. */
export function markedBoard({ grid, marks }: Partial<TextMap>): Problem | undefined {
  if (!grid || !marks || grid.walls) return undefined;
  const { start, goals, pieces, targets } = marks;
  if (start || goals.length + targets.length > 0 || pieces.length === 0) return undefined;
  return { kind: 'peaceful', rooks: pieces, width: grid.width, height: grid.height };
}
