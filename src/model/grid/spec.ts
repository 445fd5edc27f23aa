/** Between a grid as users write it and a grid as the planners hold it. */
import { readBarriers, readLinks, writeBarriers, writeLinks } from './barriers-and-links.js';
import { allRules, cellAt, type GridData, terrainOf, toRows } from './data.js';
import type { Barrier, Closure, GridSpec, Link, Obstacle } from './types.js';
import { readCosts, readOpensAt, readWalls } from '../read/matrices.js';
import { readRules, RULE_KEYS } from '../read/rules.js';
import { readGridSize } from '../read/shape.js';
import { keyPath, readFields } from '../read/values.js';
import { addRules } from './rule-set.js';
import { Tables } from './tables.js';

const GRID_KEYS = [
  'width',
  'height',
  'walls',
  'opensAt',
  'costs',
  'barriers',
  'links',
  ...RULE_KEYS,
];

/** A grid in the one form that is plain JSON. Parts that change nothing are left out. */
export interface PlainGrid extends GridSpec {
  width: number;
  height: number;
  walls?: string[];
  opensAt?: number[][];
  costs?: number[][];
  barriers?: Barrier[];
  links?: Link[];
  closures?: Closure[];
  obstacles?: Obstacle[];
}

export function readGridSpec(value: unknown, path: string): GridData {
  const spec = readFields(value, path, GRID_KEYS);
  const size = readGridSize(spec, path);
  const walls = readWalls(spec.walls, keyPath(path, 'walls'), size);
  const opensAt = readOpensAt(spec.opensAt, keyPath(path, 'opensAt'), size);
  const costs = readCosts(spec.costs, keyPath(path, 'costs'), size, walls);
  const barriers = readBarriers(spec.barriers, keyPath(path, 'barriers'), size);
  const links = readLinks(spec.links, keyPath(path, 'links'), size);
  const terrain = terrainOf({ walls, opensAt, costs, barriers, links });
  const rules = addRules(undefined, readRules(spec, path, { size, terrain }));
  return { size, terrain, rules, scratch: new Tables() };
}

export function writeGridSpec({ size, terrain, rules }: GridData): PlainGrid {
  const { width, height } = size;
  const spec: PlainGrid = { width, height };
  if (terrain.walls.includes(1)) {
    spec.walls = Array.from({ length: height }, (_, y) =>
      Array.from(terrain.walls.subarray(y * width, (y + 1) * width), (wall) =>
        wall ? '#' : '.',
      ).join(''),
    );
  }
  if (terrain.opensAt) spec.opensAt = toRows(terrain.opensAt, size);
  if (terrain.costs) spec.costs = toRows(terrain.costs, size);
  if (terrain.barriers) spec.barriers = writeBarriers(terrain.barriers, width);
  if (terrain.links) spec.links = writeLinks(terrain.links, width);

  const { closures, obstacles } = allRules(rules);
  if (closures.length > 0) {
    spec.closures = closures.map(({ cell, from, until, every }) => ({
      ...cellAt(cell, width),
      from,
      ...(until < Infinity && { until }),
      ...(every > 0 && { every }),
    }));
  }
  if (obstacles.length > 0) {
    spec.obstacles = obstacles.map(({ path, startTime, after }) => ({
      path: Array.from(path, (cell) => cellAt(cell, width)),
      startTime,
      after,
    }));
  }
  return spec;
}
