/** Barriers and links, between the lists that users write and what a terrain holds. */
import { directionOf, DX, DY, firstDirection } from './directions.js';
import { invalid, unexpected } from '../errors.js';
import { cellAt, type GridSize, type StoredLink } from './data.js';
import type { Barrier, Link } from './types.js';
import { readCell } from '../read/cells.js';
import { readFields, readItems } from '../read/values.js';
import { describeCell } from '../text.js';

export const A_BARRIER_LIST = 'a list of barriers, each {"from": cell, "to": cell}';

/** Calls `visit` with the cell that each barrier of a list leaves, and its direction as a bit. */
export function forEachBarrier(
  value: unknown,
  path: string,
  size: GridSize,
  visit: (cell: number, bit: number, index: number) => void,
): void {
  const list = readItems(value, path, A_BARRIER_LIST);
  for (let i = 0; i < list.length; i++) {
    const place = `${path}[${i}]`;
    const fields = readFields(list[i], place, ['from', 'to']);
    const cell = readCell(fields.from, `${place}.from`, size);
    const from = cellAt(cell, size.width);
    const to = cellAt(readCell(fields.to, `${place}.to`, size), size.width);
    if (Math.abs(to.x - from.x) + Math.abs(to.y - from.y) !== 1) {
      const ends = `${describeCell(from)} and ${describeCell(to)}`;
      throw invalid(place, `a barrier stands between side neighbours, which ${ends} are not`);
    }
    visit(cell, 1 << directionOf(to.x - from.x, to.y - from.y), i);
  }
}

export function readBarriers(value: unknown, path: string, size: GridSize): Uint8Array | undefined {
  if (value === undefined) return undefined;
  let barriers: Uint8Array | undefined;
  forEachBarrier(value, path, size, (cell, bit) => {
    (barriers ??= new Uint8Array(size.width * size.height))[cell] |= bit;
  });
  return barriers;
}

/** Each barrier once, row by row. */
export function writeBarriers(barriers: Uint8Array, width: number): Barrier[] {
  const list: Barrier[] = [];
  for (let cell = 0; cell < barriers.length; cell++) {
    for (let left = barriers[cell]; left !== 0; left &= left - 1) {
      const direction = firstDirection(left);
      const from = cellAt(cell, width);
      list.push({ from, to: { x: from.x + DX[direction], y: from.y + DY[direction] } });
    }
  }
  return list;
}

export function readCost(value: unknown, path: string): number {
  if (typeof value === 'number' && value > 0 && value < Infinity) return value;
  throw unexpected(path, 'a finite cost above 0', value);
}

/** An end may be a wall, as it is in the file of a grid on which `withWalls` has shut a link. */
export function readLinks(value: unknown, path: string, size: GridSize): StoredLink[] | undefined {
  if (value === undefined) return undefined;
  const list = readItems(value, path, 'a list of links, each {"from": cell, "to": cell}');
  if (list.length === 0) return undefined;
  return Array.from(list, (link, i) => {
    const place = `${path}[${i}]`;
    const { from, to, cost = 1 } = readFields(link, place, ['from', 'to', 'cost']);
    return {
      from: readCell(from, `${place}.from`, size),
      to: readCell(to, `${place}.to`, size),
      cost: readCost(cost, `${place}.cost`),
    };
  });
}

export function writeLinks(links: readonly StoredLink[], width: number): Link[] {
  return links.map(({ from, to, cost }) => ({
    from: cellAt(from, width),
    to: cellAt(to, width),
    ...(cost !== 1 && { cost }),
  }));
}
