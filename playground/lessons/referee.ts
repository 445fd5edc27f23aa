/** Judges the visitor's own moves. The rules are not repeated here: `verify` is asked each time. */
import {
  type Cell,
  createGrid,
  type FleetResult,
  type Grid,
  type Leg,
  type Verdict,
  verify,
  type Violation,
} from 'gridmoves';
import { directionOf } from '../../src/model/grid/directions.js';
import { FACINGS } from '../../src/model/grid/facing.js';
import { legTicks, trackEnd } from '../../src/model/plan/track.js';
import { eighthsBetween } from '../../src/space/turning.js';
import { type Board, findCell, isOn, sameCell, shifted } from '../model/board.js';
import {
  anglesOf,
  answerOf,
  bodyAt,
  firstTickOf,
  isWall,
  kindOf,
  moversOf,
  uses,
  valueAt,
} from '../model/kinds.js';
import { gridOf, problemOf } from '../model/problem.js';
import { inBoardWords } from '../model/wording.js';

/** One mover's step to a neighbour, or with `dx` and `dy` both 0, a tick's wait. */
export interface Step {
  readonly mover: number;
  readonly dx: number;
  readonly dy: number;
  /** The teleporter that it takes, as an index in the board's links. */
  readonly link?: number;
}

export interface Position {
  readonly movers: readonly Cell[];
  /** The direction that each faces, if it has one yet. */
  readonly headings: readonly (number | undefined)[];
  /** The legs of each so far, and the tick at which they end. Each of a fleet has a clock of its own. */
  readonly legs: readonly (readonly Leg[])[];
  readonly ticks: readonly number[];
  /** The tick of a route, the cost of a path, the moves of rooks and pieces, or a fleet's figure. */
  readonly spent: number;
}

const isWait = ({ dx, dy }: Step): boolean => dx === 0 && dy === 0;

export class Referee {
  #grid?: Grid;

  constructor(readonly board: Board) {}

  get mayWait(): boolean {
    return uses(this.board, 'wait') ? this.board.wait : uses(this.board, 'movers');
  }

  opening(): Position {
    const [movers, first] = [moversOf(this.board), firstTickOf(this.board)];
    const angles = anglesOf(this.board);
    return {
      movers,
      headings: movers.map((_, i) => angles && Math.round((4 * angles[i]) / Math.PI)),
      legs: movers.map(() => []),
      ticks: movers.map(() => first),
      spent: first,
    };
  }

