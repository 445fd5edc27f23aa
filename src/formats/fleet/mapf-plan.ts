/**
 * Plans as other planners write them. mapf-visualizer and LaCAM have a line a tick, with the (x,y)
 * of every mover, and perhaps its heading. CBSH2-RTC, EECBS and MAPF-LNS2 have a line a mover, with
 * its (row,col) at every tick.
 */
import { tooLarge, unsupported } from '../../model/errors.js';
import { FACINGS } from '../../model/grid/facing.js';
import type { Mover } from '../../model/kinds/fleet.js';
import { LIMITS } from '../../model/limits.js';
import { hasPlan } from '../../model/kinds/index.js';
import type { Result, Track } from '../../model/result-types.js';
import { counted, grouped } from '../../model/text.js';
import { cellAlong, facingAfter, legTicks, trackEnd } from '../../model/plan/track.js';
import { readResult } from '../../model/read/result.js';
import type { Cell } from '../../model/grid/types.js';
import { Input, type Span } from '../input.js';
import type { ParseOptions, Source } from '../options.js';
import { planResult, Steps } from './steps.js';

const ZERO = '0'.charCodeAt(0);
const LABEL = /^(agent\s*)?(\d{1,9})\s*:\s*/i;
/** LaCAM's figures, above its plan. */
const SETTING = /^"?\w+ *=/;
/** mapf-visualizer's names for `FACINGS`. */
const HEADINGS = ['X_PLUS', 'Y_PLUS', 'X_MINUS', 'Y_MINUS'];
/** Quotes round a field, another separator inside a cell, or empty fields at the end of a line. */
const SPREADSHEET_TRACE = /"|\(\d+[;\t]\d|[,;>][,;]$/;

