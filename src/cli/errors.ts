/** Exit codes, and the one line that a failure prints. */
import { GridmovesError, type Kind, type Problem } from '../index.js';
import { printable } from '../model/text.js';

export const EXIT = Object.freeze({
  /** Solved, valid or accepted. */
  yes: 0,
  /** Impossible, an invalid plan or a wrong solution. */
  no: 1,
  badInput: 2,
  stopped: 3,
});

/** A mistake in how the command was called. Throw it: it is printed, and the exit code is 2. */
export class UsageError extends Error {}

/** `--kind` settles an input that does not say; it cannot overrule one that does. */
export function refuseOtherKind(kind: Kind | undefined, problem: Problem): void {
  if (kind && kind !== problem.kind)
    throw new UsageError(`--kind is ${kind}, but this is a ${problem.kind} problem`);
}

const SYSTEM_CAUSES: Readonly<Record<string, string>> = {
  EACCES: 'permission denied',
  EADDRINUSE: 'the port is in use',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be too large',
  EISDIR: 'it is a folder',
  ELOOP: 'its links go round in a circle',
  ENAMETOOLONG: 'the name is too long',
  ENOENT: 'no such file or folder',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'a part of the path is not a folder',
  EPERM: 'permission denied',
  EROFS: 'the disk is read-only',
};

export function systemCode(error: unknown): string | undefined {
  const { code, syscall } = (error ?? {}) as NodeJS.ErrnoException;
  return syscall === undefined ? undefined : code;
}

/** Why a call to the operating system failed, in plain words. */
export function systemCause(error: unknown): string {
  return SYSTEM_CAUSES[systemCode(error) ?? ''] ?? messageOf(error);
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function describeFailure(error: unknown): string {
  if (error instanceof GridmovesError || error instanceof UsageError)
    return printable(error.message);
  return printable(`unexpected failure, a fault in gridmoves itself: ${messageOf(error)}`);
}
