/** `--metres`: the cells of the flags, and the plan, in the frame of a ROS map. */
import { type ParsedInput, toCell, toMetres } from '../../formats/index.js';
import { type Cell, followTrack, GridmovesError, type Result } from '../../index.js';
import { hasPlan } from '../../model/kinds/index.js';
import { flagName, type ProblemFlags } from '../commands/flags.js';
import { UsageError } from '../errors.js';

const CELL_FLAGS = ['start', 'goal', 'piece', 'target', 'mover', 'barrier', 'link'] as const;

/** The same flags, with a whole cell for each X,Y. */
export function inCells<Flags extends ProblemFlags>(map: ParsedInput, flags: Flags): Flags {
  if (flags.metres && !map.resolution) throw new UsageError('--metres needs a ROS map');
  const cellOf = ({ x, y }: Cell, flag: string): Cell => {
    if (!flags.metres) {
      if ([x, y].every((value) => Number.isInteger(value) && value >= 0)) return { x, y };
      const advice = map.resolution ? `; if ${x},${y} is in metres, pass --metres` : '';
      throw new UsageError(
        `${flag}: Expected X,Y: the column, then the row, both counted from 0${advice}`,
      );
    }
    try {
      return toCell(map, { x, y });
    } catch (error) {
      throw error instanceof GridmovesError ? new UsageError(`${flag}: ${error.detail}`) : error;
    }
  };
  const convert = (value: unknown, flag: string): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => convert(item, flag));
    if ('x' in value) return cellOf(value as Cell, flag);
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, convert(item, flag)]),
    );
  };
  return {
    ...flags,
    ...Object.fromEntries(CELL_FLAGS.map((key) => [key, convert(flags[key], flagName(key))])),
  };
}

/** A path's waypoints and length, or where and when each leg of each track ends. */
export type PlanInMetres =
  { length: number; waypoints: Cell[] } | { tracks: (Cell & { tick: number })[][] };

export function planInMetres(map: ParsedInput, result: Result): PlanInMetres | undefined {
  const plan = hasPlan(result) ? result : 'closest' in result ? result.closest : undefined;
  if (!plan) return undefined;
  if ('waypoints' in plan) {
    const waypoints = plan.waypoints.map((cell) => toMetres(map, cell));
    const length = waypoints.reduce((sum, { x, y }, i) => {
      const from = waypoints[Math.max(0, i - 1)];
      return sum + Math.hypot(x - from.x, y - from.y);
    }, 0);
    return { length: Number(length.toFixed(6)), waypoints };
  }
  const tracks = plan.tracks.map(({ start: cell, startTime: tick, legs }) => [
    { ...toMetres(map, cell), tick },
    ...legs.map((leg) => {
      const { at, endTime } = followTrack({ start: cell, startTime: tick, legs: [leg] });
      [cell, tick] = [at(endTime), endTime];
      return { ...toMetres(map, cell), tick };
    }),
  ]);
  return { tracks };
}

export function describeInMetres(plan: PlanInMetres): string {
  const point = ({ x, y }: Cell): string => `${x},${y}`;
  if ('waypoints' in plan)
    return `In metres, ${plan.length} long: ${plan.waypoints.map(point).join(' → ')}`;
  if (plan.tracks.length !== 1) return 'For the tracks in metres, pass --json.';
  return `In metres: ${plan.tracks[0].map((each) => `${point(each)} at tick ${each.tick}`).join(' → ')}`;
}
