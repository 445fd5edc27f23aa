/**
 * A worker that is searching hears nothing, and no memory is shared through which to stop it. So a
 * fleet's best plan is sent ahead as it changes, and an abort is answered here, from that copy.
 */
import { GridmovesError } from '../model/errors.js';
import type { GridData } from '../model/grid/data.js';
import { withArrays } from '../model/kinds/fields.js';
import { MOVER_KEYS } from '../model/kinds/fleet.js';
import { figureOf, KINDS, objectiveOf, readProblem } from '../model/kinds/index.js';
import type { Problem } from '../model/problem-types.js';
import { type Fields, isRecord } from '../model/read/values.js';
import type { Figure } from '../model/kinds/kind.js';
import type { Kind, Result, Track } from '../model/result-types.js';
import { aborted } from '../search/budget.js';
import type { News } from './exchange.js';
import type { FleetPlan, Job, PlanUpdate, Report } from './messages.js';
import {
  type AsyncOptions,
  type CheckedAsyncOptions,
  type FleetAsyncOptions,
  readAsyncOptions,
} from './options.js';
import { type PackedTrack, unpackTrack } from './packed-tracks.js';
import { channel } from './platform.js';
import { type Client, Pool, type Worker } from './pool.js';

const MILLISECONDS_BETWEEN_PLANS = 250;
/** So that runs with the seeds 0, 1, 2 and so on have no thread in common. */
const SEEDS_APART = 1_000_003;

let pool: Pool | undefined;

/** As `solve`, but in a worker. The problem is checked and copied before this returns. */
export function solveAsync<P extends Problem>(
  problem: P,
  options?: 'fleet' extends P['kind'] ? FleetAsyncOptions : AsyncOptions,
): Promise<Extract<Result, { kind: P['kind'] }>>;
export function solveAsync(problem: Problem, options?: AsyncOptions): Promise<Result> {
  return new Promise((resolve, reject) => {
    new Call(withArrays(problem), options, (pool ??= new Pool()), resolve, reject).begin();
  });
}

class Call implements Client {
  readonly threads: number;
  readonly grid: GridData | undefined;

  readonly #isGridKept: boolean;
  readonly #options: CheckedAsyncOptions;
  readonly #job: Job;
  readonly #figure: Figure;
  #leader: Worker | undefined;
  #isSettled = false;

  #plan: PlanUpdate | undefined;
  /** Unpacked as they come, so that an abort has nothing left to do. `onPlan` gets its own. */
  readonly #tracks: Track[] = [];
  readonly #packed: PackedTrack[] = [];
  #shown = { cost: Infinity, at: -Infinity };

  constructor(
    problem: Problem,
    options: unknown,
    private readonly pool: Pool,
    private readonly resolve: (result: Result) => void,
    private readonly reject: (error: unknown) => void,
  ) {
    const checked = readProblem(problem);
    const { signal, threads, onPlan, onProgress, plain } = (this.#options = readAsyncOptions(
      checked.kind,
      options,
    ));
    this.threads = threads;
    this.grid = 'grid' in checked ? checked.grid : undefined;
    this.#isGridKept = 'grid' in problem && 'isWall' in problem.grid;
    this.#figure = objectiveOf(checked).figure;
    this.#job = {
      problem: copyProblem(problem, checked.kind),
      options: copy(plain) as Job['options'],
      wantsProgress: onProgress !== undefined,
      wantsPlans: signal !== undefined || onPlan !== undefined,
    };
  }

  begin(): void {
    const { signal } = this.#options;
    if (signal?.aborted) this.#abort();
    if (this.#isSettled) return;
    signal?.addEventListener('abort', this.#abort);
    this.pool.enter(this);
  }

  start(workers: readonly Worker[]): void {
    this.#leader = workers[0];
    const channels = workers.slice(1).map(() => channel<News>());
    workers.forEach((worker, index) => {
      const grid = this.grid && worker.grids.send(this.grid, this.#isGridKept);
      if (workers.length === 1) return worker.run({ ...this.#job, grid });
      const ports = index === 0 ? channels.map(([near]) => near) : [channels[index - 1][1]];
      const seed = (this.#job.options.seed ?? 0) + index * SEEDS_APART;
      const options = { ...this.#job.options, seed };
      const team = { thread: { index, count: workers.length }, ports };
      worker.run({ ...this.#job, grid, options, team }, ports);
    });
  }

  hear({ progress, plan, end }: Report, worker: Worker): void {
    const { onPlan, onProgress, signal } = this.#options;
    // A helper's plans come through the leader. A proof that there is none counts from anyone.
    if (worker !== this.#leader && end?.result?.status !== 'impossible') return;
    if (end?.refusal) {
      const { code, detail, path, hints } = end.refusal;
      return this.fail(new GridmovesError(code, detail, { path }, hints));
    }
    if (end?.result) return this.#finish(end.result);
    if (plan) {
      this.#plan = plan;
      for (const [mover, packed] of plan.tracks) {
        this.#tracks[mover] = unpackTrack(packed);
        if (onPlan) this.#packed[mover] = packed;
      }
    }
    try {
      if (signal?.aborted) this.#abort();
      if (progress && !this.#isSettled) onProgress?.(progress);
      if (!this.#isSettled) this.#showPlan(end !== undefined);
    } catch (error) {
      this.fail(error);
    }
    if (end && !this.#isSettled) this.#finish(this.#best()!);
  }

  fail(error: unknown): void {
    this.#settle();
    this.reject(error);
  }

  readonly #abort = (): void => {
    // A plan to improve on is the best so far, but only the worker can say that it is legal.
    if (!this.#plan && this.#job.options.from) return;
    this.#finish(this.#best() ?? aborted(this.#job.problem.kind));
  };

  #finish(result: Result): void {
    this.#settle();
    this.resolve(result);
  }

  #settle(): void {
    this.#isSettled = true;
    this.#options.signal?.removeEventListener('abort', this.#abort);
    this.pool.leave(this);
  }

  #best(): FleetPlan | undefined {
    return this.#plan && { ...this.#plan, tracks: this.#tracks };
  }

  #showPlan(isLast: boolean): void {
    const { onPlan } = this.#options;
    if (!onPlan || !this.#plan) return;
    const [cost, at] = [figureOf({ ...this.#plan, tracks: [] }, this.#figure), performance.now()];
    const isDue = isLast || at >= this.#shown.at + MILLISECONDS_BETWEEN_PLANS;
    if (!isDue || cost >= this.#shown.cost) return;
    this.#shown = { cost, at };
    onPlan({ ...this.#plan, tracks: this.#packed.map(unpackTrack) });
  }
}

/** A cell or a mover may be any object, such as a sprite, so only what is read of it is taken. */
function copyProblem(problem: object, kind: Kind): Job['problem'] {
  const pick = (from: Fields, keys: readonly string[]): Fields =>
    Object.fromEntries(keys.map((key) => [key, copy(from[key])]));
  const { movers } = problem as { movers?: Fields[] };
  const keys = KINDS[kind].keys.filter((key) => key !== 'grid' && key !== 'movers');
  const copied = movers && { movers: movers.map((mover) => pick(mover, MOVER_KEYS)) };
  return { kind, ...pick(problem as Fields, keys), ...copied };
}

function copy(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copy);
  if (!isRecord(value)) return value;
  if ('x' in value) return { x: value.x, y: value.y };
  const copied: Record<string, unknown> = {};
  for (const key of Object.keys(value)) copied[key] = copy(value[key]);
  return copied;
}
