/**
 * Queues at a gate that serves one mover at a time: a link, or an errand with a dwell. Left to
 * themselves, all would press up to it, shut in whoever is served, and go in no order. So each takes
 * a ticket, and keeps the further off the more are before it. A link's queue is also its toll.
 */
import type { StoredLink } from '../../../model/grid/data.js';
import { firstDirection, opposite } from '../../../model/grid/directions.js';
import { isSingle } from '../../../search/bits.js';
import { stepsBetween } from '../../../space/near.js';
import { LINK, TURN } from '../../../space/space.js';
import type { Floor } from '../floor.js';
import type { RunningMover } from '../mover.js';
import { QUEUES } from '../tuning.js';
import { Goals } from '../work/target.js';
import type { Course, Ticket } from './course.js';
import { FAR, type Field, LONGEST_STEP, TICK } from './field.js';

interface Place {
  readonly mover: RunningMover;
  readonly ticket: Ticket;
  /** The gate's cell, and its distance in the mover's field. */
  readonly gate: number;
  readonly atGate: number;
  /** The ticks for which it will keep the next one out. */
  readonly service: number;
}

/** The two ways of a lift share their cells, and so their queue. */
const queueOf = ({ from, to }: Omit<StoredLink, 'cost'>): number => Math.min(from, to);

export class Queues {
  /** By queue, the ticks of service that the routes over its links will need, from `#bookedAt` on. */
  readonly #booked = new Map<number, number>();
  #bookedAt = 0;
  /** By cell, the queue that is served there: in this tick so far, and in the last. */
  #gates = new Map<number, number>();
  #oldGates = new Map<number, number>();

  constructor(public floor: Floor) {}

  /** The ticks that a link's queue is charged at. One that has joined it stays, so it pays nothing. */
  tollOf(link: StoredLink, { course, root, pace, readyAt }: RunningMover): number {
    const { graph, space } = this.floor;
    const queue = queueOf(link);
    const booked = this.#booked.get(queue);
    if (!booked || course?.links.some((own) => queueOf(own) === queue)) return 0;
    const thereAt = readyAt + pace * stepsBetween(graph, space.cellOf(root), link.from);
    const wait = this.#bookedAt + booked - thereAt;
    return Math.min(QUEUES.toll * Math.max(wait, 0), LONGEST_STEP) | 0;
  }

  /** Counts the links of a course, or takes them off with a `sign` of -1. */
  book(mover: RunningMover, { links }: Course, sign = 1): void {
    for (const link of links)
      this.#add(queueOf(link), sign * this.#serviceOf(mover, link.cost - 1));
  }

