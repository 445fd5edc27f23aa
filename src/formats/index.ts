export type { Marks, NamedPoint, ParsedInput, ParsedMap, ScenarioRow } from './content-types.js';
export { formatMapfPlan, parseMapfPlan } from './fleet/mapf-plan.js';
export { parseRobotRunners } from './fleet/robot-runners.js';
export { formatJson } from './json/write.js';
export { parseLdtk } from './ldtk.js';
export { formatMovingAiMap, parseMovingAiMap, parseScenario, scenarioProblem } from './movingai.js';
export type { Format, FormatPlugin, ParseOptions, Source } from './options.js';
export {
  parseGrid,
  parseInput,
  parseJsonFile,
  parseProblem,
  parseResult,
  parseTable,
} from './parse.js';
export { parseRooks, parseTimeGrid } from './puzzles.js';
export { parseTextMap } from './text/map.js';
export type { CellReader, OneWayCell, TiledTile } from './tiled/cell-types.js';
export { parseTiledMap } from './tiled/index.js';
export { parseFleetYaml } from './yaml/fleet.js';
export { yamlFormats } from './yaml/index.js';
export { toCell, toMetres } from './yaml/metres.js';
export { parseRosMap } from './yaml/ros.js';
