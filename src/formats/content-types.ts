import type { Hint } from '../model/errors.js';
import type { PlainGrid } from '../model/grid/spec.js';
import type { Cell } from '../model/grid/types.js';
import type { Mover } from '../model/kinds/fleet.js';
import type { CheckedProblem } from '../model/kinds/index.js';
import type { LeagueRules } from '../model/league.js';
import type { Problem } from '../model/problem-types.js';
import type { Result } from '../model/result-types.js';
import type { Input } from './input.js';
import type { JsonFile } from './json/parse.js';
import type { Matrix } from './matrix/matrix.js';
import { type Format, type FormatPlugin, whyStray } from './options.js';

/** The cells that a text map marks, in reading order. Rooks count as pieces. */
export interface Marks {
  start?: Cell;
  goals: Cell[];
  pieces: Cell[];
  targets: Cell[];
}

/** One row of a scenario. `length` is for eight directions, with both sides of a diagonal free. */
export interface ScenarioRow {
  map: string;
  width: number;
  height: number;
  start: Cell;
  goal: Cell;
  length: number;
  /** The row's line in the file, from 1. */
  line: number;
}

/** The cell of a Tiled object or an LDtk entity. */
export interface NamedPoint extends Cell {
  name: string;
}

/** All that a file holds. A problem with a grid gives both `problem` and `grid`. */
export interface ParsedInput {
  format: Format;
  /** What was skipped or assumed, in sentences. */
  notes: string[];
  /** The options that the notes name, if they name any. */
  hints?: Hint[];
  problem?: Problem;
  result?: Result;
  grid?: PlainGrid;
  marks?: Marks;
  scenario?: ScenarioRow[];
  /** For LaCAM's plan, the starts and goals that it states. */
  movers?: Mover[];
  points?: NamedPoint[];
  /**
   * For an infinite Tiled map, the tile that became the cell (x 0, y 0). For a ROS map, the pose of
   * its lower-left corner, in metres and radians.
   */
  origin?: Cell & { yaw?: number };
  /** For a ROS map, the side of a cell in metres. */
  resolution?: number;
  /** For a League of Robot Runners instance, where its movers start. */
  starts?: Cell[];
  /** Its tasks, each the cells to visit in order. */
  tasks?: Cell[][];
  /** Its year's rules. */
  league?: LeagueRules;
  /** A run in the League's own JSON, for `verifyLeague` to check. */
  leagueOutput?: object;
  /** A running fleet's save, for `createFleet` to check and go on from. */
  savedFleet?: object;
}

export type ParsedMap = ParsedInput & { grid: PlainGrid };

/** What a file holds, before it is fitted to what the caller wants. */
export interface Content extends Omit<ParsedInput, 'notes' | 'hints'> {
  hasRooks?: boolean;
  matrix?: Matrix;
  /** Present with `problem`. */
  checked?: CheckedProblem;
  /** A Tiled map, LDtk project or League instance that is still to be read. */
  json?: JsonFile;
}

export interface Plugin extends FormatPlugin {
  read(input: Input): Content;
}

export function refuseStrayOptions(input: Input, format: Format): void {
  const cause = whyStray(input.options, format);
  if (cause) throw input.error(input.start, cause);
}

/** What was read, with its notes, and without the parts that it lacks. */
export function withNotes<Parts extends { format: Format }>(
  input: Input,
  parts: Parts,
): ParsedInput & Parts {
  if ('grid' in parts && parts.grid && parts.format !== 'json')
    refuseStrayOptions(input, parts.format);
  const hints = input.hintsIn(input.notes.join());
  const present = Object.entries({ ...parts, hints: hints.length > 0 && hints }).filter(
    ([, part]) => part,
  );
  return { ...(Object.fromEntries(present) as Parts), notes: input.notes };
}
