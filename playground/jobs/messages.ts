/** What passes between the page and its workers. */
import { GridmovesError, type Hint, type Progress } from 'gridmoves';
import { withKindNames } from '../model/wording.js';
import { inPageWords } from '../reading/options.js';

/** An error as plain data: its class would not survive the way from a worker. */
export interface Failure {
  readonly message: string;
  readonly detail?: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  readonly path?: string;
  readonly hints?: readonly Hint[];
  /** The path of a file that has to be opened with the others; empty if its name is not known. */
  readonly missing?: string;
  /** Whether that file is a part of another, as a tileset is, and no input of its own. */
  readonly isNamed?: boolean;
}

export type Outcome<Output> =
  { output: Output; failure?: undefined } | { output?: undefined; failure: Failure };

/** A fleet's best figure and its bound, at a time while it was planned. */
export interface Bounds {
  readonly milliseconds: number;
  readonly cost: number;
  readonly lowerBound: number;
}

export interface Report extends Progress {
  readonly history?: readonly Bounds[];
}

export class MissingFile extends GridmovesError {
  constructor(
    readonly missing: string,
    detail: string,
    place: { file?: string; line?: number },
    readonly isNamed = false,
  ) {
    super('invalid-input', detail, place);
  }
}

export async function outcomeOf<Output>(
  work: () => Output | Promise<Output>,
): Promise<Outcome<Output>> {
  try {
    return { output: await work() };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

function failureOf(error: unknown): Failure {
  if (error instanceof GridmovesError) {
    const { detail, path, file, line, column, hints, missing, isNamed }: Failure = error;
    const message = withKindNames(inPageWords(error.message, hints));
    return { message, detail, path, file, line, column, hints, missing, isNamed };
  }
  return { message: `Something went wrong: ${error instanceof Error ? error.message : error}` };
}
