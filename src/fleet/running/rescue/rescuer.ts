/** Frees movers that the window cannot: in a dead end, the way out may take longer than it sees. */
import { LINK } from '../../../space/space.js';
import type { Floor } from '../floor.js';
import { type Field, TICK } from '../guide/field.js';
import type { RunningMover } from '../mover.js';
import { hasUnpromised } from '../schedule.js';
import { RESCUE } from '../tuning.js';
import { shutsSoon } from '../window/doors.js';
import type { Target } from '../work/target.js';
import { searchBoards } from './board-search.js';
import { type Moment, schedule } from './script.js';
import { Shover } from './shove.js';
import { type Shift, type Yard, yardRound } from './yard.js';

export class Rescuer {
  /** By mover: when it may next be tried, and how often in a row that has failed. */
  readonly #tries = new WeakMap<RunningMover, { after: number; failures: number }>();
  /** By cell, for the cells on which an errand was reached of late, and the ends of links in use. */
  readonly #servedAt = new Map<number, number>();
  #restsUntil = 0;

  noteService(cell: number, tick: number): void {
    const servedAt = this.#servedAt;
    servedAt.delete(cell);
    servedAt.set(cell, tick);
    if (servedAt.size > 1024) servedAt.delete(servedAt.keys().next().value as number);
  }

