export type { AsyncOptions, FleetAsyncOptions } from './options.js';
export { solveAsync } from './solve-async.js';
