/** Fits what a file holds to what the caller wants: a problem, a grid, a result, or any of them. */
import { type PlainGrid, writeGridSpec } from '../model/grid-spec.js';
import type { Cell } from '../model/grid-types.js';
import type { Problem } from '../model/problem-types.js';
import { readProblem } from '../model/read-problems.js';
import { minimumTimeProblem, peacefulProblem } from '../model/read-puzzles.js';
import type { Kind, Result } from '../model/result-types.js';
import { type Content, type Format, readContent, wrongContent } from './content.js';
import { Input } from './input.js';
import { checkMatrix, type Matrix, type Purpose } from './matrix/matrix.js';
import { findMeaning, isRookList, toGrid, toRooks, toTimeGrid } from './matrix/meaning.js';
import { readScenario, type ScenarioRow } from './movingai.js';
import { flag, type ParseOptions, type Source } from './options.js';
import { boardOf } from './puzzles.js';
import type { Marks } from './text-map.js';
import { readTiledMap } from './tiled/index.js';

/** All that a file holds. A problem with a grid gives both `problem` and `grid`. */
export interface ParsedInput {
  format: Format;
  /** What was skipped or assumed, in sentences. */
  notes: string[];
  problem?: Problem;
  result?: Result;
  grid?: PlainGrid;
  marks?: Marks;
  scenario?: ScenarioRow[];
  /** For an infinite Tiled map, the tile that became the cell (x 0, y 0). */
  origin?: Cell;
}

/** Reads a file in any of the formats, and returns whatever it holds. */
export function parseInput(source: Source, options?: ParseOptions): ParsedInput {
  const input = new Input(source, options);
  const { kind } = input.options;
  const content = readContent(input, kind === 'peaceful' ? 'rooks' : kind ? 'grid' : 'any');
  const { format, matrix, marks, result, scenario } = content;
  const problem = matrix && !isPuzzle(input, matrix) ? undefined : problemOf(input, content);
  const { grid, origin } = gridOf(input, matrix && problem ? contentOf(format, problem) : content);
  const parts = Object.entries({ problem, result, grid, marks, scenario, origin });
  return { format, notes: input.notes, ...Object.fromEntries(parts.filter(([, part]) => part)) };
}

/** A problem file, a text map with marks, or a pasted puzzle. */
export function parseProblem(source: Source, options?: ParseOptions): Problem {
  const input = new Input(source, options);
  const purposes: Partial<Record<Kind, Purpose>> = { route: 'times', peaceful: 'rooks' };
  const content = readContent(input, purposes[input.options.kind ?? 'path'] ?? 'any');
  const problem = problemOf(input, content);
  if (problem) return problem;
  const advice = content.marks
    ? 'mark a start (S) and a goal (G), or pieces (P) and targets (T)'
    : !content.result && !content.scenario && 'it does not say what moves where';
  const wanted = input.options.kind ? `a ${input.options.kind} problem` : 'a problem';
  throw wrongContent(input, content, wanted, advice || '');
}

/** The grid of a map in any format, or of a problem. */
export function parseGrid(source: Source, options?: ParseOptions): PlainGrid {
  const input = new Input(source, options);
  const content = readContent(input, 'grid');
  const { grid } = gridOf(input, content);
  if (!grid) throw wrongContent(input, content, 'a grid');
  return grid;
}

/** A result file. Only its form is checked; `verify` judges the plan. */
export function parseResult(source: Source, options?: ParseOptions): Result {
  const input = new Input(source, options);
  const content = readContent(input, 'any');
  if (!content.result) throw wrongContent(input, content, 'a result');
  return content.result;
}

/** The rows of a Moving AI `.scen` file. */
export function parseScenario(source: Source, options?: ParseOptions): ScenarioRow[] {
  const input = new Input(source, options);
  if (input.firstLines(1).length === 0) throw input.error(0, 'the input is empty');
  return readScenario(input);
}

function contentOf(format: Format, problem: Problem): Content {
  return problem.kind === 'route' ? { format, checked: readProblem(problem) } : { format };
}