  /** Tries for the mover that was due first. */
  rescue(moment: Moment, stepTicks: number): void {
    const { movers, tick, origin } = moment;
    if (tick < this.#restsUntil) return;
    const patience = RESCUE.patience * stepTicks + origin - tick;
    let needy: RunningMover | undefined;
    let [stuck, busy] = [0, 0];
    for (const mover of movers) {
      if (hasUnpromised(mover)) busy++;
      else if (this.#isNeedy(mover, tick, patience)) {
        stuck++;
        if (!needy || mover.dueAt < needy.dueAt) needy = mover;
      }
    }
    if (!needy || busy > 8 + movers.length / 50) return;
    // In a crowd many are stuck for a while, and the window frees them at less cost to the rest.
    this.#restsUntil = tick + Math.min(stuck >> 2, 32);
    const failures = this.#tries.get(needy)?.failures ?? 0;
    const round = yardsRound(moment, needy);
    const near = round(RESCUE.smallYard);
    const { standing, cells } = near;
    // Those that wait for a shared home never leave, so an errand does not wait for them to.
    const isInCrowd = ({ course, activity, errands, stuckFor }: RunningMover): boolean =>
      course !== undefined &&
      activity !== 'idle' &&
      (errands.length > 0 || needy.errands.length === 0 || stuckFor <= patience);
    const busyNear = standing.filter((other) => other && isInCrowd(other)).length;
    // Where there is no way round, the window will not clear a crowd however long it has.
    const crowd = isTree(near) && isTree(round(RESCUE.yard)) ? Math.min(busyNear, 3) : busyNear;
    const isAtDoor = cells.some((cell) => shutsSoon(moment.floor, needy, cell));
    const waited = Math.max(
      needy.stuckFor,
      tick - needy.dueAt + patience,
      (needy.returns * patience) / 2,
    );
    if (waited < (patience * crowd * crowd * (isAtDoor ? RESCUE.atDoor : 1)) / RESCUE.crowd)
      return void this.#tries.set(needy, { after: tick + patience, failures });
    const isFreed = free(moment, needy, round, failures);
    const after = tick + (isFreed ? patience : 4 << Math.min(failures, 8));
    this.#tries.set(needy, { after, failures: isFreed ? 0 : failures + 1 });
    if (isFreed) needy.returns = 0;
  }

  #isNeedy(mover: RunningMover, tick: number, patience: number): boolean {
    const { course, stuckFor, returns } = mover;
    if (stuckFor <= patience && tick <= mover.dueAt && returns < RESCUE.returns) return false;
    if (!course?.field || course.waitsUntil > tick + patience) return false;
    if (mover.heldFor > 0 || mover.stall > 0 || mover.dwellsUntil > tick) return false;
    if (course.field.at(mover.root) === 0 || mover.keepsOff > 0) return false;
    if (tick < (this.#tries.get(mover)?.after ?? 0)) return false;
    // One in a queue that moves is not stuck.
    const { cells = [], dwell } = course.target;
    const link = course.links.at(0);
    const service = link?.cost ?? dwell;
    if (returns >= RESCUE.returns || stuckFor > 32 * Math.max(patience, service)) return true;
    for (const cell of link ? [link.from] : cells)
      if ((this.#servedAt.get(cell) ?? -Infinity) > tick - patience - (link ? 0 : 2 * dwell))
        return false;
    return true;
  }
}

function isTree({ exits }: Yard): boolean {
  return exits.reduce((sum, { length }) => sum + length, 0) < 2 * exits.length;
}

/** Yards of any size round a mover, without the cells that will not soon be free. */
function yardsRound(
  { floor, movers, origin }: Moment,
  mover: RunningMover,
): (size: number) => Yard {
  const { space } = floor;
  const standing = new Map(movers.map((each) => [space.cellOf(each.root), each]));
  const stalled = new Set<number>();
  for (const { moves } of movers)
    for (const { from, stall } of moves) if (stall > 0) stalled.add(from);
  const isShut = (cell: number): boolean => {
    const other = standing.get(cell);
    if (stalled.has(cell)) return true;
    if (other && (other.stall > 0 || other.dwellsUntil > origin + 4)) return true;
    return floor.opensAt(cell, origin) > origin + RESCUE.longestWaitAtDoor;
  };
  return (size) => yardRound(floor, space.cellOf(mover.root), size, standing, isShut);
}

function free(
  moment: Moment,
  mover: RunningMover,
  round: (size: number) => Yard,
  failures: number,
): boolean {
  const { floor } = moment;

  const yard = round(RESCUE.yard);
  const distances = distancesToEnds(floor, yard, mover);
  const shover = new Shover(yard, (cell) => distances[cell] === 0);
  const isResting = (cell: number): boolean => {
    const other = yard.standing[cell];
    return (other?.aim ?? other?.lastStop)?.has(yard.cells[cell]) ?? false;
  };
  const swap = (): boolean => schedule(moment, yard, shover.swapPast(isResting));
  const clear = (): boolean => schedule(moment, yard, shover.clearWay());
  const isSettling = mover.returns > 0 || mover.aim?.isRest;
  if (isSettling ? swap() || clear() : clear() || swap()) return true;

  const small = round(RESCUE.smallYard);
  const shifts = searchBoards(small, {
    distances: distancesToEnds(floor, small, mover),
    mayTurn: floor.gap === 0 ? (ring) => mayTurn(floor, small, ring) : undefined,
    mostBoards: RESCUE.boards << Math.min(failures, small.cells.length < RESCUE.smallYard ? 8 : 2),
  });
  return schedule(moment, small, shifts);
}

/** For each cell of a yard, about how far the nearest end of a rescue is. */
function distancesToEnds({ space }: Floor, { cells, exits }: Yard, mover: RunningMover): number[] {
  const field = mover.course?.field as Field;
  const target = mover.course?.target as Target;
  const values = cells.map((cell) =>
    Math.min(...[0, 1, 2, 3].map((facing) => field.at(space.stateOf(cell, facing)))),
  );
  const least = Math.min(...values);
  const enough = Math.min(values[0], mover.nearest) - RESCUE.gain * TICK * mover.pace;
  const isRoomy = (cell: number): boolean => {
    const beyond = exits[cell].flatMap((side) => exits[side].filter((far) => far !== cell));
    return new Set(beyond).size < beyond.length;
  };
  return values.map((value, cell) => {
    const isEnd =
      target.has(cells[cell]) ||
      (value === least && value < values[0]) ||
      (value <= enough && (exits[cell].length > 2 || isRoomy(cell)));
    return isEnd ? 0 : 1 + (value - least) / (TICK * mover.pace);
  });
}

/** Two may trade cells only by a link, and no two steps of a ring may cross. */
function mayTurn(floor: Floor, { cells }: Yard, ring: Shift): boolean {
  const ways = ring.map(
    ([from, to]) => floor.wayBetween(cells[from], cells[to], ring.length === 2) as number,
  );
  if (ring.length === 2) return ways.includes(LINK);
  const corners = ring
    .map(([from], i) => floor.cornerOf(cells[from], ways[i]))
    .filter((corner) => corner >= 0);
  return new Set(corners).size === corners.length;
}
