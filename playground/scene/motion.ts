/** Where things are between ticks. The library says where they are on them; a drawing needs both. */
import type { Cell, Closure, Leg, Obstacle, Track } from 'gridmoves';

/** A leg with the tick and the cell at which it begins. */
export interface Stretch {
  readonly leg: Leg;
  readonly from: number;
  readonly until: number;
  readonly cell: Cell;
}

/** A track, indexed so that any moment is found in O(log legs). */
export interface Motion {
  readonly stretches: readonly Stretch[];
  readonly start: Cell;
  readonly end: Cell;
  readonly endTime: number;
}

export function motionOf({ start, startTime, legs }: Track): Motion {
  const stretches: Stretch[] = [];
  let [cell, tick] = [start, startTime];
  for (const leg of legs) {
    const from = tick;
    if (leg.kind === 'wait') tick += leg.ticks;
    else tick += leg.kind === 'bounce' ? 2 * leg.times : leg.steps * (leg.ticksPerStep ?? 1);
    stretches.push({ leg, from, until: tick, cell });
    if (leg.kind === 'move') {
      cell = { x: cell.x + leg.dx * leg.steps, y: cell.y + leg.dy * leg.steps };
    }
  }
  return { stretches, start, end: cell, endTime: tick };
}

/** A path has no clock, so it is played at one step a tick. */
export function trackThrough(waypoints: readonly Cell[]): Track {
  const legs = waypoints.slice(1).map((to, i): Leg => {
    const [dx, dy] = [to.x - waypoints[i].x, to.y - waypoints[i].y];
    const steps = Math.max(Math.abs(dx), Math.abs(dy));
    return { kind: 'move', dx: Math.sign(dx), dy: Math.sign(dy), steps };
  });
  return { start: waypoints[0], startTime: 0, legs };
}

/** The stretch under way at a tick; nothing before the first or after the last. */
export function stretchAt({ stretches }: Motion, tick: number): Stretch | undefined {
  let [low, high] = [0, stretches.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (stretches[middle].until <= tick) low = middle + 1;
    else high = middle;
  }
  return stretches[low]?.from <= tick ? stretches[low] : undefined;
}

export function pointAt(motion: Motion, tick: number): Cell {
  const stretch = stretchAt(motion, tick);
  if (!stretch) return tick >= motion.endTime ? motion.end : motion.start;
  const { leg, cell } = stretch;
  if (leg.kind === 'wait') return cell;
  const period = leg.kind === 'move' ? (leg.ticksPerStep ?? 1) : 2;
  const phase = (tick - stretch.from) % period;
  // A slow step is crossed in the last of its ticks.
  const steps =
    leg.kind === 'move'
      ? Math.round((tick - stretch.from - phase) / period) + Math.max(0, phase - (period - 1))
      : 1 - Math.abs(1 - phase);
  return { x: cell.x + leg.dx * steps, y: cell.y + leg.dy * steps };
}

export function between(from: Cell, to: Cell, share: number): Cell {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function obstacleCell(obstacle: Obstacle, tick: number): Cell | undefined {
  const { path, startTime = 0, after = 'stay' } = obstacle;
  const step = tick - startTime;
  if (step < path.length || after === 'vanish') return path[step];
  return path[after === 'loop' ? step % path.length : path.length - 1];
}

/** Nothing while the obstacle is absent. */
export function obstacleAt(obstacle: Obstacle, tick: number): Cell | undefined {
  const whole = Math.floor(tick);
  const here = obstacleCell(obstacle, whole);
  return here && between(here, obstacleCell(obstacle, whole + 1) ?? here, tick - whole);
}

export function isShut({ from, until = Infinity, every }: Closure, tick: number): boolean {
  return tick >= from && (every ? (tick - from) % every : tick - from) < until - from;
}
