/** One search back from the goals, which tells every cell its next step. */
import { gridForSize } from '../../space/footprint.js';
import { type GraphLink, graphOf } from '../../space/graph.js';
import { DX, DY } from '../../model/grid/directions.js';
import { invalid, tooLarge } from '../../model/errors.js';
import { cellAt, type GridSize } from '../../model/grid/data.js';
import type { Cell, WithIterables } from '../../model/grid/types.js';
import { readDiagonals, readGoals } from '../../model/kinds/fields.js';
import type { Stopped } from '../../model/kinds/kind.js';
import { type Path, type PathProblem, readMoverSize, readWithin } from '../../model/kinds/path.js';
import type { PlanOptions } from '../../model/problem-types.js';
import { readCell } from '../../model/read/cells.js';
import { readOptions } from '../../model/read/options.js';
import { Budget } from '../../search/budget.js';
import { cellsWithin } from '../goals/steps.js';
import { extendTo, polylineAt } from '../polyline.js';
import { pricesOf } from '../prices.js';
import { markSize } from '../waypoints.js';
import { type CostRange, costRange } from './cost-range.js';
import { floodCosts, isLevel, isReached, LINK, STEP } from './flood.js';
import { readRangeProblem } from './range-problem.js';

/** A path problem. It needs no `start`, since the field serves every one. */
export interface FieldProblem extends Omit<WithIterables<PathProblem, 'goal'>, 'start'> {
  start?: Cell;
}

export interface FlowField extends CostRange {
  /** The least cost from a cell to a goal, or -1 if there is no path. */
  at(cell: Cell): number;
  /** Where a least-cost path goes first; nothing on a goal, or without a path. */
  next(cell: Cell): Cell | undefined;
  /** The index in `links` of the link that `next` takes from a cell, if it takes one. */
  linkAt(cell: Cell): number | undefined;
  /** The whole path that `next` follows, which leads from the cell to a goal. */
  pathTo(cell: Cell): Path | undefined;
  /** All of the field. Transfer it to another thread, and open it there with `openFlowField`. */
  readonly buffer: ArrayBuffer;
}

// A buffer holds four 32-bit numbers (a mark, width, height, count) and two 64-bit ones (a unit of
// cost, the mover's size); then each cell's cost in those units, three 32-bit numbers for each link
// (from, to, index), and a move for each cell. The mark says whether a cost takes 64 bits or, as a
// count of equal steps, 32.
const COSTS_MARK = 0x666c6f31;
const STEPS_MARK = 0x666c6f32;
const HEADER_BYTES = 32;
const BYTES_PER_LINK = 12;
const CELLS_BETWEEN_REPORTS = 1 << 16;

/** O(cells) on uniform ground, and at most O(cells × log cells). Only options can stop it. */
export function flowField(problem: FieldProblem): FlowField;
export function flowField(
  problem: FieldProblem,
  options?: PlanOptions,
): FlowField | Stopped<'path'>;
export function flowField(
  problem: FieldProblem,
  options?: PlanOptions,
): FlowField | Stopped<'path'> {
  const { fields, grid } = readRangeProblem(problem, 'flowField');
  if (fields.start !== undefined) readCell(fields.start, 'start', grid.size);
  const goals = readGoals(fields.goal, grid);
  const diagonals = readDiagonals(fields.diagonals);
  const size = readMoverSize(fields.size, grid);
  const budget = new Budget(readOptions(options));
  const graph = graphOf(gridForSize(grid, size), diagonals);
  const seeds = cellsWithin({ graph, grid }, goals, readWithin(fields.within));
  const prices = pricesOf(graph);
  const cellCount = graph.walls.length;
  const mark = isLevel(graph, prices) ? STEPS_MARK : COSTS_MARK;
  const bytes = HEADER_BYTES + bytesPerCell(mark) * cellCount + BYTES_PER_LINK * graph.links.length;
  const buffer = new ArrayBuffer(bytes);
  const { measures, costs, moves, linkTable } = partsOf(buffer, mark, cellCount);
  const unit = mark === STEPS_MARK ? prices.cheapest : 1;
  measures.set([unit, size]);
  const links = new Map<number, GraphLink>();

  let nextReport = CELLS_BETWEEN_REPORTS;
  const pause = (cells: number): boolean => {
    if (!budget.take(cells)) return false;
    for (; budget.states > nextReport; nextReport += CELLS_BETWEEN_REPORTS) {
      budget.report({ phase: 'searching', done: nextReport });
    }
    return true;
  };
  floodCosts({ graph, prices, seeds, isBackwards: true, costs, moves, links, pause });
  if (budget.ended) return budget.stopped('path');
  if (
    2 * prices.mostMove * cellCount === Infinity &&
    costs.some((cost) => cost * unit === Infinity)
  ) {
    throw tooLarge('grid.costs', 'a path costs more than the largest number; scale the costs down');
  }
  linkTable.fill(-1);
  [...links.values()].forEach(({ from, to, index }, i) => linkTable.set([from, to, index], 3 * i));
  new Int32Array(buffer, 0, 4).set([mark, graph.width, graph.height, budget.states]);
  return openFlowField(buffer);
}

