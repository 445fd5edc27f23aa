/**
 * The flow solver needs the fewer rounds the better its first potentials are. So the task is first
 * solved on a grid of half the size, and so on down, and each answer starts the next. A coarse grid
 * blurs walls, which can cost rounds but never the optimum: any valid potentials will do.
 */
import { EAST, firstDirection, NORTH, SOUTH, WEST } from '../../model/grid/directions.js';
import type { Budget } from '../../search/budget.js';
import { type Flow, FlowSolver } from './flow.js';
import { type Network, emptyNetwork } from './network.js';
import { hold, report } from '../progress.js';
import type { Task } from '../task.js';

const COARSEST_CELLS = 64;

export function findFlow(task: Task, budget: Budget, scale = 1): Flow {
  const { network, sources } = task;
  hold(budget);
  const potentials =
    network.cells > COARSEST_CELLS
      ? refine(findFlow(coarsen(task), budget, 2 * scale).potentials, network)
      : new Int32Array(network.cells + 1);
  const solver = new FlowSolver(task, potentials, budget);
  const phase = scale > 1 ? `Sketching routes at 1:${scale}` : 'Finding the fewest moves';
  for (;;) {
    const { unitsLeft } = solver;
    report(budget, phase, sources.length - unitsLeft, sources.length);
    if (unitsLeft === 0) return { potentials, amounts: solver.amounts };
    hold(budget, solver.round());
  }
}

/** One cell for each block of 2×2, joined to another wherever a step leads from block to block. */
function halve({ width, height, exits }: Network): Network {
  const coarse = emptyNetwork((width + 1) >> 1, (height + 1) >> 1);
  for (let y = 0, cell = 0; y < height; y++) {
    const row = (y >> 1) * coarse.width;
    for (let x = 0; x < width; x++, cell++) {
      const outward = (1 << (x & 1 ? EAST : WEST)) | (1 << (y & 1 ? SOUTH : NORTH));
      coarse.exits[row + (x >> 1)] |= exits[cell] & outward;
    }
  }
  return coarse;
}

function halved(network: Network): Network {
  return (network.halved ??= halve(network));
}

function coarsen(task: Task): Task {
  const { width } = task.network;
  const network = halved(task.network);
  const blockOf = (cell: number): number =>
    ((cell / width) >> 1) * network.width + ((cell % width) >> 1);
  return { ...task, network, sources: task.sources.map(blockOf), sinks: task.sinks.map(blockOf) };
}

/** Doubles the coarse potentials and fills in the cells between. */
function refine(coarse: Int32Array, network: Network): Int32Array {
  const { width: coarseWidth, exits } = halved(network);
  const potentials = new Int32Array(network.cells + 1);
  for (let y = 0, cell = 0; y < network.height; y++) {
    for (let x = 0; x < network.width; x++, cell++) {
      const block = (y >> 1) * coarseWidth + (x >> 1);
      const own = coarse[block];
      const right = x & 1 && exits[block] & (1 << EAST) ? coarse[block + 1] : own;
      const below = y & 1 && exits[block] & (1 << SOUTH) ? coarse[block + coarseWidth] : own;
      potentials[cell] = right + below;
    }
  }
  flattenCliffs(potentials, network);
  return potentials;
}

/** Lowers potentials until neighbours differ by at most 1. */
function flattenCliffs(potentials: Int32Array, { cells, width, exits, offsets }: Network): void {
  const lowerAround = (cell: number, lowered: number[]): void => {
    for (let open = exits[cell]; open !== 0; open &= open - 1) {
      const next = cell + offsets[firstDirection(open)];
      if (potentials[next] <= potentials[cell] + 1) continue;
      potentials[next] = potentials[cell] + 1;
      lowered.push(next);
    }
  };
  let lowered: number[] = [];
  const levelEdge = (cell: number, next: number): void => {
    const rise = potentials[next] - potentials[cell];
    if (rise > 1 || rise < -1) lowerAround(rise > 1 ? cell : next, lowered);
  };
  for (let cell = 0; cell < cells; cell++) {
    if (exits[cell] & (1 << EAST)) levelEdge(cell, cell + 1);
    if (exits[cell] & (1 << SOUTH)) levelEdge(cell, cell + width);
  }
  while (lowered.length > 0) {
    const wave = lowered;
    lowered = [];
    for (const cell of wave) lowerAround(cell, lowered);
  }
}
