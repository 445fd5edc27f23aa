/**
 * How much each mover's delay counts. Where all weigh the same, the sum of delays is least, but a
 * jam sets hard: nobody gains enough to make the others back off. So the more of the fleet is stuck,
 * the more steeply those near their goals go first, which also frees room soonest. Those
 * that leave a jam go before those that are bound into one, or it would fill up.
 */
import { firstDirection, opposite } from '../../../model/grid/directions.js';
import { isSingle } from '../../../search/bits.js';
import type { Floor } from '../floor.js';
import { type Field, TICK } from '../guide/field.js';
import type { RunningMover } from '../mover.js';
import { WEIGHTS } from '../tuning.js';
import { Goals } from '../work/target.js';

export class Weights {
  /** The share of the travellers that were stuck, of late. */
  jam = 0;

  assign(
    floor: Floor,
    movers: readonly RunningMover[],
    tick: number,
    stepTicks: number,
    pressure: number,
    depthAt: (cell: number) => number,
  ): void {
    // In quarters, as roots and products come out the same on every machine and powers may not.
    const quarters = Math.round(
      4 * Math.min(WEIGHTS.power * pressure + WEIGHTS.jamPower * this.jam, WEIGHTS.mostPower),
    );
    const byDistance = (steps: number): number => {
      let weight = 1;
      let factor = Math.sqrt(Math.sqrt((WEIGHTS.near + 16) / (WEIGHTS.near + steps)));
      for (let left = quarters; left > 0; left >>= 1, factor *= factor)
        if (left & 1) weight *= factor;
      return weight;
    };
    let [travellers, stuck, least] = [0, 0, 1];
    for (const mover of movers) {
      const { course, root, distance, stuckFor, dueAt } = mover;
      if (!course?.field || mover.isQueuing) continue;
      const late =
        (stuckFor + WEIGHTS.overdue * Math.max(0, tick - dueAt)) /
        (WEIGHTS.aging * stepTicks * (1 + WEIGHTS.jamAging * this.jam));
      const weight = isCornered(floor, root, course.field)
        ? byDistance(0)
        : byDistance(distance / (TICK * stepTicks));
      mover.weight =
        weight *
        (1 + Math.min(late * late, WEIGHTS.mostAging)) *
        (course.target.isRest ? WEIGHTS.resting : 1);
      if (this.jam > WEIGHTS.leastJam && course.target instanceof Goals) {
        const outwards =
          (WEIGHTS.depth + depthAt(floor.space.cellOf(root))) /
          (WEIGHTS.depth + depthAt(course.target.goals[0]));
        mover.weight *= outwards * outwards;
      }
      if (mover.isFirst) mover.weight = Math.max(mover.weight, WEIGHTS.first * byDistance(0));
      if (mover.isExposed) mover.weight = Math.max(mover.weight, WEIGHTS.exposed * byDistance(0));
      least = Math.min(least, mover.weight);
      if (distance > 0) travellers++;
      if (stuckFor > 3 * stepTicks) stuck++;
    }
    for (const mover of movers)
      if (!mover.course?.field || mover.isQueuing) mover.weight = WEIGHTS.idle * least;
    this.jam += (stuck / Math.max(travellers, 1) - this.jam) / 16;
  }
}

/** Whether the mover is on its way out of a dead end, where it cannot give way to one that comes in. */
function isCornered({ space, exits }: Floor, state: number, field: Field): boolean {
  const start = space.cellOf(state);
  if (isSingle(exits[start])) return field.at(state) > 0;
  if (!isSingle(exits[start] & (exits[start] - 1))) return false;
  for (let sides = exits[start]; sides !== 0; sides &= sides - 1) {
    let [cell, onward] = [start, sides & -sides];
    for (let depth = 0; depth < 8 && isSingle(onward); depth++) {
      const direction = firstDirection(onward);
      cell += space.graph.offsets[direction];
      onward = exits[cell] & ~(1 << opposite(direction));
      const isAway =
        field.at(space.stateOf(cell, opposite(direction) >> 1)) >
        field.at(space.stateOf(start, opposite(firstDirection(sides)) >> 1));
      if (!isAway) break;
      if (onward === 0) return true;
    }
  }
  return false;
}
