export { compareMinimumTime, comparePeaceful } from './compare.js';
export { explainMinimumTime } from './minimum-time.js';
export { explainPeaceful } from './peaceful.js';
