/**
 * A* over the poses of a few movers together, as if there were no others.
 *
 * Within a tick the movers choose one after another (operator decomposition). For the sum of costs
 * a mover on its goal may also park, after which it costs nothing and never moves. Once the last
 * one-off rule has passed, only the tick's phase matters, so the search always ends. Of equally
 * good plans it prefers those that meet the rest of the fleet least.
 */
import type { CheckedFleet } from '../../model/kinds/fleet.js';
import { Floor } from '../floor.js';
import { Heap } from '../heap.js';
import { Timetable } from '../time/timetable.js';
import { freeFromOf, lastOneOff, periodOf, placeOf } from '../time/windows.js';
import { TurningFloor } from '../turning-floor.js';
import { isBrisk, type Move, Poses } from './poses.js';
import type { Bookings, Way } from './bookings.js';

/** A state takes about as long as this many cells of a flood. */
const WORK_PER_STATE = 64;
/** And a place in Dijkstra's search as long as this many. */
const WORK_PER_SLOW_PLACE = 3;
/** Parked movers are bits of one number. No budget would last for more. */
const LARGEST_GROUP = 30;

export type Objective = CheckedFleet['minimize'];

interface State {
  /** The state at the tick's beginning, or for that one itself at the last tick's. */
  readonly board?: State;
  readonly tick: number;
  /** The movers before `turn` have chosen, and are in their poses of the next tick. */
  readonly turn: number;
  readonly moves: readonly Move[];
  readonly parked: number;
  /** No plan through this state does better. */
  readonly estimate: number;
  readonly meetings: number;
  readonly ticksLeft: number;
}

export class JointSearch {
  readonly #fleet: CheckedFleet;
  readonly #floor: Floor;
  readonly #bookings: Bookings;
  readonly #timetable: Timetable;
  readonly #freeFrom: (cell: number) => number;
  readonly #lastOneOff: number;
  readonly #period: number;
  readonly #workPerState: number;
  readonly #isBrisk: boolean;
  #turningFloor?: TurningFloor;
  /** Of the last group, which the next one often holds. */
  #poses = new Map<number, Poses>();
  #budget: number;

  constructor(fleet: CheckedFleet, bookings: Bookings, budget: number) {
    const floor = new Floor(fleet.grid, fleet.diagonals);
    this.#isBrisk = isBrisk(fleet);
    this.#fleet = fleet;
    this.#floor = floor;
    this.#bookings = bookings;
    this.#budget = budget;
    this.#timetable = new Timetable(fleet.grid);
    const { windows } = this.#timetable;
    this.#freeFrom = freeFromOf(windows, floor.terrain.opensAt);
    this.#lastOneOff = lastOneOff(floor, windows);
    this.#period = periodOf(windows);
    this.#workPerState = WORK_PER_STATE + this.#timetable.longestQueue;
  }

