/** Each mover is sent to a random cell, and from there to another. What it came with goes first. */
import type { Cell } from '../../model/grid/types.js';
import { type Dealer, type Desk, isCutOff, type Job } from './dealer.js';

/** A draw fails on a cell that the mover is forbidden. After so many it rests until the next review. */
const MOST_DRAWS = 20;

export class RandomGoals implements Dealer {
  readonly #jobs = new Map<number, Job>();
  #hasRun = false;

  constructor(private readonly desk: Desk) {}

  jobOf(mover: number): Job | undefined {
    return this.#jobs.get(mover);
  }

  close(_: Job, mover: number): void {
    this.#jobs.delete(mover);
  }

  topUp(movers: readonly number[]): void {
    const { fleet } = this.desk;
    // A save's own jobs go only to movers with no errands, so these are left free until a review.
    if (fleet.jobs.length === 0) for (const mover of movers) this.#send(mover);
  }

  review(): void {
    const { desk } = this;
    const { fleet } = desk;
    const hasOwnJobs = fleet.jobs.length > 0;
    for (const mover of fleet.ids) {
      if (fleet.job(mover) !== undefined) continue;
      if (isCutOff(desk, mover)) {
        this.#send(mover);
        fleet.setErrands(mover, []);
      }
      const job = this.#jobs.get(mover);
      if (job && fleet.errands(mover).length === 0) {
        desk.drop(job);
        this.#jobs.delete(mover);
      }
      const isPassedOver = this.#hasRun && fleet.activity(mover) === 'idle';
      if (!hasOwnJobs || isPassedOver) this.#send(mover);
    }
    this.#hasRun = true;
  }

  /** Opens a job for the errands that the mover has, or for a new goal. */
  #send(mover: number): void {
    if (this.#jobs.has(mover)) return;
    const { fleet } = this.desk;
    if (fleet.errands(mover).length === 0) this.#draw(mover);
    const errands = fleet.errands(mover);
    if (errands.length > 0) this.#jobs.set(mover, this.desk.open(errands, mover));
  }

  #draw(mover: number): void {
    const { fleet, reach, random } = this.desk;
    const here = fleet.position(mover);
    const part = reach.partOf(here);
    // On a slide there is no coming back, so any cell further down will do.
    const cells = part.length > 1 || reach.isTwoWay ? part : reach.onwardFrom(here);
    if (cells.length < 2) return;
    for (let draw = 0; draw < MOST_DRAWS; draw++) {
      const drawn = reach.cellAt(cells[random.below(cells.length - 1)]);
      const isHere = drawn.x === here.x && drawn.y === here.y;
      const goal: Cell = isHere ? reach.cellAt(cells[cells.length - 1]) : drawn;
      fleet.setGoal(mover, goal);
      if (fleet.canReach(mover)) return;
    }
    fleet.setGoal(mover, undefined);
  }
}
