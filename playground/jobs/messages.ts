/** What passes between the page and its workers. */
import { GridmovesError, type Progress } from 'gridmoves';
import type { JOBS } from './jobs.js';

export type JobName = keyof typeof JOBS;
export type InputOf<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type OutputOf<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

/** An error as plain data: its class would not survive the way from a worker. */
export interface Failure {
  readonly message: string;
  readonly detail?: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
}

export type Outcome<Output> =
  { output: Output; failure?: undefined } | { output?: undefined; failure: Failure };

export type Reply<Output> = Outcome<Output> | { progress: Progress };

export function failureOf(error: unknown): Failure {
  if (error instanceof GridmovesError) {
    const { message, detail, file, line, column } = error;
    return { message, detail, file, line, column };
  }
  return { message: `Something went wrong: ${error instanceof Error ? error.message : error}` };
}
