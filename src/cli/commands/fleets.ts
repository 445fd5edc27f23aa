import type { Command } from 'commander';
import {
  addCrowdFlags,
  addExamples,
  addFleetSearchFlags,
  addFollowFlag,
  addMapfFlag,
  addPlanFlags,
  barrierOption,
  diagonalsOption,
  facingOption,
  linkOption,
  MAP_HELP,
  minimizeOption,
  moverOption,
  rowsOption,
  scenarioOption,
  turnTicksOption,
} from './flags.js';
import { addMapFlags, addTableFlags } from './format-flags.js';

export function addFleetFlags(command: Command): void {
  command
    .optionsGroup('Problem:')
    .addOption(scenarioOption('the movers'))
    .addOption(rowsOption())
    .addOption(moverOption())
    .addOption(diagonalsOption())
    .addOption(barrierOption())
    .addOption(linkOption())
    .addOption(turnTicksOption())
    .addOption(facingOption());
  addCrowdFlags(command);
}

export function addFleetCommand(program: Command): void {
  const command = program
    .command('fleet')
    .summary('move many movers, each to its own goal, without collisions')
    .description(
      'Plans all movers together: a first plan fast, then better ones until one is proved the ' +
        'best or a limit is reached. A plan that is not proved best comes with a bound, and its ' +
        'exit code is 0 too. The movers come from a scenario or the flags, or else from the ' +
        "input: a fleet problem, or libMultiRobotPlanning's YAML. Ctrl-C ends the search with " +
        'the best plan so far.',
    )
    .argument('<map>', MAP_HELP)
    .action(async (map, flags) =>
      (await import('../actions/solve.js')).runOnMap('fleet', map, flags),
    );
  addFleetFlags(command);
  command.addOption(minimizeOption(['sumOfCosts', 'ticks']));
  addPlanFlags(command, 'the sum of costs or the ticks');
  addFleetSearchFlags(command);
  addMapfFlag(command);
  addFollowFlag(command);
  addTableFlags(command);
  addMapFlags(command);
  addExamples(command, [
    "fleet '###.###\\n.......' --mover 0,1:6,1 --mover 6,1:0,1 --animate",
    'fleet den520d.map --scenario den520d-random-1.scen --rows 500 --time-limit 10000',
    'fleet robots.yaml --minimize ticks --mapf-plan plan.txt',
  ]);
}
