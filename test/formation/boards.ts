/** Problems for the formation tests. */
import { matrixOf, type Random } from '../support/random.js';

/** `o` is a piece, `x` a target and `*` both. */
export function drawn(...rows: string[]) {
  const cellsOf = (marks: string) =>
    rows.flatMap((row, y) =>
      [...row].flatMap((mark, x) => (marks.includes(mark) ? [{ x, y }] : [])),
    );
  return {
    kind: 'formation' as const,
    grid: { walls: rows.map((row) => row.replace(/[^#]/g, '.')) },
    pieces: cellsOf('o*'),
    targets: cellsOf('x*'),
  };
}

export type Drawn = ReturnType<typeof drawn>;

export function block(left: number, top: number, width: number, height: number) {
  return matrixOf(width, height, (x, y) => ({ x: left + x, y: top + y })).flat();
}

/** Any mix of walls, equal and unequal counts, and scattered and packed cells. */
export function randomProblem(random: Random, longestSide: number, mostPieces: number): Drawn {
  const [width, height] = [random.between(1, longestSide), random.between(1, longestSide)];
  const density = random.pick([0, 0.1, 0.2, 0.35]);
  const walls = matrixOf(width, height, () => (random.chance(density) ? '#' : '.'));
  const free = block(0, 0, width, height).filter(({ x, y }) => walls[y][x] === '.');
  const choose = (count: number) => {
    const cells = random.shuffled(free);
    const [cx, cy] = [random.between(0, width - 1), random.between(0, height - 1)];
    if (random.chance(0.5))
      cells.sort((a, b) => Math.hypot(a.x - cx, a.y - cy) - Math.hypot(b.x - cx, b.y - cy));
    return cells.slice(0, count);
  };
  const pieces = choose(random.between(1, mostPieces));
  const targets = choose(random.chance(0.5) ? pieces.length : random.between(1, mostPieces));
  return { kind: 'formation', grid: { walls: walls.map((row) => row.join('')) }, pieces, targets };
}
