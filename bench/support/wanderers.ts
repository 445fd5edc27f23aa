import type { Obstacle } from 'gridmoves';
import type { BenchMap } from './maps.js';
import type { RandomBelow } from './random.js';

export const WANDER_TICKS = 400;

/** Each keeps its heading three ticks in four, and vanishes at the end. */
export function wanderers(
  { walls, region }: BenchMap,
  count: number,
  below: RandomBelow,
): Obstacle[] {
  return Array.from({ length: count }, () => {
    const path = [region[below(region.length)]];
    for (let heading = below(4); path.length <= WANDER_TICKS;) {
      const { x, y } = path[path.length - 1];
      const next = { x: x + [1, -1, 0, 0][heading], y: y + [0, 0, 1, -1][heading] };
      const isFree = walls[next.y]?.[next.x] === '.';
      path.push(isFree ? next : { x, y });
      if (!isFree || below(4) === 0) heading = below(4);
    }
    return { path, after: 'vanish' };
  });
}
