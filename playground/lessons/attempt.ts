/** The visitor's own try at the problem, with the best that can still be done after each step. */
import type { Cell, Leg, Result, Violation } from 'gridmoves';
import { FACINGS } from '../../src/model/grid/facing.js';
import { hasPlan } from '../../src/model/kinds/index.js';
import { type Motion, motionOf, tracksOf } from '../../src/scene/motion.js';
import { createSolver, type Solver } from '../jobs/solving.js';
import { type Board, findCell, sameCell } from '../model/board.js';
import { answerOf, kindOf, moversOf, uses } from '../model/kinds.js';
import { fingerprintOf } from '../model/problem.js';
import { Store } from '../state/store.js';
import { type Position, Referee, type Step } from './referee.js';

const MOST_ATTEMPTS_KEPT = 50;

export interface Moves {
  steps: readonly Step[];
  /** What was taken back, for redo, the next one first. */
  undone: readonly Step[];
}

export interface AttemptState extends Moves {
  referee: Referee;
  /** One more than there are steps. */
  positions: readonly Position[];
  /** The mover that arrow keys move. */
  chosen: number;
  objection?: string;
  wantsHint: boolean;
  /** Of a fleet's ways taken together. With none, it is finished. */
  faults?: readonly Violation[];
}

function opening(board: Board): AttemptState {
  const referee = new Referee(board);
  return {
    referee,
    steps: [],
    undone: [],
    positions: [referee.opening()],
    chosen: 0,
    wantsHint: false,
    faults: undefined,
  };
}

function figureFrom({ state: { input, output, isBusy } }: Solver): number | undefined {
  if (isBusy || !input || !output || output.result.status === 'stopped') return undefined;
  return hasPlan(output.result) ? answerOf(input, output.result) : Infinity;
}

export class Attempt extends Store<AttemptState> {
  /** The planner's answer from where the visitor has got to. */
  readonly outlook = createSolver();
  /** Its answer from the start. Steps are made one at a time, so a formation counts moves. */
  readonly benchmark = createSolver();
  /** The attempts at each board, by its fingerprint, the oldest first. */
  readonly kept: Record<string, Moves> = {};
  #begun?: Board;
  #fingerprint = '';
  /** How many steps had been made when the drag began. */
  #grabbedAt = 0;

  /** A fleet's search is long, so its figure is the one that `planner` finds for the page. */
  constructor(
    board: Board,
    readonly planner: Solver,
  ) {
    super(opening(board));
    this.outlook.watch('input', () => this.state.wantsHint && this.showHint());
  }

  get board(): Board {
    return this.state.referee.board;
  }

  get position(): Position {
    return this.state.positions[this.state.positions.length - 1];
  }

  get isFleet(): boolean {
    return uses(this.board, 'movers');
  }

  get mayWait(): boolean {
    return this.state.referee.mayWait;
  }

  /** Once the planner has taken the board as it is set. */
  get isPlayable(): boolean {
    const { input, output, progress } = this.planner.state;
    return input === this.board ? output !== undefined : progress !== undefined;
  }

  /** A fleet's search may end with a plan that can be beaten. */
  get isProved(): boolean {
    const { output, isBusy } = this.planner.state;
    return !this.isFleet || (!isBusy && output?.result.status !== 'feasible');
  }

  /** Where a fleet's ways meet. */
  get clashes(): Violation[] {
    return (
      this.state.faults?.filter(({ code }) => code !== 'unfinished' && code !== 'wrong-figure') ??
      []
    );
  }

  /** A problem can say no heading between two facings, so `bestFinish` is then only a lower bound. */
  get isEstimate(): boolean {
    const { board, position } = this;
    return uses(board, 'turnCost') && board.turnCost > 0 && (position.headings[0] ?? 0) % 2 === 1;
  }

  /** The final figure if the rest is played perfectly; Infinity if no way is left. */
  get bestFinish(): number | undefined {
    const rest = figureFrom(this.outlook);
    return rest === undefined || uses(this.board, 'startTime') ? rest : this.position.spent + rest;
  }

