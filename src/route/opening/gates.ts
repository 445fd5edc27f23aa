/** Walls and opening times in one array, by spot. */
import { DX, DY } from '../../model/grid/directions.js';
import type { GridSize, Terrain } from '../../model/grid/data.js';
import { spotCount } from '../../space/rim.js';

// A gate is 0 for a wall and the opening tick plus 1 for any other cell. The search makes it
// negative on first reaching the cell, with the direction that led there in the low three bits of ~gate.

/** The gate of a cell whose opening tick does not fit; `GateMap.openingAt` has the true one. */
export const FAR = 2 ** 30 - 1;
/** Added to a goal's gate, which puts it above any clock and so off the search's fast path. */
export const GOAL = 2 ** 30;

export interface GateMap {
  readonly gates: Int32Array;
  /** The width plus 1. */
  readonly stride: number;
  readonly cellCount: number;
  /** No cell opens after this tick. */
  readonly latest: number;
  readonly openingAt: (x: number, y: number) => number;
}

export interface Trip {
  /** A spot that is open at `startTime`. Without waiting, a neighbour must be open a tick later. */
  readonly start: number;
  readonly startTime: number;
  readonly wait: boolean;
}

/** What a side step adds to a spot. */
export function offsetOf({ stride }: GateMap, step: number): number {
  return DY[step] * stride + DX[step];
}

export function gateOf({ walls, opensAt }: Terrain, cell: number): number {
  if (walls[cell]) return 0;
  return opensAt ? Math.min(opensAt[cell] + 1, FAR) : 1;
}

export function gateMapOf(size: GridSize, terrain: Terrain): GateMap {
  const { width, height } = size;
  const { opensAt } = terrain;
  const gates = new Int32Array(spotCount(size));
  let latest = 0;
  for (let y = 0, cell = 0, spot = width + 1; y < height; y++, spot++) {
    for (let x = 0; x < width; x++, cell++, spot++) {
      gates[spot] = gateOf(terrain, cell);
      if (opensAt && opensAt[cell] > latest) latest = opensAt[cell];
    }
  }
  const openingAt = (x: number, y: number): number => (opensAt ? opensAt[y * width + x] : 0);
  return { gates, stride: width + 1, cellCount: width * height, latest, openingAt };
}
