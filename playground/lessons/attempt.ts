/** The visitor's own try at the problem, with the best that can still be done after each step. */
import type { Cell, Leg, Result } from 'gridmoves';
import { hasPlan } from '../../src/model/kinds/index.js';
import { type Motion, motionOf, tracksOf } from '../../src/scene/motion.js';
import { Query } from '../jobs/query.js';
import { type Board, findCell, sameCell } from '../model/board.js';
import { answerOf, kindOf, uses } from '../model/kinds.js';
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
  };
}

function figureFrom({ state: { input, output, isBusy } }: Query<'solve'>): number | undefined {
  if (isBusy || !input || !output || output.result.status === 'stopped') return undefined;
  return hasPlan(output.result) ? answerOf(input, output.result) : Infinity;
}

export class Attempt extends Store<AttemptState> {
  /** The planner's answer from where the visitor has got to. */
  readonly outlook = new Query('solve');
  /** Its answer from the start. Steps are made one at a time, so a formation counts moves. */
  readonly benchmark = new Query('solve');
  /** The attempts at each board, by its fingerprint, the oldest first. */
  readonly kept: Record<string, Moves> = {};
  #begun?: Board;
  #fingerprint = '';
  /** How many steps had been made when the drag began. */
  #grabbedAt = 0;

  constructor(board: Board) {
    super(opening(board));
    this.outlook.watch('input', () => this.state.wantsHint && this.showHint());
  }

  get board(): Board {
    return this.state.referee.board;
  }

  get position(): Position {
    return this.state.positions[this.state.positions.length - 1];
  }

  /** The final figure if the rest is played perfectly; Infinity if no way is left. */
  get bestFinish(): number | undefined {
    const rest = figureFrom(this.outlook);
    return rest === undefined || uses(this.board, 'startTime') ? rest : this.position.spent + rest;
  }

  /** What `bestFinish` was before the first step. */
  get optimum(): number | undefined {
    return figureFrom(this.benchmark);
  }

  get isFinished(): boolean {
    const { board, position } = this;
    const endsOnGoal = uses(board, 'goals') && !(uses(board, 'stay') && board.stay);
    if (endsOnGoal && findCell(board.goals, position.movers[0]) >= 0) return true;
    return this.bestFinish === position.spent;
  }

  /** A first step of the best plan from here. Some rook or piece always has a free cell to go to. */
  get hint(): Step | undefined {
    const { movers } = this.position;
    const firstSteps = tracksOf(this.#freshOutlook()).flatMap(({ legs: [leg] }, mover) => {
      if (leg?.kind === 'link') return this.#jumpBy(leg.dx, leg.dy) ?? [];
      if (leg?.kind === 'wait') return uses(this.board, 'wait') ? { mover, dx: 0, dy: 0 } : [];
      return leg && leg.kind !== 'turn' ? { mover, dx: leg.dx, dy: leg.dy } : [];
    });
    return firstSteps.find(
      ({ mover, dx, dy }) =>
        movers.length === 1 ||
        findCell(movers, { x: movers[mover].x + dx, y: movers[mover].y + dy }) < 0,
    );
  }

  /** The teleporter that the mover stands on, if any. */
  get jump(): Step | undefined {
    return this.state.referee.jumpsFrom(this.position)[0];
  }

  /** The way that a lone mover has come. */
  get trail(): Motion[] {
    if (uses(this.board, 'pieces')) return [];
    const legs = this.state.steps.map(({ dx, dy, link }): Leg =>
      link === undefined ? { kind: 'move', dx, dy, steps: 1 } : { kind: 'link', dx, dy, ticks: 1 },
    );
    return [motionOf({ start: this.board.start, startTime: -legs.length, legs })];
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
    this.benchmark.ask({ ...board, minimize: 'moves', brought: undefined });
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
    if (this.isFinished || this.benchmark.state.failure || !this.position.movers[chosen])
      return false;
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
    const { movers, spent } = positions[positions.length - 1];
    const rest = uses(board, 'pieces')
      ? { pieces: movers, minimize: 'moves' as const }
      : { start: movers[0], startTime: spent };
    this.outlook.ask({ ...board, ...rest, brought: undefined });
    this.set({ steps, undone, positions, objection: undefined, wantsHint: false });
    delete this.kept[this.#fingerprint];
    if (steps.length + undone.length > 0) this.kept[this.#fingerprint] = { steps, undone };
    for (const old of Object.keys(this.kept).slice(0, -MOST_ATTEMPTS_KEPT)) delete this.kept[old];
  }

  /** The cheapest jump from here that goes this far. */
  #jumpBy(dx: number, dy: number): Step | undefined {
    const { referee } = this.state;
    const spentAfter = (step: Step): number => referee.after(this.position, step).spent;
    return referee
      .jumpsFrom(this.position)
      .filter((step) => step.dx === dx && step.dy === dy)
      .sort((a, b) => spentAfter(a) - spentAfter(b))[0];
  }

  #freshOutlook(): Result | undefined {
    const { output, isBusy } = this.outlook.state;
    return isBusy ? undefined : output?.result;
  }
}