  /** What `bestFinish` was before the first step. */
  get optimum(): number | undefined {
    return figureFrom(this.isFleet ? this.planner : this.benchmark);
  }

  get isFinished(): boolean {
    const { board, position } = this;
    if (this.isFleet) return this.state.faults?.length === 0;
    const endsOnGoal = uses(board, 'goals') && !(uses(board, 'stay') && board.stay);
    if (endsOnGoal && findCell(board.goals, position.movers[0]) >= 0) return true;
    return this.bestFinish === position.spent;
  }

  /** A first step of the best plan from here. Some rook or piece always has a free cell to go to. */
  get hint(): Step | undefined {
    const { movers } = this.position;
    const firstSteps = tracksOf(this.#freshOutlook()).flatMap(
      ({ legs }, mover) => this.#stepOf(legs, mover) ?? [],
    );
    return firstSteps.find(
      ({ mover, dx, dy }) =>
        movers.length === 1 ||
        findCell(movers, { x: movers[mover].x + dx, y: movers[mover].y + dy }) < 0,
    );
  }

  /** The teleporter that the mover stands on, if any. */
  get jump(): Step | undefined {
    return this.state.referee.jumpsFrom(this.position, this.state.chosen)[0];
  }

  /** The ways that movers have come. They end before tick 0, and so are drawn as behind them. */
  get trail(): Motion[] {
    if (uses(this.board, 'pieces')) return [];
    const { legs, ticks } = this.position;
    return moversOf(this.board).map((start, i) =>
      motionOf({ start, startTime: -ticks[i], legs: [...legs[i]] }),
    );
  }

  /** Costs with √2 in them differ in their last digits when added in another order. */
  matchesOptimum(finish: number): boolean {
    const { optimum = NaN, board } = this;
    return finish - optimum <= (kindOf(board).spends === 'cost' ? optimum * 1e-9 : 0);
  }

