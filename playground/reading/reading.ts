/** Turns what was pasted, dropped, linked or served into a board. */
import { GridmovesError, LIMITS } from 'gridmoves';
import {
  parseInput,
  type ParseOptions,
  parseProblem,
  type Source,
  yamlFormats,
} from 'gridmoves/formats';
import type { Board } from '../model/board.js';
import { kindOf } from '../model/kinds.js';
import { boardOf } from '../model/problem.js';
import type { Mode } from '../model/modes.js';
import { modeOfLink, unpackLink } from '../storage/link.js';
import { boardOfInput, type Named } from './input-board.js';
import { MissingFile } from '../jobs/messages.js';
import { withScenario } from './scenario.js';

export interface ReadRequest {
  readonly sources: readonly (File | string)[];
  /** Files that were chosen before. They are read only if one of the sources names them. */
  readonly earlier: readonly File[];
  readonly options: ParseOptions;
  /** The board to which a scenario or a result applies if it comes alone. */
  readonly board: Board;
}

export interface Opened {
  readonly board: Board;
  /** A link may name one. */
  readonly mode?: Mode;
}

type Loaded = { name?: string; content: Source };

const refusal = (detail: string, file?: string): GridmovesError =>
  new GridmovesError('invalid-input', detail, { file });

export async function readLink(hash: string): Promise<Board> {
  return { ...boardOf(parseProblem(await unpackLink(hash))), title: 'Shared with you' };
}

/** `gridmoves play` has already read the file, with its flags and its tilesets. */
export async function readServed(address: string): Promise<Board> {
  const input: Named & Pick<ParseOptions, 'kind'> = await (await fetch(address)).json();
  return boardOfInput(input, input.kind);
}

export async function readFiles({
  sources,
  earlier,
  options,
  board,
}: ReadRequest): Promise<Opened> {
  const link = typeof sources[0] === 'string' && /^\s*https?:\S*?(#\S*)\s*$/.exec(sources[0])?.[1];
  if (link) return { board: await readLink(link), mode: modeOfLink(link) };
  const spare = await Promise.all(earlier.map((file) => load(file).catch(() => [])));
  const inputs = parseAll(await Promise.all(sources.map(load)), spare.flat(), options);
  const boards = inputs.filter(({ problem, grid }) => problem ?? grid);
  if (boards.length > 1)
    throw refusal(`these files hold ${boards.length} boards; open one at a time`);
  const planned = inputs.find(({ result }) => result);
  const result = planned?.result;
  let next = boards.length > 0 ? boardOfInput(boards[0], options.kind) : board;
  for (const { scenario: rows, name: file } of inputs) {
    if (!rows) continue;
    const kind = options.kind ?? result?.kind ?? (next.kind === 'fleet' ? 'fleet' : 'path');
    const count = result && 'tracks' in result ? result.tracks.length : undefined;
    next = withScenario(next, { rows, file, kind, count, hasOwnMap: boards.length > 0 });
  }
  if (!result) return { board: next };
  if (result.kind !== next.kind) {
    const [wanted, found] = [result, next].map((each) => `“${kindOf(each).label}”`);
    const detail = `this plan is for the kind ${wanted}, but the board's is ${found}; open it with its problem, or its map and scenario`;
    throw new MissingFile('', detail, { file: planned.name });
  }
  return { board: { ...next, brought: result } };
}

async function load(source: File | string): Promise<Loaded> {
  if (typeof source === 'string') return { content: source };
  const { name, size } = source;
  if (size > LIMITS.fileBytes)
    throw refusal(`it is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MB`, name);
  const bytes = await source.arrayBuffer().catch(() => {
    throw refusal('it cannot be read; a folder has to be opened file by file', name);
  });
  return { name, content: new Uint8Array(bytes) };
}

/** A file that another names, as a map does its tileset, is not an input of its own. */
function parseAll(
  files: readonly Loaded[],
  spare: readonly Loaded[],
  options: ParseOptions,
): Named[] {
  const named = new Set<string | undefined>();
  let missing: string | undefined;
  const readFile = (path: string): Source => {
    const wanted = path.split(/[\\/]/).pop() ?? path;
    const found = [...files, ...spare].find(({ name }) => name === wanted);
    if (!found) throw refusal('it was not chosen', (missing = wanted));
    named.add(found.name);
    return found.content;
  };
  const outcomes = files.map(({ name, content }) => {
    missing = undefined;
    try {
      return {
        name,
        input: parseInput(content, { ...options, file: name, readFile, plugins: [yamlFormats] }),
      };
    } catch (error) {
      const detail = `it needs ${missing}; choose that file too, from any folder`;
      return { name, error: missing ? new MissingFile(missing, detail, { file: name }) : error };
    }
  });
  const inputs = outcomes.filter(({ name }) => !named.has(name));
  // A tileset that comes after a missing one is not named yet, and is no board either.
  const lack = inputs.find(({ error }) => error instanceof MissingFile);
  if (lack) throw lack.error;
  return (inputs.length > 0 ? inputs : outcomes).map(({ name, input, error }) => {
    if (!input) throw error;
    return { ...input, name };
  });
}
