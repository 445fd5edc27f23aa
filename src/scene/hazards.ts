/** What is in the way at some ticks and not at others: doors, patrols and rooks in conflict. */
import type { Cell, Closure, Obstacle } from '../model/grid/types.js';
import { between, type RunVisitor } from './motion.js';

/** A cell with all its closures. */
export interface Door {
  readonly cell: Cell;
  readonly closures: Closure[];
}

export function doorsOf(closures: readonly Closure[]): Door[] {
  const doors = new Map<string, Door>();
  for (const closure of closures) {
    const { x, y } = closure;
    const door = doors.get(`${x},${y}`);
    if (door) door.closures.push(closure);
    else doors.set(`${x},${y}`, { cell: { x, y }, closures: [closure] });
  }
  return [...doors.values()];
}

/** Whether any of the closures is in force. */
export function isShut(closures: readonly Closure[], tick: number): boolean {
  return closures.some(
    ({ from, until = Infinity, every }) =>
      tick >= from && (every ? (tick - from) % every : tick - from) < until - from,
  );
}

/** On a tick or between two. Nothing before the patrol appears, or after it vanishes. */
export function patrolAt(patrol: Obstacle, tick: number): Cell | undefined {
  const { path, startTime = 0, after = 'stay' } = patrol;
  const cellAfter = (steps: number): Cell | undefined => {
    if (steps < path.length || after === 'vanish') return path[steps];
    return path[after === 'loop' ? steps % path.length : path.length - 1];
  };
  const steps = Math.floor(tick) - startTime;
  const here = cellAfter(steps);
  const next = cellAfter(steps + 1);
  return here && next && isStep(here, next) ? between(here, next, tick % 1) : here;
}

/** Any other move of a patrol is a jump along a link. */
function isStep(from: Cell, to: Cell): boolean {
  return Math.abs(to.x - from.x) <= 1 && Math.abs(to.y - from.y) <= 1;
}

/** Where a still picture shows a patrol: as the plan begins, or else where its path does. */
export function patrolPost(patrol: Obstacle, startTime: number): Cell {
  return patrolAt(patrol, startTime) ?? patrol.path[0];
}

export function forEachPatrolStep({ path, after }: Obstacle, visit: RunVisitor): void {
  const steps = after === 'loop' ? path.length : path.length - 1;
  for (let i = 0; i < steps; i++) {
    const [from, to] = [path[i], path[(i + 1) % path.length]];
    if (isStep(from, to)) visit(from, to);
  }
}

/**
 * The columns (`x`) or rows (`y`) that hold several rooks, each with how many. A rook between two
 * cells counts for the nearer.
 */
export function crowdedLines(rooks: Iterable<Cell>, axis: 'x' | 'y'): Map<number, number> {
  const [taken, crowded] = [new Set<number>(), new Map<number, number>()];
  for (const rook of rooks) {
    const line = Math.round(rook[axis]);
    if (taken.has(line)) crowded.set(line, (crowded.get(line) ?? 1) + 1);
    else taken.add(line);
  }
  return crowded;
}
