/** Tells by its keys what a JSON file holds, and checks that with the model's readers. */
import { invalid, unexpected, unsupported } from '../../model/errors.js';
import type { GridData } from '../../model/grid/data.js';
import { readGridSpec, writeGridSpec } from '../../model/grid/spec.js';
import type { Problem } from '../../model/problem-types.js';
import { readProblem } from '../../model/kinds/index.js';
import { checkFileHeader, type Fields, HEADER_KEYS, isRecord } from '../../model/read/values.js';
import type { Content } from '../content-types.js';
import type { Input } from '../input.js';
import type { Matrix } from '../matrix/matrix.js';
import { findRookColumns } from '../matrix/rook-columns.js';
import { type JsonFile, parseJson } from './parse.js';
import { readResult } from '../../model/read/result.js';

const hasAny = (fields: Fields, ...keys: string[]): boolean => keys.some((key) => key in fields);

export const isResult = (fields: Fields): boolean =>
  hasAny(fields, 'status', 'tracks', 'waypoints', 'reason');

export const isProblem = (fields: Fields): boolean =>
  hasAny(fields, 'kind', 'grid', 'rooks', 'start', 'goal', 'pieces', 'targets');

const withoutHeader = (fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([key]) => !HEADER_KEYS.includes(key)));

/** A grid in a file of its own, which like any of our files may have `$schema` and `version`. */
export function readGridFile(fields: Fields): GridData {
  checkFileHeader(fields);
  return readGridSpec(withoutHeader(fields), '');
}

export function readJsonContent(input: Input): Content {
  const json = parseJson(input);
  const { value } = json;
  const format = 'json';
  return input.placing(json.offsetOf, (): Content => {
    if (Array.isArray(value)) return { format, matrix: fromRecords(value, json) };
    if (!isRecord(value)) throw unexpected('', 'an object or a list', value);
    if (hasAny(value, '__header__', 'levels', 'layerInstances')) return { format: 'ldtk', json };
    if (hasAny(value, 'mapFile', 'agentFile')) return { format: 'robot-runners', json };
    if (hasAny(value, 'actionModel', 'actualPaths', 'numTaskFinished'))
      return { format, leagueOutput: value };
    if (hasAny(value, 'nextId'))
      return { format, savedFleet: value, grid: writeGridSpec(readGridSpec(value.grid, 'grid')) };
    if (hasAny(value, 'layers', 'tilesets', 'tilewidth', 'tiledversion'))
      return { format: 'tiled-json', json };
    if (isResult(value)) return { format, result: readResult(value) };
    checkFileHeader(value);
    const matrix = findMatrix(withoutHeader(value), json);
    if (matrix) return { format, matrix };
    if (!isProblem(value)) return { format, grid: writeGridSpec(readGridFile(value)) };
    if (Object.keys(withoutHeader(value)).join() === 'grid')
      return { format, grid: writeGridSpec(readGridSpec(value.grid, 'grid')) };
    const { kind } = input.options;
    const problem = (kind && !('kind' in value) ? { kind, ...value } : value) as unknown as Problem;
    return { format, problem, checked: readProblem(problem) };
  });
}

/** A puzzle's array under its name, as in `{"grid": [[0, 1], [1, 2]]}`, or a table from pandas. */
function findMatrix(fields: Fields, json: JsonFile): Matrix | undefined {
  const keys = Object.keys(fields).sort();
  if (keys.length > 0 && Object.values(fields).every((column) => isRecord(column) && 0 in column)) {
    const advice = 'write it with to_json(orient="values")';
    throw unsupported(
      '',
      `this table does not say whether its keys are rows or columns; ${advice}`,
    );
  }
  const isFrame = /^columns,data(?:,index)?$/.test(keys.join());
  const name = isFrame ? 'data' : keys.join();
  const rows = fields[name];
  if (!isFrame && name !== 'grid' && name !== 'rooks') return undefined;
  if (!Array.isArray(rows)) return undefined;
  if (name === 'rooks' && rows.length > 0 && rows.every(isRecord))
    return { ...fromRecords(rows, json, name), name };
  rows.forEach((row: unknown, y) => {
    if (!Array.isArray(row)) throw unexpected(`${name}[${y}]`, 'a list of numbers', row);
    const x = row.findIndex((value) => typeof value !== 'number');
    if (x >= 0) throw unexpected(`${name}[${y}][${x}]`, 'a number', row[x]);
  });
  const order = isFrame && Array.isArray(fields.columns) ? orderOf(fields.columns) : undefined;
  const offsetOf = (y: number, x?: number): number =>
    json.offsetOf(`${name}[${y}]${x === undefined ? '' : `[${x}]`}`);
  return { rows, name, order, offsetOf };
}

function orderOf(names: readonly unknown[]): Matrix['order'] {
  if (names.length !== 2 || names.some((name) => typeof name !== 'string')) return undefined;
  const columns = findRookColumns(names as string[]);
  return columns && (columns[0] === 0 ? 'row,col' : 'x,y');
}

/** Rooks as objects, such as `{"x": 2, "y": 0}` or `{"row": 0, "col": 2}`. */
function fromRecords(records: readonly unknown[], json: JsonFile, path = ''): Matrix {
  const names = isRecord(records[0]) ? Object.keys(records[0]) : [];
  const columns = findRookColumns(names);
  if (!columns)
    throw invalid(`${path}[0]`, 'expected a rook with the keys "x" and "y", or "row" and "col"');
  const rows = records.map((record, i) =>
    columns.map((column) => {
      const value = isRecord(record) ? record[names[column]] : undefined;
      if (typeof value === 'number') return value;
      throw unexpected(`${path}[${i}].${names[column]}`, 'a number', value);
    }),
  );
  return { rows, order: 'row,col', offsetOf: (y) => json.offsetOf(`${path}[${y}]`) };
}
