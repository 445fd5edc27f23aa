/** Flags that several commands share. */
import { type Command, Option } from 'commander';
import {
  type Barrier,
  type Cell,
  type Diagonals,
  LIMITS,
  type Link,
  type Mover,
} from '../../index.js';
import { type Facing, FACINGS } from '../../model/grid/facing.js';
import { KIND_NAMES } from '../../model/kinds/index.js';
import { dashed } from '../../model/text.js';
import {
  amount,
  barrierList,
  linkList,
  moverList,
  place,
  placeList,
  share,
  textList,
  wholeNumber,
} from '../arguments.js';

export const INPUT_HELP = 'a file, - for standard input, or the text itself';
export const MAP_HELP = `a map or a problem: ${INPUT_HELP}`;

export interface OutputFlags {
  quiet?: boolean;
  json?: boolean;
  output?: string;
  svg?: string;
  still?: boolean;
  animate?: boolean;
  mapfPlan?: string;
  follow?: string[];
}

export interface SearchFlags {
  certificate?: boolean;
  maxStates?: number;
  timeLimit?: number;
  /** These are for fleets alone. */
  gap?: number;
  seed?: number;
  threads?: number;
}

export interface TeachingFlags {
  method?: 'fast' | 'dijkstra' | 'greedy' | 'brute-force';
  explain?: boolean;
  compare?: boolean;
}

/** Each has the name of the problem's key that it sets. */
export interface ProblemFlags {
  start?: Cell | string;
  goal?: (Cell | string)[];
  diagonals?: Diagonals;
  startTime?: number;
  wait?: boolean;
  stay?: boolean;
  within?: number;
  closest?: boolean;
  size?: number;
  fewestTurns?: boolean;
  turnCost?: number;
  turnTicks?: number;
  following?: boolean;
  /** In a fleet, these two are keys of each mover. */
  facing?: Facing;
  pace?: number;
  /** These two are added to those of the grid. */
  barrier?: Barrier[];
  link?: Link[];
  piece?: (Cell | string)[];
  target?: (Cell | string)[];
  mover?: Mover[];
  minimize?: 'moves' | 'sumOfCosts' | 'ticks';
  /** This one sets no key: it says that each X,Y above is in metres. */
  metres?: boolean;
}

export interface ScenarioFlags {
  scenario?: string;
  rows?: number;
}

/** `startTime` as `--start-time`. */
export function flagName(key: string): string {
  return `--${dashed(key)}`;
}

/** As it was typed: `wait` is `--no-wait` if it is false. */
export function flagGiven(flags: object, key: string): string {
  return Reflect.get(flags, key) === false ? `--no-${dashed(key)}` : flagName(key);
}

export function choice(flag: string, description: string, choices: readonly string[]): Option {
  return new Option(flag, description).choices(choices);
}

export function kindOption(): Option {
  return choice('--kind <kind>', 'the kind of problem, for an input that does not say', KIND_NAMES);
}

export function diagonalsOption(): Option {
  const diagonals: Diagonals[] = ['never', 'both-sides-free', 'one-side-free', 'always'];
  return choice('--diagonals <when>', 'when a diagonal step is allowed', diagonals);
}

export function rowsOption(): Option {
  return new Option('--rows <n>', 'with --scenario: use only the first rows').argParser(
    wholeNumber(1),
  );
}

export function scenarioOption(what: string): Option {
  return new Option('--scenario <file>', `take ${what} from a Moving AI scenario's rows`);
}

export function barrierOption(): Option {
  return new Option('--barrier <x,y:x,y>', 'forbid this one step; repeat it for each').argParser<
    Barrier[]
  >(barrierList);
}

export function moverOption(): Option {
  return new Option(
    '--mover <x,y:x,y[:facing][:pace]>',
    "a mover's start and goal; repeat it for each",
  )
    .argParser<Mover[]>(moverList)
    .conflicts('scenario');
}

export function linkOption(): Option {
  return new Option('--link <x,y:x,y[:cost]>', 'add a one-way jump; repeat it for each').argParser<
    Link[]
  >(linkList);
}

export function facingOption(): Option {
  return choice('--facing <way>', 'the way that a mover faces at the start; east is +x', FACINGS);
}

export function turnTicksOption(): Option {
  const effect = 'a quarter turn takes this long, and steps go only the way faced';
  return new Option('--turn-ticks <n>', effect).argParser(wholeNumber(0));
}

