export { type ArrivalQuery, type ArrivalTimes, arrivalTimes } from './arrival-times.js';
export { minimumTime } from './minimum-time.js';
export { planRoute } from './plan-route.js';
export { trackToObstacle } from './track-to-obstacle.js';
