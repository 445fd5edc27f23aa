/** Checks that a plan fits the problem it is drawn on. Whether it is legal is for `verify`. */
import { invalid, tooLarge, unexpected } from '../model/errors.js';
import type { GridSize } from '../model/grid/data.js';
import type { Cell } from '../model/grid/types.js';
import type { Waypoint } from '../model/kinds/path.js';
import { readCoordinates } from '../model/read/cells.js';
import type { Result, Track } from '../model/result-types.js';
import { counted, describeCell } from '../model/text.js';
import { forEachMove, type Motion, motionOf, trackThrough } from './motion.js';

/** `result` has passed `readOutcome`. A path gives one motion, and so does a closest path. */
export function readMotions(result: Result, size: GridSize, starts: readonly Cell[]): Motion[] {
  if (result.status === 'stopped') return [];
  if (result.status === 'impossible') {
    const closest = result.kind === 'path' ? result.closest : undefined;
    return closest
      ? [readPath(closest.waypoints, 'result.closest.waypoints', size, starts[0])]
      : [];
  }
  if (result.kind === 'path')
    return [readPath(result.waypoints, 'result.waypoints', size, starts[0])];
  if (result.tracks.length !== starts.length)
    throw unexpected('result.tracks', counted(starts.length, 'track'), result.tracks);
  return result.tracks.map((track, i) => readMotion(track, `result.tracks[${i}]`, size, starts[i]));
}

function readMotion(track: Track, path: string, size: GridSize, start: Cell): Motion {
  requireStart(track.start, `${path}.start`, start);
  const motion = motionOf(track);
  if (motion.endTime > Number.MAX_SAFE_INTEGER)
    throw tooLarge(path, 'the track runs past tick 2^53');
  forEachMove(motion, (from, { x, y }) => {
    if (x < 0 || y < 0 || x >= size.width || y >= size.height)
      throw invalid(path, `the track leaves the grid after ${describeCell(from)}`);
  });
  return motion;
}

function readPath(
  waypoints: readonly Waypoint[],
  path: string,
  size: GridSize,
  start: Cell,
): Motion {
  if (waypoints.length === 0) throw unexpected(path, 'at least one cell', waypoints);
  const { xs, ys } = readCoordinates(waypoints, path, size);
  requireStart(waypoints[0], `${path}[0]`, start);
  for (let i = 1; i < xs.length; i++) {
    if (waypoints[i].link !== undefined) continue;
    const [dx, dy] = [xs[i] - xs[i - 1], ys[i] - ys[i - 1]];
    if (dx !== 0 && dy !== 0 && Math.abs(dx) !== Math.abs(dy))
      throw invalid(`${path}[${i}]`, 'no straight or 45° line leads here from the last one');
  }
  return motionOf(trackThrough(waypoints));
}

function requireStart(found: Cell, path: string, start: Cell): void {
  if (found.x === start.x && found.y === start.y) return;
  const [planned, asked] = [describeCell(found), describeCell(start)];
  throw invalid(path, `the plan starts on ${planned}, but the problem on ${asked}`);
}
