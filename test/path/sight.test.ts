import {
  type Cell,
  createGrid,
  findPath,
  flowField,
  hasLineOfSight,
  openFlowField,
  pathCells,
  reachableCells,
  smoothPath,
  type Waypoint,
} from 'gridmoves';
import { formatJson, parseResult } from 'gridmoves/formats';
import { describe, expect, it } from 'vitest';
import { errorOf } from '../support/errors.js';
import { matrixOf, rounds, seeded } from '../support/random.js';
import {
  type Ground,
  groundForSize,
  isSame,
  MODES,
  randomCell,
  randomFreeCell,
  randomGround,
  withRandomPassages,
} from './support.js';

const at = (x: number, y = 0) => ({ x, y });
const ledge = { from: at(1), to: at(0) };
const line = { width: 4, height: 1 };

describe('lines at any angle', () => {
  /** The cells whose squares, edges included, the line between two centres touches. */
  function touched(from: Cell, to: Cell) {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    return matrixOf(Math.abs(dx) + 1, Math.abs(dy) + 1, (i, j) =>
      at(from.x + i * Math.sign(dx), from.y + j * Math.sign(dy)),
    )
      .flat()
      .filter(
        ({ x, y }) =>
          2 * Math.abs((x - from.x) * dy - (y - from.y) * dx) <= Math.abs(dx) + Math.abs(dy),
      );
  }

  function isInSight({ walls, barriers = [] }: Ground, from: Cell, to: Cell, ends: Cell[] = []) {
    const cells = touched(from, to);
    const isCrossed = (barrier: (typeof barriers)[0]) =>
      [barrier.from, barrier.to].every((end) => cells.some((cell) => isSame(cell, end))) &&
      (barrier.to.x - barrier.from.x) * (to.x - from.x) +
        (barrier.to.y - barrier.from.y) * (to.y - from.y) >
        0;
    return (
      cells.every(
        (cell) => walls[cell.y][cell.x] === '.' || ends.some((end) => isSame(end, cell)),
      ) && !barriers.some(isCrossed)
    );
  }

  const lengthOf = (path: Waypoint[]) =>
    path.reduce(
      (sum, { x, y }, i) => (i ? sum + Math.hypot(x - path[i - 1].x, y - path[i - 1].y) : 0),
      0,
    );

  it('hasLineOfSight agrees with geometry', () => {
    for (let seed = 0; seed < rounds(1000); seed++) {
      const random = seeded(seed);
      const ground = withRandomPassages(random, randomGround(random, 9, false));
      const grid = createGrid(ground);
      for (let pair = 0; pair < 10; pair++) {
        const [from, to] = [randomCell(random, ground), randomCell(random, ground)];
        expect(hasLineOfSight(grid, from, to)).toBe(isInSight(ground, from, to));
        expect(hasLineOfSight(grid, from, to, { ignoreEnds: true })).toBe(
          isInSight(ground, from, to, [from, to]),
        );
      }
    }
  });

  it('smoothPath keeps ends and links, and cuts no wall, barrier or dearer ground', () => {
    for (let seed = 0; seed < rounds(1500); seed++) {
      const random = seeded(seed);
      const plain = randomGround(random, 24, false);
      const costs = plain.walls.map((row, y) =>
        [...row].map((_, x) => 1 + ((seed * (1 + (x >> 2)) + seed * (y >> 3)) % 3)),
      );
      const grid = seed % 2 === 0 ? { ...plain, costs } : withRandomPassages(random, plain);
      const [start, goal] = [randomFreeCell(random, grid), randomFreeCell(random, grid)];
      const result = findPath({ grid, start, goal, diagonals: random.pick(MODES) });
      if (result.status !== 'solved') continue;
      const steps = pathCells(result.waypoints);
      const smooth = smoothPath(grid, result.waypoints);
      const marked = (path: Waypoint[]) => [
        path[0],
        path.filter((cell) => 'link' in cell),
        path.at(-1),
      ];
      expect(marked(smooth)).toEqual(marked(steps));
      expect(lengthOf(smooth)).toBeLessThan(lengthOf(steps) + 1e-9);
      const costOf = ({ x, y }: Cell) => grid.costs?.[y][x] ?? 1;
      const dearest = Math.max(...steps.map(costOf));
      smooth.slice(1).forEach((to, i) => {
        const cells = touched(smooth[i], to);
        const isKept = steps.some((step) => isSame(step, smooth[i]) || isSame(step, to));
        const isDiagonal = Math.abs(to.x - smooth[i].x) === Math.abs(to.y - smooth[i].y);
        // A diagonal of the path itself may squeeze past what a new line may not touch.
        if (to.link !== undefined || (isKept && isDiagonal)) return;
        expect(isInSight(grid, smooth[i], to)).toBe(true);
        expect(Math.max(...cells.map(costOf))).toBeLessThanOrEqual(dearest);
      });
    }
  });

  it('bends beside the corner, and stays on a road', () => {
    const walls = matrixOf(21, 21, (x, y) => x >= 5 && y <= 15 && x <= 15 && y >= 5);
    const around = [at(0), at(20), at(20, 20)];
    expect(smoothPath({ walls }, around)).toEqual([at(0), at(16, 4), at(20, 20)]);
    const costs = matrixOf(21, 21, (x, y) => (x === 20 || y === 0 ? 1 : 1.01));
    expect(smoothPath({ costs }, around)).toEqual(around);
    expect(smoothPath({ walls }, [at(0), at(3), at(0)])).toEqual([at(0)]);
    expect(smoothPath({ walls }, [])).toEqual([]);
  });

  it('leaves room for a large mover', () => {
    const grid = { walls: ['.....', '..#..'] };
    expect([1, 2].map((size) => hasLineOfSight(grid, at(0), at(3), { size }))).toEqual([
      true,
      false,
    ]);
  });

  it("smoothPath keeps the mover's size without being told, wherever the path came from", () => {
    let bent = 0;
    for (let seed = 0; seed < rounds(1000); seed++) {
      const random = seeded(seed);
      const [grid, size] = [randomGround(random, 24, false), random.between(2, 3)];
      const room = groundForSize(grid, size);
      if (!room.walls.join().includes('.')) continue;
      const [start, goal] = [randomFreeCell(random, room), randomCell(random, room)];
      const problem = { grid, start, goal, size };
      const result = findPath({ ...problem, closest: true });
      const saved = parseResult(formatJson(result));
      const paths = [
        result.closest ?? result,
        saved.closest ?? saved,
        reachableCells(problem).pathTo(goal),
        openFlowField(flowField(problem).buffer).pathTo(start),
      ].flatMap((path) => (path ? [path.waypoints, pathCells(path.waypoints).slice(1)] : []));
      for (const path of paths) {
        const smooth = smoothPath(grid, path);
        expect(smooth.every((point) => point.size === size)).toBe(true);
        expect(smooth.slice(1).every((to, i) => isInSight(room, smooth[i], to))).toBe(true);
        bent += smooth.length > 2 ? 1 : 0;
      }
    }
    expect(bent).toBeGreaterThan(10);
  });

  it('takes a size for bare cells, and refuses one below that of the path', () => {
    const grid = { walls: ['....', '....', '...#', '....'].map((row) => `${row}..`) };
    const bare = [at(0), at(4), at(4, 2)];
    const sized = smoothPath(grid, bare, { size: 2 });
    expect(sized.map(({ size }) => size)).toEqual([2, 2, 2]);
    expect(errorOf(() => smoothPath(grid, sized, { size: 1 })).path).toBe('options.size');
    const options = { size: 2, ignoreEnds: true };
    expect(errorOf(() => hasLineOfSight(grid, at(0), at(1), options)).code).toBe('unsupported');
  });

  it.each([
    [{ walls: ['.#..'] }, [at(0), at(3)], 'meets a wall at (x 1, y 0)'],
    [{ ...line, barriers: [ledge] }, [at(3), at(0)], 'crosses a barrier'],
    [line, [at(0), { ...at(3), link: 0 }], 'has no link 0'],
    [line, [at(0), at(4)], 'off the grid'],
  ])('smoothPath refuses a path that is not legal on %j', (grid, waypoints, words) => {
    expect(errorOf(() => smoothPath(grid, waypoints)).message).toContain(words);
  });
});
