/**
 * A first plan for a crowd behind a narrow door. The fewest-moves plan sends most pieces through
 * the door's nearest cell; this one keeps all its cells busy, so few routes are left to mend.
 *
 * What makes a search slow here is finding a tick at which the door is free. So those slots are
 * chosen first, and each side is planned alone, outwards from the door: the far side forwards in
 * time, and the near side backwards. A trial on each side shows which slots it cannot serve while
 * the queue builds up or runs out. Nothing here needs to be optimal, or even complete.
 */
import { distancesFrom } from '../../space/distances.js';
import { flood } from '../../space/flood.js';
import { firstDirection } from '../../model/grid/directions.js';
import type { Budget } from '../../search/budget.js';
import type { Door } from './door.js';
import { Occupancy } from './occupancy.js';
import { paced } from '../progress.js';
import { type Place, Rerouter, type Setting } from './reroute.js';
import { directionOf, endOf, movesIn, type Route, stepOf, tickOf, ticksOf } from '../routes.js';
import type { Task } from '../task.js';

// Where a cell lies.
const NEAR = 1;
const FAR = 2;
const DOOR = 3;

/** A trial ends once the whole door has been busy for this many ticks in a row. */
const STEADY_TICKS = 12;
/** The states that one side may search, for each move of the fewest-moves plan. */
const STATES_PER_MOVE = 40;

/** Whether a side can serve a cell of the door, by its index, with so many ticks to spare. */
type Serves = (lane: number, spare: number) => boolean;

/**
 * Routes for all or most of the sources, and the horizon to try first. If the door's bound does not
 * prove the ticks that its slots need, that is one tick less: the pieces left over will fail at once.
 */
export function queueAtDoor(
  task: Task,
  { cells: door, leastTicks }: Door,
  fewestMoves: readonly Route[],
  budget: Budget,
): { routes: Route[]; ticks: number } {
  const mostTicks = ticksOf(fewestMoves);
  const mostEffort = STATES_PER_MOVE * movesIn(fewestMoves);
  const [near, far] = sidesOf(task, door, budget);
  const [nearServes, farServes] = [near, far].map((side) =>
    tryOut(side, door, mostTicks, mostEffort),
  );
  const slotsWithin = (ticks: number): Place[] =>
    Array.from({ length: ticks + 1 }, (_, tick) =>
      door
        .filter((_, lane) => nearServes(lane, tick) && farServes(lane, ticks - tick))
        .map((cell) => ({ cell, tick })),
    ).flat();
  const count = task.sources.length;
  let ticks = 0;
  for (
    let missing = count;
    missing > 0 && ticks < mostTicks;
    missing = count - slotsWithin(ticks).length
  ) {
    ticks = Math.min(mostTicks, ticks + Math.ceil(missing / door.length));
  }
  if (ticks > leastTicks) ticks--;

  const slots = slotsWithin(ticks).slice(0, count);
  const mirrored = slots.map(({ cell, tick }) => ({ cell, tick: ticks - tick }));
  const comings = serve(near, mirrored, ticks, mostEffort);
  const goings = serve(far, slots.toReversed(), ticks, mostEffort).reverse();
  // Either side may wait on the door between two slots, but only one of them can.
  const freeFrom = new Map<number, number>();
  const routes = slots.flatMap(({ cell }, i) => {
    const [coming, going] = [comings[i], goings[i]];
    if (!coming || !going) return [];
    if (ticks + 1 - departureOf(coming, ticks) < (freeFrom.get(cell) ?? 0)) return [];
    freeFrom.set(cell, departureOf(going, ticks));
    const steps = new Int32Array(coming.steps.length + going.steps.length);
    steps.set(
      coming.steps.map((step) => stepOf(ticks - 1 - tickOf(step), directionOf(step) ^ 4)).reverse(),
    );
    steps.set(going.steps, coming.steps.length);
    return { start: endOf(coming, task.network), steps };
  });
  return { routes, ticks };
}

/** The first tick at which a piece is off its start. */
function departureOf({ steps }: Route, horizon: number): number {
  return 1 + (steps.length > 0 ? tickOf(steps[0]) : horizon);
}

/** Each side as a task of its own, in which steps lead out of the door and never into it. */
function sidesOf(task: Task, door: readonly number[], budget: Budget): Setting[] {
  const { graph, network, sources, sinks } = task;
  const { exits, offsets } = network;
  const where = new Uint8Array(network.cells);
  const reach = (cell: number, side: number): boolean => {
    if (where[cell] !== 0) return false;
    where[cell] = side;
    return true;
  };
  for (const cell of door) where[cell] = DOOR;
  const seeds = [
    ...sources.filter((cell) => reach(cell, NEAR)),
    ...sinks.filter((cell) => reach(cell, FAR)),
  ];
  const reached = flood(graph, 'forwards', seeds, (cell, from) => reach(cell, where[from]));
  const potentials = distancesFrom(graph, door);
  return [NEAR, FAR].map((side) => {
    const within = new Uint8Array(exits.length);
    for (const cell of reached.concat(door)) {
      for (let open = exits[cell]; open !== 0; open &= open - 1) {
        if (where[cell + offsets[firstDirection(open)]] === side) within[cell] |= open & -open;
      }
    }
    const ends = (side === NEAR ? sources : sinks).filter((cell) => where[cell] & side);
    return {
      task: { ...task, network: { ...network, exits: within }, sinks: ends },
      potentials,
      budget,
    };
  });
}

/** Fills every slot that it can, from the horizon back, and takes those beyond as free. */
function tryOut(
  side: Setting,
  door: readonly number[],
  horizon: number,
  mostEffort: number,
): Serves {
  const rerouter = new Rerouter(new Occupancy(side.task.network, []), side);
  const served: boolean[][] = [];
  for (let steady = 0, left = side.task.sinks.length; steady < STEADY_TICKS && left > 0;) {
    const tick = horizon - served.length;
    if (tick < 0 || rerouter.effort > mostEffort) break;
    const row = door.map(
      (cell) => left === 0 || (rerouter.place({ cell, tick }, horizon) && left-- > 0),
    );
    steady = row.includes(false) ? 0 : steady + 1;
    served.push(row);
  }
  return (lane, spare) => served[spare]?.[lane] ?? true;
}

/** A route from each slot that can have one. The slots come latest first. */
function serve(
  side: Setting,
  slots: readonly Place[],
  horizon: number,
  mostEffort: number,
): (Route | undefined)[] {
  const table = new Occupancy(side.task.network, []);
  const rerouter = new Rerouter(table, side);
  const onPiece = paced(side.budget, 'Queuing at the door', slots.length);
  const arePlaced = slots.map((slot) => {
    const before = rerouter.effort;
    const isPlaced = before <= mostEffort && rerouter.placeInFile(slot, horizon);
    onPiece(rerouter.effort - before);
    return isPlaced;
  });
  return slots.map(({ cell, tick }, i) => (arePlaced[i] ? table.routeFrom(cell, tick) : undefined));
}
