import type { Target } from '../work/target.js';
import type { Field } from './field.js';

/** A mover's way to one target. */
export class Course {
  /** Absent until it is planned, and where there is no way. */
  field: Field | undefined = undefined;
  /** From where it was planned. Absent with a field of the whole map, which needs none. */
  route: Int32Array | undefined = undefined;
  /** The part of the route that the field covers. */
  first = 0;
  last = 0;
  /** The field is laid again when the mover's distance leaves these bounds. */
  renewBelow = -1;
  renewAbove = Infinity;
  /** False until it is planned in full for this target and this grid. */
  isSettled = false;
  /** The tick at which the first door that it must wait for opens. */
  waitsUntil = 0;
  /** Whether a door lies on the stretch that the field covers. */
  hasDoor = false;

  constructor(public target: Target) {}
}
