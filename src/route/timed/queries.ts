/** Routes and arrival times under any rules, by the safe-interval search. */
import { graphOf } from '../../space/graph.js';
import { withAxisDistances } from '../../space/on-demand/axis-distances.js';
import { withSideDistances } from '../../space/on-demand/side-distances.js';
import { StateDistances } from '../../space/on-demand/state-distances.js';
import { Space } from '../../space/space.js';
import { DX, DY, opposite } from '../../model/grid/directions.js';
import { cellAt, type GridSize } from '../../model/grid/data.js';
import { quartersBetween } from '../../model/grid/facing.js';
import type { Cell } from '../../model/grid/types.js';
import type { TimedMover } from '../../model/kinds/route.js';
import type { CheckedOptions } from '../../model/read/options.js';
import type { Track } from '../../model/result-types.js';
import { TrackBuilder } from '../../model/plan/track-builder.js';
import { Budget } from '../../search/budget.js';
import type { IntervalQuery, Estimate, SearchEnd, Target } from '../../timed/interval-query.js';
import { searchIntervals } from '../../timed/interval-search.js';
import { facingOf, type Stays } from '../../timed/stays.js';
import type { Timetable } from '../../timed/timetable.js';
import type { Arrivals, ArrivalsFinding, RouteFinding } from '../findings.js';
import { BlockerSearch } from './blockers.js';
import { answerWithBounds } from './bounds.js';
import { goalBoundOf, nearestOf, NO_ESTIMATE, OpenGround } from './estimate.js';

/** About 2 GB at the worst: a state takes 24 bytes, its slot in `Repeats` up to 16, and arrays grow by half. */
const DEFAULT_MAX_STATES = 25_000_000;
/** An offer packs a stay and a step into 31 bits. */
const MOST_STATES = 2 ** 27;

const SHORT_TRIP = 24;

/** The search of the world as it is, with all the states that the options allow. */
export function fullQuery(
  mover: TimedMover,
  timetable: Timetable,
  options: CheckedOptions,
): IntervalQuery {
  const maxStates = Math.min(options.maxStates ?? DEFAULT_MAX_STATES, MOST_STATES);
  return { mover, timetable, budget: new Budget({ ...options, maxStates }), maxStates };
}

/** `goals` are free, distinct cells, at least one, and the start is free. */
export function timedRoute(
  full: IntervalQuery,
  goals: readonly number[],
  stay: boolean,
): RouteFinding {
  const { mover, timetable, budget } = full;
  const { size } = mover.grid;
  const graph = graphOf(mover.grid, mover.diagonals);
  const start = cellAt(mover.start, size.width);
  const aim = nearestOf(goals, start, size.width);
  const goalSet = new Set(goals);
  const isLast: Target['isLast'] = (cell, _first, last) =>
    goalSet.has(cell) && (!stay || last === Infinity);
  const goalBound = goalBoundOf(mover, goals, stay);
  const blockers = (stays: Stays, spent: number): BlockerSearch =>
    new BlockerSearch(full, stays, { cells: goals, stay }, blockerStates(full, spent));

  const read = (end: SearchEnd, stays: Stays): RouteFinding | undefined => {
    if (end === 'over-budget' || budget.ended) return undefined;
    if (end === 'max-tick' || end === 'goals-shut') return { end };
    const newest = stays.count - 1;
    if (end === 'found')
      return {
        end: 'goal',
        goal: stays.cells[newest],
        arrival: stays.firsts[newest],
        track: trackOf(mover, stays, newest),
      };
    if (!mover.wait && stays.count === 1) return { end: 'boxed-in' };
    const blockage = blockers(stays, budget.states).explain();
    return blockage ? { end, blockage } : { end: 'walled-off' };
  };
  const ask = (estimate: Estimate, query: IntervalQuery): RouteFinding | undefined =>
    searchIntervals({ estimate, aim, isLast, goalBound, deadline: Infinity }, query, read);

  // A link may be quicker than any way over open ground.
  const directStates = graph.links.length === 0 ? directBudget(start, aim) : 0;
  if (directStates > 0) {
    const openGround = new OpenGround(
      goals,
      size.width,
      mover.diagonals !== 'never',
      mover.turnTicks,
    );
    const maxStates = Math.min(full.maxStates, directStates);
    const direct = ask(openGround, { mover, timetable, budget, maxStates });
    if (direct) return direct;
  }
  return withDistances(full, goals, (distances) => {
    if (distances.at(start.x, start.y, mover.facing) < 0)
      return budget.ended ? { end: 'over-budget', budget } : { end: 'walled-off' };
    const isShutIn = (stays: Stays, spent: number): boolean => blockers(stays, spent).isShutIn();
    const question = { ask: (query: IntervalQuery) => ask(distances, query), isFinal, agree };
    return answerWithBounds(question, { ...full, isShutIn }) ?? { end: 'over-budget', budget };
  });
}

/** Looking for the rules at fault may cost a few times what the search has. */
function blockerStates({ maxStates }: IntervalQuery, spent: number): number {
  return Math.min(maxStates, 4 * spent + 20_000);
}

const newStateDistances = (): StateDistances => new StateDistances();

