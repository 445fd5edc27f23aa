/** Checks that a result can be drawn. Whether its plan is legal is a question for `verify`. */
import { invalid, tooLarge, unexpected } from '../model/errors.js';
import type { GridSize } from '../model/grid-data.js';
import type { Cell } from '../model/grid-types.js';
import { type Coordinates, readCoordinates } from '../model/read-cells.js';
import { readTrack } from '../model/read-track.js';
import {
  checkFileHeader,
  type Fields,
  isRecord,
  readChoice,
  readList,
  readWhole,
} from '../model/read-values.js';
import type { Kind, Track } from '../model/result-types.js';
import { counted, describeCell, grouped } from '../model/text.js';
import { TrackBuilder } from '../model/track-builder.js';
import { trackEnd } from '../model/track.js';
import { forEachRun } from './walker.js';

export interface Plan {
  /** Empty when there is no plan. A path is a track that takes a step each tick. */
  readonly tracks: readonly Track[];
  readonly solved: boolean;
  /** The answer in a few words; absent without a result. */
  readonly answer?: string;
  /** Why there is no plan. */
  readonly message?: string;
}

export const NO_PLAN: Plan = { tracks: [], solved: false };

interface Setting {
  readonly kind: Kind;
  readonly size: GridSize;
  readonly starts: Coordinates;
}

export function readPlan(result: unknown, setting: Setting): Plan {
  if (result === undefined) return NO_PLAN;
  if (!isRecord(result)) throw unexpected('result', 'a result, as an object', result);
  checkFileHeader(result, 'result');
  readChoice(result.kind, 'result.kind', [setting.kind]);
  const status = readChoice(result.status, 'result.status', ['solved', 'impossible', 'stopped']);
  if (status !== 'solved') return readFailure(result, setting);
  const tracks =
    setting.kind === 'path' ? [readPath(result, 'result', setting)] : readTracks(result, setting);
  return { tracks, solved: true, answer: readAnswer(result, setting.kind) };
}

function readFailure(result: Fields, setting: Setting): Plan {
  const { message, closest } = result;
  if (typeof message !== 'string') throw unexpected('result.message', 'text', message);
  const hasPath = setting.kind === 'path' && closest !== undefined;
  return {
    tracks: hasPath ? [readPath(closest, 'result.closest', setting)] : [],
    solved: false,
    answer: result.status === 'stopped' ? 'Stopped' : 'Impossible',
    message,
  };
}

function readAnswer(result: Fields, kind: Kind): string {
  const whole = (key: string): number => readWhole(result[key], `result.${key}`);
  if (kind === 'route') return `Arrives at tick ${grouped(whole('arrival'))}`;
  if (kind !== 'path')
    return `${counted(whole('moves'), 'move')} in ${counted(whole('ticks'), 'tick')}`;
  const { cost } = result;
  if (typeof cost !== 'number' || !(cost >= 0))
    throw unexpected('result.cost', 'a number, 0 or more', cost);
  return `Cost ${grouped(Number(cost < 1 ? cost.toPrecision(3) : cost.toFixed(2)))}`;
}

function readTracks(result: Fields, { size, starts }: Setting): Track[] {
  const list = readList(result.tracks, 'result.tracks');
  if (list.length !== starts.xs.length)
    throw unexpected('result.tracks', counted(starts.xs.length, 'track'), list);
  return Array.from(list, (value, i) => {
    const path = `result.tracks[${i}]`;
    const track = readTrack(value, path);
    requireStart(track.start, `${path}.start`, starts, i);
    if (trackEnd(track) > Number.MAX_SAFE_INTEGER)
      throw tooLarge(path, 'the track runs past tick 2^53');
    forEachRun(track, (from, { x, y }) => {
      if (x < 0 || y < 0 || x >= size.width || y >= size.height)
        throw invalid(path, `the track leaves the grid after ${describeCell(from)}`);
    });
    return track;
  });
}

function readPath(value: unknown, path: string, { size, starts }: Setting): Track {
  if (!isRecord(value)) throw unexpected(path, 'a path, as an object', value);
  const listPath = `${path}.waypoints`;
  const list = readList(value.waypoints, listPath, 'a list of cells');
  if (list.length === 0) throw unexpected(listPath, 'at least one cell', list);
  const { xs, ys } = readCoordinates(list, listPath, size);
  const builder = new TrackBuilder({ x: xs[0], y: ys[0] });
  requireStart(builder.track.start, `${listPath}[0]`, starts, 0);
  for (let i = 1; i < xs.length; i++) {
    const [dx, dy] = [xs[i] - xs[i - 1], ys[i] - ys[i - 1]];
    if (dx !== 0 && dy !== 0 && Math.abs(dx) !== Math.abs(dy))
      throw invalid(`${listPath}[${i}]`, 'no straight or 45° line leads here from the last one');
    builder.move(Math.sign(dx), Math.sign(dy), Math.max(Math.abs(dx), Math.abs(dy)));
  }
  return builder.track;
}

function requireStart(found: Cell, path: string, { xs, ys }: Coordinates, i: number): void {
  if (found.x === xs[i] && found.y === ys[i]) return;
  const start = describeCell({ x: xs[i], y: ys[i] });
  throw invalid(path, `the plan starts on ${describeCell(found)}, but the problem on ${start}`);
}
