/** Another planner's plan, which lists each mover's cell tick by tick, as one of our results. */
import type { Cell } from '../../model/grid/types.js';
import type { Kind, Result, Track } from '../../model/result-types.js';
import { counted } from '../../model/text.js';
import { TrackBuilder } from '../../model/plan/track-builder.js';
import type { Input } from '../input.js';

/** One mover's track, built from its cells. Standing still at the end is no part of it. */
export class Steps {
  nextTick = 0;
  lastMoveTick = 0;
  moveCount = 0;
  #builder?: TrackBuilder;
  #cell?: Cell;

  get track(): Track {
    return this.#builder!.track;
  }

  add(cell: Cell, tick = this.nextTick): void {
    const builder = (this.#builder ??= new TrackBuilder(cell));
    const from = this.#cell ?? cell;
    const [dx, dy] = [cell.x - from.x, cell.y - from.y];
    this.#cell = cell;
    this.nextTick = tick + 1;
    if (dx === 0 && dy === 0) return;
    builder.wait(tick - this.lastMoveTick - 1);
    // A jump is kept, as a link, so that it is for `verify` to object.
    if (Math.abs(dx) > 1 || Math.abs(dy) > 1)
      builder.track.legs.push({ kind: 'link', dx, dy, ticks: 1 });
    else builder.move(dx, dy);
    this.lastMoveTick = tick;
    this.moveCount++;
  }
}

interface Plan {
  readonly tracks: Track[];
  readonly moves: number;
  readonly ticks: number;
  readonly sumOfCosts: number;
}

/** The file proves no bound. Only a fleet has a status that says so; a path has no ticks. */
const RESULTS: Readonly<Record<Kind, ((plan: Plan) => Result) | undefined>> = {
  fleet: ({ sumOfCosts, ticks, tracks }) => {
    const status = ticks === 0 ? 'solved' : 'feasible';
    return { kind: 'fleet', status, sumOfCosts, ticks, lowerBound: 0, tracks };
  },
  formation: ({ moves, ticks, tracks }) => ({
    kind: 'formation',
    status: 'solved',
    moves,
    ticks,
    tracks,
  }),
  peaceful: ({ moves, ticks, tracks }) => ({
    kind: 'peaceful',
    status: 'solved',
    moves,
    ticks,
    tracks,
  }),
  route: ({ ticks, tracks: [track] }) => ({
    kind: 'route',
    status: 'solved',
    arrival: ticks,
    tracks: [track],
  }),
  path: undefined,
};

/** A result of the option `kind`, and by default a fleet's. */
export function planResult(input: Input, movers: readonly Steps[]): Result {
  const { kind = 'fleet' } = input.options;
  const resultOf = RESULTS[kind];
  if (movers.length === 0) throw input.error(input.start, 'this file holds no plan');
  if (!resultOf || (kind === 'route' && movers.length > 1))
    throw input.error(
      input.start,
      `this is a plan for ${counted(movers.length, 'mover')}, tick by tick, and not a ${kind}`,
    );
  return resultOf({
    tracks: movers.map(({ track }) => track),
    moves: movers.reduce((sum, { moveCount }) => sum + moveCount, 0),
    ticks: movers.reduce((last, { lastMoveTick }) => Math.max(last, lastMoveTick), 0),
    sumOfCosts: movers.reduce((sum, { lastMoveTick }) => sum + lastMoveTick, 0),
  });
}
