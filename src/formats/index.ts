export type { Format } from './content-types.js';
export { formatJson } from './json/write.js';
export { formatMapfPlan } from './mapf-plan.js';
export type { ScenarioRow } from './movingai.js';
export type { ParseOptions, Source } from './options.js';
export {
  type ParsedInput,
  parseGrid,
  parseInput,
  parseProblem,
  parseResult,
  parseScenario,
} from './parse.js';
export { parseRooks, parseTimeGrid } from './puzzles.js';
export type { Marks } from './text-map.js';
