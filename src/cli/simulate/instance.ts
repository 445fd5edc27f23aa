/** What `simulate` and `verify` both say of a League instance. */
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { GridmovesError, type LeagueInstance } from '../../index.js';
import { counted, grouped } from '../../model/text.js';
import { UsageError } from '../errors.js';
import type { Input } from '../input.js';

export const BY_CELLS = 'Robots collide by cells here, not as the moving squares of the League.';

/** Both files name these keys early, so a large problem is spared a second reading. */
const HEAD_LENGTH = 65_536;

function headOf({ source }: Input): string {
  if (typeof source === 'string') return source.slice(0, HEAD_LENGTH);
  return legacyHookDecode(source.subarray(0, HEAD_LENGTH));
}

/** Whether `verify` has been given an instance. It refuses an output that comes without one. */
export function isLeaguePair(first: Input, second: Input): boolean {
  const isOutput = (input: Input): boolean => /[{,\s]"actionModel"\s*:/.test(headOf(input));
  if (/[{,\s]"(mapFile|agentFile)"\s*:/.test(headOf(first))) return true;
  if (!isOutput(first) && !isOutput(second)) return false;
  throw new UsageError(
    `${first.file ?? 'the first input'}: expected a League instance, with "mapFile"; give the instance, then its output`,
  );
}

export function checkInstance({ starts, tasks }: LeagueInstance, movers: number, file = ''): void {
  if (tasks.length === 0)
    throw new UsageError(`${file && `${file}: `}the instance's task file has no tasks`);
  if (movers > starts.length)
    throw new UsageError(
      `--movers is ${grouped(movers)}, but the instance's team is ${counted(starts.length, 'mover')}`,
    );
}

/** Runs `action`, and adds the file's name to what it refuses. `flag` replaces the error's path. */
export function blamingFile<T>(file: string | undefined, action: () => T, flag?: string): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof GridmovesError)) throw error;
    throw new GridmovesError(error.code, error.detail, { file, path: flag ?? error.path });
  }
}