  /** False, from then on, once the budget does not cover it. */
  spend(work: number): boolean {
    return (this.#budget -= work) >= 0;
  }

  /** The mover's start is not free, or its goal is never free for good. */
  isHopeless(mover: number): boolean {
    const [start, goal] = [this.#fleet.starts[mover], this.#fleet.goals[mover]];
    const hasNoRest = this.#floor.walls[goal] === 1 || this.#freeFrom(goal) === Infinity;
    return hasNoRest || !this.#timetable.allows(start, start, 0);
  }

  /** False only if the mover cannot be done before this tick even alone. */
  canBeat(mover: number, tick: number): boolean {
    const { starts, goals, diagonals, paces } = this.#fleet;
    const [start, goal] = [starts[mover], goals[mover]].map((cell) => this.#floor.cellAt(cell));
    const [across, down] = [Math.abs(start.x - goal.x), Math.abs(start.y - goal.y)];
    const steps = diagonals === 'never' ? across + down : Math.max(across, down);
    if (tick <= (this.#floor.terrain.links ? 0 : steps * paces[mover])) return false;
    return this.plan([mover], 'ticks', tick) !== 'none';
  }

  /** The group's best plan with a figure below `limit`, as a way for each of its movers. */
  plan(group: number[], objective: Objective, limit: number): Way[] | 'none' | 'unfinished' {
    const poses = group.length <= LARGEST_GROUP && this.#posesOf(group);
    if (!poses) return 'unfinished';
    const freeFrom = poses.map(({ rest }) => this.#freeFrom(rest.cell));
    const soonest = (i: number, { ticksLeft }: Move, tick: number): number =>
      Math.max(tick + ticksLeft, freeFrom[i]);
    const isSum = objective === 'sumOfCosts';

    const states: State[] = [];
    const open = new Heap();
    const offer = (state: State): void => {
      const ties = (Math.min(state.meetings, 255) + state.ticksLeft / (state.ticksLeft + 64)) / 256;
      open.push(state.estimate + ties, states.push(state) - 1);
      this.spend(this.#workPerState);
    };
    const choose = (state: State, move: Move, parked: number): void => {
      const { tick, turn, moves } = state;
      const now = moves[turn];
      const after = soonest(turn, move, tick + 1);
      const delay = parked & (1 << turn) ? 0 : after - soonest(turn, now, tick);
      const estimate = isSum ? state.estimate + delay : Math.max(state.estimate, after);
      // A link is on no edge: to the rules it is as if the mover had been there all along.
      const from = move.isLink ? move.cell : now.cell;
      if (estimate >= limit || !this.#isLegal(state, from, move.cell)) return;
      const isLast = turn === group.length - 1;
      const met = this.#bookings.met(from, move.cell, tick + 1, group);
      offer({
        board: turn === 0 ? state : state.board,
        tick: isLast ? tick + 1 : tick,
        turn: isLast ? 0 : turn + 1,
        moves: move === now ? moves : moves.with(turn, move),
        parked,
        estimate,
        meetings: state.meetings + Number(met !== undefined),
        ticksLeft: state.ticksLeft + move.ticksLeft - now.ticksLeft,
      });
    };

    const moves = poses.map(({ start }) => start);
    const alone = moves.map((move, i) => soonest(i, move, 0));
    const estimate = isSum ? alone.reduce((a, b) => a + b) : Math.max(...alone);
    if (estimate >= limit) return 'none';
    const ticksLeft = moves.reduce((sum, move) => sum + move.ticksLeft, 0);
    offer({ tick: 0, turn: 0, moves, parked: 0, estimate, meetings: 0, ticksLeft });
    const closed = new Set<string>();
    while (open.leastKey < Infinity) {
      if (!this.spend(0)) return 'unfinished';
      const state = states[open.pop()];
      const { tick, turn, parked } = state;
      if (turn === 0) {
        if (state.ticksLeft === 0 && tick >= Math.max(...freeFrom)) return waysTo(state);
        const key = `${this.#phaseOf(tick)} ${parked} ${state.moves.map(({ pose }) => pose).join()}`;
        if (closed.size === closed.add(key).size) continue;
      }
      const { pose, ticksLeft } = state.moves[turn];
      if (isSum && ticksLeft === 0 && tick >= freeFrom[turn])
        choose(state, poses[turn].rest, parked | (1 << turn));
      if (parked & (1 << turn)) continue;
      for (const move of poses[turn].movesFrom(pose)) choose(state, move, parked);
    }
    return 'none';
  }

  /** Nothing if the budget does not cover their distances. */
  #posesOf(group: readonly number[]): Poses[] | undefined {
    const { grid, turnTicks } = this.#fleet;
    const known = this.#poses;
    const places = this.#floor.walls.length * (turnTicks > 0 ? 4 : 1);
    const work = this.#isBrisk ? places : WORK_PER_SLOW_PLACE * places;
    if (!this.spend(work * group.filter((mover) => !known.has(mover)).length)) return undefined;
    const floor =
      turnTicks > 0 ? (this.#turningFloor ??= new TurningFloor(grid, turnTicks)) : this.#floor;
    const poses = group.map(
      (mover) => known.get(mover) ?? new Poses(this.#fleet, mover, floor, this.#isBrisk),
    );
    this.#poses = new Map(group.map((mover, i) => [mover, poses[i]]));
    return poses;
  }

  #phaseOf(tick: number): number {
    const since = tick - this.#lastOneOff;
    return since < 0 ? since : since % this.#period;
  }

  /** Whether the mover whose turn it is may go to `to`, given the rules and those that have chosen. */
  #isLegal(state: State, from: number, to: number): boolean {
    const { tick, turn, moves } = state;
    const before = turn === 0 ? moves : state.board!.moves;
    const { width } = this.#floor;
    const place = placeOf(from, to, width);
    for (let i = 0; i < turn; i++) {
      const { cell, isLink } = moves[i];
      if (cell === to || (!isLink && placeOf(before[i].cell, cell, width) === place)) return false;
    }
    if (!this.#fleet.following && before.some(({ cell }, i) => cell === to && i !== turn))
      return false;
    return this.#timetable.allows(from, to, tick + 1);
  }
}

function waysTo(end: State): Way[] {
  const boards: (readonly Move[])[] = [];
  for (let state: State | undefined = end; state; state = state.board) boards.push(state.moves);
  boards.reverse();
  return end.moves.map(({ cell: goal }, i) => {
    const moves = boards.map((board) => board[i]);
    moves.length = moves.findLastIndex(({ cell }) => cell !== goal) + 2;
    const jumps = new Set([...moves.keys()].filter((tick) => moves[tick].isLink));
    return { cells: moves.map(({ cell }) => cell), jumps };
  });
}
