/** The open jobs, and who has which. */
import type { RunningMover } from '../mover.js';
import type { Goals } from './target.js';

export class Job {
  mover: RunningMover | undefined = undefined;
  /** Whether its first errand is reached, after which it stays with its mover. */
  isBegun = false;
  /** When its mover was expected to reach the first errand. */
  expectedAt = 0;
  /** The steps from its first errand to its last, as on an empty grid. */
  length = 0;

  constructor(
    readonly id: number,
    readonly errands: readonly Goals[],
    readonly addedAt: number,
  ) {
    for (let i = 1; i < errands.length; i++)
      this.length += errands[i].stepsFrom(errands[i - 1].goals[0]);
  }
}

export class JobPool {
  /** By id, which is also their order. */
  readonly jobs = new Map<number, Job>();
  /** Those that have no mover. */
  readonly waiting = new Set<Job>();
  /** Those that are not begun, by the cells of their first errand. */
  readonly startingAt = new Map<number, Set<Job>>();

  add(job: Job): void {
    this.jobs.set(job.id, job);
    this.waiting.add(job);
    this.#list(job);
  }

  remove(job: Job): void {
    if (job.mover) this.takeFrom(job.mover);
    this.#unlist(job);
    this.waiting.delete(job);
    this.jobs.delete(job.id);
  }

  /** Whoever had the job loses it, and the mover's old job goes back. */
  give(job: Job, mover: RunningMover): void {
    if (job.mover) this.takeFrom(job.mover);
    this.takeFrom(mover);
    this.waiting.delete(job);
    job.mover = mover;
    mover.job = job;
    mover.errands = [...job.errands];
  }

  /** Puts the mover's job back, from its first errand. */
  takeFrom(mover: RunningMover): void {
    const { job } = mover;
    if (!job) return;
    if (job.isBegun) this.#list(job);
    job.isBegun = false;
    job.mover = mover.job = undefined;
    mover.errands = [];
    this.waiting.add(job);
  }

  /** Notes that the job's mover has reached an errand. Returns whether that was the last. */
  advance(job: Job, mover: RunningMover): boolean {
    if (!job.isBegun) this.#unlist(job);
    job.isBegun = true;
    if (mover.errands.length > 0) return false;
    mover.job = undefined;
    return this.jobs.delete(job.id);
  }

  #list(job: Job): void {
    for (const cell of job.errands[0].cells ?? [])
      this.startingAt.set(cell, (this.startingAt.get(cell) ?? new Set<Job>()).add(job));
  }

  #unlist(job: Job): void {
    for (const cell of job.errands[0].cells ?? []) {
      const jobs = this.startingAt.get(cell);
      if (jobs?.delete(job) && jobs.size === 0) this.startingAt.delete(cell);
    }
  }
}
