import type { Command } from 'commander';
import { KIND_NAMES } from '../../model/kinds/index.js';
import { wholeNumber } from '../arguments.js';
import {
  addExamples,
  addAnswerFlags,
  addCrowdFlags,
  addFleetSearchFlags,
  addFollowFlag,
  addFormationFlags,
  addMapfFlag,
  addMoverFlags,
  addPathFlags,
  addPlanFlags,
  addRouteFlags,
  choice,
  INPUT_HELP,
  kindOption,
  minimizeOption,
  moverOption,
} from './flags.js';
import { addFleetFlags } from './fleets.js';
import { addAllFormatFlags } from './format-flags.js';

export function addSolveCommand(program: Command): void {
  const command = program
    .command('solve')
    .summary('solve a problem file of any kind')
    .description('Hands a problem to the planner that its "kind" names.')
    .argument('<problem>', INPUT_HELP)
    .action(async (problem, flags) => (await import('../actions/solve.js')).run(problem, flags))
    .optionsGroup('Problem:')
    .addOption(kindOption());
  addPlanFlags(command, 'the number');
  addFleetSearchFlags(command);
  addMapfFlag(command);
  addFollowFlag(command);
  addAllFormatFlags(command);
  addExamples(command, [
    `solve '{"kind":"peaceful","rooks":[{"x":0,"y":0},{"x":0,"y":1}]}'`,
    'solve problem.json --certificate --output result.json',
    'solve - --json < problem.json',
  ]);
}

export function addVerifyCommand(program: Command): void {
  const command = program
    .command('verify')
    .summary('check a result against its problem, independently')
    .description(
      "Replays a result's plan under its own copy of the rules, checks its figures, and says " +
        'whether it is optimal where that can be proved. The exit code is 1 for an invalid plan ' +
        'or a false claim to be the best, and 3 for a result that is "stopped".',
    )
    .argument('<problem>', `a problem, a bare puzzle or a League instance: ${INPUT_HELP}`)
    .argument('<result>', "a result as --json gives it, another planner's plan, or a League output")
    .action(async (problem, result, flags) =>
      (await import('../actions/verify.js')).run(problem, result, flags),
    );
  addFleetFlags(command);
  command.addOption(minimizeOption()).addOption(kindOption());
  command.option(
    '--movers <n>',
    'for a League output: the run was by the first n of the team',
    wholeNumber(1),
  );
  addAnswerFlags(command, '"valid", "invalid", "refuted" or "stopped"', 'the verdict');
  addFollowFlag(command);
  addAllFormatFlags(command);
  addExamples(command, [
    'verify problem.json result.json',
    'verify instance.json output.json',
    'verify den.map paths.txt --scenario den.scen',
    'min-time grid.csv --certificate --json | gridmoves verify grid.csv -',
  ]);
}

export function addConvertCommand(program: Command): void {
  const command = program
    .command('convert')
    .summary('turn any input into a problem file or a grid')
    .description(
      'Reads any format and prints it as JSON: a problem if the input and the flags describe one, ' +
        'or else a grid. What it understood goes to standard error.',
    )
    .argument('<input>', INPUT_HELP)
    .action(async (input, flags) => (await import('../actions/convert.js')).run(input, flags))
    .optionsGroup('Output:')
    .addOption(choice('--kind <kind>', 'what to make', ['grid', 'min-time', ...KIND_NAMES]))
    .addOption(
      choice('--format <format>', 'JSON, or the walls as a Moving AI map', ['json', 'map']),
    )
    .option('-o, --output <file>', 'write it to a file')
    .option('--json', 'print the JSON even with --output')
    .option('-q, --quiet', 'do not show what was understood');
  addMoverFlags(command);
  addRouteFlags(command);
  addPathFlags(command);
  addFormationFlags(command, 'the movers, or with --kind formation pieces and targets,');
  command.addOption(moverOption()).addOption(minimizeOption());
  addCrowdFlags(command);
  addAllFormatFlags(command);
  addExamples(command, [
    "convert 'S.#.\\n...G' --kind path",
    'convert level.tmx --wall-layer Walls --output grid.json',
    'convert room.yaml --format map --output room.map',
    'convert times.csv --kind min-time --output problem.json',
  ]);
}

const USUAL_PORT = 2577;

export function addPlayCommand(program: Command): void {
  const command = program
    .command('play')
    .summary('edit and watch plans in the browser')
    .description(
      'Serves the playground to this computer only, prints its address and opens it. ' +
        'The page loads nothing from the network. Ctrl-C stops the server.',
    )
    .argument('[problem]', `a problem, a puzzle or a map to begin with: ${INPUT_HELP}`)
    .option(
      '--port <number>',
      `the port; 0 picks a free one (default: ${USUAL_PORT}, or a free one if that is in use)`,
      wholeNumber(0, 65_535),
    )
    .option('--no-open', 'do not open a browser')
    .addOption(kindOption())
    .action(async (problem, flags) =>
      (await import('../play/run.js')).run(problem, flags, USUAL_PORT),
    );
  addAllFormatFlags(command);
  addExamples(command, [
    'play',
    'play problem.json',
    'play level.tmx --wall-layer Walls --port 0 --no-open',
  ]);
}