/** Once the budget has ended, the distances may give -1 for any cell. */
function withDistances(
  { mover, budget }: IntervalQuery,
  goals: readonly number[],
  use: (distances: Estimate) => RouteFinding,
): RouteFinding {
  const { grid, start, diagonals, turnTicks } = mover;
  const graph = graphOf(grid, diagonals);
  if (diagonals === 'never' && !graph.costs && graph.links.length === 0) {
    return turnTicks === 0 && graph.isPlain
      ? withSideDistances(graph, start, goals, use)
      : withAxisDistances(graph, { start, goals, step: 1, turn: turnTicks, budget }, use);
  }
  return grid.scratch.lend(newStateDistances, undefined, (distances) => {
    distances.begin(new Space(graph, turnTicks), cellAt(start, graph.width), goals, budget);
    const finding = use(distances);
    distances.clear();
    return finding;
  });
}

/**
 * The states allowed for a first try whose estimate ignores walls. True distances fill at least
 * the rectangle between start and goal, so only a large one makes a long try worth its cost.
 */
function directBudget(start: Cell, goal: Cell): number {
  const [across, along] = [Math.abs(start.x - goal.x), Math.abs(start.y - goal.y)];
  if (across * along > 128 * (across + along)) return 8 * (across + along) + (across * along) / 32;
  // A short trip on open ground is then spared the table of distances.
  return Math.max(across, along) < SHORT_TRIP ? 2 * (across + along) + 8 : 0;
}

function isFinal({ end }: RouteFinding): boolean {
  return end !== 'goal';
}

function agree(bound: RouteFinding, legal: RouteFinding): boolean {
  return bound.end === 'goal' && legal.end === 'goal' && bound.arrival === legal.arrival;
}

/** The way to the first tick of a stay. */
function trackOf(mover: TimedMover, stays: Stays, end: number): Track {
  const { grid, start, startTime, wait, turnTicks } = mover;
  const { cells, origins, firsts } = stays;
  const { width } = grid.size;
  const way: number[] = [];
  for (let stay = end; origins[stay] >= 0; stay = origins[stay] >> 3) way.push(stay);

  const builder = new TrackBuilder(
    cellAt(start, width),
    startTime,
    turnTicks > 0 ? mover.facing : undefined,
  );
  for (const stay of way.reverse()) {
    const before = origins[stay] >> 3;
    const link = stays.links.size > 0 ? stays.links.get(before) : undefined;
    const cost = link?.cost ?? grid.terrain.costs?.[cells[stay]] ?? 1;
    const from = facingOf(origins[before]);
    const to = facingOf(origins[stay]);
    const quarters = turnTicks > 0 ? quartersBetween(from, to) : 0;
    if (quarters === 2) builder.turn((from + 1) & 3, turnTicks);
    if (quarters > 0) builder.turn(to, turnTicks);
    const idle = firsts[stay] - firsts[before] - quarters * turnTicks - cost;
    const back = opposite(origins[before] & 7);
    if (wait) builder.wait(idle);
    else builder.bounce(DX[back], DY[back], idle / 2);
    if (link) builder.link(cellAt(link.from, width), cellAt(link.to, width), cost);
    else builder.move(DX[origins[stay] & 7], DY[origins[stay] & 7], 1, cost);
  }
  return builder.track;
}

const newMarks = ({ width, height }: GridSize): Uint8Array => new Uint8Array(width * height);

/** The start must be free, at a tick no later than the deadline. */
export function timedArrivals(full: IntervalQuery, deadline: number): ArrivalsFinding {
  const { mover } = full;
  const { size, scratch } = mover.grid;
  // Once as many cells are reached as a simpler world allows, the periods need not run out.
  let mostCells = Infinity;

  const ask = (query: IntervalQuery): ArrivalsFinding | undefined =>
    scratch.lend(newMarks, size, (reached) => {
      let count = 0;
      const isLast: Target['isLast'] = (cell) => {
        count += 1 - reached[cell];
        reached[cell] = 1;
        return count === mostCells;
      };
      const target = { estimate: NO_ESTIMATE, aim: { x: 0, y: 0 }, isLast, deadline };
      return searchIntervals(target, query, (end, stays) => {
        // Stays are found in order of time, so the first on each cell is its earliest.
        const earliest = new Int32Array(count);
        for (let stay = 0, i = 0; i < count; stay++) {
          if (reached[stays.cells[stay]] === 1) earliest[i++] = stay;
          reached[stays.cells[stay]] = 0;
        }
        if (end === 'over-budget') return undefined;
        return end === 'max-tick' ? { end } : arrivalsOf(mover, stays.copy(), earliest);
      });
    });

  const isFinal = (bound: ArrivalsFinding): boolean => {
    if (bound.end === 'exhausted') mostCells = bound.cells.length;
    return false;
  };
  const isShutIn = (stays: Stays, spent: number): boolean =>
    new BlockerSearch(full, stays, undefined, blockerStates(full, spent)).isShutIn();
  const finding = answerWithBounds({ ask, isFinal, agree: haveSameTicks }, { ...full, isShutIn });
  return finding ?? { end: 'over-budget', budget: full.budget };
}

function arrivalsOf(mover: TimedMover, stays: Stays, earliest: Int32Array): Arrivals {
  const cells = earliest.map((stay) => stays.cells[stay]);
  const ticks = new Float64Array(earliest).map((stay) => stays.firsts[stay]);
  return { end: 'exhausted', cells, ticks, trackTo: (i) => trackOf(mover, stays, earliest[i]) };
}

/** No legal tick is below its bound, so if the sorted ticks are equal, each cell's is. */
function haveSameTicks(bound: ArrivalsFinding, legal: ArrivalsFinding): boolean {
  if (bound.end !== 'exhausted' || legal.end !== 'exhausted') return false;
  return (
    bound.ticks.length === legal.ticks.length &&
    bound.ticks.every((tick, i) => tick === legal.ticks[i])
  );
}
