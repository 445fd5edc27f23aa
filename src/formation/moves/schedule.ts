/**
 * Turns an optimal flow into routes on which all pieces move at once, piece by piece.
 *
 * Pieces are timed one after another, by falling potential. Each follows flow until none is left
 * where it stands, and enters a cell only when the last piece before it has left. Every step gains
 * 1 in potential, so no piece reaches the start of a later one and no two meet head-on; and a piece
 * stops only where no flow is left, so it is in no later piece's way. A piece is at most one tick
 * further behind than the one before it, which gives at most q + L - 1 ticks.
 */
import { firstDirection } from '../../model/grid/directions.js';
import type { Budget } from '../../search/budget.js';
import type { Flow } from './flow.js';
import { spreadOut } from './lanes.js';
import type { Network } from './network.js';
import { paced } from '../progress.js';
import { type Route, stepOf } from '../routes.js';

const NEVER = 2 ** 30;
/** Checking a sidestep costs as much as the straight run that it shifts. */
const LONGEST_SHIFTED_RUN = 64;

/** Uses up `flow.amounts`. The routes share one buffer, so each lasts only until the next. */
export function* schedule(
  starts: Int32Array,
  flow: Flow,
  network: Network,
  budget: Budget,
): Generator<Route> {
  const { potentials } = flow;
  const frontFirst = starts.slice().sort((a, b) => potentials[b] - potentials[a]);
  // The first tick at which each cell may be entered.
  const freeFrom = new Int32Array(network.cells);
  const buffer = new Int32Array(network.cells);
  const spread = spreadOut(frontFirst, flow, network, budget);
  const onPiece = paced(budget, 'Timing the moves', starts.length);
  for (const start of frontFirst) {
    const steps = buffer.subarray(0, takeFreePath(start, spread, freeFrom, network, buffer));
    timePath(start, steps, freeFrom, network);
    yield { start, steps };
    onPiece(steps.length);
  }
}

/**
 * Moves one unit out of the flow into `directions`, and returns their number. At a fork it takes
 * the branch that is free soonest, and of those the one straight on.
 */
function takeFreePath(
  start: number,
  { potentials, amounts }: Flow,
  freeFrom: Int32Array,
  { exits, offsets, edgeOffsets }: Network,
  directions: Int32Array,
): number {
  for (let cell = start, heading = 0, tick = 0, length = 0; ; length++) {
    let chosen = -1;
    let soonest = NEVER;
    for (let open = exits[cell]; open !== 0 && soonest > tick + 1;) {
      const direction = open & (1 << heading) ? heading : firstDirection(open);
      open ^= 1 << direction;
      const next = cell + offsets[direction];
      const hasFlow =
        amounts[2 * cell + edgeOffsets[direction]] > 0 && potentials[next] > potentials[cell];
      if (!hasFlow || freeFrom[next] >= soonest) continue;
      chosen = direction;
      soonest = freeFrom[next];
    }
    if (chosen < 0) return length;
    amounts[2 * cell + edgeOffsets[chosen]]--;
    directions[length] = heading = chosen;
    cell += offsets[chosen];
    tick = Math.max(tick + 1, soonest);
  }
}

/** Replaces each direction by a step with its tick. */
function timePath(start: number, path: Int32Array, freeFrom: Int32Array, network: Network): void {
  const { offsets } = network;
  let cell = start;
  let tick = 0;
  for (let i = 0; i < path.length; i++) {
    if (freeFrom[cell + offsets[path[i]]] > tick + 1) sidestep(cell, path, i, freeFrom, network);
    const next = cell + offsets[path[i]];
    tick = Math.max(tick + 1, freeFrom[next]);
    path[i] = stepOf(tick - 1, path[i]);
    freeFrom[cell] = tick;
    cell = next;
  }
  freeFrom[cell] = NEVER;
}

/**
 * Walls gather pieces in single file. One that would have to wait takes its next turn early
 * if that lane is free sooner, so a crowd spreads out. The path keeps its length and its end.
 */
function sidestep(
  from: number,
  path: Int32Array,
  index: number,
  freeFrom: Int32Array,
  { exits, offsets }: Network,
): void {
  const ahead = path[index];
  const last = Math.min(path.length - 1, index + LONGEST_SHIFTED_RUN);
  let turn = index;
  while (turn < last && path[turn] === ahead) turn++;
  const aside = path[turn];
  if (aside === ahead || !(exits[from] & (1 << aside))) return;
  let cell = from + offsets[aside];
  if (freeFrom[cell] >= freeFrom[from + offsets[ahead]]) return;
  for (let i = index; i < turn; i++, cell += offsets[ahead])
    if (!(exits[cell] & (1 << ahead)) || freeFrom[cell] === NEVER) return;
  path[index] = aside;
  path[turn] = ahead;
}
