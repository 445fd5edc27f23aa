/** The kinds of work, and the dealer of each. */
import { invalid, tooLarge, unexpected } from '../../model/errors.js';
import { cellAt } from '../../model/grid/data.js';
import { readGrid } from '../../model/grid/grid.js';
import type { Cell } from '../../model/grid/types.js';
import {
  type Deal,
  DEALS,
  MOST_OPEN_TASKS,
  poolSize,
  readReveal,
  readTasks,
} from '../../model/league.js';
import { readCells } from '../../model/read/cells.js';
import { isRecord, readChoice, readFields, readTick, readWhole } from '../../model/read/values.js';
import { grouped } from '../../model/text.js';
import type { Dealer, Desk } from './dealer.js';
import { Deliveries } from './deliveries.js';
import { Pool } from './pool.js';
import { Queues } from './queues.js';
import { RandomGoals } from './random-goals.js';

export type Work =
  /** Random cells that the mover can reach and come back from. */
  | { kind: 'goals' }
  /** From a random shelf to a station, with `dwell` ticks at each. `pool` jobs are open at once. */
  | {
      kind: 'deliveries';
      stations: readonly Cell[];
      shelves?: readonly Cell[];
      dwell?: number;
      pool?: number;
    }
  /** A list of tasks, each the cells to visit in order. `reveal` are open at once for each mover. */
  | { kind: 'tasks'; tasks: readonly (readonly Cell[])[]; deal?: Deal; reveal?: number };

const PATH = 'options.work';
/** As in the League: with some jobs to spare, a mover that comes free can take one near it. */
const JOBS_A_MOVER = 1.5;

export function dealerFor(work: unknown, desk: Desk): { dealer: Dealer; stations: Cell[] } {
  if (!isRecord(work)) throw unexpected(PATH, 'an object', work);
  const kind = readChoice(work.kind, `${PATH}.kind`, ['goals', 'deliveries', 'tasks']);
  if (kind === 'deliveries') return forDeliveries(work, desk);
  if (kind === 'tasks') return { dealer: forTasks(work, desk), stations: [] };
  readFields(work, PATH, ['kind']);
  return { dealer: new RandomGoals(desk), stations: [] };
}

function forDeliveries(work: unknown, desk: Desk): { dealer: Dealer; stations: Cell[] } {
  const fields = readFields(work, PATH, ['kind', 'stations', 'shelves', 'dwell', 'pool']);
  const { size } = readGrid(desk.fleet.grid);
  const cellsOf = (key: string): Cell[] => {
    const cells = readCells(fields[key], `${PATH}.${key}`, size);
    if (cells.length === 0) throw invalid(`${PATH}.${key}`, 'expected at least one cell');
    return Array.from(cells, (cell) => cellAt(cell, size.width));
  };
  const stations = cellsOf('stations');
  const shelves = fields.shelves === undefined ? undefined : cellsOf('shelves');
  const source = new Deliveries(
    desk,
    stations,
    shelves,
    readTick(fields.dwell ?? 0, `${PATH}.dwell`),
  );
  const pool = readWhole(
    fields.pool ?? Math.ceil(JOBS_A_MOVER * desk.fleet.ids.length),
    `${PATH}.pool`,
  );
  if (pool > MOST_OPEN_TASKS)
    throw tooLarge(`${PATH}.pool`, `at most ${grouped(MOST_OPEN_TASKS)} jobs may be open at once`);
  return { dealer: new Pool(desk, source, pool), stations };
}

function forTasks(work: unknown, desk: Desk): Dealer {
  const fields = readFields(work, PATH, ['kind', 'tasks', 'deal', 'reveal']);
  const movers = desk.fleet.ids.length;
  const tasks = readTasks(fields.tasks, `${PATH}.tasks`, readGrid(desk.fleet.grid));
  const deal = readChoice(fields.deal, `${PATH}.deal`, DEALS, 'roundrobin');
  const reveal = readReveal(fields.reveal, `${PATH}.reveal`, deal, movers);
  if (deal !== 'pool') return new Queues(desk, tasks, deal, reveal);
  let dealt = 0;
  const next = (): { goal: Cell }[] => tasks[dealt++ % tasks.length].map((goal) => ({ goal }));
  return new Pool(desk, { next, keepsAll: true }, poolSize(reveal, movers));
}