const bytesPerCell = (mark: number): number => (mark === STEPS_MARK ? 5 : 9);

function partsOf(
  buffer: ArrayBuffer,
  mark: number,
  cellCount: number,
): {
  measures: Float64Array;
  costs: Float64Array | Int32Array;
  linkTable: Int32Array;
  moves: Uint8Array;
} {
  const costs = new (mark === STEPS_MARK ? Int32Array : Float64Array)(
    buffer,
    HEADER_BYTES,
    cellCount,
  );
  const linksBegin = HEADER_BYTES + costs.byteLength;
  const movesBegin = buffer.byteLength - cellCount;
  return {
    measures: new Float64Array(buffer, HEADER_BYTES - 16, 2),
    costs,
    linkTable: new Int32Array(buffer, linksBegin, (movesBegin - linksBegin) / 4),
    moves: new Uint8Array(buffer, movesBegin),
  };
}

function readHeader(buffer: ArrayBuffer): GridSize & { mark: number; count: number } {
  const isBuffer = !ArrayBuffer.isView(buffer) && buffer?.byteLength >= HEADER_BYTES;
  const [mark, width, height, count] = isBuffer ? new Int32Array(buffer, 0, 4) : [];
  const linkBytes = isBuffer
    ? buffer.byteLength - HEADER_BYTES - bytesPerCell(mark) * width * height
    : -1;
  const isMarked = mark === COSTS_MARK || mark === STEPS_MARK;
  if (!isMarked || width < 1 || height < 1 || linkBytes < 0 || linkBytes % BYTES_PER_LINK > 0) {
    throw invalid(
      'buffer',
      'expected the buffer of a flow field that has not been transferred away',
    );
  }
  return { mark, width, height, count };
}

/** The field whose `buffer` this is. Nothing is copied. O(links). */
export function openFlowField(buffer: ArrayBuffer): FlowField {
  const size = readHeader(buffer);
  const { mark, width, count } = size;
  const { measures, costs, moves, linkTable } = partsOf(buffer, mark, width * size.height);
  const [unit, moverSize] = measures;
  const linkSlots = new Map<number, number>();
  for (let slot = 0; slot < linkTable.length; slot += 3) linkSlots.set(linkTable[slot], slot);

  const held = (): Uint8Array => {
    if (moves.length > 0) return moves;
    throw invalid('buffer', 'the buffer of this field has been transferred to another thread');
  };
  const indexOf = (cell: Cell): number => readCell(cell, 'cell', size);
  const costOf = (cell: number): number => (isReached(held()[cell]) ? costs[cell] * unit : -1);
  const linkOf = (cell: number): number | undefined =>
    held()[cell] === LINK ? linkTable[linkSlots.get(cell)! + 2] : undefined;
  /** -1 if there is none. */
  const after = (cell: number): number => {
    const move = held()[cell];
    if (move >= STEP) return cell + DY[move - STEP] * width + DX[move - STEP];
    return move === LINK ? linkTable[linkSlots.get(cell)! + 1] : -1;
  };
  const entries = { length: moves.length, cellOf: (cell: number): number => cell, costOf };

  return {
    ...costRange(size, count, entries),
    buffer,
    at: (cell) => costOf(indexOf(cell)),
    next(cell) {
      const next = after(indexOf(cell));
      return next < 0 ? undefined : cellAt(next, width);
    },
    linkAt: (cell) => linkOf(indexOf(cell)),
    pathTo(cell) {
      const start = indexOf(cell);
      if (costOf(start) < 0) return undefined;
      const line = polylineAt(start, width, true);
      for (let from = start, to = after(from); to >= 0; from = to, to = after(to)) {
        extendTo(line, to, width, linkOf(from));
      }
      return { cost: costOf(start), waypoints: markSize(line.waypoints, moverSize) };
    },
  };
}
