/** Puts a fleet on another grid. All is checked before anything changes. */
import { invalid } from '../../model/errors.js';
import { cellAt } from '../../model/grid/data.js';
import { writeGridSpec } from '../../model/grid/spec.js';
import { describeCell } from '../../model/text.js';
import { LINK, TURN } from '../../space/space.js';
import type { Floor } from './floor.js';
import type { Move, RunningMover } from './mover.js';
import { readState } from './read-state.js';
import { type FleetState, writeState } from './save.js';
import { dropUnpromised } from './schedule.js';
import type { Goals } from './work/target.js';

/** Throws if a mover, or a step that it has promised, does not fit the new floor. */
export function refuseMisfits({ floor: old, movers, pool }: FleetState, floor: Floor): void {
  const { width, height, walls } = floor.graph;
  const describe = (cell: number): string => describeCell(cellAt(cell, old.graph.width));
  const place = (cell: number, what: string): number => {
    const { x, y } = cellAt(cell, old.graph.width);
    if (x < width && y < height) return y * width + x;
    throw invalid('grid', `${what}, at ${describe(cell)}, would be off the grid`);
  };
  const placeAll = (errands: readonly Goals[], what: string): void => {
    if (width < old.graph.width || height < old.graph.height)
      for (const { goals } of errands) for (const goal of goals) place(goal, what);
  };
  for (const { id, state, moves, errands, home } of movers.values()) {
    const cell = old.space.cellOf(state);
    let from = place(cell, `mover ${id}`);
    if (walls[from] === 1)
      throw invalid('grid.walls', `mover ${id} is on ${describe(cell)}, which would be a wall`);
    for (const { isPromised, way, state: next } of moves) {
      if (!isPromised || way === TURN) continue;
      const to = place(old.space.cellOf(next), `a cell ahead of mover ${id}`);
      const bound = `mover ${id} is bound to step to ${describe(old.space.cellOf(next))}`;
      if (walls[to] === 1) throw invalid('grid.walls', `${bound}, which would be a wall`);
      if (floor.wayBetween(from, to, way === LINK) !== way) {
        if (way === LINK) throw invalid('grid.links', `${bound}, by a link that would be gone`);
        const key = floor.graph.isBarred(from, way) ? 'barriers' : 'walls';
        throw invalid(`grid.${key}`, `${bound}, and these would be in its way`);
      }
      from = to;
    }
    placeAll(errands, `the goal of mover ${id}`);
    placeAll(home ? [home] : [], `the home of mover ${id}`);
  }
  for (const { id, errands } of pool.jobs.values()) placeAll(errands, `a goal of job ${id}`);
}

/** On a floor of the same size: promised moves take their new times, and spoilt rescues end. */
export function refitMoves(floor: Floor, movers: readonly RunningMover[]): void {
  const { space } = floor;
  const ticksOf = ({ from, state, way, mover }: Move): number =>
    floor.ticksOf(from, space.cellOf(state), way, mover.pace);
  const isSpoilt = (move: Move): boolean =>
    !move.isPromised &&
    move.way !== TURN &&
    (floor.graph.walls[move.from] === 1 ||
      floor.wayBetween(move.from, space.cellOf(move.state), move.way === LINK) !== move.way ||
      ticksOf(move) > move.ticks);
  if (movers.some(({ moves }) => moves.some(isSpoilt)))
    for (const mover of movers) dropUnpromised(mover);
  for (const { moves } of movers)
    for (const move of moves) move.ticks = Math.max(move.ticks, ticksOf(move));
}

/** Every cell has another number on a floor of another size, so the fleet goes by way of a save. */
export function resized(state: FleetState, { grid }: Floor): FleetState {
  const { width, height } = grid.size;
  const save = writeState(state);
  for (const mover of save.movers) {
    // A step under way keeps its ticks, which the new costs might not allow a save.
    mover.done = 0;
    mover.forbidden &&= mover.forbidden.filter(({ x, y }) => x < width && y < height);
  }
  const next = readState({ ...save, grid: writeGridSpec(grid) });
  for (const mover of next.movers.values()) {
    const { done, heldFor, activity, moves } = state.movers.get(mover.id) as RunningMover;
    Object.assign(mover, { done, heldFor, activity });
    for (const [i, move] of mover.moves.entries()) {
      move.ticks = Math.max(move.ticks, moves[i].ticks);
      move.earliest = moves[i].earliest;
    }
  }
  return next;
}
