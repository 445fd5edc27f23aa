/** Reads the option `from`: a result's tracks as paths, if they are a legal plan for this fleet. */
import { type GridmovesError, invalid, tooLarge } from '../model/errors.js';
import { cellAt } from '../model/grid/data.js';
import { directionOf } from '../model/grid/directions.js';
import { FACINGS, quartersBetween } from '../model/grid/facing.js';
import type { Cell } from '../model/grid/types.js';
import type { FleetResult } from '../model/kinds/fleet.js';
import type { Leg, Track } from '../model/plan/track-types.js';
import { readOutcome } from '../model/read/result.js';
import { counted, describeCell, grouped } from '../model/text.js';
import { isMove, linkTicks } from '../space/hops.js';
import { PathBuilder, type TimedPath } from '../timed/path.js';
import { Reservations } from '../timed/reservations.js';
import type { Instance } from './instance.js';

const PATH = 'options.from';
/** A path lists every step, and a short track can stand for any number of bounces. */
const MOST_BOUNCES = 2 ** 22;

export function readGivenPlan(from: unknown, instance: Instance): TimedPath[] {
  const result = readOutcome(from, PATH, 'fleet') as FleetResult;
  if (result.status === 'impossible' || result.status === 'stopped')
    throw invalid(PATH, `this result is "${result.status}", and has no plan to improve on`);
  const { tracks } = result;
  const { length } = instance.starts;
  if (tracks.length !== length) {
    const counts = `${counted(tracks.length, 'track')}, and the problem ${counted(length, 'mover')}`;
    throw invalid(`${PATH}.tracks`, `the plan is for another problem: it has ${counts}`);
  }
  const legs = tracks.flatMap((track) => track.legs);
  if (legs.reduce((sum, leg) => sum + (leg.kind === 'bounce' ? leg.times : 0), 0) > MOST_BOUNCES)
    throw tooLarge(`${PATH}.tracks`, `the plan has more than ${grouped(MOST_BOUNCES)} bounces`);

  const reserved = new Reservations(instance.graph, instance.following);
  return tracks.map((track, mover) => {
    const path = new Replay(instance, mover).follow(track);
    const [meeting] = reserved.meetingsOf(mover, path);
    if (meeting) {
      const where = describeCell(cellAt(meeting.cell, instance.graph.width));
      const rule = instance.following ? '' : ', or one follows the other,';
      const what = `movers ${meeting.other} and ${mover} collide${rule} at ${where}`;
      throw invalid(`${PATH}.tracks[${mover}]`, `${what} on tick ${grouped(meeting.tick)}`);
    }
    reserved.add(mover, path);
    return path;
  });
}

/** Takes one mover along its track, as if there were no others. */
class Replay {
  readonly #builder: PathBuilder;
  #cell: number;
  #facing: number;
  #tick = 0;
  /** When it came to its cell, and when it last stepped or turned. */
  #arrival = 0;
  #idleFrom = 0;
  #place: string;

  constructor(
    private readonly instance: Instance,
    private readonly mover: number,
  ) {
    this.#builder = new PathBuilder(instance.space);
    this.#cell = instance.starts[mover];
    this.#facing = instance.facings[mover];
    this.#place = `${PATH}.tracks[${mover}]`;
  }