export function isMapfPlan(input: Input, [first]: readonly Span[]): boolean {
  if (/^"?(?:agent\s*\d+\s*:|0\s*:\s*\(\s*\d)/i.test(first.text)) return true;
  return SETTING.test(first.text) && /^ *"?solution *="?[,;\t ]*$/im.test(input.text);
}

/** Another planner's plan, and no other format: a fleet's result, or one of the option `kind`. */
export function parseMapfPlan(source: Source, options?: ParseOptions): Result {
  return readMapfPlan(new Input(source, options)).result;
}

/** `movers` are the starts and goals that LaCAM writes above its plan. */
export function readMapfPlan(input: Input): { result: Result; movers?: Mover[] } {
  const ends = new Map<string, Cell[]>();
  const movers: Steps[] = [];
  let count = 0;
  let isByMover: boolean | undefined;
  for (const line of input.lines()) {
    if (count === 0 && SETTING.test(line.text)) {
      const [opening, key] = /^(starts|goals) *= *(?=\()/i.exec(line.text) ?? [];
      if (!opening) continue;
      const cells: Cell[] = [];
      forEachPose(input, line, opening.length, (x, y) => cells.push({ x, y }));
      ends.set(key.toLowerCase(), cells);
      continue;
    }
    const [label, agent, number] = LABEL.exec(line.text) ?? [];
    isByMover ??= agent !== undefined;
    if (!label || isByMover !== (agent !== undefined) || Number(number) !== count)
      throw input.expected(
        line.offset,
        `a line that starts with "${isByMover ? 'Agent ' : ''}${count}:"`,
        adviceOn(line.text),
      );
    let length = 0;
    forEachPose(input, line, label.length, (x, y, facing) => {
      const index = isByMover ? count : length;
      if (index === LIMITS.rooksToPlan)
        throw input.tooLarge(
          line.offset,
          `the plan is above the limit of ${grouped(LIMITS.rooksToPlan)} movers`,
        );
      if (isByMover || count === 0) movers[index] ??= new Steps();
      movers[index]?.add(isByMover ? y : x, isByMover ? x : y, facing);
      length++;
    });
    if (!isByMover && length !== movers.length)
      throw input.error(
        line.offset,
        `this tick has ${counted(length, 'mover')}, but the first has ${grouped(movers.length)}`,
      );
    count++;
  }
  const [starts = [], goals = []] = [ends.get('starts'), ends.get('goals')];
  const result = planResult(input, movers);
  if (starts.length === 0 || starts.length !== goals.length) return { result };
  return { result, movers: starts.map((start, i) => ({ start, goal: goals[i] })) };
}

function adviceOn(line: string): string | undefined {
  if (!SPREADSHEET_TRACE.test(line)) return undefined;
  return "a spreadsheet seems to have saved this plan; give the planner's own file";
}

/** Visits the one or more cells of a line, from `start` on. Captures would double the time. */
function forEachPose(
  input: Input,
  { text, offset }: Span,
  start: number,
  visit: (x: number, y: number, facing?: number) => void,
): void {
  const pose =
    /\(\s*-?\d{1,9}\s*,\s*-?\d{1,9}\s*(?:,\s*[XY]_(?:PLUS|MINUS)\s*)?\)\s*(?:->|[,;])?\s*/iy;
  let at = (pose.lastIndex = start);
  const isDigit = (): boolean => (text.charCodeAt(at) ^ ZERO) < 10;
  const nextNumber = (): number => {
    while (!isDigit()) at++;
    const sign = text[at - 1] === '-' ? -1 : 1;
    let value = 0;
    while (isDigit()) value = 10 * value + sign * (text.charCodeAt(at++) - ZERO);
    return value;
  };
  do {
    if (!pose.test(text))
      throw input.expected(offset + at, 'a cell such as (2,0) or (2,0,X_PLUS)', adviceOn(text));
    const [x, y] = [nextNumber(), nextNumber()];
    const heading = text[at] === ')' ? null : /\w+/.exec(text.slice(at, pose.lastIndex));
    visit(x, y, heading ? HEADINGS.indexOf(heading[0].toUpperCase()) : undefined);
    at = pose.lastIndex;
  } while (at < text.length);
}

/**
 * Lines such as `0:(5,16),(21,29),`, without line ends, and with headings if the movers turn. It
 * throws before the first, or never.
 */
export function formatMapfPlan(result: Result): Iterable<string> {
  const checked = readResult(result);
  if (!hasPlan(checked))
    throw unsupported('status', `a result that is ${checked.status} has no plan to write`);
  if (!('tracks' in checked))
    throw unsupported('kind', 'a path has no ticks to write; plan it as kind "route"');
  const { tracks } = checked;
  const lastTick = tracks.reduce((last, track) => Math.max(last, trackEnd(track)), 0);
  const leastBytes = (lastTick + 1) * ('0:\n'.length + tracks.length * '(0,0),'.length);
  if (leastBytes > LIMITS.fileBytes) {
    const size = `${counted(lastTick, 'tick')} of ${counted(tracks.length, 'mover')}`;
    throw tooLarge('tracks', `${size}, at a line a tick, are above the limit of 256 MB for a file`);
  }
  return {
    *[Symbol.iterator]() {
      const movers = tracks.map(positions);
      for (let tick = 0; tick <= lastTick; tick++)
        yield `${tick}:${movers.map((mover) => mover.next().value).join('')}`;
    },
  };
}

/** Where a mover is at tick 0, 1, 2 and so on for ever. */
function* positions({ start, startTime, facing, legs }: Track): Generator<string, never> {
  let cell = start;
  const written = (): string =>
    `(${cell.x},${cell.y}${facing ? `,${HEADINGS[FACINGS.indexOf(facing)]}` : ''}),`;
  for (let tick = 0; tick <= startTime; tick++) yield written();
  for (const leg of legs) {
    const [from, ticks] = [cell, legTicks(leg)];
    for (let tick = 1; tick <= ticks; tick++) {
      cell = cellAlong(leg, from, tick);
      if (tick === ticks) facing = facingAfter(leg) ?? facing;
      yield written();
    }
  }
  for (const last = written(); ;) yield last;
}
