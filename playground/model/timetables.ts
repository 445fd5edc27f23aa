/** Patrols as they are drawn, and what a door's closures come to. */
import type { Cell, Closure, Obstacle, ObstacleEnding } from 'gridmoves';
import { isShut } from '../../src/scene/hazards.js';
import { isOn, sameCell, type Size } from './board.js';

const MOST_CLOSINGS_FOLLOWED = 10_000;

/** A patrol for ever along drawn cells: round them if they close a ring, else there and back. */
export function patrolAlong(drawn: readonly Cell[]): Obstacle {
  const [first, last] = [drawn[0], drawn[drawn.length - 1]];
  const gap = Math.abs(first.x - last.x) + Math.abs(first.y - last.y);
  if (gap === 0 && drawn.length > 1)
    return { path: drawn.slice(0, -1), startTime: 0, after: 'loop' };
  const wayBack = gap <= 1 ? [] : drawn.slice(1, -1).reverse();
  return { path: [...drawn, ...wayBack], startTime: 0, after: 'loop' };
}

/** The cells that were drawn, before `patrolAlong` added the way back. */
function beatOfPatrol({ path, after }: Obstacle): readonly Cell[] {
  if (after !== 'loop') return path;
  const isThereAndBack = path.every((cell, i) => sameCell(cell, path.at(-i) as Cell));
  return isThereAndBack ? path.slice(0, Math.floor(path.length / 2) + 1) : [...path, path[0]];
}

function along(patrol: Obstacle, beat: readonly Cell[], after = patrol.after): Obstacle {
  return { ...patrol, after, path: after === 'loop' ? patrolAlong(beat).path : beat };
}

/** One that no longer goes again ends at the far end of its beat. */
export function withEnding(patrol: Obstacle, after: ObstacleEnding): Obstacle {
  return along(patrol, beatOfPatrol(patrol), after);
}

/** The longest part of its beat that is on the board; nothing if none is. */
export function trimPatrol(patrol: Obstacle, size: Size): Obstacle | undefined {
  if (patrol.path.every((cell) => isOn(size, cell))) return patrol;
  const runs: Cell[][] = [[]];
  for (const cell of beatOfPatrol(patrol)) {
    if (isOn(size, cell)) runs[runs.length - 1].push(cell);
    else runs.push([]);
  }
  const longest = runs.reduce((best, run) => (run.length > best.length ? run : best));
  return longest.length > 0 ? along(patrol, longest) : undefined;
}

/** From the first tick on. Nothing for a door that does both. */
export function idleDoor(
  closures: readonly Closure[],
  first: number,
): 'never shuts' | 'never opens' | undefined {
  const shuts = ({ from, until = Infinity, every }: Closure): boolean =>
    until > from && (every !== undefined || until > first);
  if (!closures.some(shuts)) return 'never shuts';
  // Past the last one-off change, a door that is shut for a whole common period is shut for good.
  const settled = closures.reduce((last, { from, until = from }) => Math.max(last, until), first);
  const periods = new Set(closures.map(({ every = 1 }) => every));
  const horizon = settled + [...periods].reduce((product, period) => product * period);
  for (let tick = first, count = 0; count < MOST_CLOSINGS_FOLLOWED; count++) {
    const closure = closures.find((each) => isShut([each], tick));
    if (!closure) return undefined;
    const { from, until = Infinity, every = Infinity } = closure;
    tick += until - from - ((tick - from) % every);
    if (tick >= horizon || until - from >= every) return 'never opens';
  }
  return undefined;
}
