import { type Command, InvalidArgumentError } from 'commander';
import { share, wholeNumber } from '../arguments.js';
import {
  addCrowdFlags,
  addExamples,
  diagonalsOption,
  minimizeOption,
  threadsOption,
  turnTicksOption,
} from './flags.js';

/** `10,20,30`, given any number of times. */
function numberList(least: number) {
  return (text: string, earlier: readonly number[] = []): number[] => {
    const parts = text.split(',').map((part) => part.trim());
    if (parts.some((part) => /^0\d/.test(part)))
      throw new InvalidArgumentError('Commas part the numbers here, so write 1000 for 1,000.');
    return [...new Set([...earlier, ...parts.map(wholeNumber(least))])];
  };
}

export function addBatchCommand(program: Command): void {
  const command = program
    .command('batch')
    .summary('plan many fleets, and write a CSV row for each')
    .description(
      'Plans a fleet for each Moving AI scenario, size and seed, several at a time. Each map is ' +
        'found by the name that its scenario gives. A row is written as each run ends, and one ' +
        'that fails does not end the rest.',
    )
    .argument('<scenarios...>', 'scenario files, or folders of them')
    .action(async (scenarios, flags) => (await import('../batch/action.js')).run(scenarios, flags))
    .optionsGroup('Problem:')
    .option('--rows <n,...>', 'the fleet sizes; by default, each whole scenario', numberList(1))
    .option('--maps <folder>', 'where the maps are, if not near their scenarios')
    .addOption(diagonalsOption())
    .addOption(minimizeOption(['sumOfCosts', 'ticks']))
    .addOption(turnTicksOption());
  addCrowdFlags(command);
  command
    .optionsGroup('Search:')
    .option('--time-limit <ms>', 'stop each run after this many milliseconds', wholeNumber(0))
    .option('--max-states <n>', 'stop each run after this many search states', wholeNumber(1))
    .option('--gap <share>', 'end a run once its plan is this near its bound, such as 0.05', share)
    .option('--seed <n,...>', 'run each fleet once for each of these seeds', numberList(0))
    .addOption(threadsOption())
    .option('--jobs <n>', 'the most runs at a time; by default, one for each core', wholeNumber(1))
    .optionsGroup('Output:')
    .option('-o, --output <file>', 'write the CSV to a file, and not to standard output')
    .option('--svg <file>', 'write a plot of cost against time')
    .option('-q, --quiet', 'show no progress, and no notes');
  addExamples(command, [
    'batch scenarios/ --rows 100,200,400 --time-limit 10000 -o results.csv --svg costs.svg',
    'batch den520d-random-*.scen --maps maps/ --rows 500 --seed 1,2,3',
  ]);
}