  /** The position after a step, whether it is allowed or not. The mover turns as the step needs. */
  after(position: Position, step: Step): Position {
    const { board } = this;
    const { mover, dx, dy, link } = step;
    const to = shifted(position.movers[mover], { x: dx, y: dy });
    const before = position.headings[mover];
    const heading = isWait(step) || link !== undefined ? before : directionOf(dx, dy);
    const added = this.#legsOf(position, step, to);
    const ticks = position.ticks.with(
      mover,
      added.reduce((sum, leg) => sum + legTicks(leg), position.ticks[mover]),
    );
    const legs = position.legs.with(mover, [...position.legs[mover], ...added]);
    const next = {
      movers: position.movers.with(mover, to),
      headings: position.headings.with(mover, heading),
      legs,
      ticks,
    };
    if (uses(board, 'movers')) return { ...next, spent: answerOf(board, this.#planOf(legs)) };
    if (uses(board, 'startTime')) return { ...next, spent: ticks[mover] };
    const eighths =
      before === undefined || heading === undefined ? 0 : eighthsBetween(before, heading);
    const turning = uses(board, 'turnCost') ? (board.turnCost * eighths) / 2 : 0;
    return { ...next, spent: position.spent + this.#priceOf(step, to) + turning };
  }

  /** The jumps that begin where a mover stands. */
  jumpsFrom({ movers }: Position, mover: number): Step[] {
    const links = uses(this.board, 'links') && movers[mover] ? this.board.links : [];
    return links.flatMap(({ from, to }, link) =>
      sameCell(from, movers[mover]) && !sameCell(from, to)
        ? { mover, dx: to.x - from.x, dy: to.y - from.y, link }
        : [],
    );
  }

  /** What `verify` finds in a fleet's ways so far, taken together. A mover stays where its way ends. */
  faultsOfFleet({ legs }: Position): Violation[] {
    return verify(problemOf(this.board), this.#planOf(legs)).violations;
  }

  #planOf(legs: Position['legs']): FleetResult & { status: 'feasible' } {
    const tracks = this.board.movers.map(({ start, facing = 'east' }, mover) => ({
      start,
      startTime: 0,
      ...(this.board.turnTicks > 0 && { facing }),
      legs: legs[mover].slice(0, legs[mover].findLastIndex(({ kind }) => kind !== 'wait') + 1),
    }));
    const ends = tracks.map(trackEnd);
    const sumOfCosts = ends.reduce((sum, end) => sum + end, 0);
    const ticks = ends.reduce((last, end) => Math.max(last, end), 0);
    return { kind: 'fleet', status: 'feasible', sumOfCosts, ticks, lowerBound: 0, tracks };
  }

  #priceOf(step: Step, to: Cell): number {
    const { board } = this;
    if (step.link !== undefined) return board.links[step.link].cost ?? 1;
    if (isWait(step)) return 1;
    const dearest = bodyAt(board, to).reduce(
      (most, cell) => Math.max(most, valueAt(board, 'costs', cell)),
      0,
    );
    return kindOf(board).spends === 'cost' ? dearest * Math.hypot(step.dx, step.dy) : dearest;
  }

  /** Without a clock, every step is one tick. */
  #legsOf({ headings }: Position, step: Step, to: Cell): Leg[] {
    const { board } = this;
    const { mover, dx, dy, link } = step;
    const price = uses(board, 'closures') ? this.#priceOf(step, to) : 1;
    if (link !== undefined) return [{ kind: 'link', dx, dy, ticks: price }];
    if (isWait(step)) return [{ kind: 'wait', ticks: 1 }];
    const legs: Leg[] = [];
    if (uses(board, 'turnTicks') && board.turnTicks > 0 && (dx === 0 || dy === 0)) {
      const wanted = directionOf(dx, dy) / 2;
      for (let facing = (headings[mover] ?? 0) / 2; facing !== wanted;) {
        facing = (facing + (((wanted - facing) & 3) === 3 ? 3 : 1)) & 3;
        legs.push({ kind: 'turn', facing: FACINGS[facing], ticks: board.turnTicks });
      }
    }
    const { pace = 1 } = uses(board, 'movers') ? board.movers[mover] : {};
    return [...legs, { kind: 'move', dx, dy, steps: 1, ticksPerStep: price * pace }];
  }

  /** Why a step is not allowed, if it is not. */
  objection(position: Position, step: Step): string | undefined {
    const { board } = this;
    const from = position.movers[step.mover];
    const to = shifted(from, { x: step.dx, y: step.dy });
    const body = bodyAt(board, to);
    if (body.some((cell) => !isOn(board, cell))) return 'That is off the board.';
    if (body.some((cell) => isWall(board, cell))) return 'That is a wall.';
    if (isWait(step) && !this.mayWait) return 'Standing still is not allowed.';
    if (uses(board, 'pieces')) {
      if (step.dx !== 0 && step.dy !== 0) return 'Moves go along rows and columns.';
      return findCell(position.movers, to) >= 0 ? 'That cell is taken.' : undefined;
    }
    // A wait is checked as a plan that begins on its goal, which is no fault of the visitor's.
    const { violations } = this.#verdict(position, step, to);
    const fault = violations.find(({ code }) => code !== 'past-goal');
    return fault && inBoardWords(fault.message);
  }

  /** The step as a whole plan, for a problem that begins where it begins and ends where it ends. */
  #verdict(position: Position, step: Step, goal: Cell): Verdict {
    const { diagonals, size } = this.board;
    const { mover, dx, dy, link } = step;
    const start = position.movers[mover];
    const grid = (this.#grid ??= createGrid(gridOf(this.board)));
    const cost = this.#priceOf(step, goal);
    if (!uses(this.board, 'closures')) {
      const waypoints = [start, link === undefined ? goal : { ...goal, link }];
      return verify(
        { grid, start, goal, diagonals, size },
        { kind: 'path', status: 'solved', cost, waypoints },
      );
    }
    // To the doors and patrols, turning and a slow pace are only so much standing before the step.
    const [startTime, arrival] = [position, this.after(position, step)].map(
      ({ ticks }) => ticks[mover],
    );
    const standing = isWait(step) ? 1 : arrival - startTime - cost;
    const legs: Leg[] = standing > 0 ? [{ kind: 'wait', ticks: standing }] : [];
    if (link !== undefined) legs.push({ kind: 'link', dx, dy, ticks: cost });
    else if (!isWait(step)) legs.push({ kind: 'move', dx, dy, steps: 1, ticksPerStep: cost });
    return verify(
      { grid, start, goal, startTime, wait: this.mayWait, diagonals },
      { kind: 'route', status: 'solved', arrival, tracks: [{ start, startTime, legs }] },
    );
  }
}
