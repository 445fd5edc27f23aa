import { parseProblem } from '../../formats/index.js';
import { type Kind, solve } from '../../index.js';
import type { OutputFlags, SearchFlags } from '../commands/flags.js';
import { type FormatFlags, parseOptions } from '../commands/format-flags.js';
import { refuseOtherKind, UsageError } from '../errors.js';
import { type Input, readInput } from '../input.js';
import { findOutputs, planAndReport } from '../output/report.js';

type Flags = OutputFlags & SearchFlags & FormatFlags & { kind?: Kind };

export function run(argument: string, flags: Flags): Promise<void> {
  return solveInput(readInput(argument), flags);
}

export async function solveInput(input: Input, flags: Flags): Promise<void> {
  const problem = parseProblem(input.source, { ...parseOptions(input, flags), kind: flags.kind });
  refuseOtherKind(flags.kind, problem);
  if (flags.mapfPlan !== undefined && problem.kind === 'path')
    throw new UsageError('--mapf-plan needs ticks, and a path has none; solve it as a route');
  await planAndReport({ problem, planner: solve }, findOutputs(flags, [input]), flags);
}
