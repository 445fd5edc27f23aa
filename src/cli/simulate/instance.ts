/** What `simulate` and `verify` both say of a League instance. */
import { GridmovesError, type LeagueInstance } from '../../index.js';
import { counted, grouped } from '../../model/text.js';
import { UsageError } from '../errors.js';

export const BY_CELLS = 'Robots collide by cells here, not as the moving squares of the League.';

export function checkInstance({ starts, tasks }: LeagueInstance, movers: number, file = ''): void {
  if (tasks.length === 0)
    throw new UsageError(`${file && `${file}: `}the instance's task file has no tasks`);
  if (movers > starts.length)
    throw new UsageError(
      `--movers is ${grouped(movers)}, but the instance's team is ${counted(starts.length, 'mover')}`,
    );
}

/** Runs `action`, and adds the file's name to what it refuses. */
export function blamingFile<T>(file: string | undefined, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof GridmovesError)) throw error;
    throw new GridmovesError(error.code, error.detail, { file, path: error.path });
  }
}
