/** What `simulate` and `verify` both say of a League instance. */
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { GridmovesError, type LeagueInstance } from '../../index.js';
import { counted, grouped } from '../../model/text.js';
import { UsageError } from '../errors.js';
import type { Input } from '../input.js';

export const BY_CELLS = 'Robots collide by cells here, not as the moving squares of the League.';

/** An instance is a few lines long, so this spares a large problem a second reading. */
const LONGEST_INSTANCE = 65_536;

export function isLeagueInstance({ source }: Input): boolean {
  if (source.length > LONGEST_INSTANCE) return false;
  const text = typeof source === 'string' ? source : legacyHookDecode(source);
  return /[{,\s]"(mapFile|agentFile)"\s*:/.test(text);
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
