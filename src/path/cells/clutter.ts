/**
 * Side steps to one goal, on a plain grid so cluttered that jumps are short (Hadlock, 1977).
 *
 * A step towards the goal leaves the cost plus the distance left as it is, and any other raises it
 * by 2. So A* needs neither costs nor a heap: each round takes one step away from the cells of the
 * round before, and then all the steps towards the goal that follow.
 */
import type { Graph } from '../../space/graph.js';
import { DX, DY, EAST, NORTH, SOUTH, WEST } from '../../model/grid/directions.js';
import { cellAt } from '../../model/grid/data.js';
import type { Cell } from '../../model/grid/types.js';
import type { Waypoint } from '../../model/kinds/path.js';
import type { Goals } from '../goals/goals.js';
import { type Query, takeState } from '../query.js';
import type { PathMemory } from '../memory.js';

/** The share of free cells with a wall on their right from which jumps no longer pay. */
const CLUTTER = 0.14;
/** About what a jump covers on such ground, so that `maxStates` goes as far in either search. */
const CELLS_PER_STATE = 4;

/** Judged on a sample of the whole grid, unless the box that start and goal span is nearly open. */
export function isCluttered({ graph, start }: Query, { onlyX, onlyY }: Goals): boolean {
  if (graph.tables.get(clutterAllOver, graph) < CLUTTER) return false;
  const { x, y } = cellAt(start, graph.width);
  return clutterIn(graph, start, onlyX - x, onlyY - y, 64) >= CLUTTER / 2;
}

const clutterAllOver = (graph: Graph): number =>
  clutterIn(graph, 0, graph.width - 1, graph.height - 1, 256);

function clutterIn(
  { walls, width }: Graph,
  corner: number,
  dx: number,
  dy: number,
  samples: number,
): number {
  let free = 1;
  let blocked = 0;
  for (let i = 0; i < samples; i++) {
    // A lattice that spreads evenly both across the box and down it.
    const row = ((((i * 99) % samples) * dy) / samples) | 0;
    const cell = corner + row * width + (((i * dx) / samples) | 0);
    free += 1 - walls[cell];
    blocked += walls[cell + 1] & ~walls[cell];
  }
  return blocked / free;
}

// A spot holds 0 while it is free and new, 1 if it is a wall, and else how it was reached.
const START = 2;
const BY_EAST = 8 + EAST;
const BY_SOUTH = 8 + SOUTH;
const BY_WEST = 8 + WEST;
const BY_NORTH = 8 + NORTH;

/** A power of two above the width, so that a mask gives the column of a spot. */
const strideOf = (width: number): number => 1 << (32 - Math.clz32(width));

/** The walls with a rim round them, so that no step needs to look for the edge of the grid. */
function rimmedWalls({ walls, width, height }: Graph): Uint8Array {
  const stride = strideOf(width);
  const spots = new Uint8Array(stride * (height + 2)).fill(1);
  for (let y = 0; y < height; y++) {
    spots.set(walls.subarray(y * width, (y + 1) * width), (y + 1) * stride);
  }
  return spots;
}

const signOf = (whole: number): number => (whole >> 31) | ((0 - whole) >>> 31);

export function searchClutter(
  query: Query,
  memory: PathMemory,
  goals: Goals,
): Waypoint[] | undefined {
  const { graph, start } = query;
  const { width } = graph;
  const stride = strideOf(width);
  const order = memory.cameFrom;
  const goal = (goals.onlyY + 1) * stride + goals.onlyX;
  return graph.tables.lend(rimmedWalls, graph, (spots) => {
    order[0] = (((start / width) | 0) + 1) * stride + (start % width);
    spots[order[0]] = START;
    const count = spreadRounds(query, spots, order, goal);
    const waypoints = spots[goal] === 0 ? undefined : turnsBack(spots, goal, stride).reverse();
    for (let i = 0; i < count; i++) spots[order[i]] = 0;
    return waypoints;
  });
}

/** Lists the spots reached in `order`, after the start, and returns how many there are. */
function spreadRounds(query: Query, spots: Uint8Array, order: Int32Array, goal: number): number {
  const stride = strideOf(query.graph.width);
  const goalX = goal & (stride - 1);
  const goalRow = goal - goalX;
  let count = 1;
  for (let begin = 0; begin < count;) {
    // This loop does not branch on walls, as no processor can foresee random ones.
    for (let i = begin; i < count; i++) {
      if ((i & (CELLS_PER_STATE - 1)) === 0 && !takeState(query)) return count;
      const spot = order[i];
      const x = spot & (stride - 1);
      const dx = signOf((goalX - x) | 0);
      const dy = signOf((goalRow - spot + x) | 0);
      // Level with the goal, a step leads to the spot itself, which is not new.
      const across = (spot + dx) | 0;
      const down = (spot + Math.imul(dy, stride)) | 0;
      const heldAcross = spots[across];
      const heldDown = spots[down];
      // -1, with all bits set, for a new spot; else 0.
      const isAcrossNew = (heldAcross - 1) >> 31;
      const isDownNew = (heldDown - 1) >> 31;
      spots[across] = heldAcross | (isAcrossNew & (BY_SOUTH - (dx << 1)));
      spots[down] = heldDown | (isDownNew & (BY_WEST - (dy << 1)));
      order[count] = across;
      count = (count - isAcrossNew) | 0;
      order[count] = down;
      count = (count - isDownNew) | 0;
    }
    if (spots[goal] !== 0) break;
    for (const end = count; begin < end; begin++) {
      const spot = order[begin];
      if (spots[spot + 1] === 0) spots[(order[count++] = spot + 1)] = BY_EAST;
      if (spots[spot - 1] === 0) spots[(order[count++] = spot - 1)] = BY_WEST;
      if (spots[spot + stride] === 0) spots[(order[count++] = spot + stride)] = BY_SOUTH;
      if (spots[spot - stride] === 0) spots[(order[count++] = spot - stride)] = BY_NORTH;
    }
  }
  return count;
}

function turnsBack(spots: Uint8Array, goal: number, stride: number): Cell[] {
  const turns: Cell[] = [];
  for (let spot = goal; ;) {
    const way = spots[spot];
    turns.push({ x: spot & (stride - 1), y: ((spot / stride) | 0) - 1 });
    if (way === START) return turns;
    const step = DY[way - BY_EAST] * stride + DX[way - BY_EAST];
    while (spots[spot] === way) spot -= step;
  }
}
