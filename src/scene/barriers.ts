/** A terrain keeps its barriers as bits of cells. A picture wants the edges that they lie on. */
import { DX, DY, EAST, opposite, SOUTH } from '../model/grid/directions.js';
import type { Cell } from '../model/grid/types.js';
import type { Scene } from './scene.js';

/** The step `from` → `to` is forbidden, and in a thin wall the step back as well. */
export interface BarredEdge {
  readonly from: Cell;
  readonly to: Cell;
  readonly isThinWall: boolean;
}

/** Each edge once, if both its cells are in the area and neither is a wall. */
export function* barredEdges(
  { terrain, size }: Scene,
  { left, top, width, height }: Record<'left' | 'top' | 'width' | 'height', number>,
): Generator<BarredEdge> {
  if (!terrain?.barriers) return;
  const { barriers, walls } = terrain;
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) {
      for (let direction = EAST; direction <= SOUTH; direction += 2) {
        const [nextX, nextY] = [x + DX[direction], y + DY[direction]];
        if (nextX === left + width || nextY === top + height) continue;
        const [here, next] = [y * size.width + x, nextY * size.width + nextX];
        const barsOut = (barriers[here] & (1 << direction)) !== 0;
        const barsBack = (barriers[next] & (1 << opposite(direction))) !== 0;
        if (!(barsOut || barsBack) || walls[here] || walls[next]) continue;
        const cells = [
          { x, y },
          { x: nextX, y: nextY },
        ];
        const [from, to] = barsOut ? cells : cells.reverse();
        yield { from, to, isThinWall: barsOut && barsBack };
      }
    }
  }
}
