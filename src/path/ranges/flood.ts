/**
 * The least cost between a few cells and all others, over the whole grid, with each cell's first move.
 * `space/ticks.ts` has neither moves nor fractions. `floodLevels` is a twin of Dijkstra's method here,
 * kept as it is more than twice as fast.
 */
import { entriesOf, exitsOf } from '../../space/distances.js';
import type { Graph, GraphLink } from '../../space/graph.js';
import { EAST, firstDirection, NORTH, opposite, SOUTH, WEST } from '../../model/grid/directions.js';
import { WheelQueue } from '../../search/wheel-queue.js';
import { Frontier } from '../../search/frontier.js';
import { isEvenAndPlain, type Prices } from '../prices.js';

// What is known of a cell, as a byte. 0 and 1 are an unreached cell and a wall, as in `walls`.
const SEED = 2;
export const LINK = 3;
/** Plus the direction of the step that leads towards the seeds. */
export const STEP = 8;
const FINAL = 16;

/** A bucket is a little narrower than the cheapest move, by more than rounding can make up. */
const BUCKET_WIDTH = 1 - 2 ** -20;
const CELLS_BETWEEN_PAUSES = 1 << 10;

export const isReached = (move: number): boolean => move >= SEED;

export interface Flood {
  readonly graph: Graph;
  readonly prices: Prices;
  readonly seeds: Int32Array;
  /** Whether the costs are those of paths to the seeds, and not from them. */
  readonly isBackwards: boolean;
  /** Filled in for the cells reached. Where `isLevel`, it may take the steps instead, in half the room. */
  readonly costs: Float64Array | Int32Array;
  /** Filled in for all cells. */
  readonly moves: Uint8Array;
  /** Filled in for the cells whose move is `LINK`. */
  readonly links?: Map<number, GraphLink>;
  /** Is told how many more cells are done, and says whether to go on. */
  readonly pause: (cells: number) => boolean;
}

/** Whether every step costs the same. */
export const isLevel = (graph: Graph, prices: Prices): boolean =>
  isEvenAndPlain({ graph, prices }) && graph.diagonals === 'never';

export function floodCosts(flood: Flood): void {
  const { graph, costs, moves } = flood;
  moves.set(graph.walls);
  if (costs instanceof Int32Array) {
    graph.tables.lend(newQueue, graph, (queue) => floodLevels(flood, costs, queue));
  } else {
    graph.tables.lend(newQueues, graph, (queues) => floodByDijkstra(flood, costs, queues));
  }
}

const newQueue = ({ walls }: Graph): Int32Array => new Int32Array(walls.length);

/** 1 for the first cell of each row, and past the last row. It spares the search a division. */
function rowStartsOf({ walls, width }: Graph): Uint8Array {
  const starts = new Uint8Array(walls.length + 1);
  for (let cell = 0; cell < starts.length; cell += width) starts[cell] = 1;
  return starts;
}

/** Breadth first, a level at a time. One byte says both that a cell is free and that it is new. */
function floodLevels(
  { graph, seeds, moves, pause }: Flood,
  steps: Int32Array,
  queue: Int32Array,
): void {
  const { width } = graph;
  const starts = graph.tables.get(rowStartsOf, graph);
  const lastRow = moves.length - width;
  let tail = 0;
  for (const seed of seeds) if (moves[seed] === 0) moves[(queue[tail++] = seed)] = SEED;
  for (let head = 0, level = 0; head < tail && pause(tail - head); level++) {
    for (const end = tail; head < end; head++) {
      const cell = queue[head];
      const left = cell - 1;
      const right = cell + 1;
      const up = cell - width;
      const down = cell + width;
      steps[cell] = level;
      if (starts[cell] === 0 && moves[left] === 0) moves[(queue[tail++] = left)] = STEP + EAST;
      if (starts[right] === 0 && moves[right] === 0) moves[(queue[tail++] = right)] = STEP + WEST;
      if (up >= 0 && moves[up] === 0) moves[(queue[tail++] = up)] = STEP + SOUTH;
      if (cell < lastRow && moves[down] === 0) moves[(queue[tail++] = down)] = STEP + NORTH;
    }
  }
}

const newQueues = (): [WheelQueue, Frontier] => [new WheelQueue(), new Frontier()];

function floodByDijkstra(
  flood: Flood,
  costs: Float64Array,
  [wheel, frontier]: [WheelQueue, Frontier],
): void {
  const { graph, prices, seeds, isBackwards, moves, pause } = flood;
  const { offsets } = graph;
  const { costs: cellCosts, cheapest, leastMove, mostMove } = prices;
  const steps = isBackwards ? entriesOf(graph) : exitsOf(graph);
  const hasLinks = graph.links.length > 0;
  // No move stays in its bucket, so the cells of one may be taken in any order (Dinitz, 1978).
  const isBucketed = mostMove <= 20 * leastMove && leastMove > 1e-290 && mostMove < 1e290;
  const buckets = 1 / (leastMove * BUCKET_WIDTH);
  const queue = isBucketed ? wheel : frontier;
  wheel.reset(0);
  frontier.clear();
  const offer = (cell: number, cost: number, move: number): void => {
    costs[cell] = cost;
    moves[cell] = move;
    queue.push(isBucketed ? Math.floor(cost * buckets) : cost, cell);
  };
  for (const seed of seeds) if (moves[seed] === 0) offer(seed, 0, SEED);

  let done = 0;
  while (queue.size > 0) {
    const cell = queue.pop();
    const ownMove = moves[cell];
    if (ownMove >= FINAL) continue;
    moves[cell] = ownMove | FINAL;
    if (++done % CELLS_BETWEEN_PAUSES === 0 && !pause(CELLS_BETWEEN_PAUSES)) return;
    for (let left = steps[cell]; left !== 0; left &= left - 1) {
      const direction = firstDirection(left);
      const next = cell + offsets[direction];
      if (moves[next] >= FINAL) continue;
      const price = cellCosts ? cellCosts[isBackwards ? cell : next] : cheapest;
      const cost = costs[cell] + (direction & 1 ? price * Math.SQRT2 : price);
      const move = STEP + opposite(direction);
      if (moves[next] === 0 || cost < costs[next]) offer(next, cost, move);
      // Of two ways as good, the one that spares a turn.
      else if (move === ownMove && cost === costs[next]) moves[next] = move;
    }
    if (!hasLinks) continue;
    for (const link of isBackwards ? graph.linksInto(cell) : graph.linksFrom(cell)) {
      const next = isBackwards ? link.from : link.to;
      const cost = costs[cell] + link.cost;
      if (moves[next] >= FINAL || (moves[next] !== 0 && cost >= costs[next])) continue;
      offer(next, cost, LINK);
      flood.links?.set(next, link);
    }
  }
  pause(done % CELLS_BETWEEN_PAUSES);
  for (let cell = 0; cell < moves.length; cell++) moves[cell] &= ~FINAL;
}
