import { unsupported } from '../model/errors.js';
import { cellAt, type GridData } from '../model/grid/data.js';
import type { Cell } from '../model/grid/types.js';
import { readGoals, readProblemFields } from '../model/kinds/fields.js';
import { readTimedMover, ROUTE_KEYS } from '../model/kinds/route.js';
import type { PlanOptions, RouteProblem } from '../model/problem-types.js';
import { readCell } from '../model/read/cells.js';
import { readOptions } from '../model/read/options.js';
import { readBoolean, readTick } from '../model/read/values.js';
import type { SolvedRoute, Stopped } from '../model/result-types.js';
import { aborted, Budget } from '../search/budget.js';
import { withTimetable } from '../timed/timetable.js';
import { unfinished } from './explain-failure.js';
import { type Arrivals, solvedRoute } from './findings.js';
import { hasOnlyOpenings, openingArrivals } from './opening/queries.js';
import { fullQuery, timedArrivals } from './timed/queries.js';

/** A route problem. It needs no `goal`, since the times serve every one. */
export interface ArrivalQuery extends Omit<RouteProblem, 'goal'> {
  goal?: Cell | Iterable<Cell>;
  /** Leave out the cells that cannot be reached by this tick. */
  deadline?: number;
}

/** It holds only the cells reached, so a near deadline on a huge grid stays cheap. */
export interface ArrivalTimes extends Iterable<Cell & { arrival: number }> {
  readonly status: 'solved';
  /** How many cells can be reached. */
  readonly count: number;
  /** The earliest tick on a cell; -1 if it is not reached. */
  at(cell: Cell): number;
  /** A route that is on the cell at that tick; undefined if it is not reached. */
  pathTo(cell: Cell): SolvedRoute | undefined;
  /** The cells reached, in order of arrival. Iterating the times gives them one at a time. */
  cells(): (Cell & { arrival: number })[];
  /** `rows[y][x]` is `at({ x, y })`. */
  toRows(): number[][];
  toJSON(): { status: 'solved'; count: number; times: number[][] };
}

const NOWHERE: Arrivals = {
  end: 'exhausted',
  cells: new Int32Array(0),
  ticks: new Float64Array(0),
  trackTo: () => {
    throw new RangeError('No cell was reached.');
  },
};

/** The earliest tick at which a mover can be on each cell, under the rules of `planRoute`. */
export function arrivalTimes(
  query: ArrivalQuery,
  options?: Omit<PlanOptions, 'certificate'>,
): ArrivalTimes | Stopped<'route'> {
  const fields = readProblemFields(query, 'route', [...ROUTE_KEYS, 'deadline']);
  const mover = readTimedMover(fields);
  if (fields.goal !== undefined) readGoals(fields.goal, mover.grid);
  if (readBoolean(fields.stay, 'stay', false))
    throw unsupported('stay', 'arrivalTimes has no stay; drop it, or use planRoute');
  const isOpenEnded = fields.deadline === undefined || fields.deadline === Infinity;
  const deadline = isOpenEnded ? Infinity : readTick(fields.deadline, 'deadline');
  const checkedOptions = readOptions(options);
  if (checkedOptions.signal?.aborted) return aborted('route');
  const finding = withTimetable(mover.grid, (timetable) => {
    if (deadline < mover.startTime || !timetable.isFree(mover.start, mover.startTime))
      return NOWHERE;
    if (hasOnlyOpenings(mover)) return openingArrivals(mover, deadline, new Budget(checkedOptions));
    return timedArrivals(fullQuery(mover, timetable, checkedOptions), deadline);
  });
  return finding.end === 'exhausted' ? present(finding, mover.grid) : unfinished(finding);
}

function present({ cells, ticks, trackTo }: Arrivals, grid: GridData): ArrivalTimes {
  const { size } = grid;
  const { width, height } = size;
  let lookUp: ((cell: number) => number) | undefined;
  const indexOf = (cell: Cell): number =>
    (lookUp ??= indexCells(cells, width * height))(readCell(cell, 'cell', size));
  const entryOf = (cell: number, i: number): Cell & { arrival: number } => {
    const { x, y } = cellAt(cell, width);
    return { x, y, arrival: ticks[i] };
  };
  const toRows = (): number[][] => {
    const rows = Array.from({ length: height }, () => new Array<number>(width).fill(-1));
    cells.forEach((cell, i) => (rows[Math.floor(cell / width)][cell % width] = ticks[i]));
    return rows;
  };
  return {
    status: 'solved',
    count: cells.length,
    at: (cell) => ticks[indexOf(cell)] ?? -1,
    pathTo(cell) {
      const i = indexOf(cell);
      if (i < 0) return undefined;
      return withTimetable(grid, (timetable) =>
        solvedRoute(trackTo(i), cells[i], ticks[i], timetable),
      );
    },
    *[Symbol.iterator]() {
      for (let i = 0; i < cells.length; i++) yield entryOf(cells[i], i);
    },
    cells: () => Array.from(cells, entryOf),
    toRows,
    toJSON: () => ({ status: 'solved', count: cells.length, times: toRows() }),
  };
}

/** Where each cell is in `cells`, or -1: by a map while they are few, and an array otherwise. */
function indexCells(cells: Int32Array, cellCount: number): (cell: number) => number {
  if (16 * cells.length < cellCount) {
    const indexes = new Map(Array.from(cells, (cell, i) => [cell, i]));
    return (cell) => indexes.get(cell) ?? -1;
  }
  const all = new Int32Array(cellCount).fill(-1);
  cells.forEach((cell, i) => (all[cell] = i));
  return (cell) => all[cell];
}
