/** `solve`, and the commands that make their problem from a map. */
import { parseProblem } from '../../formats/index.js';
import type { Kind } from '../../index.js';
import { KINDS } from '../../model/kinds/index.js';
import type { OutputFlags, SearchFlags } from '../commands/flags.js';
import type { FormatFlags } from '../commands/format-flags.js';
import { refuseOtherKind, UsageError } from '../errors.js';
import { type Input, readInput, refuseSharedStandardInput } from '../input.js';
import { findOutputs, planAndReport } from '../output/report.js';
import { advise } from '../terminal.js';
import { blamingSource, type MapFlags, mapProblem, readMap, readOptions } from './map-problem.js';
import { readScenario } from './scenario-input.js';

type Flags = OutputFlags & SearchFlags & FormatFlags & { kind?: Kind };

export function run(argument: string, flags: Flags): Promise<void> {
  return solveInput(readInput(argument), flags);
}

export async function solveInput(input: Input, flags: Flags): Promise<void> {
  if ('metres' in flags) throw new UsageError('--metres needs a ROS map; use path, route or fleet');
  const problem = parseProblem(input.source, { ...readOptions(input, flags), kind: flags.kind });
  refuseOtherKind(flags.kind, problem);
  if (flags.mapfPlan !== undefined && KINDS[problem.kind].plan !== 'tracks')
    throw new UsageError(
      `--mapf-plan needs ticks, and a ${problem.kind} has none; solve it as a route`,
    );
  await planAndReport({ problem }, findOutputs(flags, [input]), flags);
}

export async function runOnMap(
  kind: Kind,
  argument: string,
  flags: Flags & MapFlags,
): Promise<void> {
  refuseSharedStandardInput(argument, flags.scenario);
  const input = readInput(argument);
  const map = readMap(input, kind, flags);
  const scenario = readScenario(flags, map);
  const problem = mapProblem(kind, map, flags, scenario);
  const outputs = findOutputs(flags, scenario ? [input, scenario.input] : [input]);
  const job = { problem, frame: flags.metres ? map : undefined };
  await blamingSource(map, flags, scenario, () => planAndReport(job, outputs, flags));
  if (scenario && 'targets' in problem)
    advise(
      'Any piece may take any target. To keep each start with its own goal, use fleet.',
      flags,
    );
}
