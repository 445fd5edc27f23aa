import type { Cell } from 'gridmoves';
import { cellOf, type Scene } from './scene.js';

/**
 * The first and last cells of the largest open region. They make a start and a goal that a bare
 * map connects, where its own corners are often outside the level. Nothing if it is all wall.
 */
export function endsOfLargestRegion(scene: Scene): [Cell, Cell] | undefined {
  const { width, height } = scene;
  const isSeen = scene.walls?.slice() ?? new Uint8Array(width * height);
  const queue = new Int32Array(isSeen.length);
  let size = 0;
  const reach = (index: number): void => {
    if (isSeen[index] !== 0) return;
    isSeen[index] = 1;
    queue[size++] = index;
  };

  let largest = { size: 0, first: 0, last: 0 };
  for (let first = isSeen.indexOf(0); first >= 0; first = isSeen.indexOf(0, first)) {
    let last = first;
    size = 0;
    reach(first);
    for (let i = 0; i < size; i++) {
      const index = queue[i];
      last = Math.max(last, index);
      if (index % width > 0) reach(index - 1);
      if (index % width < width - 1) reach(index + 1);
      if (index >= width) reach(index - width);
      if (index + width < isSeen.length) reach(index + width);
    }
    if (size > largest.size) largest = { size, first, last };
  }
  return largest.size > 0 ? [cellOf(scene, largest.first), cellOf(scene, largest.last)] : undefined;
}
