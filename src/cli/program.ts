/** The commands and their help. Each loads its heavy parts only when it runs. */
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { printable } from '../model/text.js';
import { packagePath } from './package-files.js';

export function createProgram(): Command {
  const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  const program = new Command('gridmoves')
    .description('Exact planner for movement on grids.')
    .version(version, '-v, --version', 'print the version')
    .helpOption('-h, --help', 'show this help')
    .exitOverride()
    .configureOutput({
      outputError: (text, write) => write(text.split('\n').map(printable).join('\n')),
    });
  return program;
}
