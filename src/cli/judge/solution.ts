/** Turns a file that holds only a LeetCode solution into a program that reads and prints. */
import { accessSync, constants, statSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import { systemCause, UsageError } from '../errors.js';
import type { Program, Run } from './run.js';
import { JAVASCRIPT_RUNNER, NOTHING_TO_CALL, PYTHON_RUNNER } from './runners.js';

export function programForSolution(file: string, functionName: string): Program {
  checkReadable(file);
  const target = [resolve(file), functionName];
  const needs =
    (wanted: string) =>
    (run: Run): void => {
      if (run.status !== 0 && run.stderr.endsWith(NOTHING_TO_CALL))
        throw new UsageError(`${file} has no ${wanted}`);
    };
  const extension = extname(file).toLowerCase();
  if (['.js', '.mjs', '.cjs'].includes(extension)) {
    return {
      file: process.execPath,
      args: ['--eval', JAVASCRIPT_RUNNER, ...target],
      inspect: needs(`function ${functionName}; define it at the top level, or export it`),
    };
  }
  if (extension === '.py') {
    return {
      file: process.platform === 'win32' ? 'python' : 'python3',
      args: ['-B', '-c', PYTHON_RUNNER, ...target],
      inspect: needs(`class Solution with a method ${functionName}`),
    };
  }
  throw new UsageError(
    `--solution takes a .js, .mjs, .cjs or .py file, not ${file}; for another language, give a command after --`,
  );
}

function checkReadable(file: string): void {
  try {
    accessSync(file, constants.R_OK);
  } catch (error) {
    throw new UsageError(`cannot read ${file}: ${systemCause(error)}`);
  }
  if (!statSync(file).isFile()) throw new UsageError(`cannot read ${file}: it is not a file`);
}
