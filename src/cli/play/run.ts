import type { RequestListener } from 'node:http';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import open from 'open';
import { parseInput } from '../../formats/index.js';
import { draftIn } from '../../formats/json/draft.js';
import { GridmovesError, type Kind } from '../../index.js';
import { readOptions } from '../actions/map-problem.js';
import type { FormatFlags } from '../commands/format-flags.js';
import { refuseOtherKind, systemCause, systemCode, UsageError } from '../errors.js';
import { type Input, readInput } from '../input.js';
import { note, print } from '../terminal.js';
import { serve, siteOf } from './server.js';

/** As seen from dist/cli, where the build puts every module of the command. */
const PAGE_FOLDER = fileURLToPath(new URL('../playground', import.meta.url));

type Flags = FormatFlags & { port?: number; open: boolean; kind?: Kind };

export async function run(
  argument: string | undefined,
  flags: Flags,
  usualPort: number,
): Promise<void> {
  const board = argument === undefined ? undefined : readBoard(argument, flags);
  const site = siteOf(PAGE_FOLDER, board);
  const address = await listen(site, flags.port ?? usualPort, flags.port === undefined);
  print(address);
  note('The playground is at this address, for this computer only. Press Ctrl-C to stop.');
  if (flags.open) openBrowser(address);
}

/** Read here and not in the page, so that bad input fails at once and tilesets need no serving. */
function readBoard(argument: string, flags: Flags): string {
  const input = readInput(argument);
  const name = input.file && basename(input.file);
  try {
    return JSON.stringify({ name, ...boardIn(input, flags) });
  } catch (error) {
    const draft = error instanceof GridmovesError && draftIn(input.source);
    if (!draft) throw error;
    refuseOtherKind(flags.kind, draft);
    note(`It cannot be solved as it is set, but it can be edited. ${error.message}`);
    return JSON.stringify({ name, notes: [], draft });
  }
}

function boardIn(input: Input, flags: Flags): object {
  const { kind } = flags;
  const options = { ...readOptions(input, flags), kind };
  const { notes, hints, problem, grid, marks, points, starts, tasks, league } = parseInput(
    input.source,
    options,
  );
  if (!problem && !grid) {
    const detail = 'expected a problem, a puzzle or a map; drop a result or a scenario on the page';
    throw new GridmovesError('invalid-input', detail, { file: input.file });
  }
  if (problem) refuseOtherKind(kind, problem);
  const board = problem ? { problem } : { kind, grid, marks, points, starts, tasks, league };
  return { notes, hints, ...board };
}

async function listen(site: RequestListener, port: number, mayMove: boolean): Promise<string> {
  try {
    return await serve(site, port);
  } catch (error) {
    if (mayMove && systemCode(error) === 'EADDRINUSE') return listen(site, 0, false);
    throw new UsageError(
      `cannot serve on port ${port}: ${systemCause(error)}; --port 0 picks a free one`,
    );
  }
}

function openBrowser(address: string): void {
  const giveUp = (): void => note('No browser could be opened; open the address yourself.');
  open(address).then((opener) => opener.on('exit', (code) => code && giveUp()), giveUp);
}
