/**
 * Lanes that the fleet works out for itself. Every route is counted on the steps that it takes, and
 * a step's toll grows with the traffic that comes the other way and with the crowd on its cell.
 * New routes avoid the tolls and so deepen the pattern: aisles become one-way, and a wide way splits.
 * Counts cannot tell where a jam will form, so a cell on which movers have lately stood costs more.
 */
import type { Graph } from '../../../space/graph.js';
import { LINK, TURN } from '../../../space/space.js';
import { LANES } from '../tuning.js';
import { TICK } from './field.js';
import type { Queues } from './queues.js';

/** A row or a column, and the side by which a step along it is counted. The way back has `side + 2`. */
interface Line {
  readonly first: number;
  readonly stride: number;
  readonly length: number;
  readonly side: number;
}

export class Lanes {
  /** The mean toll of a step on the routes counted. */
  meanToll = 0;
  /** The share of the full tolls that is charged. */
  strength = 1;
  /** As in `Workload`. Without room, lanes are judged cell by cell and waits cost nothing. */
  room = 1;
  /** By cell, the toll for a mover that is held there. */
  readonly blocks = new Map<number, number>();

  /** Both by `4 * cell + side`, for steps into the cell. A diagonal counts as the side before it. */
  readonly #tolls: Uint16Array;
  readonly #counts: Float32Array;
  /** By cell. A mover that turns holds up those behind it. */
  readonly #turnTolls: Uint16Array;
  /** By cell, the ticks for which movers have waited there. */
  readonly #waits: Float32Array;
  /** The steps and the ticks counted before the last update, as they have faded, and those since. */
  #total = 0;
  #fresh = 0;
  #ticks = 1;
  #freshTicks = 0;
  /** The movers that each had to reckon with at the last update. */
  #others = 0;
  /** For one line: the traffic along it and back, and the share of each in a mean. */
  readonly #onward: Float32Array;
  readonly #backward: Float32Array;
  readonly #shares: Float32Array;

  constructor(
    { width, height }: Graph,
    readonly queues: Queues,
  ) {
    const cells = width * height;
    this.#tolls = new Uint16Array(4 * cells);
    this.#turnTolls = new Uint16Array(cells);
    this.#counts = new Float32Array(4 * cells);
    this.#waits = new Float32Array(cells);
    this.#onward = new Float32Array(Math.max(width, height) + 2);
    this.#backward = this.#onward.slice();
    this.#shares = this.#onward.slice();
  }

  tollInto(cell: number, way: number): number {
    if (way === TURN) return this.#turnTolls[cell];
    const toll = way === LINK ? 0 : this.#tolls[(cell << 2) | (way >> 1)];
    return this.blocks.size > 0 ? toll + (this.blocks.get(cell) ?? 0) : toll;
  }

  count(cell: number, way: number): void {
    if (way !== LINK) this.#counts[(cell << 2) | (way >> 1)]++;
    this.#fresh++;
  }

  countTick(): void {
    this.#freshTicks++;
  }

  countWait(cell: number): void {
    this.#waits[cell]++;
  }

  /** Works the tolls out anew, once enough has changed to pay for a pass over the map. */
  update({ walls, width, height }: Graph, travellers: number, stepTicks: number): void {
    const others = Math.max(travellers - 1, 0);
    if (this.#fresh < LANES.batch * walls.length && 2 * others >= this.#others) return;
    const total = this.#total + this.#fresh + 1;
    const ticks = this.#ticks + this.#freshTicks;
    // A count times others / total is the movers that are on that step at any one time.
    const perCount = (TICK * stepTicks * others * this.strength) / total;
    const perWait = others > 0 ? (TICK * stepTicks * LANES.waiting * this.room) / ticks : 0;
    let paid = 0;
    for (let y = 0; y < height; y++)
      paid += this.#price(
        walls,
        { first: y * width, stride: 1, length: width, side: 0 },
        perCount,
        perWait,
      );
    for (let x = 0; x < width; x++)
      paid += this.#price(
        walls,
        { first: x, stride: width, length: height, side: 1 },
        perCount,
        perWait,
      );
    const kept = 1 / (1 + this.#fresh / (LANES.memory * walls.length));
    const keptWaits = 1 / (1 + this.#freshTicks / (LANES.waitMemory * stepTicks));
    fade(this.#counts, kept);
    fade(this.#waits, keptWaits);
    this.meanToll = paid / total;
    [this.#total, this.#fresh] = [total * kept, 0];
    [this.#ticks, this.#freshTicks] = [ticks * keptWaits, 0];
    this.#others = others;
  }

  /** Sets the tolls of the steps along a line. Returns what the routes counted would pay there. */
  #price(walls: Uint8Array, line: Line, perCount: number, perWait: number): number {
    const [counts, tolls] = [this.#counts, this.#tolls];
    const { stride, length, side } = line;
    let paid = 0;
    this.#average(walls, line);
    for (let i = 0, cell = line.first; i < length; i++, cell += stride) {
      if (walls[cell] === 1) continue;
      const first = cell << 2;
      const all = counts[first] + counts[first + 1] + counts[first + 2] + counts[first + 3];
      const base = perCount * (LANES.crowd + LANES.cross) * all + perWait * this.#waits[cell];
      if (side === 0) write(this.#turnTolls, cell, perCount * LANES.turn * all);
      for (let back = 0; back <= 2; back += 2) {
        const step = first + side + back;
        const oncoming = back === 0 ? this.#backward[i] : this.#onward[i + 2];
        write(
          tolls,
          step,
          base + perCount * (LANES.oncoming * oncoming - LANES.cross * counts[step]),
        );
        paid += tolls[step] * counts[step];
      }
    }
    return paid;
  }

  /**
   * Averages the traffic along a line as far as it is open, the nearer the more, and writes it from
   * index 1. Judged cell by cell, an aisle would change direction here and there, and jam at each change.
   */
  #average(walls: Uint8Array, { first, stride, length, side }: Line): void {
    const [counts, onward, backward, shares] = [
      this.#counts,
      this.#onward,
      this.#backward,
      this.#shares,
    ];
    const keep = 1 - 1 / (1 + LANES.run * this.room);
    for (let i = 1, cell = first, on = 0, back = 0, share = 0; i <= length; i++, cell += stride) {
      const open = 1 - walls[cell];
      onward[i] = on = open * (keep * on + counts[4 * cell + side]);
      backward[i] = back = open * (keep * back + counts[4 * cell + side + 2]);
      shares[i] = share = open * (keep * share + 1);
    }
    onward[length + 1] = 0;
    for (let i = length, on = 0, back = 0, share = 0; i > 0; i--) {
      const cell = first + (i - 1) * stride;
      if (walls[cell] === 1) {
        on = back = share = 0;
        continue;
      }
      onward[i] = (onward[i] + on) / (shares[i] + share);
      backward[i] = (backward[i] + back) / (shares[i] + share);
      on = keep * (on + counts[4 * cell + side]);
      back = keep * (back + counts[4 * cell + side + 2]);
      share = keep * (share + 1);
    }
  }
}

/** Memory that is never written costs nothing, which counts on a huge map. */
function write(tolls: Uint16Array, index: number, price: number): void {
  const toll = Math.min(price, 0xffff) | 0;
  if (toll !== tolls[index]) tolls[index] = toll;
}

function fade(values: Float32Array, kept: number): void {
  for (let i = 0; i < values.length; i++) if (values[i] !== 0) values[i] *= kept;
}
