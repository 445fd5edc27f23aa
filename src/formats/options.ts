import { type Hint, invalid, unexpected } from '../model/errors.js';
import type { Problem } from '../model/problem-types.js';
import { isRecord, readChoice, readFields } from '../model/read/values.js';
import type { Kind } from '../model/result-types.js';
import { dashed, quote } from '../model/text.js';
import type { CellReader } from './tiled/cell-types.js';

export type Format =
  | 'json'
  | 'literal'
  | 'table'
  | 'text-map'
  | 'movingai-map'
  | 'movingai-scenario'
  | 'tiled-json'
  | 'tiled-tmx'
  | 'ldtk'
  | 'ros-map'
  | 'fleet-yaml'
  | 'robot-runners'
  | 'mapf-plan';

/** A file's text, or its bytes in UTF-8, or in UTF-16 with a byte-order mark. */
export type Source = string | Uint8Array;

/** Formats whose libraries a bundle should hold only on request. There is one, `yamlFormats`. */
export interface FormatPlugin {
  readonly name: string;
}

/** Each option from `kind` on settles something that a file may leave open. */
export interface ParseOptions {
  /** The name that messages give the input. */
  file?: string;
  /** Reads a file that this one names, such as a tileset or an image, by the path that it gives. */
  readFile?: (relativePath: string) => Source;
  /** Hears what was skipped or assumed, one sentence at a time. */
  onNote?: (note: string) => void;
  /** More formats to recognise. */
  plugins?: readonly FormatPlugin[];
  /** The kind of problem, for a file that does not state it. */
  kind?: Kind;
  /** The problem that another planner's plan is for: it says who is who, and how long steps take. */
  problem?: Problem;
  /** What a bare matrix of numbers holds. */
  values?: 'walls' | 'costs' | 'opensAt';
  /** Values or characters that mark a wall, beside `#`. */
  wall?: readonly string[];
  /** Values or characters that mark a free cell. In a table, all other numbers are then walls. */
  free?: readonly string[];
  /** What stands between cells. With `none`, each character is a cell. */
  separator?: 'comma' | 'semicolon' | 'tab' | 'space' | 'pipe' | 'none';
  /** The decimal mark; the other of the two groups thousands. */
  decimal?: 'point' | 'comma';
  /** Whether a table's first row names its columns. */
  header?: boolean;
  /** Whether a table's first column names its rows. */
  rowLabels?: boolean;
  /** Whether the first line gives the size, as in contest input. */
  sizeLine?: boolean;
  /** The order of each rook's two numbers. The default is `row,col`. */
  order?: 'row,col' | 'x,y';
  /** Rooks count their rows and columns from 1. */
  oneBased?: boolean;
  /** Tiled: layers or groups in which everything is a wall. LDtk: the IntGrid layers to read. */
  wallLayer?: readonly string[];
  /** Tiled: properties that mark a wall, as `NAME` or `NAME=VALUE`, in place of the defaults. */
  wallProperty?: readonly string[];
  /** Tiled: the ids of the tiles that are walls, as the layers have them: `2`, or a range `'5-9'`. */
  wallTile?: readonly (number | string)[];
  /** Tiled: the ids of the only tiles that are not walls, likewise. */
  freeTile?: readonly (number | string)[];
  /** Tiled: the only layers or groups that count. */
  layer?: readonly string[];
  /** Tiled: layers, groups, properties and classes to leave out. */
  ignore?: readonly string[];
  /** Tiled: whether only the top tile of each cell counts. */
  topTile?: boolean;
  /** Tiled: what the other cells are that a wall's picture covers, by its size or its offset. */
  overhang?: 'wall' | 'free';
  /** Tiled: says what each cell is, in place of every rule for walls and costs. */
  readCell?: CellReader;
  /** Tiled: classes whose tiles and objects are walls too. */
  wallClass?: readonly string[];
  /** Tiled: whether tiles with a collision shape are walls. By default, unless an engine's property is. */
  wallShapes?: boolean;
  /** Tiled: what a cell with no tile is. By default a wall in a Grid Engine map, and else free. */
  empty?: 'wall' | 'free';
  /** Tiled: which of Grid Engine's character layers to read. */
  charLayer?: string;
  /** Tiled: the cost of the tiles in each of these layers or groups. */
  costLayer?: Readonly<Record<string, number>>;
  /** Tiled: the property that holds a cost, in place of `cost` and `ge_cost`; `false` for none. */
  costProperty?: string | false;
  /**
   * Tiled: what to make of tiles that block only some directions, in place of barriers. With
   * `listed`, `enter_from` and `exit_from` list their open sides.
   */
  oneWay?: 'wall' | 'free' | 'listed';
  /** LDtk: the level to read, by its name. */
  level?: string;
  /** ROS: what unknown cells are. With `threshold`, their grey is free if `free_thresh` says so. */
  unknown?: 'wall' | 'threshold' | 'free';
  /** ROS: the robot's radius in metres. A cell on which it would overlap a wall is a wall. */
  radius?: number;
}

/** Options that together choose one way to read a file. */
export type Reading = { readonly [Key in keyof ParseOptions]?: NonNullable<Hint['value']> };

type Check = (value: unknown, path: string) => unknown;

const must =
  (expected: string, test: (value: unknown) => boolean): Check =>
  (value, path) => {
    if (!test(value)) throw unexpected(path, expected, value);
  };
const oneOf =
  (...choices: string[]): Check =>
  (value, path) =>
    readChoice(value, path, choices);

