import type { Command } from 'commander';

/** Ends a command's `--help` with examples, each written without the leading "gridmoves". */
export function addExamples(command: Command, examples: readonly string[]): Command {
  const lines = examples.map((example) => `  $ gridmoves ${example}`);
  return command.addHelpText('after', `\nExamples:\n${lines.join('\n')}`);
}
