/** The League's rules of movement, a tick at a time. A robot crosses in the last tick of its step. */
import type { Cell } from '../../model/grid/types.js';
import type { CheckedInstance } from '../../model/league.js';
import type { ViolationCode } from '../../model/result-types.js';
import { describeCell } from '../../model/text.js';
import type { Findings } from '../findings.js';
import { FORWARD, type Output, RIGHT, WAIT } from './output.js';

/** East, south, west and north: clockwise. */
const AHEAD = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

export class Robots {
  /** Each is y × width + x. */
  readonly cells: Int32Array;
  readonly #before: Int32Array;
  readonly #facings: Uint8Array;
  /** The action that each has begun, and its ticks so far. A wait only pauses it. */
  readonly #begun: Uint8Array;
  readonly #spent: Float64Array;
  /** For each cell, its robot's number plus 1. */
  readonly #occupants: Int32Array;

  constructor(
    private readonly instance: CheckedInstance,
    private readonly output: Output,
    private readonly findings: Findings,
  ) {
    const { starts, grid } = instance;
    this.cells = starts.slice();
    this.#before = starts.slice();
    this.#facings = new Uint8Array(starts.length);
    this.#begun = new Uint8Array(starts.length);
    this.#spent = new Float64Array(starts.length);
    this.#occupants = new Int32Array(grid.terrain.walls.length);
    this.#settle(0);
  }

  /** Runs the tick that ends at `tick`. */
  step(tick: number): void {
    const { cells } = this;
    const before = this.#before;
    before.set(cells);
    this.output.paths.forEach((path, robot) => {
      if (path[tick - 1] < WAIT) this.#act(robot, path[tick - 1], tick);
    });
    cells.forEach((cell, robot) => {
      const other = this.#occupants[cell] - 1;
      if (other > robot && cells[other] === before[robot])
        this.#fault('swap', robot, tick, `and robot ${other} swap cells`);
    });
    for (const cell of before) this.#occupants[cell] = 0;
    this.#settle(tick);
  }

  #settle(tick: number): void {
    this.cells.forEach((cell, robot) => {
      const other = this.#occupants[cell] - 1;
      if (other >= 0) this.#fault('collision', robot, tick, `and robot ${other} are on one cell`);
      this.#occupants[cell] = robot + 1;
    });
  }

  #act(robot: number, action: number, tick: number): void {
    const { actionTicks, grid } = this.instance;
    if (this.#spent[robot] === 0) this.#begun[robot] = action;
    if (this.#begun[robot] !== action)
      return this.#fault('too-fast', robot, tick, 'begins an action before its last one is over');
    if (++this.#spent[robot] < actionTicks) return;
    this.#spent[robot] = 0;
    if (action !== FORWARD) {
      this.#facings[robot] = (this.#facings[robot] + (action === RIGHT ? 1 : 3)) % 4;
      return;
    }
    const { width, height } = grid.size;
    const [dx, dy] = AHEAD[this.#facings[robot]];
    const from = this.cells[robot];
    const [x, y] = [(from % width) + dx, Math.floor(from / width) + dy];
    if (x < 0 || y < 0 || x >= width || y >= height)
      return this.#fault('off-grid', robot, tick, 'steps off the map');
    this.cells[robot] = y * width + x;
    if (grid.terrain.walls[y * width + x]) this.#fault('wall', robot, tick, 'steps into a wall');
  }

  #fault(code: ViolationCode, robot: number, tick: number, what: string): void {
    const { width } = this.instance.grid.size;
    const cell: Cell = { x: this.cells[robot] % width, y: Math.floor(this.cells[robot] / width) };
    const message = `Robot ${robot} ${what} at ${describeCell(cell)}, at tick ${tick}.`;
    this.findings.add(code, message, { tick, cell, piece: robot });
  }
}
