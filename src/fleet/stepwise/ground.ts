/**
 * What a fleet knows of the way to its goals, made only when it is needed. On most maps that is a
 * table of steps for each mover. On a vast one, or for a vast fleet, it is one route for each.
 */
import type { Budget } from '../../search/budget.js';
import { UNREACHED } from '../../space/distances.js';
import type { Graph } from '../../space/graph.js';
import { GUIDES, ROUTES, WORK } from '../tuning.js';
import { type Floor, layFloor, spotsOf, TILE_PLACES, tileCountOf, tileOf } from './floor.js';
import { AT_GOAL, type Guide, nearnessOf } from './guides/guide.js';
import { RouteGuide } from './guides/route-guide.js';
import { Router } from './guides/router.js';
import { StepTables } from './guides/step-tables.js';

type Making<T> = Generator<void, T, void>;

export class Ground {
  /** About how many free cells there are. */
  readonly size: number;
  /** Whether `tables` fit, and can count every trip's steps. Both are settled by `leastSteps`. */
  hasTables: boolean;
  /** Whether routes give a first plan sooner, or alone can. */
  isVast: boolean;

  #tables: Making<StepTables> | undefined;
  #madeTables: StepTables | undefined;
  readonly #landmarks: Int32Array[] = [];
  readonly #routes: Int32Array[] = [];
  #floorOfRoutes: Floor | undefined;

  constructor(
    private readonly graph: Graph,
    private readonly starts: Int32Array,
    private readonly goals: Int32Array,
    private readonly budget: Budget,
  ) {
    const spots = (this.size = freeCellsOf(graph));
    this.hasTables = spots <= GUIDES.mostCells && 2 * spots * goals.length <= GUIDES.mostBytes;
    this.isVast = !this.hasTables || spots > GUIDES.vastFloor;
  }

