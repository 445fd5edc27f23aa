/** Who is who in a fleet: each mover's name and goals, and which movers a picture follows. */
import { invalid, unexpected } from '../model/errors.js';
import { cellAt } from '../model/grid/data.js';
import type { Cell } from '../model/grid/types.js';
import type { CheckedFleet } from '../model/kinds/fleet.js';
import { readCell } from '../model/read/cells.js';
import { type Fields, readFields, readList, readTick, readWhole } from '../model/read/values.js';
import { closestWord, counted, quote } from '../model/text.js';
import { lastWhere } from './motion.js';

/** From `tick` on, `mover` has this goal, or none. */
export interface GoalChange {
  tick: number;
  mover: number;
  goal?: Cell;
}

/** Only a fleet takes these. */
export interface FleetPictureOptions {
  /** Pick out these movers, by index or by name. The others are drawn plain, with no goals. */
  follow?: readonly (number | string)[];
  /** For a running fleet: its goals as they change, shown in place of the problem's. */
  goals?: readonly GoalChange[];
}

export const FLEET_OPTION_KEYS = ['follow', 'goals'];

export interface Member {
  /** Its index among the problem's movers. */
  readonly id: number;
  readonly name?: string;
  /** In order of their ticks, from tick 0. */
  readonly goals: Omit<GoalChange, 'mover'>[];
}

export interface Fleet {
  /** All movers, unless some were picked out. */
  readonly followed: readonly Member[];
  readonly others: readonly Member[];
  /** Whether its goals change, so that the figures of a plan mean nothing. */
  readonly isRunning: boolean;
}

export function goalAt({ goals }: Member, tick: number): Cell | undefined {
  return goals[lastWhere(goals, (change) => change.tick <= tick)].goal;
}

export function readFleet(problem: CheckedFleet, options: Fields): Fleet {
  const { size } = problem.grid;
  const isRunning = options.goals !== undefined;
  const members = Array.from(problem.goals, (goal, id): Member => ({
    id,
    name: problem.names[id],
    goals: [{ tick: 0, goal: isRunning ? undefined : cellAt(goal, size.width) }],
  }));
  for (const [i, change] of readList(options.goals ?? [], 'options.goals').entries()) {
    const path = `options.goals[${i}]`;
    const { tick, mover, goal } = readFields(change, path, ['tick', 'mover', 'goal']);
    memberAt(members, mover, `${path}.mover`).goals.push({
      tick: readTick(tick, `${path}.tick`),
      goal: goal === undefined ? goal : cellAt(readCell(goal, `${path}.goal`, size), size.width),
    });
  }
  if (isRunning) for (const { goals } of members) goals.sort((a, b) => a.tick - b.tick);

  const picks = Array.from(readList(options.follow ?? [], 'options.follow'));
  const picked = new Set(picks.flatMap((pick, i) => membersFor(members, pick, i)));
  const isFollowed = (member: Member): boolean => picked.size === 0 || picked.has(member);
  const others = members.filter((member) => !isFollowed(member));
  return { followed: members.filter(isFollowed), others, isRunning };
}

function memberAt(members: readonly Member[], index: unknown, path: string): Member {
  const id = readWhole(index, path);
  if (id < members.length) return members[id];
  const count = counted(members.length, 'mover');
  throw invalid(path, `there is no mover ${id}; the fleet has ${count}, counted from 0`);
}

/** Several movers may share a name, as the members of a team do. */
function membersFor(members: readonly Member[], pick: unknown, i: number): Member[] {
  const path = `options.follow[${i}]`;
  if (typeof pick === 'number') return [memberAt(members, pick, path)];
  if (typeof pick !== 'string') throw unexpected(path, "a mover's index or name", pick);
  const named = members.filter(({ name }) => name === pick);
  if (named.length > 0) return named;
  const near = closestWord(pick, [...new Set(members.flatMap(({ name }) => name ?? []))]);
  const advice = near === undefined ? '' : `; did you mean ${quote(near)}?`;
  throw invalid(path, `no mover is named ${quote(pick)}${advice}`);
}
