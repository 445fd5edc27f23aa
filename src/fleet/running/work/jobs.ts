/** The open jobs, and who has which. */
import type { Job, RunningMover } from '../mover.js';

/** Jobs by the cells of their first errand. */
class JobsByCell {
  readonly #jobs = new Map<number, Set<Job>>();

  get isEmpty(): boolean {
    return this.#jobs.size === 0;
  }

  at(cell: number): ReadonlySet<Job> | undefined {
    return this.#jobs.get(cell);
  }

  add(job: Job): void {
    for (const cell of job.errands[0].cells ?? [])
      this.#jobs.set(cell, (this.#jobs.get(cell) ?? new Set<Job>()).add(job));
  }

  delete(job: Job): void {
    for (const cell of job.errands[0].cells ?? []) {
      const jobs = this.#jobs.get(cell);
      if (jobs?.delete(job) && jobs.size === 0) this.#jobs.delete(cell);
    }
  }
}

export class JobPool {
  /** By id, which is also their order. */
  readonly jobs = new Map<number, Job>();
  /** Those that have no mover. */
  readonly waiting = new Set<Job>();
  readonly waitingByCell = new JobsByCell();
  /** Those that have one, but are not begun. */
  readonly givenByCell = new JobsByCell();

  add(job: Job): void {
    this.jobs.set(job.id, job);
    this.waiting.add(job);
    this.waitingByCell.add(job);
  }

  remove(job: Job): void {
    if (job.mover) this.takeFrom(job.mover);
    this.#stopWaiting(job);
    this.jobs.delete(job.id);
  }

  /** Whoever had the job loses it, and the mover's old job goes back. */
  give(job: Job, mover: RunningMover): void {
    if (job.mover) this.takeFrom(job.mover);
    this.takeFrom(mover);
    this.#stopWaiting(job);
    this.givenByCell.add(job);
    job.mover = mover;
    mover.job = job;
    mover.errands = [...job.errands];
  }

  /** Puts the mover's job back, from its first errand. */
  takeFrom(mover: RunningMover): void {
    const { job } = mover;
    if (!job) return;
    this.givenByCell.delete(job);
    job.isBegun = false;
    job.mover = mover.job = undefined;
    mover.errands = [];
    this.add(job);
  }

  /** Notes that the job's mover has reached an errand. Returns whether that was the last. */
  advance(job: Job, mover: RunningMover): boolean {
    this.givenByCell.delete(job);
    job.isBegun = true;
    if (mover.errands.length > 0) return false;
    mover.job = undefined;
    return this.jobs.delete(job.id);
  }

  #stopWaiting(job: Job): void {
    this.waiting.delete(job);
    this.waitingByCell.delete(job);
  }
}
