/** `route`, `path` and `formation`. */
import { solve } from '../../index.js';
import type { OutputFlags, SearchFlags } from '../commands/flags.js';
import { readInput, refuseSharedStandardInput } from '../input.js';
import { findOutputs, planAndReport } from '../output/report.js';
import { blamingSource, type MapFlags, type MapKind, mapProblem, readMap } from './map-problem.js';
import { readScenario } from './scenario-input.js';

export async function run(
  kind: MapKind,
  argument: string,
  flags: MapFlags & OutputFlags & SearchFlags,
): Promise<void> {
  refuseSharedStandardInput(argument, flags.scenario);
  const input = readInput(argument);
  const map = readMap(input, kind, flags);
  const scenario = readScenario(flags, map.grid);
  const problem = mapProblem(kind, map, flags, scenario);
  const outputs = findOutputs(flags, scenario ? [input, scenario.input] : [input]);
  await blamingSource(map, flags, scenario, () =>
    planAndReport({ problem, planner: solve }, outputs, flags),
  );
}
