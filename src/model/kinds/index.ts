/** The table of kinds. A planner imports its own kind's file alone, and so bundles without the rest. */
import { unexpected } from '../errors.js';
import type { Problem } from '../problem-types.js';
import { checkFileHeader, isRecord, readChoice, readFields } from '../read/values.js';
import type { Result } from '../result-types.js';
import { COMMON_KEYS } from './fields.js';
import { type CheckedFleet, FLEET } from './fleet.js';
import { type CheckedFormation, FORMATION } from './formation.js';
import type { Figure, Kind, KindRecord, Layout, Objective } from './kind.js';
import { type CheckedPath, PATH } from './path.js';
import { type CheckedPeaceful, PEACEFUL } from './peaceful.js';
import { type CheckedRoute, ROUTE } from './route.js';

export { turnsOf } from './path.js';

export type CheckedProblem =
  CheckedRoute | CheckedPeaceful | CheckedFormation | CheckedPath | CheckedFleet;
export type Checked<K extends Kind> = Extract<CheckedProblem, { kind: K }>;

/** A problem whose `kind` may be left out, because a result says it. */
export type AnyProblem = WithOptionalKind<Problem>;
type WithOptionalKind<P> = P extends Problem ? Omit<P, 'kind'> & { kind?: P['kind'] } : never;

/** A result that holds a plan. */
export type Planned = Exclude<Result, { status: 'impossible' | 'stopped' }>;

export const KINDS: { readonly [K in Kind]: KindRecord<Checked<K>> } = {
  route: ROUTE,
  peaceful: PEACEFUL,
  formation: FORMATION,
  path: PATH,
  fleet: FLEET,
};

export const KIND_NAMES = Object.keys(KINDS) as readonly Kind[];

/** A problem that does not say its kind takes that of its result, if one is given. */
export function readKind(problem: unknown, result?: unknown): Kind {
  if (!isRecord(problem)) throw unexpected('', 'a problem, as an object', problem);
  checkFileHeader(problem);
  if (problem.kind === undefined) {
    // A mistyped "kind" is better reported as that than as a missing one.
    const keys = new Set(KIND_NAMES.flatMap((kind) => KINDS[kind].keys));
    readFields(problem, '', [...keys, ...COMMON_KEYS]);
    if (isRecord(result)) return readChoice(result.kind, 'result.kind', KIND_NAMES);
  }
  return readChoice(problem.kind, 'kind', KIND_NAMES);
}

/** The one validator of problems, for planners, `verify`, files and pictures alike. */
export function readProblem(problem: unknown, result?: unknown): CheckedProblem {
  return KINDS[readKind(problem, result)].read(problem);
}

export function layoutOf<K extends Kind>(problem: Checked<K> & { kind: K }): Layout {
  return KINDS[problem.kind as K].layout(problem);
}

export function hasPlan(result: Result): result is Planned {
  return result.status !== 'impossible' && result.status !== 'stopped';
}

export function objectiveOf({ kind, minimize }: { kind: Kind; minimize?: string }): Objective {
  const { objectives } = KINDS[kind];
  return objectives.find(({ figure }) => figure === minimize) ?? objectives[0];
}

/** `figure` must be one that the result's kind has. */
export function figureOf(result: Planned, figure: Figure): number {
  return (result as Partial<Record<Figure, number>>)[figure]!;
}
