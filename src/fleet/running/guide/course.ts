import type { StoredLink } from '../../../model/grid/data.js';
import type { Target } from '../work/target.js';
import type { Field } from './field.js';

export interface Ticket {
  readonly queue: number;
  /** When the mover would have been at the head, had nobody been there. It gives the order. */
  dueAt: number;
  /** When it was first let go on. */
  calledAt: number;
}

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
  /** The links that it has yet to take, in order. */
  links: StoredLink[] = [];
  /** For the queue that it last joined. */
  ticket: Ticket | undefined = undefined;

  constructor(public target: Target) {}
}
