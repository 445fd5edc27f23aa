/** Turns what was pasted, dropped, linked or served into a board. */
import { GridmovesError, LIMITS, type Problem, type Result } from 'gridmoves';
import {
  parseInput,
  type ParseOptions,
  parseProblem,
  parseResult,
  type Source,
  yamlFormats,
} from 'gridmoves/formats';
import { draftIn } from '../../src/formats/json/draft.js';
import { MissingFile } from '../jobs/messages.js';
import type { Board } from '../model/board.js';
import { kindOf } from '../model/kinds.js';
import type { Mode } from '../model/modes.js';
import { changeKind } from '../model/edits.js';
import { boardOf, boardOfDraft, problemOf } from '../model/problem.js';
import { modeOfLink, stationsOfLink, unpackLink } from '../storage/link.js';
import { baseOf, type Chosen, findChosen, pathFrom } from './files.js';
import { boardOfInput, type Named } from './input-board.js';
import { withScenario } from './scenario.js';

export interface ReadRequest {
  /** Read if there are no files. */
  readonly text: string;
  readonly files: readonly Chosen[];
  /** Read only if one of the others names them. */
  readonly spare: readonly Chosen[];
  readonly options: ParseOptions;
  /** The board to which a scenario or a result applies if it comes alone. */
  readonly board: Board;
}

export interface Opened {
  readonly board: Board;
  /** A link may name one. */
  readonly mode?: Mode;
}

const refusal = (detail: string, file?: string): GridmovesError =>
  new GridmovesError('invalid-input', detail, { file });

export async function readLink(hash: string): Promise<Board> {
  const json = await unpackLink(hash);
  const shared = { title: 'Shared with you', stations: stationsOfLink(hash) };
  try {
    return { ...boardOf(parseProblem(json)), ...shared };
  } catch (error) {
    const draft = draftIn(json);
    if (!draft) throw error;
    return { ...boardOfDraft(draft), ...shared };
  }
}

/** `gridmoves play` has already read the file, with its flags and its tilesets. */
export async function readServed(address: string): Promise<Board> {
  const input: Named & Pick<ParseOptions, 'kind'> = await (await fetch(address)).json();
  return boardOfInput(input, input.kind);
}

export async function readFiles(request: ReadRequest): Promise<Opened> {
  const { text, files, options, board } = request;
  const link = files.length === 0 && /^\s*[<("]?https?:\S*?(#\S*)\s*$/.exec(text)?.[1];
  if (link) return { board: await readLink(link), mode: modeOfLink(link) };
  const inputs = await parseAll(request);
  const boards = inputs.filter(({ problem, grid, draft }) => problem ?? grid ?? draft);
  if (boards.length > 1)
    throw refusal(`these files hold ${boards.length} boards; open one at a time`);
  const foreign = inputs.find(({ leagueOutput, savedFleet }) => leagueOutput ?? savedFleet);
  if (foreign) {
    const command = foreign.savedFleet ? 'simulate' : 'verify';
    throw refusal(`the page does not open a run; “gridmoves ${command}” does`, foreign.name);
  }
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
  const isBareMap = boards.length > 0 && !boards[0].problem && next.rows.length === 0;
  if (planned.movers && isBareMap) next = { ...changeKind(next, 'fleet'), movers: planned.movers };
  const isMany = next.kind === 'fleet' || next.kind === 'formation';
  const fitted = (isMany && planned.resultFor?.(problemOf(next))) || result;
  if (fitted.kind !== next.kind) {
    const [wanted, found] = [result, next].map((each) => `“${kindOf(each).label}”`);
    const detail = `this plan is for the kind ${wanted}, but the board's is ${found}; open it with its problem, or its map and scenario`;
    throw new MissingFile('', detail, { file: planned.name });
  }
  return { board: { ...next, brought: fitted }, mode: 'plan' };
}

async function load({ path, file }: Chosen): Promise<Uint8Array> {
  if (file.size > LIMITS.fileBytes)
    throw refusal(`it is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MB`, path);
  const bytes = await file.arrayBuffer().catch(() => {
    throw refusal('it cannot be read', path);
  });
  return new Uint8Array(bytes);
}

function parseOne(content: Source, options: ParseOptions): Named {
  const name = options.file;
  try {
    const plugins = [yamlFormats];
    const resultFor = (problem: Problem): Result =>
      parseResult(content, { file: name, problem, plugins });
    const input = parseInput(content, { ...options, plugins });
    return { ...input, name, resultFor: input.format === 'json' ? undefined : resultFor };
  } catch (error) {
    const draft = draftIn(content);
    if (!draft) throw error;
    return { format: 'json', notes: [], name, draft };
  }
}

/**
 * A reader asks for the files that it needs one at a time, and cannot wait for them. So it is run
 * again after each, until every path that it asks for has a file that no other path could mean.
 */
async function parseWithNamed(
  source: Chosen | undefined,
  { text, files, spare, options }: ReadRequest,
  named: Set<Chosen>,
): Promise<Named> {
  const [content, file] = source ? [await load(source), baseOf(source.path)] : [text];
  const others = files.filter((other) => other !== source);
  const wanted = new Set<string>();
  const find = (path: string): Chosen | undefined =>
    findChosen(others, path, wanted) ?? findChosen(spare, path, wanted);
  const loaded = new Map<Chosen | undefined, Uint8Array>();
  for (;;) {
    const known = wanted.size;
    let lacking: string | undefined;
    const readFile = (name: string): Source => {
      const path = pathFrom(source?.path ?? '', name);
      if (lacking === undefined) wanted.add(path);
      const found = loaded.get(find(path));
      if (found) return found;
      lacking ??= path;
      throw refusal('it was not chosen');
    };
    try {
      const input = parseOne(content, { ...options, file, readFile });
      if (wanted.size === known) return input;
    } catch (error) {
      if (wanted.size === known && lacking === undefined) throw error;
      const detail = `it needs ${lacking}; choose that file, or a folder that has them all`;
      if (wanted.size === known) throw new MissingFile(lacking as string, detail, { file }, true);
    }
    for (const found of [...wanted].flatMap((path) => find(path) ?? [])) {
      named.add(found);
      if (!loaded.has(found)) loaded.set(found, await load(found));
    }
  }
}

/** A file that another names, as a map does its tileset, is not an input of its own. */
async function parseAll(request: ReadRequest): Promise<Named[]> {
  const named = new Set<Chosen>();
  if (request.files.length === 0) return [await parseWithNamed(undefined, request, named)];
  const outcomes = await Promise.all(
    request.files.map((source) =>
      parseWithNamed(source, request, named).then(
        (input) => ({ source, input, error: undefined }),
        (error: unknown) => ({ source, input: undefined, error }),
      ),
    ),
  );
  const own = outcomes.filter(({ source }) => !named.has(source));
  // A tileset that comes after a missing one is not named yet, and is no board either.
  const lack = own.find(({ error }) => error instanceof MissingFile);
  if (lack) throw lack.error;
  // A folder holds other things too, such as a tileset's images.
  const hasInput = own.some(({ input }) => input);
  const meant = own.filter(
    ({ source, input }) => input ?? !(hasInput && source.path.includes('/')),
  );
  return (meant.length > 0 ? meant : outcomes).map(({ input, error }) => {
    if (!input) throw error;
    return input;
  });
}
