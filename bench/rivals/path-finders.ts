/** Other path finders, each set up as its documentation advises, behind one signature. */
import { createRequire } from 'node:module';
import EasyStar from 'easystarjs';
import type { Cell } from 'gridmoves';
import ndarray, { type NdArray } from 'ndarray';
import createGraph from 'ngraph.graph';
import { nba } from 'ngraph.path';
import PF from 'pathfinding';

/** `tiles[y][x]` is 0 for a wall, and otherwise the whole cost of stepping onto the cell. */
export type Tiles = number[][];

/** Finds a path, has it returned, and gives its cost. */
export type Finder = (start: Cell, goal: Cell) => number;

const costOfCells = (cells: Cell[], tiles: Tiles): number =>
  cells.reduce((sum, { x, y }, i) => (i === 0 ? 0 : sum + tiles[y][x]), 0);

/** Four directions. */
export function easyStar(tiles: Tiles): Finder {
  const finder = new EasyStar.js();
  const kinds = [...new Set(tiles.flat())].filter((tile) => tile > 0);
  finder.setGrid(tiles);
  finder.setAcceptableTiles(kinds);
  for (const kind of kinds) finder.setTileCost(kind, kind);
  finder.enableSync();
  return (start, goal) => {
    let cost = NaN;
    finder.findPath(start.x, start.y, goal.x, goal.y, (path) => (cost = costOfCells(path, tiles)));
    finder.calculate();
    return cost;
  };
}

/** Eight directions and no costs. A search spoils its grid, so each needs a clone. */
export function pathFindingJumps(tiles: Tiles): Finder {
  const grid = new PF.Grid(tiles.map((row) => row.map((tile) => (tile === 0 ? 1 : 0))));
  const finder = PF.JumpPointFinder({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  });
  const { pathLength } = PF.Util as unknown as { pathLength(path: number[][]): number };
  return (start, goal) =>
    pathLength(finder.findPath(start.x, start.y, goal.x, goal.y, grid.clone()));
}

/** Four directions, by NBA*, the fastest of its exact searches. */
export function ngraphPath(tiles: Tiles): Finder {
  const width = tiles[0].length;
  const graph = createGraph<Cell>();
  tiles.forEach((row, y) =>
    row.forEach((tile, x) => {
      if (tile === 0) return;
      graph.addNode(y * width + x, { x, y });
      if (row[x - 1]) graph.addLink(y * width + x, y * width + x - 1);
      if (tiles[y - 1]?.[x]) graph.addLink(y * width + x, (y - 1) * width + x);
    }),
  );
  const finder = nba(graph, {
    // NBA* walks links both ways. The mean of both ends ranks paths as the entered cell does.
    distance: ({ data: a }, { data: b }) => (tiles[a.y][a.x] + tiles[b.y][b.x]) / 2,
    heuristic: ({ data: a }, { data: b }) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y),
  });
  return (start, goal) => {
    const nodes = finder.find(start.y * width + start.x, goal.y * width + goal.x);
    return costOfCells(nodes.map(({ data }) => data).reverse(), tiles);
  };
}

const createL1Planner = createRequire(import.meta.url)('l1-path-finder') as (walls: NdArray) => {
  search(startX: number, startY: number, goalX: number, goalY: number, path: number[]): number;
};

/** Four directions and no costs. The function returned does the preparation, and nothing else. */
export function l1Preparation(tiles: Tiles): () => Finder {
  const [width, height] = [tiles[0].length, tiles.length];
  const bytes = Uint8Array.from(tiles.flat(), (tile) => (tile === 0 ? 1 : 0));
  const walls = ndarray(bytes, [width, height], [1, width]);
  return () => {
    const planner = createL1Planner(walls);
    return (start, goal) => planner.search(start.x, start.y, goal.x, goal.y, []);
  };
}
