/**
 * Another planner's plan, which lists each mover's cell tick by tick, as one of our results. Cells
 * alone do not tell a wait from a slow step or a turn, so the problem says what each stay was for.
 * Whatever does not fit is kept as it was written, so that it is for `verify` to object.
 */
import { quartersBetween } from '../../model/grid/facing.js';
import type { Cell } from '../../model/grid/types.js';
import { type CheckedProblem, readProblem } from '../../model/kinds/index.js';
import { TrackBuilder } from '../../model/plan/track-builder.js';
import { trackEnd } from '../../model/plan/track.js';
import type { Kind, Result, Track } from '../../model/result-types.js';
import { counted } from '../../model/text.js';
import type { Input } from '../input.js';

/** Where a mover is from this tick on. `facing` is absent if the plan gives no headings. */
interface Pose extends Cell {
  readonly tick: number;
  readonly facing: number | undefined;
}

const NO_FACING = -1;

/** One mover's poses, less those in which nothing changes. */
export class Steps {
  /** Each pose as x, y, tick and facing. Objects would double the time to read a long plan. */
  readonly #numbers: number[] = [];
  nextTick = 0;
  moveCount = 0;
  /** What follows the last move is no part of a track. */
  lastMove = 0;

  add(x: number, y: number, facing = NO_FACING, tick = this.nextTick): void {
    const numbers = this.#numbers;
    const last = numbers.length - 4;
    this.nextTick = tick + 1;
    if (last >= 0 && (numbers[last] !== x || numbers[last + 1] !== y)) {
      this.moveCount++;
      this.lastMove = numbers.length / 4;
    } else if (last >= 0 && numbers[last + 3] === facing) return;
    numbers.push(x, y, tick, facing);
  }

  pose(index: number): Pose {
    const numbers = this.#numbers;
    const at = 4 * index;
    const facing = numbers[at + 3] === NO_FACING ? undefined : numbers[at + 3];
    return { x: numbers[at], y: numbers[at + 1], tick: numbers[at + 2], facing };
  }
}

/** How long each thing takes a mover. */
interface Gait {
  readonly startTime: number;
  readonly turnTicks: number;
  readonly facing: number;
  stepTicks(to: Cell): number;
  linkTicks(from: Cell, to: Cell): number;
}

const PLAIN: Gait = {
  startTime: 0,
  turnTicks: 0,
  facing: 0,
  stepTicks: () => 1,
  linkTicks: () => Infinity,
};

function gaitsIn(problem: CheckedProblem): (mover: number) => Gait {
  if (problem.kind !== 'fleet' && problem.kind !== 'route') return () => PLAIN;
  const { size, terrain } = problem.grid;
  const indexOf = ({ x, y }: Cell): number => y * size.width + x;
  const links = new Map<string, number>();
  for (const { from, to, cost } of terrain.links ?? [])
    links.set(`${from} ${to}`, Math.min(cost, links.get(`${from} ${to}`) ?? cost));
  const linkTicks: Gait['linkTicks'] = (from, to) =>
    (links.size > 0 && links.get(`${indexOf(from)} ${indexOf(to)}`)) || Infinity;
  const costOf = (to: Cell): number =>
    terrain.walls[indexOf(to)] ? 1 : (terrain.costs?.[indexOf(to)] ?? 1);
  if (problem.kind === 'route') return () => ({ ...problem, stepTicks: costOf, linkTicks });
  return (mover) => ({
    startTime: 0,
    turnTicks: problem.turnTicks,
    facing: problem.facings[mover] ?? 0,
    stepTicks: (to) => costOf(to) * (problem.paces[mover] ?? 1),
    linkTicks,
  });
}

/** The quarter turns that bring a mover round to a side step. */
function turnsBefore(facing: number, dx: number, dy: number): number[] {
  if (Math.abs(dx) + Math.abs(dy) !== 1) return [];
  const wanted = dx === 0 ? 2 - dy : 1 - dx;
  return [[], [wanted], [(facing + 1) & 3, wanted]][quartersBetween(facing, wanted)];
}

function trackOf(steps: Steps, gait: Gait): Track {
  const { lastMove } = steps;
  let from = steps.pose(0);
  const { turnTicks } = gait;
  let facing = from.facing ?? gait.facing;
  let clock = Math.min(gait.startTime, lastMove > 0 ? steps.pose(1).tick - 1 : Infinity);
  const builder = new TrackBuilder(from, clock, turnTicks > 0 ? facing : undefined);
  for (let i = 1; i <= lastMove; i++) {
    const to = steps.pose(i);
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    const stay = to.tick - clock;
    const isTurn = dx === 0 && dy === 0;
    if (isTurn && (turnTicks === 0 || to.facing === undefined)) continue;
    const linkTicks = gait.linkTicks(from, to);
    const isLink = linkTicks <= stay || Math.abs(dx) > 1 || Math.abs(dy) > 1;
    const ticks = Math.min(stay, isTurn ? turnTicks : isLink ? linkTicks : gait.stepTicks(to));
    const isImplied = turnTicks > 0 && to.facing === undefined && !isLink;
    const needed = isImplied ? turnsBefore(facing, dx, dy) : [];
    const turns = ticks + needed.length * turnTicks <= stay ? needed : [];
    builder.wait(stay - ticks - turns.length * turnTicks);
    for (facing of turns) builder.turn(facing, turnTicks);
    if (isTurn) builder.turn(to.facing!, ticks);
    else if (isLink) builder.link(from, to, ticks);
    else builder.move(dx, dy, 1, ticks);
    from = to;
    clock = to.tick;
  }
  return builder.track;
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
  route: ({ ticks, tracks }) => ({
    kind: 'route',
    status: 'solved',
    arrival: ticks,
    tracks: [tracks[0]],
  }),
  path: undefined,
};

/** A result for the option `problem`, or else of the option `kind`, and by default a fleet's. */
export function planResult(input: Input, movers: readonly Steps[]): Result {
  const problem = input.options.problem && readProblem(input.options.problem);
  const { kind = 'fleet' } = problem ?? input.options;
  const resultOf = RESULTS[kind];
  if (movers.length === 0) throw input.error(input.start, 'this file holds no plan');
  if (!resultOf || (kind === 'route' && movers.length > 1))
    throw input.error(
      input.start,
      `this is a plan for ${counted(movers.length, 'mover')}, tick by tick, and not a ${kind}`,
    );
  // With no problem to go by, turns on the spot are kept, at a tick each.
  const turns = movers.some(({ lastMove, moveCount }) => lastMove > moveCount);
  const gaitOf = problem ? gaitsIn(problem) : () => ({ ...PLAIN, turnTicks: Number(turns) });
  const tracks = movers.map((steps, i) => trackOf(steps, gaitOf(i)));
  const ends = tracks.map(trackEnd);
  return resultOf({
    tracks,
    moves: movers.reduce((sum, { moveCount }) => sum + moveCount, 0),
    ticks: ends.reduce((last, end) => Math.max(last, end), 0),
    sumOfCosts: ends.reduce((sum, end) => sum + end, 0),
  });
}
