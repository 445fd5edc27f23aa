import type { Cell } from 'gridmoves';
import { tokensAt } from './edits.js';
import { findCell, isWall, type Scene, uses, valueAt } from './scene.js';

/** What is on a cell, in words: for a screen reader, and under the pointer. */
export function describeCell(scene: Scene, cell: Cell): string {
  const names = {
    start: 'start',
    goals: 'goal',
    targets: 'target',
    pieces: scene.kind === 'peaceful' ? 'rook' : 'piece',
  };
  const opensAt = valueAt(scene, 'opensAt', cell);
  const cost = valueAt(scene, 'costs', cell);
  const parts = [
    ...tokensAt(scene, cell).map(({ part }) => names[part]),
    isWall(scene, cell) && 'wall',
    opensAt > 0 && `opens at ${opensAt}`,
    cost !== 1 && `costs ${cost}`,
    uses(scene, 'closures') && findCell(scene.closures, cell) >= 0 && 'door',
    uses(scene, 'obstacles') &&
      scene.obstacles.some(({ path }) => findCell(path, cell) >= 0) &&
      'patrolled',
  ].filter(Boolean);
  return `x ${cell.x}, y ${cell.y}${parts.length > 0 ? `: ${parts.join(', ')}` : ''}`;
}
