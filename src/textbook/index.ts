export { bruteForceMinMoves, MAX_BRUTE_FORCE_ROOKS, traceBruteForce } from './brute-force.js';
export { dijkstraMinimumTime, traceDijkstra } from './dijkstra.js';
export { greedyMinMoves, traceGreedy } from './greedy.js';
export type { Axis, BruteForceStep, DijkstraStep, GreedyStep, Trace, Visit } from './steps.js';
