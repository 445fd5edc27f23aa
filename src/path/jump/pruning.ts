/** Where walls force a turn on a path that otherwise takes its diagonal or vertical steps first. */
import type { Graph } from '../../space/graph.js';
import { EAST, NORTH, SOUTH, turned, WEST } from '../../model/grid/directions.js';
import type { Diagonals } from '../../model/grid/types.js';
import { cutsCorners } from '../geometry.js';
import { type PassRule, ScanLines } from '../scan-lines.js';

/** The directions that lead: a run in one of them looks to both its sides at every step. */
export function isLeading(direction: number, diagonals: Diagonals): boolean {
  return (direction & (diagonals === 'never' ? 2 : 1)) !== 0;
}

/** The directions worth taking after a step in direction `arrival`, given the `free` ones. */
export function onwardDirections(arrival: number, free: number, diagonals: Diagonals): number {
  // Seen from the mover: bit 0 is ahead, bits 1 to 3 are on its right and bits 7 to 5 on its left.
  const walls = ~turned(free, 8 - arrival);
  const wallsBehind = ((walls & 0b1000) >> 1) | ((walls & 0b100000) << 1);
  let onward: number;
  if (diagonals === 'never') {
    onward = isLeading(arrival, diagonals) ? 0b01000100 : wallsBehind;
  } else if (isLeading(arrival, diagonals)) {
    onward = 0b10000010 | wallsBehind;
  } else if (cutsCorners(diagonals)) {
    onward = halfTurns(walls);
  } else {
    onward = wallsBehind | halfTurns(wallsBehind);
  }
  return turned(onward | 1, arrival);
}

/** For each side of the mover that is in the set, the diagonal between it and straight ahead. */
function halfTurns(sides: number): number {
  return ((sides & 0b100) >> 1) | ((sides & 0b1000000) << 1);
}

/** A straight run stops where a wall beside it ends: just after, or just before to cut the corner. */
function passRule(graph: Graph, direction: number): PassRule {
  const { walls } = graph;
  const isCutting = cutsCorners(graph.diagonals);
  // Three lines ask for each word of free cells, so it is read only once.
  const free = new ScanLines(graph, direction, (lines, line, first) =>
    lines.bitsWithout(walls, 1, line, first),
  );
  const openings = (line: number, first: number): number => {
    if (line < 0 || line === free.lineCount) return 0;
    const bits = free.wordAt(line, first >> 5);
    return isCutting
      ? ~bits & ((bits >>> 1) | (free.bitsWithout(walls, 1, line, first + 32, 1) << 31))
      : bits & ~((bits << 1) | free.bitsWithout(walls, 1, line, first - 1, 1));
  };
  return (_, line, first) =>
    free.wordAt(line, first >> 5) & ~openings(line - 1, first) & ~openings(line + 1, first);
}

/** The lines of each straight direction, at half its number. */
export function jumpLinesOf(graph: Graph): ScanLines[] {
  return [EAST, SOUTH, WEST, NORTH].map(
    (direction) => new ScanLines(graph, direction, passRule(graph, direction)),
  );
}
