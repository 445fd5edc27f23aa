import type { Cell } from 'gridmoves';
import { tokensAt } from './edits.js';
import { isTimePuzzle } from './problem.js';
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

/** The task, in a sentence or two. */
export function describeRules(scene: Scene): string {
  if (isTimePuzzle(scene)) {
    return 'Each number is the first tick at which its cell may be entered. Go from corner to corner, a step every tick, never standing still.';
  }
  return {
    route: `Reach a goal as early as the doors, patrols and opening times allow${scene.wait ? '' : ', never standing still'}.`,
    path: 'Reach a goal at the least cost. There is no clock.',
    peaceful:
      'Move rooks a cell at a time, never two on a cell, until no two share a row or a column.',
    formation: 'Any piece may take any target. All move at once, and no two ever share a cell.',
  }[scene.kind];
}