/** The rules of movement that only a fleet has. */
export function addCrowdFlags(command: Command): void {
  command
    .option('--pace <n>', "each mover's steps take this many times as long", wholeNumber(1))
    .option('--following', 'a mover may enter a cell as another leaves it (the default)')
    .option('--no-following', 'a cell must stand empty for a tick between two movers');
}

export function minimizeOption(
  figures: readonly string[] = ['moves', 'sumOfCosts', 'ticks'],
): Option {
  return choice('--minimize <what>', 'what to have the least of; ticks only if told', figures);
}

export function addAnswerFlags(command: Command, quietly: string, json: string): void {
  command
    .optionsGroup('Output:')
    .addOption(new Option('-q, --quiet', `print only ${quietly}`).conflicts('json'))
    .option('--json', `print ${json} as JSON`)
    .option('-o, --output <file>', `write ${json} to a file, as JSON`)
    .option('--svg <file>', 'write an animated picture of the plan')
    .option('--still', 'with --svg: leave out the animation')
    .addOption(
      new Option('--animate', 'play the plan in the terminal').conflicts(['quiet', 'json']),
    );
}

export function addPlanFlags(command: Command, number: string): void {
  addAnswerFlags(command, `${number} (-1 if impossible)`, 'the result');
  command
    .option('--certificate', 'add to the result the proof that verify needs')
    .optionsGroup('Search:')
    .option('--max-states <n>', 'stop after this many search states', wholeNumber(1))
    .option('--time-limit <ms>', 'stop after this many milliseconds of search', wholeNumber(0));
}

export function addMapfFlag(command: Command): void {
  command
    .optionsGroup('Output:')
    .option('--mapf-plan <file>', 'write the plan for mapf-visualizer, a line a tick');
}

export function addFollowFlag(command: Command): void {
  command
    .optionsGroup('Output:')
    .option(
      '--follow <mover>',
      "in a fleet's pictures, pick out this number or name; repeatable",
      textList,
    );
}

export function addFleetSearchFlags(command: Command): void {
  command
    .optionsGroup('Search:')
    .option('--gap <share>', "end once a fleet's plan is this near its bound, such as 0.05", share)
    .option('--seed <n>', "vary a fleet's plan; the same seed gives the same one", wholeNumber(0))
    .addOption(threadsOption());
}

export function threadsOption(): Option {
  const effect = "improve a fleet's plan on this many cores; a seed then no longer fixes it";
  return new Option('--threads <n>', effect).argParser(wholeNumber(1, LIMITS.threads));
}

export function addMoverFlags(command: Command): void {
  command
    .optionsGroup('Problem:')
    .option('--start <x,y>', "the first cell: column, then row, from 0; or a point's name", place)
    .option('--goal <x,y>', 'a last cell; repeat it for the best of several', placeList)
    .addOption(diagonalsOption())
    .addOption(barrierOption())
    .addOption(linkOption())
    .addOption(facingOption());
}

export function addRouteFlags(command: Command): void {
  command
    .option('--start-time <tick>', 'the tick at which the mover sets out', wholeNumber(0))
    .option('--wait', 'the mover may stand still (the default)')
    .option('--no-wait', 'the mover must step at every tick')
    .option('--stay', 'end only on a goal that stays free for ever')
    .addOption(turnTicksOption());
}

export function addPathFlags(command: Command): void {
  command
    .option('--within <steps>', 'stop this near a goal, which may be a wall', wholeNumber(0))
    .option('--closest', 'if no goal can be reached, go as close as possible')
    .option('--size <n>', 'the mover covers n × n cells, from its top left', wholeNumber(1))
    .option('--fewest-turns', 'of all the cheapest paths, take one that turns least')
    .option('--turn-cost <cost>', 'add this to the cost for each quarter turn', amount);
}

export function addFormationFlags(command: Command, fromRows: string): void {
  command
    .optionsGroup('Problem:')
    .addOption(scenarioOption(fromRows))
    .addOption(rowsOption())
    .addOption(cellsOption('--piece <x,y>', 'a piece; repeat it for each'))
    .addOption(cellsOption('--target <x,y>', 'a target; repeat it for each'));
}

function cellsOption(flag: string, description: string): Option {
  return new Option(flag, description)
    .argParser<(Cell | string)[]>(placeList)
    .conflicts('scenario');
}

/** Ends a command's `--help` with examples, each written without the leading "gridmoves". */
export function addExamples(command: Command, examples: readonly string[]): Command {
  const lines = examples.map((example) => `  $ gridmoves ${example}`);
  return command.addHelpText('after', `\nExamples:\n${lines.join('\n')}`);
}
