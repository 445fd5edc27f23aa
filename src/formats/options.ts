import { type Hint, invalid, unexpected } from '../model/errors.js';
import type { Problem } from '../model/problem-types.js';
import { isRecord, readChoice, readFields } from '../model/read/values.js';
import type { Kind } from '../model/result-types.js';
import { dashed, quote } from '../model/text.js';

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
  /** Tiled: properties that mark a wall, in place of `collides` and `ge_collide`. */
  wallProperty?: readonly string[];
  /** Tiled: classes whose tiles and objects are walls too. */
  wallClass?: readonly string[];
  /** Tiled: whether tiles with a collision shape are walls. By default, if nothing else is. */
  wallShapes?: boolean;
  /** Tiled: what a cell with no tile is. By default a wall in a Grid Engine map, and else free. */
  empty?: 'wall' | 'free';
  /** Tiled: which of Grid Engine's character layers to read. */
  charLayer?: string;
  /** Tiled: the cost of the tiles in each of these layers or groups. */
  costLayer?: Readonly<Record<string, number>>;
  /** Tiled: the property that holds a cost, in place of `cost` and `ge_cost`; `false` for none. */
  costProperty?: string | false;
  /** Tiled: what to make of tiles that block only some directions, in place of barriers. */
  oneWay?: 'wall' | 'free';
  /** LDtk: the level to read, by its name. */
  level?: string;
}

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
  oneWay: oneOf('wall', 'free'),
  wallClass: aTextList,
  wallShapes: aBoolean,
  empty: oneOf('wall', 'free'),
  charLayer: must('text', isText),
  level: must('text', isText),
};

export function readParseOptions(options: unknown = {}): ParseOptions {
  const fields = readFields(options, 'options', Object.keys(CHECKS));
  for (const [key, check] of Object.entries(CHECKS)) {
    if (fields[key] !== undefined) check(fields[key], `options.${key}`);
  }
  const { wall, free } = fields as ParseOptions;
  const both = free?.find((mark) => wall?.includes(mark));
  if (both !== undefined) throw invalid('', `${quote(both)} is named both as a wall and as free`);
  return fields;
}

/** An option as messages name it, for the command line and for code: `--no-header (header: false)`. */
export function mention(name: keyof ParseOptions, value: NonNullable<Hint['value']>): string {
  const flag = dashed(name);
  if (typeof value === 'boolean') return `--${value ? '' : 'no-'}${flag} (${name}: ${value})`;
  if (typeof value === 'string') return `--${flag} ${value} (${name}: '${value}')`;
  const flags = value.map(
    (word) => `--${flag} ${/^[\w-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`}`,
  );
  return `${flags.join(' ')} (${name}: ['${value.join("', '")}'])`;
}
