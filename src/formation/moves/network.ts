/** The side steps that flow may take: those of the grid, or of a coarser copy of it. */
import { exitsOf } from '../../space/distances.js';
import type { Graph } from '../../space/graph.js';
import { DX, DY } from '../../model/grid/directions.js';
import type { GridSize } from '../../model/grid/data.js';

export interface Network extends GridSize {
  readonly cells: number;
  /** Bit d is set where a step in direction d is possible. One more entry, 0, follows the last cell. */
  readonly exits: Uint8Array;
  /** What a step in each direction adds to a cell. */
  readonly offsets: Int32Array;
  /** `2 * cell + edgeOffsets[d]` names the edge in direction d, and is the same from both its ends. */
  readonly edgeOffsets: Int32Array;
  /** The network of half the size, once it has been needed. */
  halved: Network | undefined;
}

export function emptyNetwork(width: number, height: number): Network {
  return {
    width,
    height,
    cells: width * height,
    exits: new Uint8Array(width * height + 1),
    offsets: Int32Array.from(DX, (dx, direction) => DY[direction] * width + dx),
    edgeOffsets: Int32Array.of(0, 0, 1, 0, -2, 0, 1 - 2 * width, 0),
    halved: undefined,
  };
}

export function networkOf(graph: Graph): Network {
  const network = emptyNetwork(graph.width, graph.height);
  network.exits.set(exitsOf(graph));
  return network;
}

/** The steps between two cells if there were no walls. */
export function stepsApart(a: number, b: number, { width }: Network): number {
  return Math.abs((a % width) - (b % width)) + Math.abs(((a / width) | 0) - ((b / width) | 0));
}
