import { toRows } from '../model/grid-data.js';
import type { CheckedFormation } from '../model/read-problems.js';
import type { FormationCertificate, SolvedFormation } from '../model/result-types.js';
import { findFlow } from './coarse-to-fine.js';
import { movesOf } from './flow.js';
import type { Meter } from './meter.js';
import { writePlan } from './routes.js';
import { schedule } from './schedule.js';
import type { Task } from './task.js';

/** Timing a move takes time but no memory, so it counts as a small part of a state. */
const MOVES_PER_STATE = 50;

export function planFewestMoves(
  problem: CheckedFormation,
  task: Task,
  meter: Meter,
  wantsCertificate: boolean,
): SolvedFormation {
  const { pieces } = problem;
  const { board } = task;
  const flow = findFlow(task, meter);
  const { potentials } = flow;
  // Amounts have no direction of their own, so this turns the whole flow round.
  if (task.isReversed) for (let cell = 0; cell < board.cells; cell++) potentials[cell] *= -1;
  meter.hold(movesOf(flow) / MOVES_PER_STATE);
  const plan = writePlan(schedule(pieces, flow, board, meter), pieces, board, meter);
  return wantsCertificate ? { ...plan, certificate: certificateOf(potentials, problem) } : plan;
}

/** The potentials, lowered or raised together so that the least is 0. Walls show 0. */
function certificateOf(potentials: Int32Array, { grid }: CheckedFormation): FormationCertificate {
  const { walls } = grid.terrain;
  const least = walls.reduce(
    (low, wall, cell) => (wall ? low : Math.min(low, potentials[cell])),
    Infinity,
  );
  const shown = potentials.map((potential, cell) => (walls[cell] ? 0 : potential - least));
  return { potentials: toRows(shown, grid.size) };
}
