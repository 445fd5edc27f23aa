/**
 * Lays out one course. On a small map its field covers every state. On a large one, or among doors,
 * a route comes first and the field covers a strip along its next stretch, so that memory and work
 * do not grow with the map.
 */
import type { StoredLink } from '../../../model/grid/data.js';
import { firstDirection } from '../../../model/grid/directions.js';
import { grown } from '../../../search/grown.js';
import { LINK, Steps, TURN } from '../../../space/space.js';
import type { Floor } from '../floor.js';
import type { RunningMover } from '../mover.js';
import { COURSES } from '../tuning.js';
import type { Course } from './course.js';
import { FAR, Field, LONGEST_STEP, TICK } from './field.js';
import { FieldFiller } from './filler.js';
import type { Lanes } from './lanes.js';
import { Router, type Trip } from './router.js';

export class Surveyor {
  /** The most steps that a plan may have, for which a strip must always have room. */
  window = 0;
  /** The steps that a strip reaches to either side. */
  radius = 0;

  readonly #router: Router;
  readonly #filler = new FieldFiller();
  readonly #steps = new Steps();
  /** By state, and all 0 between strips. */
  #scratch: Int32Array | undefined;
  #strip = new Int32Array(1024);
  /** For each cell of the strip, about when the mover will pass it. */
  #passesAt = new Float64Array(1024);
  #filled = 0;

  constructor(
    public floor: Floor,
    private readonly lanes: Lanes,
  ) {
    this.#router = new Router(floor.graph.walls.length);
  }

  /** The states and cells that it has searched so far. */
  get work(): number {
    return this.#filled + 2 * this.#router.work;
  }

  hasWay(trip: Trip): boolean {
    return this.#router.find(this.floor, this.lanes, trip) !== undefined;
  }

  layWhole(course: Course, mover: RunningMover, from: number): void {
    const { pace, forbidden = new Set() } = mover;
    const { floor } = this;
    const {
      space,
      graph: { walls },
    } = floor;
    const { target } = course;
    const values = (course.field?.wholeValues ?? new Int32Array(space.stateCount)).fill(FAR);
    const setForbidden = (value: number): void =>
      forbidden.forEach(
        (cell) =>
          cell !== space.cellOf(from) &&
          values.fill(value, cell << space.shift, (cell + 1) << space.shift),
      );
    setForbidden(0);
    this.#filler.begin();
    for (const cell of target.cells ?? walls.keys())
      if (walls[cell] === 0 && target.has(cell)) this.#filler.seed(floor, values, cell, 0);
    const margin =
      (COURSES.behind *
        (TICK * Math.min(pace + space.turnTicks, LONGEST_STEP) + this.lanes.meanToll)) |
      0;
    this.#filled +=
      this.#filler.fill(floor, this.lanes, values, mover, from, margin) + (values.length >> 5);
    setForbidden(FAR);
    course.field = values[from] < FAR ? new Field(space.shift, values) : undefined;
    [course.route, course.renewBelow, course.renewAbove] = [
      undefined,
      -1,
      Math.min(values[from] + margin / 2, FAR - 1),
    ];
    course.links = course.field ? this.#countDescent(values, from, mover) : [];
    course.isSettled = true;
  }

  layRoute(course: Course, trip: Trip): void {
    const route = this.#router.find(this.floor, this.lanes, trip);
    course.isSettled = route?.isWhole ?? true;
    course.route = route?.cells;
    course.field = undefined;
    course.links = [];
    if (!route) return;
    course.waitsUntil = route.waitsUntil;
    course.first = course.last = 0;
    const { cells, ways } = route;
    for (let i = 1; route.isWhole && i < cells.length; i++) {
      this.lanes.count(cells[i], ways[i]);
      if (ways[i] !== LINK) continue;
      const [from, to] = [cells[i - 1], cells[i]];
      course.links.push({ from, to, cost: this.floor.ticksOf(from, to, LINK, 1) });
    }
    this.layStrip(course, trip.mover, trip.from, trip.tick);
  }

