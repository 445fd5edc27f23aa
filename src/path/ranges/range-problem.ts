/** A range takes a whole path problem, so that one object serves for it and for `findPath`. */
import { unsupported } from '../../model/errors.js';
import type { GridData } from '../../model/grid/data.js';
import { readGrid } from '../../model/grid/grid.js';
import { readProblemFields } from '../../model/kinds/fields.js';
import { PATH_PROBLEM_KEYS } from '../../model/kinds/path.js';
import { readFacing, readTurnCost } from '../../model/read/movement.js';
import { refuseUnhonoured } from '../../model/read/refusals.js';
import { type Fields, readBoolean } from '../../model/read/values.js';

/** Refuses by name each setting that is on, and that `who` cannot honour. */
export function readRangeProblem(
  problem: unknown,
  who: string,
  keys: readonly string[] = PATH_PROBLEM_KEYS,
): { fields: Fields; grid: GridData } {
  const fields = readProblemFields(problem, 'path', keys);
  const grid = readGrid(fields.grid);
  refuseUnhonoured(grid, 'findPath', who);
  readFacing(fields.facing, 'facing');
  const unmet =
    readTurnCost(fields.turnCost) > 0
      ? 'turnCost'
      : ['closest', 'fewestTurns'].find((key) => readBoolean(fields[key], key, false));
  if (unmet) throw unsupported(unmet, `${who} has no ${unmet}; drop it, or use findPath`);
  return { fields, grid };
}
