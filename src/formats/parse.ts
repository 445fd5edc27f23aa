/** Fits what a file holds to what the caller wants: a problem, a grid, a result, or any of them. */
import { type PlainGrid, writeGridSpec } from '../model/grid/spec.js';
import { readProblem } from '../model/kinds/index.js';
import type { Problem } from '../model/problem-types.js';
import type { Result } from '../model/result-types.js';
import {
  type Content,
  type ParsedInput,
  type ParsedMap,
  refuseStrayOptions,
  withNotes,
} from './content-types.js';
import { readContent, wrongContent } from './content.js';
import { readRobotRunners } from './fleet/robot-runners.js';
import { Input } from './input.js';
import { readJsonContent } from './json/content.js';
import { readLdtk } from './ldtk.js';
import { findLiteral } from './matrix/find-literal.js';
import { readLiteral } from './matrix/literal.js';
import { isRookList, toGrid } from './matrix/meaning.js';
import { readTable } from './matrix/table.js';
import type { ParseOptions, Source } from './options.js';
import { isPuzzle, problemOf, READERS } from './problems.js';
import { noteDroppedMarks } from './text/rows.js';
import { readTiledMap } from './tiled/index.js';

/** Reads a file in any of the formats, and returns whatever it holds. */
export function parseInput(source: Source | object, options?: ParseOptions): ParsedInput {
  const input = new Input(source, options);
  const { kind } = input.options;
  const content = readContent(input, kind ? READERS[kind].table : 'any');
  return everythingIn(input, readLevel(input, content));
}

/** A problem file, a text map with marks, or a pasted puzzle. */
export function parseProblem(source: Source, options?: ParseOptions): Problem {
  const input = new Input(source, options);
  const { kind } = input.options;
  const content = readContent(input, (kind && READERS[kind].puzzle?.table) ?? 'any');
  checkOptions(input, content);
  const problem = problemOf(input, content);
  if (problem) return problem;
  throw wrongContent(
    input,
    content,
    kind ? `a ${kind} problem` : 'a problem',
    whatIsMissing(input, content),
  );
}

/** The grid of a map in any format, or of a problem. A Tiled or LDtk map may be an object. */
export function parseGrid(source: Source | object, options?: ParseOptions): PlainGrid {
  const input = new Input(source, options);
  const content = readLevel(input, readContent(input, 'grid'));
  const grid = gridOf(input, content);
  if (!grid) throw wrongContent(input, content, 'a grid');
  if (content.marks) noteDroppedMarks(input, 'A grid', content.marks);
  return grid;
}

/** A result file, or another planner's plan. Only its form is checked; `verify` judges the plan. */
export function parseResult(source: Source, options?: ParseOptions): Result {
  const input = new Input(source, options);
  const content = readContent(input, 'any');
  if (!content.result) throw wrongContent(input, content, 'a result');
  return content.result;
}

/** A problem, result or grid file, and no other format. */
export function parseJsonFile(source: Source, options?: ParseOptions): ParsedInput {
  const input = new Input(source, options);
  const content = readJsonContent(input);
  if (content.json) throw wrongContent(input, content, 'a problem, a result or a grid');
  return everythingIn(input, content);
}

/** A table or an array literal as a grid, and no other format. */
export function parseTable(source: Source, options?: ParseOptions): ParsedMap {
  const input = new Input(source, options);
  const literal = findLiteral(input);
  const content: Content = literal
    ? { format: 'literal', ...readLiteral(input, literal) }
    : { format: 'table', matrix: readTable(input, 'grid') };
  const grid = gridOf(input, content);
  if (!grid) throw wrongContent(input, content, 'a grid');
  return withNotes(input, { format: content.format, grid, marks: content.marks });
}

/** The options for a map are harmless to the plan or the scenario that is read beside it. */
function checkOptions(input: Input, { format, matrix, result, scenario }: Content): void {
  if (!result && !scenario) refuseStrayOptions(input, matrix ? 'table' : format);
}

/** Reads the formats that `readContent` only recognises. */
function readLevel(input: Input, content: Content): Content {
  const { format, json } = content;
  checkOptions(input, content);
  if (format === 'tiled-json' || format === 'tiled-tmx') return readTiledMap(input, json);
  if (format === 'ldtk') return readLdtk(input, json!);
  return format === 'robot-runners' ? readRobotRunners(input, json!) : content;
}

function everythingIn(input: Input, content: Content): ParsedInput {
  const { format, matrix } = content;
  const problem = matrix && !isPuzzle(input, matrix) ? undefined : problemOf(input, content);
  const grid = gridOf(
    input,
    matrix && problem ? { format, checked: readProblem(problem) } : content,
  );
  const unfitted = { matrix: undefined, checked: undefined, hasRooks: undefined };
  return withNotes(input, { ...content, ...unfitted, problem, grid });
}

function gridOf(input: Input, { matrix, checked, grid }: Content): PlainGrid | undefined {
  if (matrix) return isRookList(matrix) ? undefined : toGrid(input, matrix);
  return checked && 'grid' in checked ? writeGridSpec(checked.grid) : grid;
}

function whatIsMissing(input: Input, { format, marks, result, scenario }: Content): string {
  if (marks) return 'mark a start (S) and a goal (G), or pieces (P) and targets (T)';
  if (format === 'robot-runners') return input.offer({ text: 'use simulate', command: 'simulate' });
  return result || scenario ? '' : 'it does not say what moves where';
}
