import { parseScenario, type ScenarioRow } from '../../formats/index.js';
import { GridmovesError, type PlainGrid } from '../../index.js';
import { counted, grouped } from '../../model/text.js';
import type { ScenarioFlags } from '../commands/flags.js';
import { UsageError } from '../errors.js';
import { type Input, readInput } from '../input.js';

export interface Scenario {
  readonly input: Input;
  readonly rows: readonly ScenarioRow[];
}

/** The rows that `--scenario` and `--rows` choose, checked against the size of the map. */
export function readScenario(
  { scenario, rows: wanted }: ScenarioFlags,
  { width, height }: PlainGrid,
): Scenario | undefined {
  if (scenario === undefined) {
    if (wanted !== undefined) throw new UsageError('--rows needs --scenario');
    return undefined;
  }
  const input = readInput(scenario);
  const { file } = input;
  const all = parseScenario(input.source, { file });
  if (all.length === 0) throw new GridmovesError('invalid-input', 'it has no rows', { file });
  if (wanted !== undefined && wanted > all.length)
    throw new UsageError(
      `--rows is ${grouped(wanted)}, but the scenario has only ${counted(all.length, 'row')}`,
    );
  const rows = all.slice(0, wanted);
  const misfit = rows.find((row) => row.width !== width || row.height !== height);
  if (!misfit) return { input, rows };
  const detail = `this row is for a map of ${misfit.width}×${misfit.height}, but the map is ${width}×${height}`;
  throw new GridmovesError('invalid-input', detail, { file, line: misfit.line });
}

/** A planner's error about one row, with list positions turned into the file's lines. */
export function rowError(
  { input, rows }: Scenario,
  index: number,
  { code, detail, path }: GridmovesError,
): GridmovesError {
  const cause = detail.replace(/\b(?:pieces|targets)\[(\d+)\]/, (_, i) => `line ${rows[i].line}`);
  const column = /^(pieces|start)/.test(path) ? 'start' : 'goal';
  return new GridmovesError(code, cause, {
    file: input.file,
    line: rows[index].line,
    path: column,
  });
}
