#!/usr/bin/env node
import { CommanderError } from 'commander';
import { describeFailure, EXIT, systemCause, systemCode } from './errors.js';
import { createProgram } from './program.js';
import { painter, usesColor } from './terminal.js';

function fail(message: string): void {
  process.exitCode = EXIT.badInput;
  process.stderr.write(`${painter(usesColor(process.stderr))('red', 'error:')} ${message}\n`);
}

// A reader that has seen enough, such as `head`, is no failure: the exit code stays the answer's.
process.stdout.on('error', (error) => {
  if (systemCode(error) !== 'EPIPE') fail(`cannot write the output: ${systemCause(error)}`);
  process.exit();
});
process.stderr.on('error', () => undefined);
process.on('uncaughtException', (error) => {
  fail(describeFailure(error));
  process.exit();
});

try {
  await createProgram().parseAsync();
} catch (error) {
  // Commander has printed its own message, or the help.
  if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT.badInput;
  else fail(describeFailure(error));
}
