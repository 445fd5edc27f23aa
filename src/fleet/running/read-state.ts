/** Reads a fleet's state from a list of movers, or from a save, which is checked like any input. */
import { invalid, unexpected } from '../../model/errors.js';
import { cellAt } from '../../model/grid/data.js';
import { quartersBetween } from '../../model/grid/facing.js';
import { COMMON_KEYS, readLimitedList } from '../../model/kinds/fields.js';
import { LIMITS } from '../../model/limits.js';
import { coordinatesOf, readCell, refuseSharedCells } from '../../model/read/cells.js';
import { readFacing } from '../../model/read/movement.js';
import { refuseMovementKeys } from '../../model/read/refusals.js';
import {
  checkFileHeader,
  type Fields,
  isRecord,
  readBoolean,
  readChoice,
  readFields,
  readList,
  readTick,
  readWhole,
} from '../../model/read/values.js';
import { describeCell } from '../../model/text.js';
import { LINK, TURN } from '../../space/space.js';
import { Floor, NOWHERE } from './floor.js';
import { Job, type RunningMover } from './mover.js';
import { addMove, movesByTick } from './schedule.js';
import {
  DEFAULT_SETTINGS,
  type ForbiddenSets,
  MOVER_KEYS,
  readErrands,
  readFleetRules,
  readJobErrands,
  readMover,
  readRunningGrid,
  readSettings,
  SETTING_KEYS,
} from './spec.js';
import { JobPool } from './work/jobs.js';
import type { FleetState } from './save.js';

/** `minimize` means nothing here, and is let by so that a problem for `planFleet` will do. */
const KEYS = ['grid', 'movers', 'diagonals', 'turnTicks', 'following', 'minimize', ...COMMON_KEYS];
const SAVE_KEYS = [...KEYS, ...SETTING_KEYS, 'tick', 'nextId', 'nextJob', 'jobs'];
const SAVED_MOVER_KEYS = [
  ...MOVER_KEYS,
  'id',
  'stuckFor',
  'errands',
  'dwellsUntil',
  'moves',
  'done',
];

export function readState(value: unknown, options: unknown = {}): FleetState {
  if (!isRecord(value)) throw unexpected('', 'a grid and its movers, or a saved fleet', value);
  const isSave = 'tick' in value || 'nextId' in value;
  checkFileHeader(value);
  readChoice(value.kind, 'kind', ['fleet'], 'fleet');
  refuseMovementKeys(value, 'createFleet');
  const fields = readFields(value, '', isSave ? SAVE_KEYS : KEYS);
  readChoice(fields.minimize, 'minimize', ['sumOfCosts', 'ticks'], 'ticks');
  const floor = new Floor(readRunningGrid(fields.grid), readFleetRules(fields));
  const list = readLimitedList(fields.movers, 'movers', LIMITS.movers, 'a list of movers');
  const given = readFields(options, 'options', SETTING_KEYS);
  const { nextJob = 0, jobs = [] } = fields;
  const state: FleetState = {
    floor,
    settings: readSettings(given, 'options.', readSettings(fields, '', DEFAULT_SETTINGS)),
    movers: new Map(),
    pool: new JobPool(),
    tick: isSave ? readTick(fields.tick, 'tick') : 0,
    nextId: isSave ? readWhole(fields.nextId, 'nextId') : list.length,
    nextJob: readWhole(nextJob, 'nextJob'),
  };

  const sets: ForbiddenSets = new Map();
  let lastId = -1;
  const movers = Array.from(list, (entry, i) => {
    const path = `movers[${i}]`;
    const own = readFields(entry, path, isSave ? SAVED_MOVER_KEYS : MOVER_KEYS);
    lastId = isSave ? readId(own.id, `${path}.id`, lastId, state.nextId, 'nextId') : i;
    const mover = readMover(own, path, floor, lastId, sets);
    if (isSave) readProgress(own, path, mover, state);
    state.movers.set(mover.id, mover);
    return mover;
  });
  const starts = Int32Array.from(movers, (mover) => floor.space.cellOf(mover.state));
  refuseSharedCells(coordinatesOf(starts, floor.grid.size), 'movers', '.start');
  refuseClashes(floor, movers);
  readJobs(jobs, state);
  return state;
}

function readId(
  value: unknown,
  path: string,
  lastId: number,
  limit: number,
  limitKey: string,
): number {
  const id = readWhole(value, path);
  if (id <= lastId) throw invalid(path, `ids must rise, but ${id} comes after ${lastId}`);
  if (id >= limit) throw invalid(path, `${id} is not below ${limitKey}, which is ${limit}`);
  return id;
}

