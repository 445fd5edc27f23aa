/**
 * The grid as the tick-by-tick methods see it: numbered spots, each with a list of steps. Walls
 * take no room, so a table by spot is small. Spots are numbered tile by tile, so that those near
 * each other on the grid share cache lines.
 */
import { firstDirection } from '../../model/grid/directions.js';
import type { Budget } from '../../search/budget.js';
import { entriesOf, exitsOf } from '../../space/distances.js';
import type { Graph } from '../../space/graph.js';
import { LINK } from '../../space/space.js';

/** In a list by mover: no spot. In a list by spot: no mover. */
export const NONE = -1;

/** A move is one of a spot's exits, or this. */
export const STAY = -1;

export const TILE_SIDE = 32;
export const TILE_PLACES = TILE_SIDE * TILE_SIDE;
export const PLACE_MASK = TILE_PLACES - 1;

/** No two cells of a square the size of a tile have the same place, wherever that square lies. */
export function placeOf(x: number, y: number): number {
  return (x + TILE_SIDE * y) & PLACE_MASK;
}

/** Two bytes for each of a block's cells fill a cache line. */
const BLOCK_WIDTH = 8;
const BLOCK_HEIGHT = 4;
const SPOTS_A_SLICE = 1 << 14;

/** The steps of a spot are numbered from `first[spot]` up to `first[spot + 1]`. */
export interface StepLists {
  readonly first: Int32Array;
  /** By step: the spot at its other end. */
  readonly ends: Int32Array;
  /** By step: the direction in which that spot lies, or `LINK`. */
  readonly ways: Uint8Array;
}

export interface Floor {
  readonly graph: Graph;
  /** The number of spots. Spot 0 stands for no cell. */
  readonly size: number;
  /** By spot. */
  readonly cells: Int32Array;
  /** By cell; 0 for one that is left out. */
  readonly spots: Int32Array;
  readonly exits: StepLists;
  /** The same object as `exits` if every step can be undone. */
  readonly entries: StepLists;
}

export function tileOf({ width }: Graph, x: number, y: number): number {
  return (y >> 5) * Math.ceil(width / TILE_SIDE) + (x >> 5);
}

export function tileCountOf(graph: Graph): number {
  return tileOf(graph, graph.width - 1, graph.height - 1) + 1;
}

/**
 * Lays out every free cell, or only the tiles that are 1 in `chosen`. Chosen tiles keep the numbers
 * of their walls, so that a spot's low bits are its place.
 */
export function* layFloor(
  graph: Graph,
  budget: Budget,
  chosen?: Uint8Array,
): Generator<void, Floor, void> {
  const { width, height, walls } = graph;
  const room = chosen ? TILE_PLACES * (1 + chosen.reduce((a, b) => a + b, 0)) : walls.length + 1;
  const numbering = { graph, cells: new Int32Array(room), spots: new Int32Array(walls.length) };
  let size = chosen ? TILE_PLACES : 1;
  for (let top = 0; top < height; top += TILE_SIDE) {
    const before = size;
    for (let left = 0; left < width; left += TILE_SIDE) {
      if (chosen?.[tileOf(graph, left, top)] === 0) continue;
      size = (chosen ? numberByPlace : numberByBlock)(numbering, left, top, size);
    }
    budget.take((size - before) >> 4);
    yield;
  }
  const exits = yield* listSteps(numbering, size, false, budget);
  const isReversible = !graph.barriers && graph.links.length === 0;
  const entries = isReversible ? exits : yield* listSteps(numbering, size, true, budget);
  return { graph, size, cells: numbering.cells, spots: numbering.spots, exits, entries };
}

type Numbering = Pick<Floor, 'graph' | 'cells' | 'spots'>;

/** Numbers the free cells of one tile from `next` on, and returns the next free number. */
function numberByBlock(
  { graph, cells, spots }: Numbering,
  left: number,
  top: number,
  next: number,
): number {
  const { width, walls } = graph;
  const right = Math.min(left + TILE_SIDE, width);
  const bottom = Math.min(top + TILE_SIDE, graph.height);
  for (let blockTop = top; blockTop < bottom; blockTop += BLOCK_HEIGHT) {
    for (let blockLeft = left; blockLeft < right; blockLeft += BLOCK_WIDTH) {
      for (let y = blockTop; y < Math.min(blockTop + BLOCK_HEIGHT, bottom); y++) {
        const end = y * width + Math.min(blockLeft + BLOCK_WIDTH, right);
        for (let cell = y * width + blockLeft; cell < end; cell++) {
          if (walls[cell] === 0) cells[(spots[cell] = next++)] = cell;
        }
      }
    }
  }
  return next;
}

function numberByPlace(
  { graph, cells, spots }: Numbering,
  left: number,
  top: number,
  next: number,
): number {
  const { width, height, walls } = graph;
  for (let y = top; y < Math.min(top + TILE_SIDE, height); y++) {
    for (let x = left; x < Math.min(left + TILE_SIDE, width); x++) {
      const cell = y * width + x;
      if (walls[cell] === 0) cells[(spots[cell] = next + placeOf(x, y))] = cell;
    }
  }
  return next + TILE_PLACES;
}

function* listSteps(
  floor: Numbering,
  size: number,
  isBackwards: boolean,
  budget: Budget,
): Generator<void, StepLists, void> {
  const { graph } = floor;
  const room = size * (graph.diagonals === 'never' ? 4 : 8) + graph.links.length;
  const first = new Int32Array(size + 1);
  const lists = { first, ends: new Int32Array(room), ways: new Uint8Array(room) };
  for (let from = 1; from < size; from += SPOTS_A_SLICE) {
    const until = Math.min(size, from + SPOTS_A_SLICE);
    listSlice(floor, isBackwards, lists, from, until);
    budget.take((until - from) >> 2);
    yield;
  }
  return lists;
}

function listSlice(
  { graph, cells, spots }: Numbering,
  isBackwards: boolean,
  { first, ends, ways }: StepLists,
  from: number,
  until: number,
): void {
  const { offsets } = graph;
  const hasLinks = graph.links.length > 0;
  const open = isBackwards ? entriesOf(graph) : exitsOf(graph);
  let step = first[from];
  for (let spot = from; spot < until; first[++spot] = step) {
    const cell = cells[spot];
    if (spots[cell] !== spot) continue;
    for (let left = open[cell]; left !== 0; left &= left - 1) {
      ways[step] = firstDirection(left);
      ends[step] = spots[cell + offsets[ways[step]]];
      if (ends[step] !== 0) step++;
    }
    if (!hasLinks) continue;
    for (const link of isBackwards ? graph.linksInto(cell) : graph.linksFrom(cell)) {
      const end = spots[isBackwards ? link.from : link.to];
      // A plan names only cells, so a link beside a move would be read as that move.
      if (end === 0 || ends.subarray(first[spot], step).includes(end)) continue;
      ways[step] = LINK;
      ends[step++] = end;
    }
  }
}

export function spotsOf({ spots }: Floor, cells: Int32Array): Int32Array {
  return cells.map((cell) => spots[cell]);
}
