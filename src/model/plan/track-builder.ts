import { FACINGS } from '../grid/facing.js';
import type { Cell } from '../grid/types.js';
import type { Leg, Track } from '../result-types.js';

/** Writes a track step by step, joining each leg to the one before where it can. */
export class TrackBuilder {
  /** See `Budget.keepsShape`. */
  static readonly keepsShape = new TrackBuilder({ x: 0, y: 0 });

  readonly track: Track;

  /** `facing` is for a mover whose turns take time. */
  constructor({ x, y }: Cell, startTime = 0, facing?: number) {
    const start = { x, y };
    this.track =
      facing === undefined
        ? { start, startTime, legs: [] }
        : { start, startTime, facing: FACINGS[facing], legs: [] };
  }

  move(dx: number, dy: number, steps = 1, ticksPerStep = 1): void {
    if (steps === 0) return;
    const last = this.#lastLeg();
    if (
      last?.kind === 'move' &&
      last.dx === dx &&
      last.dy === dy &&
      (last.ticksPerStep ?? 1) === ticksPerStep
    ) {
      last.steps += steps;
    } else if (ticksPerStep === 1) {
      // Adding 0 turns -0 into 0, so that a track equals its own JSON.
      this.track.legs.push({ kind: 'move', dx: dx + 0, dy: dy + 0, steps });
    } else {
      this.track.legs.push({ kind: 'move', dx: dx + 0, dy: dy + 0, steps, ticksPerStep });
    }
  }

  wait(ticks: number): void {
    if (ticks === 0) return;
    const last = this.#lastLeg();
    if (last?.kind === 'wait') last.ticks += ticks;
    else this.track.legs.push({ kind: 'wait', ticks });
  }

  bounce(dx: number, dy: number, times: number): void {
    if (times === 0) return;
    const last = this.#lastLeg();
    if (last?.kind === 'bounce' && last.dx === dx && last.dy === dy) last.times += times;
    else this.track.legs.push({ kind: 'bounce', dx: dx + 0, dy: dy + 0, times });
  }

  link(from: Cell, to: Cell, ticks: number): void {
    this.track.legs.push({ kind: 'link', dx: to.x - from.x, dy: to.y - from.y, ticks });
  }

  turn(facing: number, ticks: number): void {
    this.track.legs.push({ kind: 'turn', facing: FACINGS[facing], ticks });
  }

  #lastLeg(): Leg | undefined {
    const { legs } = this.track;
    return legs.length === 0 ? undefined : legs[legs.length - 1];
  }
}