function readProgress(
  fields: Fields,
  path: string,
  mover: RunningMover,
  { floor, tick }: FleetState,
): void {
  const { stuckFor = 0, errands, dwellsUntil = 0, moves = [], done = 0 } = fields;
  mover.stuckFor = readWhole(stuckFor, `${path}.stuckFor`);
  mover.dwellsUntil = readWhole(dwellsUntil, `${path}.dwellsUntil`);
  if (errands !== undefined && fields.goal !== undefined)
    throw invalid(`${path}.errands`, 'a mover has a goal or errands, not both');
  if (errands !== undefined) mover.errands = readErrands(errands, `${path}.errands`, floor);
  for (const [i, move] of readList(moves, `${path}.moves`).entries())
    readMove(move, `${path}.moves[${i}]`, mover, floor, tick);
  mover.done = readWhole(done, `${path}.done`);
  if (mover.done >= (mover.moves[0]?.ticks ?? 1))
    throw invalid(`${path}.done`, `no move under way can have had ${done} of its ticks`);
}

function readMove(
  value: unknown,
  path: string,
  mover: RunningMover,
  floor: Floor,
  tick: number,
): void {
  const { space, grid } = floor;
  const isTurn = isRecord(value) && 'facing' in value;
  const fields = readFields(value, path, isTurn ? ['facing', 'end'] : ['to', 'link', 'end']);
  const end = readWhole(fields.end, `${path}.end`, (mover.moves.at(-1)?.end ?? tick) + 1);
  const [from, facing] = [space.cellOf(mover.root), space.facingOf(mover.root)];
  const to = isTurn ? from : readCell(fields.to, `${path}.to`, grid.size);
  const faces = isTurn ? readFacing(fields.facing, `${path}.facing`) : facing;
  const isLink = readBoolean(fields.link, `${path}.link`, false);
  const way = isTurn ? TURN : floor.wayBetween(from, to, isLink);
  const turns = space.shift > 0;
  const isLegal = isTurn
    ? turns && quartersBetween(facing, faces) === 1
    : (way === LINK) === isLink && (isLink || !turns || way === 2 * facing);
  if (way === undefined || !isLegal || (!isTurn && mover.forbidden?.has(to)))
    throw invalid(
      path,
      `the mover cannot make this move from ${describeCell(cellAt(from, grid.size.width))}`,
    );
  const ticks = floor.ticksOf(from, to, way, mover.pace);
  addMove(floor, mover, {
    state: space.stateOf(to, faces),
    way,
    ticks,
    earliest: end - ticks,
    end,
    isPromised: true,
  });
}

/** Plays the promised moves through, and throws where two movers would meet. */
function refuseClashes(floor: Floor, movers: readonly RunningMover[]): void {
  const { space, grid, gap } = floor;
  const standing = new Map(movers.map((mover) => [space.cellOf(mover.state), mover]));
  for (const group of movesByTick(movers)) {
    const steps = group.filter(({ way }) => way !== TURN);
    const leaving = new Map(steps.map((step) => [step.from, step]));
    const corners = new Map<number, RunningMover>();
    for (const { from } of steps) standing.delete(from);
    for (const { mover, from, state, way } of steps) {
      const [to, corner] = [space.cellOf(state), floor.cornerOf(from, way)];
      const before = leaving.get(to);
      const swaps =
        before && space.cellOf(before.state) === from && way !== LINK && before.way !== LINK;
      const other =
        standing.get(to) ?? corners.get(corner) ?? (gap > 0 || swaps ? before?.mover : undefined);
      if (other)
        throw invalid(
          `movers[${movers.indexOf(mover)}].moves`,
          `the step to ${describeCell(cellAt(to, grid.size.width))} would meet mover ${other.id}`,
        );
      standing.set(to, mover);
      if (corner !== NOWHERE) corners.set(corner, mover);
    }
  }
}

function readJobs(value: unknown, { floor, movers, pool, nextJob, tick }: FleetState): void {
  let id = -1;
  for (const [i, entry] of readList(value, 'jobs').entries()) {
    const path = `jobs[${i}]`;
    const fields = readFields(entry, path, ['id', 'errands', 'addedAt', 'mover', 'reached']);
    id = readId(fields.id, `${path}.id`, id, nextJob, 'nextJob');
    const job = new Job(
      id,
      readJobErrands(fields.errands, `${path}.errands`, floor),
      readTick(fields.addedAt, `${path}.addedAt`),
    );
    if (job.addedAt > tick)
      throw invalid(`${path}.addedAt`, `${job.addedAt} is after the save's tick, ${tick}`);
    pool.add(job);
    const reached = fields.reached === undefined ? 0 : readWhole(fields.reached, `${path}.reached`);
    if (reached >= (fields.mover === undefined ? 1 : job.errands.length))
      throw invalid(
        `${path}.reached`,
        'an open job has errands left, and only a mover can have reached any',
      );
    if (fields.mover === undefined) continue;
    const mover = movers.get(readWhole(fields.mover, `${path}.mover`));
    if (!mover) throw invalid(`${path}.mover`, `there is no mover ${fields.mover}`);
    if (mover.errands.length > 0)
      throw invalid(`${path}.mover`, `mover ${mover.id} has other errands`);
    pool.give(job, mover);
    mover.errands.splice(0, reached);
    if (reached > 0) pool.advance(job, mover);
  }
}