const isText = (value: unknown): boolean => typeof value === 'string';
const isCost = (value: unknown): boolean => Number.isFinite(value) && (value as number) > 0;
const isPlugin = (value: unknown): boolean => isRecord(value) && typeof value.read === 'function';
const aFunction = must('a function', (value) => typeof value === 'function');
const aBoolean = must('true or false', (value) => typeof value === 'boolean');
const aTextList = must('a list of texts', (value) => Array.isArray(value) && value.every(isText));
const isIdRange = (value: unknown): boolean => {
  const [, low, high = low] =
    (typeof value !== 'object' && /^(\d+)(?:-(\d+))?$/.exec(String(value))) || [];
  return Number(low) <= Number(high);
};
const anIdList = must(
  'a list of tile ids, such as 2 or 5-9',
  (value) => Array.isArray(value) && value.every(isIdRange),
);

/** The model's own list would bring the reader of every kind into the bundle of each format. */
const KINDS: Record<Kind, true> = {
  route: true,
  peaceful: true,
  formation: true,
  path: true,
  fleet: true,
};

const CHECKS: Record<keyof ParseOptions, Check> = {
  file: must('text', isText),
  readFile: aFunction,
  onNote: aFunction,
  kind: oneOf(...Object.keys(KINDS)),
  problem: must('a problem', isRecord),
  values: oneOf('walls', 'costs', 'opensAt'),
  wall: aTextList,
  free: aTextList,
  plugins: must(
    'a list such as [yamlFormats]',
    (value) => Array.isArray(value) && value.every(isPlugin),
  ),
  separator: oneOf('comma', 'semicolon', 'tab', 'space', 'pipe', 'none'),
  decimal: oneOf('point', 'comma'),
  header: aBoolean,
  rowLabels: aBoolean,
  sizeLine: aBoolean,
  order: oneOf('row,col', 'x,y'),
  oneBased: aBoolean,
  wallLayer: aTextList,
  wallProperty: aTextList,
  costLayer: must(
    'a cost above 0 for each layer name',
    (value) => isRecord(value) && Object.values(value).every(isCost),
  ),
  costProperty: must('text or false', (value) => isText(value) || value === false),
  oneWay: oneOf('wall', 'free', 'listed'),
  wallClass: aTextList,
  wallShapes: aBoolean,
  empty: oneOf('wall', 'free'),
  charLayer: must('text', isText),
  level: must('text', isText),
  wallTile: anIdList,
  freeTile: anIdList,
  layer: aTextList,
  ignore: aTextList,
  topTile: aBoolean,
  overhang: oneOf('wall', 'free'),
  readCell: aFunction,
  unknown: oneOf('wall', 'threshold', 'free'),
  radius: must('a number of metres, 0 or more', (value) => isCost(value) || value === 0),
};

type Keys = readonly (keyof ParseOptions)[];

const MARKS: Keys = ['wall', 'free'];
// prettier-ignore
const TILED_RULES: Keys = [
  'wallLayer', 'wallProperty', 'wallClass', 'wallShapes', 'wallTile', 'freeTile',
  'costLayer', 'costProperty', 'oneWay', 'empty', 'overhang',
];
const TILED: Keys = [...TILED_RULES, 'layer', 'ignore', 'topTile', 'charLayer', 'readCell'];

/** The options that choose a grid's walls and costs, by the formats that have a use for them. */
const MAP_OPTIONS: Partial<Record<Format, Keys>> = {
  literal: MARKS,
  table: MARKS,
  'text-map': MARKS,
  'movingai-map': MARKS,
  'robot-runners': MARKS,
  'tiled-json': TILED,
  'tiled-tmx': TILED,
  ldtk: [...MARKS, 'wallLayer', 'level'],
  'ros-map': ['unknown', 'radius'],
};

export function readParseOptions(options: unknown = {}): ParseOptions {
  const fields = readFields(options, 'options', Object.keys(CHECKS));
  for (const [key, check] of Object.entries(CHECKS)) {
    if (fields[key] !== undefined) check(fields[key], `options.${key}`);
  }
  const { wall, free } = fields as ParseOptions;
  const both = free?.find((mark) => wall?.includes(mark));
  if (both !== undefined) throw invalid('', `${quote(both)} is named both as a wall and as free`);
  const rival = fields.readCell && TILED_RULES.find((key) => isGiven(fields[key]));
  if (rival) throw invalid(`options.${rival}`, 'readCell takes the place of this option; keep one');
  return fields;
}

const isGiven = (value: unknown): boolean =>
  value !== undefined && !(typeof value === 'object' && Object.keys(value!).length === 0);

/** Options as messages name them, for the command line and for code: `--no-header (header: false)`. */
export function mention(reading: Reading): string {
  const inShell = (word: string): string =>
    /^[\w,.=/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  const entries = Object.entries(reading);
  const flags = entries.flatMap(([name, value]) =>
    typeof value === 'boolean'
      ? `--${value ? '' : 'no-'}${dashed(name)}`
      : [value].flat().map((word) => `--${dashed(name)} ${inShell(word)}`),
  );
  const inCode = entries.map(([name, value]) => {
    const text = typeof value === 'boolean' ? value : `'${[value].flat().join("', '")}'`;
    return `${name}: ${Array.isArray(value) ? `[${text}]` : text}`;
  });
  return `${flags.join(' ')} (${inCode.join(', ')})`;
}

/** An option that is passed over would give another grid than the one that was asked for. */
export function whyStray(options: ParseOptions, format: Format): string | undefined {
  const own = MAP_OPTIONS[format] ?? [];
  const stray = Object.values(MAP_OPTIONS)
    .flat()
    .find((key) => isGiven(options[key]) && !own.includes(key));
  if (!stray) return undefined;
  const advice =
    own === TILED && MARKS.includes(stray)
      ? `; name tiles by id with --${stray}-tile (${stray}Tile)`
      : '';
  return `--${dashed(stray)} (${stray}) does not apply to the format "${format}"${advice}`;
}
