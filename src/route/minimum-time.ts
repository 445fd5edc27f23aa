import { type GridSize, terrainOf } from '../model/grid/data.js';
import { readOpensAt } from '../model/read/matrices.js';
import { readRowsSize } from '../model/read/shape.js';
import { spotCount } from '../space/rim.js';
import { Backtrack } from './opening/backtrack.js';
import { type GateMap, gateMapOf, FAR } from './opening/gates.js';
import { Sweep } from './opening/sweep.js';

type Rows = readonly (readonly number[])[];

/** Up to this many cells, the shortcut costs more than it saves. */
const TINY = 512;

const SMALL_GATES = 2 ** 14;

/**
 * Allocating takes longer than searching a small grid, and here is no `Grid` to keep the arrays. So
 * this module keeps them, about 200 kB. They are blank between calls, so no answer depends on them.
 */
let spare: { gates: Int32Array; sweep: Sweep } | undefined;

/**
 * The earliest tick at which a mover that starts top-left at tick 0, and steps to a side neighbour
 * every tick, can be bottom-right; -1 if it never can. `grid[row][column]` is the first tick at
 * which a cell may be entered. The first cell counts as open, whatever its value.
 *
 * @example minimumTime([[0, 1, 3, 2], [5, 1, 2, 5], [4, 3, 8, 6]]) // 7
 */
export function minimumTime(grid: Rows): number {
  const size = readRowsSize(grid, 'grid');
  if (spotCount(size) > SMALL_GATES) {
    const map = readGates(grid, size, new Int32Array(spotCount(size)));
    return crossCorners(map, size, new Sweep(map.cellCount));
  }
  const memory = spare ?? { gates: new Int32Array(SMALL_GATES), sweep: new Sweep(SMALL_GATES) };
  // Bad input throws and leaves the arrays dirty, so they come back only at the end.
  spare = undefined;
  const arrival = crossCorners(readGates(grid, size, memory.gates), size, memory.sweep);
  memory.sweep.finish();
  // On the smallest grids, a call of `fill` would cost as much as the search.
  for (let spot = spotCount(size) - 1; spot >= 0; spot--) memory.gates[spot] = 0;
  spare = memory;
  return arrival;
}

/** Checks and copies in one pass. Huge ticks and bad values take the general reader instead. */
function readGates(grid: Rows, size: GridSize, gates: Int32Array): GateMap {
  const stride = size.width + 1;
  const cellCount = size.width * size.height;
  let latest = 0;
  for (let y = 0; y < size.height && latest < FAR - 1; y++) {
    latest = Math.max(latest, copyRow(grid[y], gates, (y + 1) * stride));
  }
  if (latest < FAR - 1)
    return { gates, stride, cellCount, latest, openingAt: (x, y) => grid[y][x] };
  const opensAt = readOpensAt(grid, 'grid', size);
  return gateMapOf(size, terrainOf({ walls: new Uint8Array(cellCount), opensAt }));
}

/** Returns the row's latest tick, or `FAR` at a value that a gate cannot hold. */
function copyRow(row: readonly unknown[], gates: Int32Array, offset: number): number {
  let latest = 0;
  for (let x = 0; x < row.length; x++) {
    const tick = row[x];
    if (typeof tick !== 'number' || (tick & FAR) !== tick) return FAR;
    gates[offset + x] = tick + 1;
    if (tick > latest) latest = tick;
  }
  return latest;
}

function crossCorners(map: GateMap, { width, height }: GridSize, sweep: Sweep): number {
  if (map.cellCount === 1) return 0;
  const { gates, stride, openingAt } = map;
  const canLeave = (width > 1 && openingAt(1, 0) <= 1) || (height > 1 && openingAt(0, 1) <= 1);
  if (!canLeave) return -1;
  gates[stride] = 1;
  const goal = height * stride + width - 1;
  const query = {
    start: stride,
    startTime: 0,
    wait: false,
    goals: [goal],
    deadline: Infinity,
    budget: undefined,
  };
  const way = map.cellCount > TINY && new Backtrack(map, query, sweep.entered).run(goal);
  if (way) return way.arrival;
  sweep.run(map, query);
  return sweep.arrival;
}