  follow({ start, startTime, facing, legs }: Track): TimedPath {
    const { space, goals, turnTicks } = this.instance;
    const track = this.#place;
    const { x, y } = this.#here();
    if (start.x !== x || start.y !== y)
      throw this.#foreign(`starts at ${describeCell({ x, y })}, not ${describeCell(start)}`);
    if (turnTicks > 0 && facing !== FACINGS[this.#facing])
      throw this.#foreign(
        `faces ${FACINGS[this.#facing]}, but its track ${facing ? `starts facing ${facing}` : 'has no facing'}`,
      );
    if (startTime !== 0) throw this.#fault(`must start at tick 0, not ${grouped(startTime)}`);

    this.#builder.add(space.stateOf(this.#cell, this.#facing), 0);
    legs.forEach((leg, i) => {
      this.#place = `${track}.legs[${i}]`;
      this.#take(leg);
    });
    this.#place = track;
    const [goal, end] = [this.#name(goals[this.mover]), this.#name(this.#cell)];
    if (goal !== end) throw this.#foreign(`has its goal at ${goal}, but the track ends at ${end}`);
    this.#checkStay(Infinity);
    return this.#builder.path;
  }

  #take(leg: Leg): void {
    switch (leg.kind) {
      case 'wait':
        this.#tick += leg.ticks;
        return;
      case 'turn':
        return this.#turn(FACINGS.indexOf(leg.facing), leg.ticks);
      case 'link':
        return this.#step(leg.dx, leg.dy, leg.ticks, true);
      case 'move':
        for (let i = 0; i < leg.steps; i++) this.#step(leg.dx, leg.dy, leg.ticksPerStep ?? 1);
        return;
      case 'bounce':
        for (let i = 0; i < leg.times; i++) {
          this.#step(leg.dx, leg.dy, 1);
          this.#step(-leg.dx, -leg.dy, 1);
        }
        return;
      default:
        return leg satisfies never;
    }
  }

  #turn(facing: number, ticks: number): void {
    const { turnTicks } = this.instance;
    if (turnTicks > 0 && quartersBetween(this.#facing, facing) !== 1)
      throw this.#fault(`faces ${FACINGS[this.#facing]}, so that is no quarter turn`);
    if (ticks < turnTicks) throw this.#fault(`needs ${counted(turnTicks, 'tick')} to turn`);
    this.#facing = facing;
    this.#idleFrom = this.#tick += ticks;
  }

  #step(dx: number, dy: number, ticks: number, isLink = false): void {
    const { graph, space, timetable, paces, turnTicks } = this.instance;
    const from = this.#cell;
    const here = this.#here();
    const [x, y] = [here.x + dx, here.y + dy];
    const to = y * graph.width + x;
    const fault = (why: string): GridmovesError =>
      this.#fault(`cannot go from ${describeCell(here)} to ${describeCell({ x, y })}: ${why}`);
    if (x < 0 || x >= graph.width || y < 0 || y >= graph.height) throw fault('it is off the grid');
    if (graph.walls[to] === 1) throw fault('it is a wall');
    if (!isLink && !isMove(graph, from, to)) throw fault('the rules allow no such step');
    const needed = isLink ? linkTicks(graph, from, to) : space.moveTicks(to, paces[this.mover]);
    if (needed === Infinity) throw fault('there is no such link');
    if (!isLink && turnTicks > 0 && directionOf(dx, dy) !== 2 * this.#facing)
      throw fault(`it faces ${FACINGS[this.#facing]}`);
    const tick = (this.#tick += ticks);
    if (tick - this.#idleFrom < needed) throw fault(`that takes ${counted(needed, 'tick')}`);
    this.#checkStay(tick);
    if (!isLink && timetable?.isCrossed(from, directionOf(dx, dy), tick - 1))
      throw fault(`it would cross an obstacle on tick ${grouped(tick)}`);
    this.#builder.add(space.stateOf((this.#cell = to), this.#facing), tick, isLink);
    this.#arrival = this.#idleFrom = tick;
  }

  #checkStay(until: number): void {
    const { timetable } = this.instance;
    if (!timetable) return;
    const shut = timetable.isFree(this.#cell, this.#arrival) ? timetable.freeUntil : this.#arrival;
    if (shut >= until) return;
    throw this.#fault(
      `is on ${this.#name(this.#cell)} at tick ${grouped(shut)}, when it is not free`,
    );
  }

  #here(): Cell {
    return cellAt(this.#cell, this.instance.graph.width);
  }

  #name(cell: number): string {
    return describeCell(cellAt(cell, this.instance.graph.width));
  }

  #fault(what: string): GridmovesError {
    return invalid(this.#place, `mover ${this.mover} ${what}`);
  }

  #foreign(what: string): GridmovesError {
    return invalid(this.#place, `the plan is for another problem: mover ${this.mover} ${what}`);
  }
}
