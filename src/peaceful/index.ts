export { minMoves } from './min-moves.js';
export { movesOneAtATime, type RookSlide } from './one-at-a-time.js';
export { planPeaceful } from './plan.js';
