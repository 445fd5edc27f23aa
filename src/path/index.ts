export { findPath } from './find-path.js';
export { prepareGrid, type PrepareOptions } from './prepare.js';
export { type ReachableCells, reachableCells, type ReachProblem } from './reachable.js';
export { pathCells } from './waypoints.js';
export { type WallChanges, withWalls } from './with-walls.js';
