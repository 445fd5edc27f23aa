/** A pool of open jobs that is kept full. The fleet chooses who does which. */
import type { Errand } from '../../fleet/index.js';
import type { Cell } from '../../model/grid/types.js';
import { type Dealer, type Desk, goalsOf, isCutOff, type Job } from './dealer.js';

/** Where a pool's jobs come from. */
export interface Source {
  /** Nothing, if no job can be done as the map is now. */
  next(): readonly Errand[] | undefined;
  /** Whether a job out of reach is to be kept all the same. */
  readonly keepsAll: boolean;
  /** Tells it which cells some mover can reach. */
  survey?(isReached: (cell: Cell) => boolean): void;
  close?(job: Job): void;
}

export class Pool implements Dealer {
  /** By the fleet's id for each. */
  readonly #open = new Map<number, Job>();
  readonly #fleetIds = new Map<Job, number>();

  constructor(
    private readonly desk: Desk,
    private readonly source: Source,
    private readonly size: number,
  ) {}

  jobOf(mover: number, finished: ReadonlyMap<number, number>): Job | undefined {
    const id = finished.get(mover) ?? this.desk.fleet.job(mover);
    const job = id === undefined ? undefined : this.#open.get(id);
    if (!job) return undefined;
    // One that was taken from its mover starts again from its first errand.
    if (job.mover !== mover) [job.mover, job.reached] = [mover, 0];
    return job;
  }

  close(job: Job): void {
    this.#open.delete(this.#fleetIds.get(job)!);
    this.#fleetIds.delete(job);
    this.source.close?.(job);
  }

  topUp(): void {
    while (this.#open.size < this.size) {
      const errands = this.source.next();
      if (!errands) return;
      const id = this.desk.fleet.addJob(errands);
      const job = this.desk.open(errands);
      this.#open.set(id, job);
      this.#fleetIds.set(job, id);
    }
  }

  review(): void {
    if (this.desk.isRebuilt || !this.source.keepsAll) this.#dropHopeless();
    this.topUp();
  }

  #dropHopeless(): void {
    const { desk } = this;
    const { fleet, reach } = desk;
    const isReached = reach.fromAny(fleet.ids.map((id) => fleet.position(id)));
    this.source.survey?.(isReached);
    const stuck = new Set(fleet.ids.filter((id) => isCutOff(desk, id)).map((id) => fleet.job(id)));
    for (const [id, job] of this.#open) {
      const left = job.errands.slice(job.reached);
      if (!stuck.has(id) && left.every((errand) => goalsOf(errand).some(isReached))) continue;
      fleet.cancelJob(id);
      this.close(job);
      desk.drop(job);
    }
  }
}
