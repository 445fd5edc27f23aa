/** Carries the movers' plans from one tick's window into the next. */
import { TURN } from '../../../space/space.js';
import { NOWHERE } from '../floor.js';
import type { RunningMover } from '../mover.js';
import { addMove } from '../schedule.js';
import type { Prices } from './prices.js';
import { entryOf, NOBODY, stateOf, type Table, WAIT, wayOf } from './table.js';

/** Writes every plan into an empty table. A mover whose plan can no longer be carried out stands. */
export function fillTable(
  table: Table,
  prices: Prices,
  movers: readonly RunningMover[],
  arePlansVoid: boolean,
): void {
  const { length } = table;
  for (let i = 0; i < movers.length; i++) {
    movers[i].slot = i + 1;
    setLimits(table, movers[i]);
  }
  const stopped: RunningMover[] = [];
  for (const mover of movers) {
    const fits = !arePlansVoid && mover.plan.length > 0 && stateOf(mover.plan[0]) === mover.root;
    if (mover.plan.length !== length + 1) resize(mover, length);
    if (fits && prices.appraise(mover)) table.write(mover, mover.slot);
    else stopped.push(mover);
  }
  // Whoever meant to pass where a stopped mover stands must stop too.
  for (const { root } of stopped) {
    const row = table.rowOf[table.floor.space.cellOf(root)];
    for (let tick = 1; tick <= length; tick++) {
      if (table.slots[row + tick] === NOBODY) continue;
      const other = movers[table.slots[row + tick] - 1];
      table.write(other, NOBODY);
      stopped.push(other);
    }
  }
  for (const mover of stopped) {
    mover.plan.fill(entryOf(mover.root, WAIT));
    prices.appraise(mover);
    table.write(mover, mover.slot);
  }
}

/** Promises the move that begins in the window's first tick, and moves the plan on by a tick. */
export function promiseFirst({ floor, origin, length }: Table, mover: RunningMover): void {
  const { plan, pace, root } = mover;
  const state = stateOf(plan[1]);
  const way = wayOf(plan[1]);
  if (way !== WAIT) {
    const ticks = floor.ticksOf(floor.space.cellOf(root), floor.space.cellOf(state), way, pace);
    addMove(floor, mover, {
      state,
      way,
      ticks,
      earliest: origin,
      end: origin + ticks,
      isPromised: true,
    });
  }
  for (let tick = 0; tick < length; tick++) plan[tick] = plan[tick + 1];
  plan[length] = entryOf(stateOf(plan[length]), WAIT);
}

/** Keeps others off the cells of the mover's promised moves, and off its own until it can leave. */
function setLimits(table: Table, { moves, root, readyAt, pace }: RunningMover): void {
  const { floor, origin } = table;
  const { space, gap } = floor;
  for (const move of moves) {
    // A step that was promised behind a breakdown could never be taken back.
    const { from, way } = move;
    const end = move.end + move.stall;
    if (way === TURN || end < origin) continue;
    table.limit(from, table.clearAt, end + gap - origin);
    const corner = floor.cornerOf(from, way);
    if (corner !== NOWHERE) table.limit(corner, table.clearAt, end + 1 - origin);
  }
  table.limit(
    space.cellOf(root),
    table.vacantAt,
    readyAt - origin + floor.ticksToLeave(root, pace) + gap,
  );
}

/** A plan that is cut short, or goes on standing, is as legal as it was. */
function resize(mover: RunningMover, length: number): void {
  const old = mover.plan;
  mover.plan = new Int32Array(length + 1).fill(entryOf(stateOf(old.at(-1) ?? 0), WAIT));
  mover.plan.set(old.subarray(0, length + 1));
  mover.sparePlan = new Int32Array(length + 1);
}
