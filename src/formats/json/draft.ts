/**
 * A draft is a problem that the playground saved while it could not be solved as set: a start on a
 * wall, a door off the board, two rules that do not mix. Each part must still be right in itself, so
 * they are read one at a time, on an open floor that is large enough for all.
 */
import { createGrid } from '../../model/grid/grid.js';
import type { GridSpec } from '../../model/grid/types.js';
import { readKind, readProblem } from '../../model/kinds/index.js';
import type { Kind } from '../../model/kinds/kind.js';
import type { Problem } from '../../model/problem-types.js';

/** The largest that the playground sets. */
export const MOST_MOVER_SIZE = 64;

const TRIP = { start: { x: 0, y: 0 }, goal: { x: 0, y: 0 } };
const TIME_RULES = ['opensAt', 'closures', 'obstacles'] as const;

/** The least that each kind needs, and the parts of a grid that it never has. */
const BLANKS: Record<Kind, { fields: object; lacks: readonly (keyof GridSpec)[] }> = {
  route: { fields: TRIP, lacks: [] },
  path: { fields: TRIP, lacks: TIME_RULES },
  peaceful: { fields: { rooks: [] }, lacks: [] },
  formation: {
    fields: { pieces: [], targets: [] },
    lacks: [...TIME_RULES, 'costs', 'barriers', 'links'],
  },
  fleet: { fields: { movers: [] }, lacks: [] },
};

/** Nothing unless it is such a problem. No planner need take it. */
export function draftIn(content: string | Uint8Array): Problem | undefined {
  try {
    return read(typeof content === 'string' ? content : new TextDecoder().decode(content));
  } catch {
    return undefined;
  }
}

function read(json: string): Problem | undefined {
  const floor = { width: MOST_MOVER_SIZE, height: MOST_MOVER_SIZE };
  const problem: Problem & { grid?: GridSpec; size?: number } = JSON.parse(json, (key, value) => {
    if (key === 'x') floor.width = Math.max(floor.width, value + 1);
    if (key === 'y') floor.height = Math.max(floor.height, value + 1);
    return value;
  });
  const kind = readKind(problem);
  const { fields, lacks } = BLANKS[kind];
  const { grid, ...parts } = problem;
  const hasGrid = kind !== 'peaceful';
  const open = { kind, ...fields, ...(hasGrid ? { grid: createGrid(floor) } : floor) };
  for (const [key, value] of Object.entries(parts)) readProblem({ ...open, [key]: value });

  const isWhole = Object.keys(fields).every((key) => key in parts) && hasGrid === !!grid;
  if (!isWhole || (problem.size ?? 1) > MOST_MOVER_SIZE) return undefined;
  if (!grid) return problem;
  const { closures, obstacles, barriers, links, ...layers } = grid;
  createGrid(layers);
  createGrid({ ...floor, closures, obstacles, barriers, links });
  return lacks.some((part) => grid[part]) ? undefined : problem;
}
