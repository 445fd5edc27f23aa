/**
 * A shortcut for a turning mover among walls alone. In aisles and on open ground its best way is a few
 * straight lines, where a search would fill the whole rectangle between start and goal.
 *
 * Every way of up to three lines is tried. Any other takes three turns and at least the steps of an
 * empty grid. A mover that faces no nearer the goal also needs a fourth turn, or else first steps
 * ahead and makes up for it. So a way that takes no longer than that is the best.
 */
import { cellAt } from '../model/grid/data.js';
import { DX, DY } from '../model/grid/directions.js';
import { quartersBetween } from '../model/grid/facing.js';
import type { Cell } from '../model/grid/types.js';
import type { TimedMover } from '../model/kinds/route.js';
import { TrackBuilder } from '../model/plan/track-builder.js';
import type { RouteFinding } from './findings.js';

/** Three lines are tried from up to this many cells ahead of the start too. */
const MOST_STEPS_AHEAD = 8;

/** The signed steps of each line, along rows and columns in turn. `axis` is 1 if a column is first. */
interface Way {
  readonly ticks: number;
  readonly ahead: number;
  readonly axis: number;
  readonly lines: readonly number[];
}

const facingAlong = (axis: number, steps: number): number => (axis & 1) + (steps < 0 ? 2 : 0);

/** Nothing if the grid has more than walls, or no such way is sure to be the best. */
export function routeInFewLines(mover: TimedMover, goal: number): RouteFinding | undefined {
  const { grid, start, startTime, facing, turnTicks } = mover;
  const { walls, opensAt, costs, barriers, links } = grid.terrain;
  if (turnTicks === 0 || (grid.rules ?? opensAt ?? costs ?? barriers ?? links)) return undefined;
  const { width, height } = grid.size;
  const [from, to] = [cellAt(start, width), cellAt(goal, width)];
  const [dx, dy] = [DX[2 * facing], DY[2 * facing]];
  const isFacingGoal = dx * (to.x - from.x) + dy * (to.y - from.y) > 0;
  const spare = isFacingGoal ? 0 : Math.min(turnTicks, 2 * MOST_STEPS_AHEAD + 2);
  const enough = Math.abs(to.x - from.x) + Math.abs(to.y - from.y) + 3 * turnTicks + spare;

  let best: Way | undefined;
  for (let ahead = 0; ahead === 0 || 2 * ahead < spare; ahead++) {
    const [x, y] = [from.x + ahead * dx, from.y + ahead * dy];
    if (x < 0 || y < 0 || x >= width || y >= height || walls[y * width + x]) break;
    for (let axis = 0; axis < 2; axis++) {
      const most = best ? best.ticks - 1 : enough;
      best = bestOfThreeLines(mover, { x, y }, to, { ahead, axis, most }) ?? best;
    }
  }
  if (!best) return undefined;

  const builder = new TrackBuilder(from, startTime, facing);
  if (best.ahead > 0) builder.move(dx, dy, best.ahead);
  let now = facing;
  for (const [i, steps] of best.lines.entries()) {
    if (steps === 0) continue;
    const next = facingAlong(best.axis + i, steps);
    if (quartersBetween(now, next) === 2) builder.turn((now + 1) & 3, turnTicks);
    if (next !== now) builder.turn(next, turnTicks);
    builder.move(DX[2 * next], DY[2 * next], Math.abs(steps));
    now = next;
  }
  return { end: 'goal', goal, arrival: startTime + best.ticks, track: builder.track };
}

/** The middle line crosses from the line of `from` to that of `to`, at a place that both reach. */
function bestOfThreeLines(
  { grid, facing, turnTicks }: TimedMover,
  from: Cell,
  to: Cell,
  { ahead, axis, most }: { ahead: number; axis: number; most: number },
): Way | undefined {
  const { walls } = grid.terrain;
  const { width, height } = grid.size;
  const [along, across] = axis === 0 ? [1, width] : [width, 1];
  const [first, last, gap] =
    axis === 0 ? [from.x, to.x, to.y - from.y] : [from.y, to.y, to.x - from.x];
  const firstLine = from.y * width + from.x - first * along;
  const lastLine = firstLine + gap * across;
  const stride = gap < 0 ? -across : across;
  const detour = (most - ahead - Math.abs(last - first) - Math.abs(gap)) / 2;
  const reach = (line: number, place: number, step: number, end: number): number => {
    while (step * place < step * end && !walls[line + (place + step) * along]) place += step;
    return place;
  };
  const lowest = Math.max(0, Math.ceil(Math.min(first, last) - detour));
  const highest = Math.min(
    (axis === 0 ? width : height) - 1,
    Math.floor(Math.max(first, last) + detour),
  );
  const low = Math.max(reach(firstLine, first, -1, lowest), reach(lastLine, last, -1, lowest));
  const high = Math.min(reach(firstLine, first, 1, highest), reach(lastLine, last, 1, highest));

  let best: Way | undefined;
  for (let place = low; place <= high; place++) {
    const [before, after] = [place - first, last - place];
    const middle = gap === 0 ? facingAlong(axis, before || after) : facingAlong(axis + 1, gap);
    const opening = before === 0 ? middle : facingAlong(axis, before);
    const quarters =
      quartersBetween(facing, opening) +
      quartersBetween(opening, middle) +
      (after === 0 ? 0 : quartersBetween(middle, facingAlong(axis, after)));
    const steps = Math.abs(before) + Math.abs(gap) + Math.abs(after);
    const ticks = ahead + steps + (steps && quarters * turnTicks);
    if (ticks > (best ? best.ticks - 1 : most)) continue;
    const end = lastLine + place * along;
    let cell = firstLine + place * along;
    while (cell !== end && !walls[cell + stride]) cell += stride;
    if (cell === end) best = { ticks, ahead, axis, lines: [before, gap, after] };
  }
  return best;
}