  /** Covers the stretch of the route that lies ahead of `from`. No field is left if they do not join. */
  layStrip(course: Course, mover: RunningMover, from: number, tick: number): void {
    const { floor } = this;
    const { shift, stateCount } = floor.space;
    const route = course.route as Int32Array;
    const values = (this.#scratch ??= new Int32Array(stateCount));
    const old = course.field;
    if (old) {
      const here = old.at(from);
      while (course.first < course.last && old.at(route[course.first + 1] << shift) >= here)
        course.first++;
    }
    course.last = Math.min(course.first + COURSES.length + this.window, route.length - 1);
    const stretch = route.subarray(course.first, course.last + 1);
    course.hasDoor = floor.hasDoors && stretch.some((cell) => floor.shutsAt(cell, tick) < Infinity);
    const cells = this.#markStrip(values, stretch, from >> shift, mover, tick);

    this.#filler.begin();
    const left = route.length - 1 - course.last;
    if (left === 0)
      for (const cell of cells)
        if (course.target.has(cell)) this.#filler.seed(floor, values, cell, 0);
    // A route to a goal that has since moved ends short of it.
    const short = left + course.target.stepsFrom(route[route.length - 1]);
    this.#filler.seed(
      floor,
      values,
      route[course.last],
      TICK * Math.min(1 + short * mover.pace, 2 ** 20),
    );
    this.#filled +=
      this.#filler.fill(floor, this.lanes, values, mover, from, FAR) + 2 * cells.length;
    course.field = values[from] < FAR ? new Field(shift, values, cells) : undefined;
    const renewal = route[course.last - this.window - 2];
    course.renewBelow = left > 0 ? Math.min(values[renewal << shift], values[from]) : -1;
    course.renewAbove = Math.min(
      values[from] + TICK * (this.radius * mover.pace + 2 * floor.space.turnTicks),
      FAR - 1,
    );
    for (const cell of cells) for (let i = 0; i < 1 << shift; i++) values[(cell << shift) | i] = 0;
  }

  /** Sets the states of the strip to `FAR`. A door off the route is left out if it will be shut. */
  #markStrip(
    values: Int32Array,
    stretch: Int32Array,
    start: number,
    mover: RunningMover,
    tick: number,
  ): Int32Array {
    const { floor } = this;
    const { space, graph, hasDoors } = floor;
    const { shift } = space;
    const { pace, forbidden } = mover;
    let count = 0;
    const add = (cell: number, passesAt: number): void => {
      if (count === this.#strip.length) {
        this.#strip = grown(this.#strip, 2 * count);
        this.#passesAt = grown(this.#passesAt, 2 * count);
      }
      for (let i = 0; i < 1 << shift; i++) values[(cell << shift) | i] = FAR;
      this.#strip[count] = cell;
      this.#passesAt[count++] = passesAt;
    };
    add(start, tick);
    for (const cell of stretch) {
      if (values[cell << shift] !== 0 || graph.walls[cell] === 1) continue;
      tick = floor.opensAt(cell, tick + space.moveTicks(cell, pace));
      if (tick === Infinity) break;
      add(cell, tick);
    }
    for (let ring = 0, i = 0; ring < this.radius; ring++) {
      for (const end = count; i < end; i++) {
        for (let sides = floor.exits[this.#strip[i]]; sides !== 0; sides &= sides - 1) {
          const cell = this.#strip[i] + graph.offsets[firstDirection(sides)];
          if (values[cell << shift] !== 0 || forbidden?.has(cell)) continue;
          const passesAt = this.#passesAt[i];
          if (!hasDoors || floor.shutsAt(cell, passesAt) > passesAt + this.radius * pace)
            add(cell, passesAt);
        }
      }
    }
    return this.#strip.subarray(0, count);
  }

  /** Counts the way down a whole field as traffic. Returns the links on it. */
  #countDescent(values: Int32Array, from: number, mover: RunningMover): StoredLink[] {
    const { space } = this.floor;
    const steps = this.#steps;
    const links: StoredLink[] = [];
    const linkOf = (state: number, i: number): StoredLink => ({
      from: space.cellOf(state),
      to: space.cellOf(steps.states[i]),
      cost: steps.ticks[i],
    });
    for (let state = from; values[state] > 0;) {
      space.stepsFrom(state, mover.pace, steps);
      let [best, least] = [-1, Infinity];
      for (let i = 0; i < steps.count; i++) {
        const next = steps.states[i];
        const toll = this.lanes.tollInto(space.cellOf(next), steps.ways[i]);
        const wait = steps.ways[i] === LINK ? this.lanes.queues.tollOf(linkOf(state, i), mover) : 0;
        const through = values[next] + TICK * Math.min(steps.ticks[i] + wait, LONGEST_STEP) + toll;
        if (values[next] < values[state] && through < least) [best, least] = [i, through];
      }
      if (best < 0) break;
      if (steps.ways[best] === LINK) links.push(linkOf(state, best));
      state = steps.states[best];
      if (steps.ways[best] !== TURN) this.lanes.count(space.cellOf(state), steps.ways[best]);
    }
    return links;
  }
}
