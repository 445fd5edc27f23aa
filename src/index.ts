export { type ErrorCode, type ErrorPlace, GridmovesError, type Hint } from './model/errors.js';
export * from './model/grid/changes.js';
export type { Facing } from './model/grid/facing.js';
export type { PlainGrid } from './model/grid/spec.js';
export type {
  Barrier,
  Cell,
  Closure,
  Diagonals,
  GridSpec,
  Link,
  Matrix,
  Obstacle,
  ObstacleEnding,
  TimeRules,
  TypedArray,
} from './model/grid/types.js';
export {
  createGrid,
  type Grid,
  withoutPastRules,
  withoutRules,
  withRules,
} from './model/grid/grid.js';
export type { Deal, Delays, LeagueInstance, LeagueRules } from './model/league.js';
export { LIMITS } from './model/limits.js';
export type * from './model/problem-types.js';
export { minimumTimeProblem, peacefulProblem } from './model/read/puzzles.js';
export type * from './model/result-types.js';
export { followTrack, positionAt, type TrackFollower } from './model/plan/track.js';

export * from './execute/index.js';
export * from './fleet/index.js';
export * from './formation/index.js';
export * from './path/index.js';
export * from './peaceful/index.js';
export * from './route/index.js';
export { solve } from './solve.js';
export * from './verify/index.js';
