/** Distance fields, by breadth-first search. A step or a link counts 1, whatever it costs. */
import {
  EAST,
  firstDirection,
  NORTH,
  SOUTH,
  STRAIGHT_DIRECTIONS,
  WEST,
} from '../model/grid/directions.js';
import type { Graph } from './graph.js';

export const UNREACHED = -1;

/** `graph.stepsFrom` of every cell, and 0 for a wall. O(cells), once for each graph. */
export function exitsOf(graph: Graph): Uint8Array {
  return graph.tables.get(tabulateExits, graph);
}

/** `graph.stepsInto` of every cell, and 0 for a wall. */
export function entriesOf(graph: Graph): Uint8Array {
  return graph.barriers ? graph.tables.get(tabulateEntries, graph) : exitsOf(graph);
}

/** The fewest steps from any of `origins` to each cell. Pass `into` to use an array again. */
export function distancesFrom(
  graph: Graph,
  origins: ArrayLike<number>,
  into: Int32Array = new Int32Array(graph.walls.length),
): Int32Array {
  return spread(graph, false, origins, into);
}

/** The fewest steps from each cell to any of `goals`. Pass `into` to use an array again. */
export function distancesTo(
  graph: Graph,
  goals: ArrayLike<number>,
  into: Int32Array = new Int32Array(graph.walls.length),
): Int32Array {
  return spread(graph, true, goals, into);
}

const tabulateExits = (graph: Graph): Uint8Array => tabulate(graph, false);
const tabulateEntries = (graph: Graph): Uint8Array => tabulate(graph, true);

function tabulate(graph: Graph, isBackwards: boolean): Uint8Array {
  const { walls, width, height } = graph;
  const steps = new Uint8Array(walls.length);
  const hasSideStepsOnly = !graph.barriers && graph.diagonals === 'never';
  const [wallWords, stepWords] = [walls, steps].map(
    ({ buffer, byteOffset, length }) => new DataView(buffer, byteOffset, length),
  );
  for (let y = 0, cell = 0; y < height; y++) {
    for (let x = 0; x < width; x++, cell++) {
      if (x === 1 && hasSideStepsOnly && y > 0 && y < height - 1) {
        const done = tabulateByFours(wallWords, stepWords, cell, width);
        x += done;
        cell += done;
      }
      if (walls[cell] === 1) continue;
      steps[cell] = isBackwards ? graph.stepsInto(cell, x) : graph.stepsFrom(cell, x);
    }
  }
  return steps;
}

/** The side steps of the inner cells of an inner row, a byte each in one word. Returns how many it did. */
function tabulateByFours(walls: DataView, steps: DataView, first: number, width: number): number {
  const count = (width - 2) & ~3;
  for (let cell = first; cell < first + count; cell += 4) {
    const blocked =
      (walls.getInt32(cell + 1, true) << EAST) |
      (walls.getInt32(cell + width, true) << SOUTH) |
      (walls.getInt32(cell - 1, true) << WEST) |
      (walls.getInt32(cell - width, true) << NORTH) |
      Math.imul(walls.getInt32(cell, true), STRAIGHT_DIRECTIONS);
    steps.setInt32(cell, blocked ^ (STRAIGHT_DIRECTIONS * 0x01010101), true);
  }
  return count;
}

const newQueue = ({ walls }: Graph): Int32Array => new Int32Array(walls.length);

function spread(
  graph: Graph,
  isBackwards: boolean,
  seeds: ArrayLike<number>,
  distances: Int32Array,
): Int32Array {
  const { walls, width, offsets } = graph;
  const steps = isBackwards ? entriesOf(graph) : exitsOf(graph);
  const hasLinks = graph.links.length > 0;
  // No callback runs during the search, so all searches can share one queue.
  const queue = graph.tables.get(newQueue, graph);
  let tail = 0;
  distances.fill(UNREACHED);
  for (let i = 0; i < seeds.length; i++) {
    if (walls[seeds[i]] === 1 || distances[seeds[i]] === 0) continue;
    distances[seeds[i]] = 0;
    queue[tail++] = seeds[i];
  }
  for (let head = 0; head < tail; head++) {
    const cell = queue[head];
    const distance = distances[cell] + 1;
    const open = steps[cell];
    // Spelt out, the side steps take less than half the time of a loop over them.
    const right = cell + 1;
    const left = cell - 1;
    const up = cell - width;
    const down = cell + width;
    if (open & (1 << EAST) && distances[right] < 0) distances[(queue[tail++] = right)] = distance;
    if (open & (1 << WEST) && distances[left] < 0) distances[(queue[tail++] = left)] = distance;
    if (open & (1 << SOUTH) && distances[down] < 0) distances[(queue[tail++] = down)] = distance;
    if (open & (1 << NORTH) && distances[up] < 0) distances[(queue[tail++] = up)] = distance;
    for (let rest = open & ~STRAIGHT_DIRECTIONS; rest !== 0; rest &= rest - 1) {
      const next = cell + offsets[firstDirection(rest)];
      if (distances[next] < 0) distances[(queue[tail++] = next)] = distance;
    }
    if (!hasLinks) continue;
    for (const link of isBackwards ? graph.linksInto(cell) : graph.linksFrom(cell)) {
      const next = isBackwards ? link.from : link.to;
      if (distances[next] < 0) distances[(queue[tail++] = next)] = distance;
    }
  }
  return distances;
}