  /** Methods that take turns may all ask at once: whoever has the turn goes on with the work. */
  *tables(): Making<StepTables> {
    while (this.#madeTables === undefined) {
      const step = (this.#tables ??= this.#makeTables()).next();
      if (step.done) this.#madeTables = step.value;
      else yield;
    }
    return this.#madeTables;
  }

  /** A lower bound on each mover's steps, which on a vast ground may not be exact; Infinity if it has no way. */
  *leastSteps(): Making<number[]> {
    const { starts, goals, budget } = this;
    const tables = this.isVast ? undefined : yield* this.tables();
    const router = this.#newRouter();
    const steps: number[] = [];
    const limit = Math.min(budget.maxStates, budget.timeLimit * WORK.statesAMillisecond);
    let allowance = Math.min(ROUTES.statesForBounds, ROUTES.shareForBounds * limit);
    for (let mover = 0; mover < goals.length; mover++, yield) {
      steps[mover] = tables?.stepsFrom(mover, tables.floor.spots[starts[mover]]) ?? Infinity;
      if (tables && (steps[mover] < Infinity || !tables.hasOverflowed)) continue;
      [this.hasTables, this.isVast] = [this.hasTables && !tables, true];
      const route = yield* router.route(starts[mover], goals[mover]);
      if (!route) continue;
      const before = budget.states;
      const share = Math.min(allowance, (ROUTES.unevenness * allowance) / (goals.length - mover));
      const shortest = yield* router.shorten(route, share);
      [this.#routes[mover], steps[mover]] = [shortest.route, shortest.leastSteps];
      allowance -= budget.states - before;
    }
    return steps;
  }

  /** Writes a mover's steps by cell, as `distancesTo` would, if its table has been begun and can count them. */
  copySteps(mover: number, into: Int32Array): boolean {
    const tables = this.#madeTables;
    if (!tables) return false;
    const { size, cells } = tables.floor;
    tables.widen(mover, tables.goals[mover], AT_GOAL);
    if (tables.hasOverflowed) return false;
    into.fill(UNREACHED);
    for (let spot = 1; spot < size; spot++) {
      const nearness = nearnessOf(tables, mover, spot);
      if (nearness > 0) into[cells[spot]] = AT_GOAL - nearness;
    }
    this.budget.take(size >> 5);
    return true;
  }

  /** The cells of a short way for a mover that has one. */
  *routeOf(mover: number): Making<Int32Array> {
    const [start, goal] = [this.starts[mover], this.goals[mover]];
    return (this.#routes[mover] ??= (yield* this.#newRouter().route(start, goal)) as Int32Array);
  }

  /**
   * A guide along routes, for one run. Its floor is only what lies near the first routes, unless
   * some cells are to be avoided.
   */
  *routeGuide(avoided?: ReadonlySet<number>): Making<Guide> {
    const { graph, goals, budget } = this;
    const allTiles = new Uint8Array(tileCountOf(graph)).fill(1);
    const floor = avoided
      ? yield* layFloor(graph, budget, allTiles)
      : (this.#floorOfRoutes ??= yield* layFloor(graph, budget, yield* this.#tilesOfRoutes()));
    const { spots, size } = floor;
    const isCropped = size <= TILE_PLACES * allTiles.length;
    const isLeftOut = isCropped ? (cell: number): boolean => spots[cell] === 0 : undefined;
    const longest = this.#routes.reduce((most, route) => Math.max(most, route.length), 0);
    const hasRoom = goals.length <= ROUTES.densestForCourtesy * this.size;
    return new RouteGuide({
      floor,
      goals: spotsOf(floor, goals),
      router: this.#newRouter(),
      budget,
      ticksOfCourtesy: hasRoom ? Math.ceil(ROUTES.courtesy * longest) : 0,
      routes: avoided ? [] : this.#routes,
      isShut: avoided ? (cell) => avoided.has(cell) : isLeftOut,
    });
  }

  *#tilesOfRoutes(): Making<Uint8Array> {
    const { graph, goals, budget } = this;
    const tiles = new Uint8Array(tileCountOf(graph));
    for (let mover = 0; mover < goals.length && tiles.includes(0); mover++) {
      const route = yield* this.routeOf(mover);
      markTiles(graph, route, tiles);
      budget.take(route.length >> 4);
      if (mover % 64 === 63) yield;
    }
    return tiles;
  }

  /** A search pauses with its router in use, so each caller has its own. */
  #newRouter(): Router {
    return new Router(this.graph, this.goals, this.budget, this.#landmarks);
  }

  *#makeTables(): Making<StepTables> {
    const floor = yield* layFloor(this.graph, this.budget);
    return new StepTables(floor, spotsOf(floor, this.goals), this.budget);
  }
}

/** On a vast map they are not worth counting, and all cells are taken to be free. */
export function freeCellsOf({ walls }: Graph): number {
  let count = walls.length;
  if (count > GUIDES.mostCells) return count;
  for (let cell = 0; cell < walls.length; cell++) count -= walls[cell];
  return count;
}

/** Marks the tiles that lie within `ROUTES.berth` of a route. */
function markTiles(graph: Graph, route: Int32Array, tiles: Uint8Array): void {
  const { width, height } = graph;
  const { berth } = ROUTES;
  // Between links, a few cells stand for all: the rest lie well within their berth.
  const stride = graph.links.length > 0 ? 1 : berth / 2;
  for (let i = 0; i < route.length; i += stride) {
    const y = Math.floor(route[i] / width);
    const x = route[i] - y * width;
    const [left, right] = [Math.max(0, x - berth), Math.min(width - 1, x + berth)];
    const [top, bottom] = [Math.max(0, y - berth), Math.min(height - 1, y + berth)];
    tiles[tileOf(graph, left, top)] = tiles[tileOf(graph, right, top)] = 1;
    tiles[tileOf(graph, left, bottom)] = tiles[tileOf(graph, right, bottom)] = 1;
  }
}