  /** Carries on from wherever an earlier attempt at the same problem was left. */
  begin(board: Board): void {
    if (board === this.#begun) return;
    this.#begun = board;
    this.#fingerprint = fingerprintOf(board);
    this.set(opening(board));
    this.benchmark.ask(
      this.isFleet ? undefined : { ...board, minimize: 'moves', brought: undefined },
    );
    this.reach(this.kept[this.#fingerprint] ?? this.state);
  }

  /** The hint's mover is chosen too, so that one key follows it. */
  showHint(): void {
    const chosen = this.hint?.mover ?? this.state.chosen;
    this.set({ wantsHint: true, objection: undefined, chosen });
  }

  choose(chosen: number): void {
    this.set({ chosen, objection: undefined });
  }

  /** Whether it was allowed. */
  step(dx: number, dy: number, link?: number): boolean {
    const { referee, steps, chosen } = this.state;
    if (this.isFinished || this.#isRefused || !this.position.movers[chosen]) return false;
    const step = { mover: chosen, dx, dy, link };
    const objection = referee.objection(this.position, step);
    if (objection) this.set({ objection });
    else this.reach({ steps: [...steps, step], undone: [] });
    return !objection;
  }

  /** Steps along a row, column or diagonal, as far toward the cell as is allowed; or jumps there. */
  headFor(cell: Cell): void {
    const here = (): Cell => this.position.movers[this.state.chosen];
    if (!here()) return;
    const [dx, dy] = [cell.x - here().x, cell.y - here().y];
    const jump = this.#jumpBy(dx, dy);
    if (jump) return void this.step(dx, dy, jump.link);
    if (dx !== 0 && dy !== 0 && Math.abs(dx) !== Math.abs(dy)) {
      return this.set({ objection: 'Pick a cell in a straight line.' });
    }
    while (this.step(Math.sign(dx), Math.sign(dy)) && !sameCell(here(), cell));
  }

  /** Or -1. Of a fleet's movers that share the cell, one that has yet to reach its goal comes first. */
  moverOn(cell: Cell): number {
    const { board, position, state } = this;
    const ids = [state.chosen, ...position.movers.keys()].filter(
      (id) => position.movers[id] && sameCell(position.movers[id], cell),
    );
    return (
      ids.find((id) => !this.isFleet || !sameCell(board.movers[id].goal, cell)) ?? ids.at(0) ?? -1
    );
  }

  grab(mover: number): void {
    this.#grabbedAt = this.state.steps.length;
    this.choose(mover);
  }

  /** Goes there from the earliest point of the drag that it can, so that going too far costs nothing. */
  dragTo(cell: Cell): void {
    const { steps, positions, chosen } = this.state;
    const hasArrived = (): boolean => sameCell(this.position.movers[chosen], cell);
    for (let i = this.#grabbedAt; i < positions.length && !hasArrived(); i++) {
      const from = positions[i].movers[chosen];
      if (from.x !== cell.x && from.y !== cell.y) continue;
      this.reach({ steps: steps.slice(0, i), undone: [] });
      if (!hasArrived()) this.headFor(cell);
    }
  }

  takeBack(count = 1): void {
    const { steps, undone } = this.state;
    const kept = Math.max(0, steps.length - count);
    this.reach({ steps: steps.slice(0, kept), undone: [...steps.slice(kept), ...undone] });
  }

  redo(): void {
    const { steps, undone } = this.state;
    this.reach({ steps: [...steps, ...undone.slice(0, 1)], undone: undone.slice(1) });
  }

  /** Goes to the position after these steps, which must have been allowed. */
  reach({ steps, undone }: Moves): void {
    const { board, state } = this;
    const firstNew = steps.findIndex((step, i) => step !== state.steps[i]);
    const shared = firstNew < 0 ? steps.length : firstNew;
    const positions = state.positions.slice(0, shared + 1);
    for (const step of steps.slice(shared))
      positions.push(state.referee.after(positions[positions.length - 1], step));
    const position = positions[positions.length - 1];
    const { movers, headings, spent } = position;
    const rest = uses(board, 'pieces')
      ? { pieces: movers, minimize: 'moves' as const }
      : { start: movers[0], startTime: spent, facing: FACINGS[(headings[0] ?? NaN) / 2] };
    this.outlook.ask(this.isFleet ? undefined : { ...board, ...rest, brought: undefined });
    const faults =
      this.isFleet && steps.length > 0 ? state.referee.faultsOfFleet(position) : undefined;
    this.set({ steps, undone, positions, faults, objection: undefined, wantsHint: false });
    delete this.kept[this.#fingerprint];
    if (steps.length + undone.length > 0) this.kept[this.#fingerprint] = { steps, undone };
    for (const old of Object.keys(this.kept).slice(0, -MOST_ATTEMPTS_KEPT)) delete this.kept[old];
  }

  get #isRefused(): boolean {
    const { input, failure } = this.planner.state;
    return input === this.board && failure !== undefined;
  }

  #stepOf([leg, ...rest]: readonly Leg[], mover: number): Step | undefined {
    switch (leg?.kind) {
      case undefined:
        return undefined;
      // A step makes its own turns.
      case 'turn':
        return this.#stepOf(rest, mover);
      case 'link':
        return this.#jumpBy(leg.dx, leg.dy);
      case 'wait':
        return uses(this.board, 'wait') ? { mover, dx: 0, dy: 0 } : undefined;
      case 'move':
      case 'bounce':
        return { mover, dx: leg.dx, dy: leg.dy };
      default:
        return leg satisfies never;
    }
  }

  /** The cheapest jump from here that goes this far. */
  #jumpBy(dx: number, dy: number): Step | undefined {
    const { referee } = this.state;
    const spentAfter = (step: Step): number => referee.after(this.position, step).spent;
    return referee
      .jumpsFrom(this.position, this.state.chosen)
      .filter((step) => step.dx === dx && step.dy === dy)
      .sort((a, b) => spentAfter(a) - spentAfter(b))[0];
  }

  #freshOutlook(): Result | undefined {
    const { output, isBusy } = this.outlook.state;
    return isBusy ? undefined : output?.result;
  }
}
