/** Who has which task, by the rules of the instance's year, and which cells of it have been reached. */
import type { Cell } from '../../model/grid/types.js';
import { type CheckedInstance, poolSize } from '../../model/league.js';
import type { Findings } from '../findings.js';
import type { Event, Output } from './output.js';

interface Task {
  readonly id: number;
  readonly cells: readonly Cell[];
  reached: number;
}

export abstract class Tasks {
  finished = 0;
  readonly events: Event[] = [];
  /** The cells of each task dealt so far, by the number that the kit gives it. */
  readonly dealt = new Map<number, readonly Cell[]>();

  constructor(protected readonly instance: CheckedInstance) {}

  /** Call it once the robots have moved. */
  abstract update(tick: number, cells: Int32Array): void;

  protected open(id: number, line: number): Task {
    const { tasks } = this.instance;
    const cells = tasks[line % tasks.length];
    this.dealt.set(id, cells);
    return { id, cells, reached: 0 };
  }

  /** At most one cell a tick. Returns whether that ends the task. */
  protected advance(task: Task | undefined, robot: number, cell: number, tick: number): boolean {
    if (!task) return false;
    const { x, y } = task.cells[task.reached];
    if (cell !== y * this.instance.grid.size.width + x) return false;
    const isOver = ++task.reached === task.cells.length;
    if (this.instance.year > 2023) this.events.push([tick, robot, task.id, task.reached]);
    else if (isOver) this.events.push([tick, robot, task.id, 1]);
    if (isOver) this.finished++;
    return isOver;
  }
}

/** 2023: the instance says who gets each task. */
export class Queues extends Tasks {
  readonly #queues: Task[][];
  /** How many each robot has been given. */
  readonly #counts: number[];

  constructor(instance: CheckedInstance) {
    super(instance);
    this.#queues = Array.from(instance.starts, () => []);
    this.#counts = this.#queues.map(() => 0);
    this.#queues.forEach((_, robot) => this.#fill(robot));
  }

  update(tick: number, cells: Int32Array): void {
    this.#queues.forEach((queue, robot) => {
      if (!this.advance(queue[0], robot, cells[robot], tick)) return;
      queue.shift();
      this.#fill(robot);
    });
  }

  #fill(robot: number): void {
    const { deal, reveal, tasks } = this.instance;
    const team = this.#queues.length;
    while (this.#queues[robot].length < reveal) {
      const own = this.#counts[robot]++;
      const line = deal === 'greedy' ? this.dealt.size : own * team + robot;
      if (deal !== 'roundrobin' && line >= tasks.length) return;
      // A fixed deal numbers all of one robot's tasks before the next one's.
      const ofOthers =
        robot * Math.floor(tasks.length / team) + Math.min(robot, tasks.length % team);
      const id = deal === 'roundrobin_fixed' ? ofOthers + own : this.dealt.size;
      this.#queues[robot].push(this.open(id, line));
    }
  }
}

/** Since 2024: the planner takes tasks from a pool, and its schedule says which. */
export class Pool extends Tasks {
  readonly #open = new Map<number, Task>();
  readonly #held: (Task | undefined)[];
  /** The next entry of each robot's schedule. */
  readonly #places: Int32Array;

  constructor(
    instance: CheckedInstance,
    private readonly schedule: NonNullable<Output['schedule']>,
    private readonly findings: Findings,
  ) {
    super(instance);
    this.#held = schedule.map(() => undefined);
    this.#places = new Int32Array(schedule.length);
    this.#topUp();
  }

  update(tick: number, cells: Int32Array): void {
    this.#assign(tick);
    this.#held.forEach((task, robot) => {
      if (!this.advance(task, robot, cells[robot], tick)) return;
      this.#open.delete(task!.id);
      this.#held[robot] = undefined;
    });
    this.#topUp();
  }

  #assign(tick: number): void {
    // The kit of 2024 stamps an entry with the tick that it counts for, that of 2026 with the one before.
    const due = this.instance.year === 2026 ? tick - 1 : tick;
    const fault = (robot: number, what: string): void =>
      this.findings.add('schedule', `At tick ${tick}, robot ${robot} ${what}.`, {
        tick,
        piece: robot,
      });
    let isChanged = false;
    this.schedule.forEach((entries, robot) => {
      while (this.#places[robot] < entries.length && entries[this.#places[robot]][0] <= due) {
        const [, id] = entries[this.#places[robot]++];
        const [old, task] = [this.#held[robot], this.#open.get(id)];
        if (old && old !== task && old.reached > 0)
          fault(robot, `gives up task ${old.id}, which it has begun`);
        if (id >= 0 && !task)
          fault(
            robot,
            `takes task ${id}, which is ${this.dealt.has(id) ? 'finished' : 'not yet in the pool'}`,
          );
        this.#held[robot] = task;
        isChanged = true;
      }
    });
    if (!isChanged) return;
    const holders = new Map<Task, number>();
    this.#held.forEach((task, robot) => {
      if (!task) return;
      if (holders.has(task))
        fault(robot, `has task ${task.id}, as robot ${holders.get(task)} does`);
      holders.set(task, robot);
    });
  }

  #topUp(): void {
    const size = poolSize(this.instance.reveal, this.#held.length);
    for (let id = this.dealt.size; this.#open.size < size; id++)
      this.#open.set(id, this.open(id, id));
  }
}
