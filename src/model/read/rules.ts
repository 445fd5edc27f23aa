import { invalid } from '../errors.js';
import { cellAt, type GridData, type Terrain } from '../grid/data.js';
import type { ObstacleEnding } from '../grid/types.js';
import { readCell, readCells } from './cells.js';
import { type Fields, keyPath, readChoice, readFields, readItems, readTick } from './values.js';
import type { StoredClosure, StoredObstacle, StoredRule } from '../grid/rule-set.js';
import { describeCell } from '../text.js';

export const RULE_KEYS: readonly string[] = ['closures', 'obstacles'];

const ENDINGS: readonly ObstacleEnding[] = ['stay', 'vanish', 'loop'];

type Ground = Pick<GridData, 'size' | 'terrain'>;

/** The `closures` of `fields`, and then its `obstacles`. */
export function readRules(fields: Fields, path: string, grid: Ground): StoredRule[] {
  const readEach = <T>(
    key: string,
    read: (item: unknown, path: string, grid: Ground) => T,
  ): T[] => {
    if (fields[key] === undefined) return [];
    const listPath = keyPath(path, key);
    return Array.from(readItems(fields[key], listPath), (item, i) =>
      read(item, `${listPath}[${i}]`, grid),
    );
  };
  return [...readEach('closures', readClosure), ...readEach('obstacles', readObstacle)];
}

function readClosure(value: unknown, path: string, { size }: Ground): StoredClosure {
  const fields = readFields(value, path, ['x', 'y', 'from', 'until', 'every']);
  const cell = readCell(fields, path, size);
  const from = readTick(fields.from, `${path}.from`);
  const until = fields.until === undefined ? Infinity : readTick(fields.until, `${path}.until`);
  if (until < from)
    throw invalid(`${path}.until`, `the closure ends at ${until}, before it begins at ${from}`);
  if (fields.every === undefined) return { cell, from, until, every: 0 };
  if (until === Infinity)
    throw invalid(`${path}.every`, 'a closure that repeats needs "until" too');
  return { cell, from, until, every: readTick(fields.every, `${path}.every`, 1) };
}

function readObstacle(value: unknown, path: string, { size, terrain }: Ground): StoredObstacle {
  const fields = readFields(value, path, ['path', 'startTime', 'after']);
  const cells = readCells(fields.path, `${path}.path`, size);
  if (cells.length === 0) throw invalid(`${path}.path`, 'an obstacle needs at least one cell');
  const startTime =
    fields.startTime === undefined ? 0 : readTick(fields.startTime, `${path}.startTime`);
  const after = readChoice(fields.after, `${path}.after`, ENDINGS, 'stay');

  const stepCount = after === 'loop' ? cells.length : cells.length - 1;
  for (let i = 0; i < stepCount; i++) {
    const from = cellAt(cells[i], size.width);
    const to = cellAt(cells[(i + 1) % cells.length], size.width);
    if (Math.abs(from.x - to.x) <= 1 && Math.abs(from.y - to.y) <= 1) continue;
    const linkKey = `${cells[i]} ${cells[(i + 1) % cells.length]}`;
    if (terrain.tables.get(linkKeys, terrain).has(linkKey)) continue;
    const jump = `${describeCell(from)} to ${describeCell(to)}`;
    throw i + 1 < cells.length
      ? invalid(
          `${path}.path[${i + 1}]`,
          `the obstacle jumps from ${jump}; list a cell for every tick`,
        )
      : invalid(
          `${path}.path[${i}]`,
          `the loop jumps back from ${jump}; it must end on or beside its first cell`,
        );
  }
  return { path: cells, startTime, after };
}

/** An obstacle may jump where the grid has a link, as a mover planned earlier may have done. */
function linkKeys({ links = [] }: Terrain): Set<string> {
  return new Set(links.map(({ from, to }) => `${from} ${to}`));
}
