export { executePlan, type PlanRun } from './execute-plan.js';
