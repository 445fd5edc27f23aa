export { hasLineOfSight, type SightOptions, type SmoothOptions, smoothPath } from './any-angle.js';
export { findPath } from './find-path.js';
export { prepareGrid, type PrepareOptions } from './prepare.js';
export {
  type FieldProblem,
  type FlowField,
  flowField,
  openFlowField,
} from './ranges/flow-field.js';
export { type ReachableCells, reachableCells, type ReachProblem } from './ranges/reachable.js';
export { pathCells } from './waypoints.js';
