export { planFleet } from './plan-fleet.js';
export { createFleet } from './running/create-fleet.js';
export type { TickReport } from './running/dispatcher.js';
export type { Effort } from './running/effort.js';
export type { Fleet } from './running/fleet-types.js';
export type { Activity } from './running/mover.js';
export type { SavedFleet } from './running/save.js';
export type { Errand, FleetSpec, MoverSpec, RunningOptions } from './running/spec.js';
