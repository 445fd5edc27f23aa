/** Boards that are too large to write out, and random ones. */
import { type Cell, minimumTimeProblem, peacefulProblem, type Problem } from 'gridmoves';
import { Random } from '../../src/search/random.js';
import { blankBoard, cellOf } from '../model/board.js';
import { withMoverCount } from '../model/placing.js';
import { problemOf } from '../model/problem.js';

/** Smooth hills and hollows about `span` cells across. */
function noise(random: Random, span: number): (x: number, y: number) => number {
  const heights = Float32Array.from({ length: 128 * 128 }, () => random.fraction());
  const blend = (from: number, to: number, share: number): number =>
    from + (to - from) * share * share * (3 - 2 * share);
  return (x, y) => {
    const corner = Math.floor(y / span) * 128 + Math.floor(x / span);
    const across = (i: number): number => blend(heights[i], heights[i + 1], (x % span) / span);
    return blend(across(corner), across(corner + 128), (y % span) / span);
  };
}

export function caves(): Problem {
  const [width, height] = [450, 336];
  const start = { x: 14, y: 318 };
  const goal = { x: 434, y: 18 };
  const random = new Random(9);
  const [coarse, fine] = [noise(random, 17), noise(random, 6)];
  const walls = new Uint8Array(width * height).map((_, i) => {
    const [x, y] = [i % width, Math.floor(i / width)];
    const nearestEnd = Math.min(
      Math.hypot(x - start.x, y - start.y),
      Math.hypot(x - goal.x, y - goal.y),
    );
    return +(0.75 * coarse(x, y) + 0.25 * fine(x, y) > 0.545 + Math.max(0, 1 - nearestEnd / 24));
  });
  return { kind: 'path', grid: { width, walls }, start, goal, diagonals: 'both-sides-free' };
}

/** A building on each lot, with streets all round it, and a round square in the middle. */
export function city(): Problem {
  const [side, lot, count] = [512, 16, 1000];
  const random = new Random(3189);
  const fromMiddle = (x: number, y: number): number => Math.hypot(x - side / 2, y - side / 2);
  const walls = new Uint8Array(side * side);
  for (let top = 0; top < side; top += lot) {
    for (let left = 0; left < side; left += lot) {
      if (fromMiddle(left + lot / 2, top + lot / 2) < 110 || random.fraction() < 0.2) continue;
      const from = left + 1 + random.below(4);
      const to = left + lot - 1 - random.below(4);
      const bottom = top + lot - 1 - random.below(4);
      for (let y = top + 1 + random.below(4); y < bottom; y++)
        walls.fill(1, y * side + from, y * side + to);
    }
  }
  const pieces = distinctCells(count, () => {
    const [x, y] = [random.below(side), random.below(side)];
    return walls[y * side + x] || fromMiddle(x, y) < 100 ? undefined : { x, y };
  });
  // The seeds of a sunflower: evenly spread, each a golden angle on from the last.
  const targets = distinctCells(count, (i) => ({
    x: Math.round(side / 2 + 2.7 * Math.sqrt(i) * Math.cos(i * 2.399963)),
    y: Math.round(side / 2 + 2.7 * Math.sqrt(i) * Math.sin(i * 2.399963)),
  }));
  return { kind: 'formation', grid: { width: side, walls }, pieces, targets };
}

function distinctCells(count: number, propose: (attempt: number) => Cell | undefined): Cell[] {
  const cells = new Map<string, Cell>();
  for (let attempt = 0; cells.size < count; attempt++) {
    const cell = propose(attempt);
    if (cell) cells.set(`${cell.x},${cell.y}`, cell);
  }
  return [...cells.values()];
}

/** So many movers at random on these walls, the same ones each time. */
function crowdOn(
  width: number,
  height: number,
  count: number,
  isWallAt: (cell: Cell) => boolean,
): Problem {
  const blank = blankBoard('fleet', width, height);
  const walls = new Uint8Array(width * height).map((_, i) => +isWallAt(cellOf(blank, i)));
  const random = new Random(count);
  return problemOf(withMoverCount({ ...blank, walls }, count, () => random.fraction()));
}

/** A fifth of it is pillars, and movers stand on half of the rest. */
export function tightRoom(): Problem {
  const random = new Random(2577);
  return crowdOn(32, 32, 400, () => random.fraction() < 0.2);
}

/** Rows of shelves between aisles two cells wide, with open floor at each end. */
export function warehouse(): Problem {
  const isShelf = ({ x, y }: Cell): boolean => x >= 8 && x < 90 && (x - 8) % 12 < 10 && y % 4 >= 2;
  return crowdOn(98, 70, 1000, isShelf);
}

/** Down the two sides of the warehouse. */
export const PICK_STATIONS: readonly Cell[] = Array.from({ length: 28 }, (_, i) => ({
  x: (i % 2) * 97,
  y: 2 + 5 * Math.floor(i / 2),
}));

export function randomRookPuzzle(side: number): Problem {
  const line = (): number => Math.floor(Math.random() * side);
  const rooks = distinctCells(side, () => ({ x: line(), y: line() }));
  return peacefulProblem(rooks.map(({ x, y }) => [y, x]));
}

/** Later and later away from the start, which is never boxed in. */
export function randomTimePuzzle(width: number, height: number): Problem {
  const opensAt = (x: number, y: number): number =>
    Math.floor(Math.random() * (x + y <= 1 ? 2 : 3 * (x + y) + 2));
  return minimumTimeProblem(
    Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => opensAt(x, y)),
    ),
  );
}
