/** Flags that settle how an input is read. Each has the name of its parse option. */
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ParseOptions } from '../../formats/index.js';
import { amount, idList, textList } from '../arguments.js';
import type { Input } from '../input.js';
import { advise } from '../terminal.js';
import { choice } from './flags.js';

const FORMAT_KEYS = [
  'separator',
  'decimal',
  'header',
  'rowLabels',
  'sizeLine',
  'order',
  'oneBased',
  'values',
  'wall',
  'free',
  'wallLayer',
  'wallProperty',
  'costLayer',
  'costProperty',
  'oneWay',
  'wallClass',
  'wallShapes',
  'empty',
  'charLayer',
  'level',
  'wallTile',
  'freeTile',
  'layer',
  'ignore',
  'topTile',
  'overhang',
  'unknown',
  'radius',
] as const;

export type FormatFlags = Pick<ParseOptions, (typeof FORMAT_KEYS)[number]> & { quiet?: boolean };

export function parseOptions({ file, readFile }: Input, flags: FormatFlags): ParseOptions {
  const chosen = Object.fromEntries(FORMAT_KEYS.map((key) => [key, flags[key]]));
  return { ...chosen, file, readFile, onNote: (sentence) => advise(sentence, flags) };
}

function layerCosts(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const [, name, cost] = /^(.+)=([^=]+)$/s.exec(text) ?? [];
  if (Number(cost) > 0 && Number(cost) < Infinity) return { ...earlier, [name]: Number(cost) };
  throw new InvalidArgumentError('Expected NAME=COST with a cost above 0, such as Swamp=3.');
}

export function addTableFlags(command: Command): void {
  const separators = ['comma', 'semicolon', 'tab', 'space', 'pipe', 'none'];
  command
    .optionsGroup('Reading a table, where it could mean two things:')
    .addOption(choice('--separator <name>', 'what stands between values', separators))
    .addOption(choice('--decimal <mark>', 'the decimal mark', ['point', 'comma']))
    .option('--header', 'the first row names the columns')
    .option('--no-header', 'the first row is data')
    .option('--row-labels', 'the first column names the rows')
    .option('--no-row-labels', 'the first column is data')
    .option('--size-line', 'the first line gives the size')
    .option('--no-size-line', 'the first line is data');
}

export function addRookFlags(command: Command): void {
  command
    .optionsGroup('Reading rooks:')
    .addOption(choice('--order <order>', 'what each pair means', ['row,col', 'x,y']))
    .option('--one-based', 'rows and columns count from 1');
}

export function addMapFlags(command: Command): void {
  const meanings = ['walls', 'costs', 'opensAt'];
  command
    .optionsGroup('Reading a map:')
    .addOption(choice('--values <meaning>', "what a table's numbers are", meanings))
    .option('--wall <mark>', 'a value or character that is a wall; repeatable', textList)
    .option('--free <mark>', 'a value or character that is free; repeatable', textList)
    .optionsGroup('Reading a Tiled or LDtk map:')
    .option('--level <name>', 'the level of an LDtk project')
    .option('--wall-layer <name>', 'a layer whose tiles are walls; repeatable', textList)
    .option('--wall-property <name[=value]>', 'a property that marks walls; repeatable', textList)
    .option('--wall-tile <ids>', 'these tiles are walls, as in 2,5-9; repeatable', idList)
    .option('--free-tile <ids>', 'all tiles but these are walls; repeatable', idList)
    .option('--wall-class <name>', 'a class whose tiles are walls too; repeatable', textList)
    .option('--wall-shapes', 'tiles with a collision shape are walls too')
    .option('--no-wall-shapes', 'collision shapes are never walls')
    .option('--layer <name>', 'count only this layer or group; repeatable', textList)
    .option('--ignore <name>', 'leave out this layer, property or class; repeatable', textList)
    .option('--top-tile', 'count only the top tile of each cell')
    .addOption(
      choice('--overhang <as>', "the other cells under a wall's picture", ['wall', 'free']),
    )
    .addOption(choice('--empty <as>', 'what a cell with no tile is', ['wall', 'free']))
    .option('--char-layer <name>', "the one of Grid Engine's character layers to read")
    .option('--cost-layer <name=cost>', "the cost of a layer's tiles; repeatable", layerCosts)
    .option('--cost-property <name>', 'the tile property that holds costs')
    .option('--no-cost-property', 'read no costs from tile properties')
    .addOption(
      choice('--one-way <as>', 'one-way tiles; listed reads enter_from and exit_from', [
        'wall',
        'free',
        'listed',
      ]),
    )
    .optionsGroup('Reading a ROS map:')
    .addOption(
      choice('--unknown <as>', 'unknown cells; threshold reads them as the map server does', [
        'wall',
        'threshold',
        'free',
      ]),
    )
    .option('--radius <metres>', 'keep a robot of this radius clear of walls', amount)
    .option('--metres', "each X,Y is in the map's metres, and the plan comes back in them too")
    .addOption(new Option('--meters').hideHelp().implies({ metres: true }));
}

export function addAllFormatFlags(command: Command): void {
  addTableFlags(command);
  addRookFlags(command);
  addMapFlags(command);
}
