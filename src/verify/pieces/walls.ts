/** Whether pieces run into walls. O(cells + legs), however long the legs are. */
import { grouped } from '../../model/text.js';
import type { Findings } from '../findings.js';
import type { Floor } from '../floor.js';
import type { Motions } from './motions.js';

export function checkWalls(motions: Motions, floor: Floor, findings: Findings): void {
  const { width, walls } = floor;
  // Counting walls ahead pays once the legs cover more cells than the grid has.
  const counts =
    motions.moves > 4 * walls.length ? [1, width].map((gap) => countWalls(walls, gap)) : undefined;
  for (let row = 0; row < motions.count && !findings.full; row++) {
    const first = motions.y[row] * width + motions.x[row];
    const gap = motions.dy[row] * width + motions.dx[row];
    const reach = motions.reach(row);
    const last = first + gap * reach;
    const upTo = counts?.[motions.dx[row] === 0 ? 1 : 0];
    if (upTo && upTo[first] === upTo[last] && !walls[last]) continue;
    let step = 1;
    while (step <= reach && !walls[first + gap * step]) step++;
    if (step > reach) continue;
    const piece = motions.piece[row];
    const tick = motions.begins[row] + step * Math.max(1, motions.pace[row]);
    const wall = first + gap * step;
    const message = `Piece ${piece} steps into the wall at ${floor.name(wall)} at tick ${grouped(tick)}.`;
    findings.add('wall', message, { tick, cell: floor.cellAt(wall), piece });
  }
}

/** For each cell, the walls among itself and the cells a multiple of `gap` before it. */
function countWalls(walls: Uint8Array, gap: number): Int32Array {
  const counts = new Int32Array(walls);
  for (let cell = gap; cell < counts.length; cell++) counts[cell] += counts[cell - gap];
  return counts;
}
