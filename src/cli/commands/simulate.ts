import { type Command, Option } from 'commander';
import { LIMITS } from '../../index.js';
import { wholeNumber } from '../arguments.js';
import {
  addAnswerFlags,
  addExamples,
  addFollowFlag,
  addMapfFlag,
  choice,
  INPUT_HELP,
} from './flags.js';
import { addFleetFlags } from './fleets.js';
import { addMapFlags, addTableFlags } from './format-flags.js';

export function addSimulateCommand(program: Command): void {
  const command = program
    .command('simulate')
    .summary('run a fleet that keeps getting new goals, and count those reached')
    .description(
      'Runs a fleet tick by tick, and gives each mover a new goal as it reaches the last: the ' +
        'tasks of a League of Robot Runners instance, or random cells of a map. Movers step in ' +
        "any direction without turning, which the League's must do.",
    )
    .argument('<input>', `a League instance, a map or a fleet problem: ${INPUT_HELP}`)
    .action(async (input, flags) => (await import('../simulate/action.js')).run(input, flags))
    .optionsGroup('Problem:')
    .addOption(
      new Option('--movers <n>', "this many on random cells, or the first of an instance's team")
        .argParser(wholeNumber(1, LIMITS.movers))
        .conflicts(['scenario', 'mover']),
    );
  addFleetFlags(command);
  command
    .optionsGroup('Run:')
    .option('--ticks <n>', 'how many ticks to run', wholeNumber(1), 500)
    .option('--time-limit <ms>', 'end sooner, after this many milliseconds', wholeNumber(0))
    .addOption(choice('--effort <effort>', 'best is slower, and reaches more', ['fast', 'best']))
    .option('--seed <n>', 'vary the run; the same seed gives the same one', wholeNumber(0));
  addAnswerFlags(command, 'the number of goals reached', 'the run');
  addMapfFlag(command);
  addFollowFlag(command);
  addTableFlags(command);
  addMapFlags(command);
  addExamples(command, [
    "simulate '.....\\n.#.#.\\n.....' --movers 4 --ticks 30 --animate",
    'simulate warehouse.map --movers 500 --ticks 1000 --effort best',
    'simulate instance.json --mapf-plan run.txt',
  ]);
}
