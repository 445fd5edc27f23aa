/** JSON laid out for people: a row of a matrix, a cell or a leg on each line. */
import { unexpected } from '../../model/errors.js';
import { writeGridSpec } from '../../model/grid/spec.js';
import type { Cell, GridSpec } from '../../model/grid/types.js';
import { type Grid, readGrid } from '../../model/grid/grid.js';
import type { Waypoint } from '../../model/kinds/path.js';
import type { Problem } from '../../model/problem-types.js';
import { withArrays } from '../../model/kinds/fields.js';
import { readProblem } from '../../model/kinds/index.js';
import { type Fields, isRecord } from '../../model/read/values.js';
import type { Result } from '../../model/result-types.js';
import { isProblem, isResult, readGridFile } from './content.js';
import { readResult } from '../../model/read/result.js';

/** The keys that hold a cell or a list of cells, which in code may be a game's own objects. */
const CELL_KEYS = new Set(['start', 'goal', 'rooks', 'pieces', 'targets']);

/** The text of a problem, result or grid file. What could not be read back is refused. */
export function formatJson(value: Problem | Result | GridSpec | Grid): string {
  if (!isRecord(value)) throw unexpected('', 'a problem, a result or a grid', value);
  return `${layOut(plainData(value), '')}\n`;
}

function plainData(fields: Fields): object {
  if (isResult(fields)) return readResult(fields);
  if (isProblem(fields)) {
    const problem = withArrays(fields);
    const checked = readProblem(problem);
    return 'grid' in checked ? { ...problem, grid: writeGridSpec(checked.grid) } : problem;
  }
  if ('isWall' in fields) return writeGridSpec(readGrid(fields, ''));
  return {
    $schema: fields.$schema,
    version: fields.version,
    ...writeGridSpec(readGridFile(fields)),
  };
}

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;

const plainCells = (cells: Cell | Cell[]): unknown =>
  Array.isArray(cells) ? cells.map(plainCells) : { x: cells.x, y: cells.y };

function plainItem(key: string, item: Waypoint[]): unknown {
  if (key === 'waypoints') return item.map(({ x, y, link, size }) => ({ x, y, link, size }));
  return CELL_KEYS.has(key) ? plainCells(item) : item;
}

export function layOut(value: unknown, indent: string): string {
  if (!isNested(value)) return JSON.stringify(value);
  const inner = `${indent}  `;
  const block = (lines: string[]): string => `\n${inner}${lines.join(`,\n${inner}`)}\n${indent}`;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const items = value as unknown[];
    if (items.length === 0 || typeof items[0] === 'number') return `[${items.join(', ')}]`;
    return `[${block(items.map((item) => layOut(item, inner)))}]`;
  }
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const members = entries.map(([key, item]) => `"${key}": ${layOut(plainItem(key, item), inner)}`);
  const fitsALine = indent !== '' && !entries.some(([, item]) => isNested(item));
  return fitsALine ? `{ ${members.join(', ')} }` : `{${block(members)}}`;
}
