/**
 * Loosens a crowd that has set solid. Where movers cannot follow closely or are slow, a push through
 * several takes longer than the window sees, so two crowds at one doorway would stand for ever. One
 * that has stood for a while therefore backs off for a random time, as senders on a shared wire do.
 */
import type { Random } from '../../../search/random.js';
import type { Floor } from '../floor.js';
import { TICK } from '../guide/field.js';
import type { RunningMover } from '../mover.js';
import { BACKOFF } from '../tuning.js';

/** Sets `backsTo` and `keepsOff` for those that back off. Queues must be arranged first. */
export function backOff(
  { space }: Floor,
  movers: readonly RunningMover[],
  tick: number,
  stepTicks: number,
  random: Random,
): void {
  const mayBack = ({ course, keepsOff, isExposed, isFirst }: RunningMover): boolean =>
    course?.field !== undefined && keepsOff === 0 && !isExposed && !isFirst;
  let [stuck, oldest, newest] = [0, Infinity, 0];
  for (const { stuckFor, dueAt } of movers) {
    if (stuckFor <= BACKOFF.after * stepTicks || dueAt === Infinity) continue;
    stuck++;
    oldest = Math.min(oldest, dueAt);
    newest = Math.max(newest, dueAt);
  }
  if (stuck < BACKOFF.fewest) return;
  // Those that share a home with one that is there will never be let through, and may as well stand.
  const takenHomes = new Set<number>();
  for (const { home, aim, root } of movers)
    if (home && aim === home && home.has(space.cellOf(root))) takenHomes.add(home.goals[0]);
  for (const mover of movers) {
    if (mover.stoodFor <= BACKOFF.after * stepTicks && mover.backsUntil <= tick) continue;
    if (!mayBack(mover)) continue;
    if (mover.backsUntil <= tick) {
      if (mover.stall > 0 || (mover.course?.waitsUntil ?? 0) > tick) continue;
      if (mover.home && mover.aim === mover.home && takenHomes.has(mover.home.goals[0])) continue;
      // Those that are latest back off least, so that they get through.
      const youth = Math.min((mover.dueAt - oldest + 1) / (newest - oldest + 1), 1);
      const share = BACKOFF.least + (1 - BACKOFF.least) * youth;
      if (!(random.fraction() < BACKOFF.chance * share)) continue;
      mover.backsUntil =
        tick + 1 + Math.floor(random.fraction() * share * BACKOFF.time * stepTicks);
      const steps = 1 + random.below(BACKOFF.steps);
      mover.backsBy =
        mover.distance - mover.nearest + TICK * (stepTicks * steps + 2 * space.turnTicks);
    }
    mover.backsTo = (mover.nearest + mover.backsBy) | 0;
    mover.keepsOff = mover.backsTo + TICK * BACKOFF.steps * stepTicks;
  }
}
