/** What every kind of work has in common: jobs, and somebody who deals them. */
import type { Errand, Fleet } from '../../fleet/index.js';
import type { Cell } from '../../model/grid/types.js';
import type { Random } from '../../search/random.js';
import type { Reach } from '../reach.js';

export interface Job {
  /** Jobs count from 0, in the order in which they are dealt. */
  readonly id: number;
  readonly errands: readonly Errand[];
  readonly dealtAt: number;
  /** The mover that it was dealt to, or that has it from a pool. */
  mover?: number;
  /** Its errands reached so far. */
  reached: number;
  /** The ticks for which the movers that had it stood waiting. */
  waited: number;
}

/** The simulation, as a dealer sees it. The fleet and the reach may be replaced between ticks. */
export interface Desk {
  readonly fleet: Fleet;
  readonly reach: Reach;
  readonly random: Random;
  /** Whether the grid has been changed during the run. */
  readonly isRebuilt: boolean;
  /** `mover` is the one that is to do it, if that is settled. */
  open(errands: readonly Errand[], mover?: number): Job;
  /** Counts a job that is given up as out of reach. */
  drop(job: Job): void;
}

export interface Dealer {
  /** The job that a mover had in the tick just run. `finished` is the fleet's own, by mover. */
  jobOf(mover: number, finished: ReadonlyMap<number, number>): Job | undefined;
  close(job: Job, mover: number): void;
  /** Deals what is due, to these movers if the jobs are dealt by mover. */
  topUp(movers: readonly number[]): void;
  /** Gives up what can no longer be done, and deals to all who lack work. */
  review(): void;
}

export function goalsOf({ goal }: Errand): readonly Cell[] {
  return 'x' in goal ? [goal] : goal;
}

/** Whether a mover has no way to its next errand. Most are in its own part, which is quick to tell. */
export function isCutOff({ fleet, reach }: Desk, mover: number): boolean {
  const [errand] = fleet.errands(mover);
  if (!errand) return false;
  const here = fleet.position(mover);
  const goals = goalsOf(errand);
  if (goals.some((goal) => reach.isInPartOf(here, goal))) return false;
  if (errand.within || !reach.isFree(here)) return !fleet.canReach(mover);
  return reach.isTwoWay || !goals.some(reach.fromAny([here]));
}
