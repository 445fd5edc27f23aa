/** The four kinds of problem and their results, brought into the one form that is drawn. */
import {
  allRules,
  cellAt,
  type GridData,
  type GridSize,
  type StoredClosure,
  type StoredObstacle,
  type Terrain,
} from '../model/grid-data.js';
import type { Cell, GridSpec } from '../model/grid-types.js';
import { type Grid, readGrid } from '../model/grid.js';
import type {
  FormationProblem,
  PathProblem,
  PeacefulProblem,
  RouteProblem,
} from '../model/problem-types.js';
import type { Coordinates } from '../model/read-cells.js';
import { type CheckedProblem, KINDS, readProblem } from '../model/read-problems.js';
import { isRecord, readChoice } from '../model/read-values.js';
import type { Kind } from '../model/result-types.js';
import { NO_PLAN, type Plan, readPlan } from './read-plan.js';
import type { RunVisitor } from './walker.js';

/** Any problem, whose `kind` may be left out when a result comes with it, or a grid alone. */
export type DrawnProblem =
  RouteProblem | PeacefulProblem | FormationProblem | PathProblem | { grid: GridSpec | Grid };

/** A cell with closures. */
export interface Door {
  readonly cell: Cell;
  readonly closures: StoredClosure[];
}

interface Setting {
  readonly kind: Kind | 'grid';
  readonly size: GridSize;
  /** Absent on a peaceful board, which can be far too large for an array of its cells. */
  readonly terrain?: Terrain;
  readonly doors: readonly Door[];
  readonly patrols: readonly StoredObstacle[];
  /** Where the mover, the rooks or the pieces start. */
  readonly starts: Coordinates;
  /** Goals or targets. */
  readonly goals: Coordinates;
  readonly startTime: number;
}

export interface Scene extends Setting, Plan {}

const NOWHERE = new Int32Array(0);

export function readScene(problem: unknown, result: unknown): Scene {
  if (result === undefined && isRecord(problem) && Object.keys(problem).join() === 'grid')
    return { ...onGrid('grid', readGrid(problem.grid), NOWHERE, NOWHERE), ...NO_PLAN };
  const needsKind = isRecord(problem) && problem.kind === undefined && isRecord(result);
  const checked = readProblem(
    needsKind ? { ...problem, kind: readChoice(result.kind, 'result.kind', KINDS) } : problem,
  );
  const setting = settingOf(checked);
  return { ...setting, ...readPlan(result, { ...setting, kind: checked.kind }) };
}

function settingOf(problem: CheckedProblem): Setting {
  const { kind } = problem;
  if (kind === 'formation') return onGrid(kind, problem.grid, problem.pieces, problem.targets);
  if (kind === 'peaceful') {
    const { width, height, rooks: starts } = problem;
    const goals = coordinatesOf(NOWHERE, width);
    return { kind, size: { width, height }, doors: [], patrols: [], starts, goals, startTime: 0 };
  }
  const setting = onGrid(kind, problem.grid, Int32Array.of(problem.start), problem.goals);
  return kind === 'route' ? { ...setting, startTime: problem.startTime } : setting;
}

function onGrid(
  kind: Setting['kind'],
  grid: GridData,
  starts: Int32Array,
  goals: Int32Array,
): Setting {
  const { size, terrain, rules } = grid;
  const { closures, obstacles } = allRules(rules);
  return {
    kind,
    size,
    terrain,
    doors: doorsOf(closures, size.width),
    patrols: obstacles,
    starts: coordinatesOf(starts, size.width),
    goals: coordinatesOf(goals, size.width),
    startTime: 0,
  };
}

function coordinatesOf(cells: Int32Array, width: number): Coordinates {
  return { xs: cells.map((cell) => cell % width), ys: cells.map((cell) => cell / width) };
}

function doorsOf(closures: readonly StoredClosure[], width: number): Door[] {
  const doors = new Map<number, Door>();
  for (const closure of closures) {
    const door = doors.get(closure.cell);
    if (door) door.closures.push(closure);
    else doors.set(closure.cell, { cell: cellAt(closure.cell, width), closures: [closure] });
  }
  return [...doors.values()];
}

export function* cellsOf({ xs, ys }: Coordinates): Generator<Cell> {
  for (let i = 0; i < xs.length; i++) yield { x: xs[i], y: ys[i] };
}

export function hasOneMover({ kind }: Scene): boolean {
  return kind === 'route' || kind === 'path';
}

export function hasPieces({ kind }: Scene): boolean {
  return kind === 'peaceful' || kind === 'formation';
}

export function isShut({ closures }: Door, tick: number): boolean {
  return closures.some(({ from, until, every }) =>
    every > 0 ? tick >= from && (tick - from) % every < until - from : tick >= from && tick < until,
  );
}

/** Nothing before the patrol appears, or after it vanishes. */
export function patrolAt(patrol: StoredObstacle, tick: number, width: number): Cell | undefined {
  const { path, startTime, after } = patrol;
  const age = tick - startTime;
  if (age < 0 || (after === 'vanish' && age >= path.length)) return undefined;
  return cellAt(path[after === 'loop' ? age % path.length : Math.min(age, path.length - 1)], width);
}

/** Where a still picture shows a patrol: as the plan begins, or else where its path does. */
export function patrolPost(patrol: StoredObstacle, { startTime, size }: Scene): Cell {
  return patrolAt(patrol, startTime, size.width) ?? cellAt(patrol.path[0], size.width);
}

export function forEachPatrolStep(patrol: StoredObstacle, width: number, visit: RunVisitor): void {
  const { path, after } = patrol;
  const steps = after === 'loop' ? path.length : path.length - 1;
  for (let i = 0; i < steps; i++)
    visit(cellAt(path[i], width), cellAt(path[(i + 1) % path.length], width));
}

/** The rows, or the columns, that hold more than one of these rooks. */
export function crowdedLines(rooks: Iterable<Cell>, axis: 'x' | 'y'): Set<number> {
  const [taken, crowded] = [new Set<number>(), new Set<number>()];
  for (const rook of rooks) (taken.has(rook[axis]) ? crowded : taken).add(rook[axis]);
  return crowded;
}
