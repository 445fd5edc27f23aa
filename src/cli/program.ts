/** The commands and their help. Each loads its heavy parts only when it runs. */
import { createRequire } from 'node:module';
import { Command } from 'commander';
import { printable } from '../model/text.js';
import { addBatchCommand } from './commands/batch.js';
import {
  addConvertCommand,
  addPlayCommand,
  addSolveCommand,
  addVerifyCommand,
} from './commands/files.js';
import { addExamples } from './commands/flags.js';
import { addFleetCommand } from './commands/fleets.js';
import { addFormationCommand, addPathCommand, addRouteCommand } from './commands/maps.js';
import { addJudgeCommand, addMinTimeCommand, addPeacefulCommand } from './commands/puzzles.js';
import { refuseLostValues } from './commands/repeats.js';
import { addSimulateCommand } from './commands/simulate.js';
import { outputColumns, write } from './terminal.js';

const COMMANDS = [
  addMinTimeCommand,
  addPeacefulCommand,
  addRouteCommand,
  addPathCommand,
  addFormationCommand,
  addFleetCommand,
  addBatchCommand,
  addSimulateCommand,
  addSolveCommand,
  addVerifyCommand,
  addConvertCommand,
  addJudgeCommand,
  addPlayCommand,
];

const GOOD_TO_KNOW = `
An input is a file, - for standard input, or the text itself, in any format.
A cell is X,Y: the column, then the row, both counted from 0.

Exit codes:
  0  a plan, or valid
  1  impossible, invalid plan or wrong solution
  2  bad input or usage
  3  stopped at a limit`;

function withAdvice(error: string, { commands }: Command): string {
  // The shell splits a pasted puzzle at its spaces.
  if (error.startsWith('error: too many arguments'))
    return `${error.trimEnd()} Put text that has spaces in quotes.\n`;
  const unknown = /^error: unknown option '(--[\w-]+)/.exec(error)?.[1];
  const takers = commands.filter(
    ({ options }) => unknown && options.some(({ long }) => long === unknown),
  );
  if (takers.length === 0) return error;
  return error.replace('\n', `; it is for ${takers.map((taker) => taker.name()).join(', ')}\n`);
}

export function createProgram(): Command {
  const { version } = createRequire(import.meta.url)('../../package.json');
  const program: Command = new Command('gridmoves')
    .description('Exact planner for movement on grids: the answer, a plan and a check of both.')
    .usage('<command> [options]')
    .version(version, '-v, --version', 'print the version')
    .helpOption('-h, --help', 'show this help')
    .helpCommand('help [command]', "show a command's options and examples")
    .addHelpText('after', GOOD_TO_KNOW)
    .exitOverride()
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .configureOutput({
      writeOut: (text) => write('stdout', text),
      writeErr: (text) => write('stderr', text),
      getOutHelpWidth: () => outputColumns('stdout'),
      getErrHelpWidth: () => outputColumns('stderr'),
      outputError: (text, writeErr) =>
        writeErr(withAdvice(text, program).split('\n').map(printable).join('\n')),
    });
  for (const add of COMMANDS) add(program);
  program.hook('preSubcommand', (_, command) => refuseLostValues(command));
  return addExamples(program, [
    "min-time '[[0,1,3,2],[5,1,2,5],[4,3,8,6]]'",
    "peaceful '[[0,0],[0,1],[0,2]]' --explain",
    "path 'S.#.\\n...G'",
    'help route',
  ]);
}
