/**
 * A mover that covers several cells goes as a one-cell mover does on another terrain, where each
 * position holds the worst of the cells that it covers: a wall, or the highest cost.
 */
import { type GridData, type Terrain, terrainOf } from '../model/grid/data.js';

/** So that a program which tries size after size does not keep a terrain for each. */
const MOST_SIZES_KEPT = 16;

const noTerrains = (): Map<number, Terrain> => new Map();

/** The grid as a mover of `side` × `side` cells finds it. O(cells × log side), once for each. */
export function gridForSize(grid: GridData, side: number): GridData {
  if (side === 1) return grid;
  const terrains = grid.terrain.tables.get(noTerrains, undefined);
  let terrain = terrains.get(side);
  if (!terrain) {
    if (terrains.size === MOST_SIZES_KEPT) terrains.clear();
    terrains.set(side, (terrain = shrinkFreeGround(grid, side)));
  }
  return { ...grid, terrain };
}

function shrinkFreeGround({ size: { width, height }, terrain }: GridData, side: number): Terrain {
  const walls = terrain.walls.slice();
  const costs = terrain.costs?.slice();
  // Each pass joins two overlapping stretches, which doubles the side that a value stands for.
  for (let covered = 1; covered < Math.min(side, width, height); covered *= 2) {
    const gap = Math.min(covered, side - covered);
    for (const offset of [gap, gap * width]) {
      for (let cell = offset; cell < walls.length; cell++) walls[cell - offset] |= walls[cell];
      if (costs) takeLarger(costs, offset);
    }
  }
  // These positions stick out of the grid, and are the only ones that read past the end of a row.
  const fitAcross = Math.max(width - side + 1, 0);
  for (let y = 0; y < height; y++) {
    walls.fill(1, y * width + (y + side > height ? 0 : fitAcross), (y + 1) * width);
  }
  return terrainOf({ walls, costs });
}

function takeLarger(costs: Float64Array, offset: number): void {
  for (let cell = offset; cell < costs.length; cell++) {
    if (costs[cell] > costs[cell - offset]) costs[cell - offset] = costs[cell];
  }
}
