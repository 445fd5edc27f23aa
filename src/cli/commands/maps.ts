import { type Command, Option } from 'commander';
import {
  addExamples,
  addFormationFlags,
  addMapfFlag,
  addMoverFlags,
  addPathFlags,
  addPlanFlags,
  addRouteFlags,
  MAP_HELP,
  minimizeOption,
  rowsOption,
} from './flags.js';
import { addMapFlags, addTableFlags } from './format-flags.js';

export function addRouteCommand(program: Command): void {
  const command = program
    .command('route')
    .summary('earliest arrival past doors, patrols and opening times')
    .description(
      'Finds the earliest arrival of one mover on a map whose cells open and shut. The start and ' +
        'goal come from the flags, or else from the map: its marks S and G, or its problem.',
    )
    .argument('<map>', MAP_HELP)
    .action(async (map, flags) =>
      (await import('../actions/solve.js')).runOnMap('route', map, flags),
    );
  addMoverFlags(command);
  addRouteFlags(command);
  addPlanFlags(command, 'the arrival');
  addTableFlags(command);
  addMapFlags(command);
  addExamples(command, [
    "route '[[0,9,0],[0,2,0]]' --values opensAt --start 0,0 --goal 2,0",
    'route doors.json --start 0,0 --goal 9,4 --no-wait --animate',
  ]);
}

export function addPathCommand(program: Command): void {
  const command = program
    .command('path')
    .summary('least-cost path, or every row of a Moving AI scenario')
    .description(
      'Finds the least-cost path on a map without a clock. The start and goal come from the ' +
        'flags, or else from the map: its marks S and G, or its problem. With --scenario, ' +
        'diagonals are both-sides-free unless told, --quiet prints how many rows differ, and the ' +
        'exit code is 1 if any does.',
    )
    .argument('<map>', MAP_HELP)
    .action(async (map, flags) =>
      flags.scenario === undefined
        ? (await import('../actions/solve.js')).runOnMap('path', map, flags)
        : (await import('../actions/scenario.js')).run(map, flags),
    );
  addMoverFlags(command);
  addPathFlags(command);
  command
    .addOption(
      new Option(
        '--scenario <file>',
        "run a Moving AI scenario's rows and compare their lengths",
      ).conflicts([
        'start',
        'goal',
        'within',
        'closest',
        'size',
        'fewestTurns',
        'turnCost',
        'facing',
        'barrier',
        'link',
        'svg',
        'animate',
        'certificate',
      ]),
    )
    .addOption(rowsOption());
  addPlanFlags(command, 'the cost');
  addTableFlags(command);
  addMapFlags(command);
  addExamples(command, [
    "path 'S.#.\\n...G'",
    'path level.tmx --start 1,1 --goal 40,25 --diagonals both-sides-free',
    'path arena.map --scenario arena.map.scen',
  ]);
}

export function addFormationCommand(program: Command): void {
  const command = program
    .command('formation')
    .summary('move interchangeable pieces onto targets, without collisions')
    .description(
      'Moves pieces onto targets, any piece to any target, in the fewest moves or ticks. They come ' +
        'from a scenario or the flags, or else from the map: its marks P and T, or its problem.',
    )
    .argument('<map>', MAP_HELP)
    .action(async (map, flags) =>
      (await import('../actions/solve.js')).runOnMap('formation', map, flags),
    );
  addFormationFlags(command, 'pieces and targets');
  command.addOption(minimizeOption(['moves', 'ticks']));
  addPlanFlags(command, 'the moves or ticks');
  addMapfFlag(command);
  addTableFlags(command);
  addMapFlags(command);
  addExamples(command, [
    "formation 'PP#.T\\n....T'",
    'formation den520d.map --scenario den520d-random-1.scen --rows 500',
    'formation squad.json --minimize ticks --mapf-plan plan.txt',
  ]);
}
