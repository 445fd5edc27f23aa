/** What the page, the judge's worker and a solution's worker say to each other. */
import type { Input, PuzzleName } from '../../src/judge/cases.js';
import type { Report } from '../../src/judge/judge.js';
import type { LanguageName } from '../../src/judge/languages.js';

export interface Request {
  readonly puzzle: PuzzleName;
  readonly language: LanguageName;
  readonly source: string;
  /** The one case to run. Without it, the judge's own are. */
  readonly input?: Input;
}

/** `trouble` is no verdict on the solution: there was nothing to call, or a worker failed. */
export type Finding = { report: Report } | { compileError: string } | { trouble: string };

export interface Call {
  readonly script: string;
  readonly functionName: string;
  readonly input: Input;
}

export type SolutionMessage =
  { kind: 'started' } | { kind: 'printed' | 'returned' | 'threw'; text: string };

/** The global through which a solution's loops report to the memory guard. */
export const GUARD = '$gridmovesGuard';

export const NOT_FETCHED =
  'A part of the judge could not be fetched. Check that the server is running.';
