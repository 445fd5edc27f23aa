/** The workers, which are started when first needed and kept warm between calls. */
import type { GridData } from '../model/grid/data.js';
import { GridSender } from './grids.js';
import type { Job, Order, Report } from './messages.js';
import { countCores, startThread, type WorkerHandle } from './platform.js';

/** Starting a worker costs more than most jobs, so one that is told to stop gets this long to end. */
const GRACE_MILLISECONDS = 100;
/** Even with fewer cores: a short call should not have to wait for a few long ones. */
const LEAST_AT_ONCE = 4;

/** A call that needs workers. */
export interface Client {
  readonly threads: number;
  readonly grid: GridData | undefined;
  start(workers: readonly Worker[]): void;
  hear(report: Report, worker: Worker): void;
  fail(error: unknown): void;
}

export class Worker {
  readonly grids = new GridSender();
  /** Absent when it is idle, or is ending a job that nobody waits for. */
  client: Client | undefined;

  readonly #pool: Pool;
  readonly #thread: WorkerHandle<Order>;
  #hasBegun = false;
  #deadline: ReturnType<typeof setTimeout> | undefined;

  constructor(pool: Pool) {
    this.#pool = pool;
    this.#thread = startThread<Report, Order>(
      (report) => this.#hear(report),
      (cause) => this.#end(new Error(`The worker of solveAsync died: ${cause}`)),
    );
  }

  run(job: Job, transfer?: readonly unknown[]): void {
    this.#hasBegun = false;
    this.#thread.keepAlive(true);
    try {
      this.#thread.post(job, transfer);
    } catch (error) {
      this.#end(error);
    }
  }

  /** A fleet's search hears this. Any other runs on, until it ends or its grace does. */
  dismiss(): void {
    this.client = undefined;
    this.#thread.post('stop');
    this.#startGrace();
  }

  /** Not before the search begins, or a run of aborts would never let a worker get ready. */
  #startGrace(): void {
    if (this.#hasBegun) this.#deadline ??= setTimeout(() => this.#end(), GRACE_MILLISECONDS);
  }

  #hear(report: Report): void {
    const { client } = this;
    if (report.hasBegun) this.#hasBegun = true;
    if (report.end) {
      this.#rest();
      this.#thread.keepAlive(false);
      this.#pool.takeBack(this);
    } else if (!client) this.#startGrace();
    client?.hear(report, this);
  }

  #rest(): void {
    clearTimeout(this.#deadline);
    this.client = this.#deadline = undefined;
  }

  #end(error?: unknown): void {
    const { client } = this;
    this.#rest();
    this.#hasBegun = false;
    this.#thread.terminate();
    this.#pool.drop(this);
    client?.fail(error);
  }

  retire(): void {
    this.#end();
  }
}

export class Pool {
  readonly #atOnce = Math.max(LEAST_AT_ONCE, countCores());
  readonly #idle = new Set<Worker>();
  readonly #busy = new Set<Worker>();
  /** In order of arrival. */
  readonly #waiting = new Set<Client>();

  enter(client: Client): void {
    this.#waiting.add(client);
    this.#serve();
  }

  leave(client: Client): void {
    this.#waiting.delete(client);
    for (const worker of this.#busy) if (worker.client === client) worker.dismiss();
  }

  takeBack(worker: Worker): void {
    if (!this.#busy.delete(worker)) return;
    this.#idle.add(worker);
    if (this.#idle.size > this.#atOnce) worker.retire();
    this.#serve();
  }

  drop(worker: Worker): void {
    this.#idle.delete(worker);
    if (this.#busy.delete(worker)) this.#serve();
  }

  #serve(): void {
    for (const client of this.#waiting) {
      const busy = [...this.#busy];
      const clients = new Set(busy.map((worker) => worker.client));
      // One that was dismissed will be free sooner than a new one could start.
      const isOneDue = clients.has(undefined) && this.#idle.size < client.threads;
      if (isOneDue || clients.size >= this.#atOnce) return;
      this.#waiting.delete(client);
      this.#start(client);
    }
  }

  #start(client: Client): void {
    const { grid, threads } = client;
    const hasGrid = (worker: Worker): number => (grid && worker.grids.has(grid) ? 1 : 0);
    // Those that have the grid, and then those that worked last, whose code is warmest.
    const ranked = [...this.#idle].reverse().sort((a, b) => hasGrid(b) - hasGrid(a));
    const workers = ranked.slice(0, threads);
    try {
      while (workers.length < threads) workers.push(new Worker(this));
    } catch (error) {
      for (const worker of workers) worker.retire();
      return client.fail(error);
    }
    for (const worker of workers) {
      this.#idle.delete(worker);
      this.#busy.add(worker);
      worker.client = client;
    }
    client.start(workers);
  }
}