  #add(queue: number, ticks: number): void {
    this.#booked.set(queue, (this.#booked.get(queue) ?? 0) + ticks);
  }

  /** Sets each mover's `keepsOff`. */
  arrange(movers: readonly RunningMover[], tick: number): void {
    const queues = new Map<number, Place[]>();
    this.#booked.clear();
    this.#bookedAt = tick;
    [this.#oldGates, this.#gates] = [this.#gates, new Map()];
    for (const mover of movers) {
      mover.keepsOff = mover.backsTo = 0;
      mover.isFirst = false;
      for (const { from, state, way, end } of mover.moves)
        if (way === LINK)
          this.#add(queueOf({ from, to: this.floor.space.cellOf(state) }), end - tick);
      const place = this.#placeOf(mover, tick);
      if (!place) continue;
      const { queue } = place.ticket;
      if (!queues.get(queue)?.push(place)) queues.set(queue, [place]);
    }
    for (const places of queues.values()) if (places.length > 1) this.#spaceOut(places, tick);
  }

  /** In the queue for its next gate, if its field reaches one. */
  #placeOf(mover: RunningMover, tick: number): Place | undefined {
    const { course, distance } = mover;
    if (!course?.field) return undefined;
    const { field, links, target } = course;
    const join = (queue: number, gate: number, atGate: number, stay: number): Place => {
      if (course.ticket?.queue !== queue)
        course.ticket = { queue, dueAt: tick + (distance - atGate) / TICK, calledAt: Infinity };
      return { mover, ticket: course.ticket, gate, atGate, service: this.#serviceOf(mover, stay) };
    };
    while (links.length > 0 && distance <= this.#distanceOn(field, links[0].to)) links.shift();
    if (links.length > 0) {
      this.book(mover, course);
      const [link] = links;
      this.#gates.set(link.from, queueOf(link)).set(link.to, queueOf(link));
      const atGate = this.#distanceOn(field, link.from);
      return atGate < 0 ? undefined : join(queueOf(link), link.from, atGate, link.cost - 1);
    }
    if (target.isRest || !(target instanceof Goals && target.isOneCell)) return undefined;
    const goal = target.goals[0];
    if (target.dwell > 0 && !this.#gates.has(goal)) this.#gates.set(goal, ~goal);
    // Any errand on a gate must queue with the others, or it would never get its turn.
    const queue = this.#oldGates.size > 0 ? this.#oldGates.get(goal) : undefined;
    return queue === undefined ? undefined : join(queue, goal, 0, target.dwell);
  }

  #spaceOut(places: Place[], tick: number): void {
    let [rank, wait] = [0, 0];
    places.sort((a, b) => a.ticket.dueAt - b.ticket.dueAt);
    for (const place of places) {
      const { mover, ticket, service } = place;
      // None waits in a dead end, where those behind would push it to the head.
      const depth = this.#depthOf(place.gate);
      const steps = depth + Math.floor(Math.min(rank, QUEUES.spread * Math.sqrt(rank)));
      const way = this.#wayTo(place, steps + QUEUES.sight);
      if (!way) continue;
      if (rank < (depth > 0 || ticket.queue >= 0 ? 1 : QUEUES.called))
        ticket.calledAt = Math.min(ticket.calledAt, tick);
      else if (!mover.isExposed) mover.keepsOff = way[Math.max(way.length - 1 - steps, 0)];

      // Nobody waits for one that cannot be there for its turn.
      const patience = QUEUES.patience * (service + mover.pace * (2 * depth + QUEUES.near));
      if (tick - ticket.calledAt > patience)
        [ticket.dueAt, ticket.calledAt] = [ticket.dueAt + patience, Infinity];
      if (mover.stall > 0 || (mover.course as Course).waitsUntil > tick + wait + service) continue;
      mover.isFirst = rank === 0 && depth === 0;
      if (way.length - 1 > steps + QUEUES.near + wait / mover.pace) rank += QUEUES.late;
      else [rank, wait] = [rank + 1, wait + service];
    }
  }

  /** The mover's distance now and after each step to the gate, if those are at most `most`. */
  #wayTo({ mover, gate, atGate }: Place, most: number): number[] | undefined {
    const { floor } = this;
    const field = mover.course?.field as Field;
    if (stepsBetween(floor.graph, floor.space.cellOf(mover.root), gate) > most) return undefined;
    const way = [mover.distance];
    for (let state = mover.root; way[way.length - 1] > atGate;) {
      const step = floor.stepDown(field, state, mover.pace);
      if (step < 0 || way.length > most) return undefined;
      state = floor.steps.states[step];
      if (floor.steps.ways[step] === TURN) way.pop();
      way.push(field.at(state));
    }
    return way;
  }

  /** The steps from the end of a blind corridor to its mouth; 0 for any other cell. */
  #depthOf(cell: number): number {
    const { exits, graph } = this.floor;
    let depth = 0;
    for (let onward = exits[cell]; isSingle(onward) && depth < QUEUES.deepest; depth++) {
      const direction = firstDirection(onward);
      const back = 1 << opposite(direction);
      cell += graph.offsets[direction];
      if ((exits[cell] & back) === 0) break;
      onward = exits[cell] & ~back;
    }
    return depth;
  }

  #serviceOf({ pace }: RunningMover, stay: number): number {
    return stay + pace + this.floor.gap + this.floor.space.turnTicks;
  }

  /** The most of any facing, or -1 if the field does not reach the cell. */
  #distanceOn(field: Field, cell: number): number {
    const { shift } = this.floor.space;
    let most = -1;
    for (let state = cell << shift; state < (cell + 1) << shift; state++)
      if (field.at(state) < FAR) most = Math.max(most, field.at(state));
    return most;
  }
}