function gridOf(input: Input, content: Content): Pick<ParsedInput, 'grid' | 'origin'> {
  const { format, json, matrix, checked, grid } = content;
  if (format === 'tiled-json' || format === 'tiled-tmx') return readTiledMap(input, json);
  if (matrix) return isRookList(matrix) ? {} : { grid: toGrid(input, matrix) };
  if (checked && 'grid' in checked) return { grid: writeGridSpec(checked.grid) };
  if (!grid?.walls || grid.walls.some((row) => row.includes('#'))) return { grid };
  return { grid: { width: grid.width, height: grid.height } };
}

/** Whether a matrix is better taken as one of the puzzles than as a grid alone. */
function isPuzzle(input: Input, matrix: Matrix): boolean {
  const { kind, values, wall } = input.options;
  if (kind === 'peaceful' || isRookList(matrix)) return true;
  if (kind || values || wall || matrix.rows.some((row) => row.includes(Infinity))) return false;
  if (matrix.name === 'grid') return matrix.rows[0]?.[0] === 0;
  if (matrix.rows[0]?.length === 2 && !matrix.name)
    return mayBeRooks(matrix) || !findMeaning(input, matrix);
  return matrix.rows[0]?.[0] === 0 && !findMeaning(input, matrix);
}

const mayBeRooks = ({ rows }: Matrix): boolean =>
  rows.length <= 4 && new Set(rows.map(String)).size === rows.length;

function problemOf(input: Input, content: Content): Problem | undefined {
  if (content.matrix) return puzzleOf(input, content.matrix);
  const problem = content.problem ?? markedProblem(input, content);
  if (problem && !content.problem)
    input.placing(
      () => input.firstLines(1)[0].offset,
      () => readProblem(problem),
    );
  return problem;
}

function puzzleOf(input: Input, matrix: Matrix): Problem | undefined {
  const { kind, values = 'opensAt' } = input.options;
  if (kind === 'peaceful' || isRookList(matrix)) {
    const rooks = toRooks(input, matrix);
    return checkMatrix(input, matrix, () => peacefulProblem(rooks));
  }
  if ((kind && kind !== 'route') || values !== 'opensAt') return undefined;
  if (matrix.name === 'walls' || matrix.name === 'costs') return undefined;
  if (!kind && matrix.name !== 'grid') {
    if (matrix.rows.every((row) => row.length === 2)) {
      const flags = `${flag('kind', 'peaceful')} or ${flag('kind', 'route')}`;
      const detail = `these pairs may be rooks, or a grid two cells wide; pass ${flags}`;
      throw input.error(matrix.rows.length > 0 ? matrix.offsetOf(0) : 0, detail);
    }
    input.note('Read the numbers as the opening times of the minimum-time puzzle.');
  }
  return minimumTimeProblem(toTimeGrid(input, matrix));
}

function markedProblem(input: Input, content: Content): Problem | undefined {
  const { marks, hasRooks } = content;
  const { grid } = marks ? gridOf(input, content) : {};
  if (!marks || !grid) return undefined;
  const { start, goals, pieces, targets } = marks;
  const hasMover = start !== undefined && goals.length > 0;
  const hasFormation = pieces.length > 0 && targets.length > 0;
  if (hasMover && hasFormation && !input.options.kind) {
    const flags = `${flag('kind', 'route')} or ${flag('kind', 'formation')}`;
    const detail = `this map marks both a route and a formation; pass ${flags}`;
    throw input.error(input.firstLines(1)[0].offset, detail);
  }
  const kind = input.options.kind ?? (hasFormation ? 'formation' : hasRooks ? 'peaceful' : 'route');
  if (kind === 'peaceful') return boardOf(content);
  if (kind === 'formation') {
    if (!hasFormation) return undefined;
    if (start || goals.length > 0) input.note('A formation leaves out the marked start and goals.');
    return { kind, grid, pieces, targets };
  }
  if (!hasMover) return undefined;
  if (pieces.length + targets.length > 0)
    input.note(`A ${kind} leaves out the marked pieces and targets.`);
  return { kind, grid, start, goal: goals.length === 1 ? goals[0] : goals };
}
