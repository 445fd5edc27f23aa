/** Which of the time rules a mover's visits break. */
import type { GridData } from '../../model/grid/data.js';
import type { ViolationCode } from '../../model/result-types.js';
import { grouped } from '../../model/text.js';
import type { Findings } from '../findings.js';
import type { Floor } from '../floor.js';
import { stepping, type Visit } from './visits.js';
import { firstTickIn, placeOf, type Window, windowsOf } from './windows.js';

interface Clash {
  readonly tick: number;
  readonly window: Window;
}

/** A rule that is broken at a tick. `what` finishes a sentence about the mover. */
export interface Fault {
  readonly code: ViolationCode;
  readonly tick: number;
  readonly what: string;
}

export function reportAt(
  findings: Findings,
  floor: Floor,
  { code, tick, what }: Fault,
  cell: number,
  piece?: number,
): void {
  const mover = piece === undefined ? 'the mover' : `mover ${piece}`;
  const message = `At tick ${grouped(tick)} on ${floor.name(cell)}, ${mover} ${what}.`;
  findings.add(code, message, {
    tick,
    cell: floor.cellAt(cell),
    ...(piece !== undefined && { piece }),
  });
}

/** One place's windows by their openings: `current` holds those before `next` that may be in force. */
interface Queue {
  readonly windows: Window[];
  next: number;
  current: Window[];
}

export class Timetable {
  readonly windows: readonly Window[];
  readonly #grid: GridData;
  readonly #queues = new Map<number, Queue>();

  /** Given `visits`, it answers for their cells and steps alone. */
  constructor(grid: GridData, visits?: Iterable<Visit>) {
    this.#grid = grid;
    const wanted = visits && grid.rules ? this.#placesOf(visits) : undefined;
    const windows = windowsOf(
      grid,
      wanted && ((from, to) => wanted[this.#placeOf(from, to)] === 1),
    );
    this.windows = windows.sort((a, b) => a.opens - b.opens);
    for (const window of windows) {
      const place = this.#placeOf(window.from, window.to);
      const queue = this.#queues.get(place);
      if (queue) queue.windows.push(window);
      else this.#queues.set(place, { windows: [window], next: 0, current: [] });
    }
  }

  /** The most windows that `allows` may have to look at on one place. */
  get longestQueue(): number {
    return [...this.#queues.values()].reduce(
      (most, { windows }) => Math.max(most, windows.length),
      0,
    );
  }

  /** Whether the rules let a mover on `from` be on `to` a tick later, at `tick`. */
  allows(from: number, to: number, tick: number): boolean {
    if (tick < (this.#grid.terrain.opensAt?.[to] ?? 0)) return false;
    if (this.#queues.size === 0) return true;
    const isFree = (place: number): boolean =>
      !this.#queues
        .get(place)
        ?.windows.some((window) => firstTickIn(window, stepping(from, to, tick)) < Infinity);
    return isFree(this.#placeOf(to, to)) && (from === to || isFree(this.#placeOf(from, to)));
  }

  /** False if the visit surely breaks no rule. */
  concerns({ from, to, first }: Visit): boolean {
    if (first < (this.#grid.terrain.opensAt?.[to] ?? 0)) return true;
    return this.#queues.has(this.#placeOf(to, to)) || this.#queues.has(this.#placeOf(from, to));
  }

  /** Visits must be asked about in the order of their first ticks. One without end is a stay on a goal. */
  faultsOf(visit: Visit, startTime: number): Fault[] {
    const { from, to, first, last, isLink } = visit;
    const faults: Fault[] = [];
    const onStep = from !== to && !isLink && this.#firstClash(this.#placeOf(from, to), visit);
    if (onStep) {
      const { tick, window } = onStep;
      const obstacle = `obstacles[${window.index}]`;
      if (window.to === from)
        faults.push({ code: 'swap', tick, what: `has swapped cells with ${obstacle}` });
      else faults.push({ code: 'crossing', tick, what: `has crossed ${obstacle} on a diagonal` });
    }
    const opensAt = this.#grid.terrain.opensAt?.[to] ?? 0;
    if (first < opensAt && (from !== to || first === startTime)) {
      const what = `is early: the cell opens at tick ${grouped(opensAt)}`;
      faults.push({ code: 'not-open', tick: first, what });
    }
    const onCell = this.#firstClash(this.#placeOf(to, to), visit);
    if (!onCell) return faults;
    const { tick, window } = onCell;
    const rule = `${window.rule}s[${window.index}]`;
    if (last === Infinity)
      faults.push({ code: 'cannot-stay', tick, what: `cannot stay: ${rule} takes the goal` });
    else if (window.rule === 'obstacle')
      faults.push({ code: 'obstacle', tick, what: `meets ${rule}` });
    else faults.push({ code: 'closed', tick, what: `is on a cell that ${rule} shuts` });
    return faults;
  }

  #placeOf(from: number, to: number): number {
    return placeOf(from, to, this.#grid.size.width);
  }

  #placesOf(visits: Iterable<Visit>): Uint8Array {
    const visited = new Uint8Array(4 * this.#grid.terrain.walls.length);
    for (const { from, to } of visits)
      visited[this.#placeOf(to, to)] = visited[this.#placeOf(from, to)] = 1;
    return visited;
  }

  #firstClash(place: number, visit: Visit): Clash | undefined {
    const queue = this.#queues.get(place);
    if (!queue) return undefined;
    while (queue.windows[queue.next]?.opens <= visit.last)
      queue.current.push(queue.windows[queue.next++]);
    queue.current = queue.current.filter(
      ({ opens, length, every }) => every > 0 || opens + length > visit.first,
    );
    let clash: Clash | undefined;
    for (const window of queue.current) {
      // An obstacle that takes the mover's own step is met on the cell.
      if (window.from !== window.to && window.to === visit.to) continue;
      const tick = firstTickIn(window, visit);
      if (tick < (clash?.tick ?? Infinity)) clash = { tick, window };
    }
    return clash;
  }
}
