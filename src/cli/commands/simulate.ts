import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Cell, type Effort, LIMITS } from '../../index.js';
import { cell, wholeNumber } from '../arguments.js';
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

/** Rising. A comma parts two sizes, except where it plainly marks thousands: 2,500 or 10,000. */
function sizeList(text: string): number[] {
  const isOne = /^(\d,\d{3}|\d{1,3},0\d\d)$/.test(text);
  const parts = isOne ? [text] : text.split(/\s*,\s*/);
  if (parts.length > 1 && parts.some((part) => /^0\d/.test(part)))
    throw new InvalidArgumentError('In a list, write thousands without a comma: 500,1000,2000.');
  return [...new Set(parts.map(wholeNumber(1, LIMITS.movers)))].sort((a, b) => a - b);
}

const MOST_EFFORT = 1_000_000;

function effort(text: string): Effort {
  if (text === 'fast' || text === 'best') return text;
  if (/^\d/.test(text)) return wholeNumber(1, MOST_EFFORT)(text);
  throw new InvalidArgumentError(
    'Expected fast, best, or a whole number: thousands of states a tick.',
  );
}

export function addSimulateCommand(program: Command): void {
  const command = program
    .command('simulate')
    .summary('run a fleet on work that never ends, and measure its throughput')
    .description(
      'Runs a fleet tick by tick, and deals it new work as it finishes the old: the tasks of a ' +
        'League of Robot Runners instance, by the rules of its year; deliveries to stations; or ' +
        'random cells of a map. Ctrl-C ends the run, and its outputs are still written.',
    )
    .argument(
      '<input>',
      `a League instance, a map, a fleet problem or a saved fleet: ${INPUT_HELP}`,
    )
    .action(async (input, flags) => (await import('../simulate/action.js')).run(input, flags))
    .optionsGroup('Problem:')
    .addOption(
      new Option(
        '--movers <n,...>',
        "this many on random cells, or the first of an instance's team; a list runs each size",
      )
        .argParser(sizeList)
        .conflicts(['scenario', 'mover']),
    );
  addFleetFlags(command);
  command
    .optionsGroup('Work:')
    .option(
      '--station <x,y>',
      'deliver from shelves to this cell; repeat it for each',
      (text, earlier: Cell[] = []) => [...earlier, cell(text)],
    )
    .option(
      '--dwell <ticks>',
      'with --station: the stop at a shelf and at a station',
      wholeNumber(0, LIMITS.tick),
    )
    .addOption(
      choice('--deal <how>', "deal an instance's tasks in another way than its own", [
        'roundrobin',
        'roundrobin_fixed',
        'greedy',
        'pool',
      ]),
    )
    .optionsGroup('Run:')
    .option('--ticks <n>', 'how many ticks to run', wholeNumber(1), 500)
    .option('--time-limit <ms>', 'end a run sooner, after this many milliseconds', wholeNumber(0))
    .option(
      '--effort <how>',
      'fast (the default), best, or thousands of search states a tick',
      effort,
    )
    .option('--seed <n>', 'vary the run; the same seed gives the same one', wholeNumber(0));
  addAnswerFlags(command, 'the score', 'the run');
  command
    .option(
      '--league-output <file>',
      "write the run in the League's own JSON, for PlanViz and verify",
    )
    .option('--csv <file>', 'write the figures, a row for each size')
    .option('--plot <file>', 'draw throughput against size, as SVG')
    .option('--heat-map <file>', 'draw where the largest fleet stood waiting, as SVG');
  addMapfFlag(command);
  addFollowFlag(command);
  addTableFlags(command);
  addMapFlags(command);
  addExamples(command, [
    "simulate '.....\\n.#.#.\\n.....' --movers 4 --turn-ticks 1 --ticks 30 --animate",
    'simulate warehouse.map --movers 25,50,100 --csv sizes.csv --plot sizes.svg',
    'simulate instance.json --effort best --league-output output.json',
  ]);
}
