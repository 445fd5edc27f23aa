/** Turns a jump of the movers, as from one step to the next, into a short slide. */
import { between } from '../../src/scene/motion.js';
import { sameCell } from '../model/board.js';
import type { Picture } from './picture.js';

const MILLISECONDS = 160;

/** The short way round. */
export function angleBetween(from: number, to: number, share: number): number {
  return from + Math.atan2(Math.sin(to - from), Math.cos(to - from)) * share;
}

export class Tween {
  #from?: Picture;
  #shown?: Picture;
  #target?: Picture;
  #began = 0;

  get isUnderWay(): boolean {
    return this.#from !== undefined;
  }

  /** The picture to draw now, on the way to `target`. An edit always shows at once. */
  toward(target: Picture, now: number, isAllowed: boolean): Picture {
    const before = this.#target;
    this.#target = target;
    const isSameCast =
      before?.board === target.board && before.movers.length === target.movers.length;
    if (!isAllowed || !isSameCast) {
      this.#from = undefined;
    } else if (
      before.tick !== target.tick ||
      before.movers.some((cell, i) => !sameCell(cell, target.movers[i]))
    ) {
      // Over many ticks a straight line would cut through walls.
      const isShort = Math.abs(target.tick - before.tick) <= 2;
      this.#from = isShort ? this.#shown : undefined;
      this.#began = now;
    }
    const time = (now - this.#began) / MILLISECONDS;
    if (time >= 1) this.#from = undefined;
    const from = this.#from;
    const share = 1 - (1 - time) ** 2;
    return (this.#shown = !from
      ? target
      : {
          ...target,
          tick: from.tick + (target.tick - from.tick) * share,
          movers: target.movers.map((cell, i) => between(from.movers[i], cell, share)),
          angles: target.angles?.map((angle, i) =>
            angleBetween(from.angles?.[i] ?? angle, angle, share),
          ),
        });
  }
}
