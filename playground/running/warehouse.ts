/**
 * Plays a running fleet. A worker takes the steps, one tick ahead of the drawing, so a slow tick
 * delays the robots and never the page.
 */
import type { Cell } from 'gridmoves';
import { between } from '../../src/scene/motion.js';
import type { Heat } from '../canvas/picture.js';
import { angleBetween } from '../canvas/tween.js';
import type { Failure } from '../jobs/messages.js';
import { Thread } from '../jobs/thread.js';
import { type Board, cellOf } from '../model/board.js';
import type { Moment } from '../model/describe.js';
import { prefersStillness } from '../state/player.js';
import { Store } from '../state/store.js';
import { isSameRun, runningBoardOf } from './ground.js';
import { type Effort, firstFrameOf, type Frame, isJump } from './run.js';
import type { RunWorker } from './worker.js';

const TICKS_PER_SECOND = 6;
export const TICKS_IN_RATE = 100;
export const TICKS_IN_CHART = 600;

export interface WarehouseState {
  /** As it is drawn. */
  board?: Board;
  /** The robots are on their way from one frame to the other. */
  from?: Frame;
  to?: Frame;
  held: readonly number[];
  /** The jobs finished in each of the last ticks, and in all. */
  recent: readonly number[];
  finished: number;
  heat?: Heat;
  isPlaying: boolean;
  speed: number;
  effort: Effort;
  failure?: Failure;
}

const FRESH = { held: [], recent: [], finished: 0, heat: undefined, failure: undefined };

export class Warehouse extends Store<WarehouseState> {
  /** How far along that way, from 0 to 1. It changes with each frame, and only the canvas listens. */
  readonly motion = new Store({ share: 1 });
  readonly #thread = new Thread<RunWorker>(
    () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  );
  #source?: Board;
  #unsent?: Board;
  #next?: Frame;
  #isAsking = false;
  #animation = 0;

  constructor() {
    super({ ...FRESH, isPlaying: false, speed: 1, effort: 'fast' });
  }

  get moment(): (Moment & { tick: number }) | undefined {
    const { board, from, to } = this.state;
    if (!board || !from || !to) return undefined;
    const { share } = this.motion.state;
    return {
      board,
      tick: from.tick + (to.tick - from.tick) * share,
      movers: to.places.map((place, id) =>
        isJump(from.places[id], place) ? place : between(from.places[id], place, share),
      ),
      angles: to.angles?.map((angle, id) => angleBetween(from.angles?.[id] ?? angle, angle, share)),
      runningGoals: to.goals,
    };
  }

  /** The walls that are not up yet, because a robot is on the cell or is already bound for it. */
  get closing(): Cell[] {
    const { board, from, to } = this.state;
    const frames = [this.motion.state.share < 1 ? from : undefined, to, this.#next];
    const cells = frames.flatMap(
      (frame) => frame?.used.filter((cell) => board?.walls?.[cell]) ?? [],
    );
    return board ? [...new Set(cells)].map((cell) => cellOf(board, cell)) : [];
  }

  /** New ground goes under the running robots. Any other change starts the run again. */
  follow(board: Board): void {
    const before = this.#source;
    if (board === before) return;
    this.#source = this.#unsent = board;
    if (before && isSameRun(before, board) && !this.state.failure)
      this.set({ board: runningBoardOf(board) });
    else this.restart();
  }

  restart(): void {
    const board = this.#source;
    if (!board) return;
    this.end();
    this.#source = this.#unsent = board;
    const first = firstFrameOf(board);
    this.set({ ...FRESH, board: runningBoardOf(board), from: first, to: first });
    if (!prefersStillness()) this.toggle();
  }

  end(): void {
    this.pause();
    this.#thread.end();
    this.#source = undefined;
    this.#isAsking = false;
  }

  /** Or lets it go, if it is held. */
  hold(id: number): void {
    const { held } = this.state;
    this.set({ held: held.includes(id) ? held.filter((other) => other !== id) : [...held, id] });
  }

  /** Time only goes forward here. */
  step(ticks: number): void {
    if (ticks > 0 && !this.state.isPlaying) void this.#ask();
    this.pause();
  }

  pause(): void {
    cancelAnimationFrame(this.#animation);
    this.set({ isPlaying: false });
    this.#advance();
    this.motion.set({ share: 1 });
  }

  toggle(): void {
    if (this.state.isPlaying) return this.pause();
    let then: number | undefined;
    const animate = (now: number): void => {
      this.#animation = requestAnimationFrame(animate);
      let share =
        this.motion.state.share +
        ((now - (then ?? now)) / 1000) * TICKS_PER_SECOND * this.state.speed;
      then = now;
      if (share >= 1 && this.#advance()) share--;
      this.motion.set({ share: Math.min(1, share) });
      void this.#ask();
    };
    this.#animation = requestAnimationFrame(animate);
    this.set({ isPlaying: true });
  }

  /** Whether the next frame was ready. */
  #advance(): boolean {
    const next = this.#next;
    if (!next) return false;
    this.#next = undefined;
    const { to, recent, finished } = this.state;
    this.set({
      from: to,
      to: next,
      recent: [...recent, next.finished].slice(-TICKS_IN_CHART - TICKS_IN_RATE),
      finished: finished + next.finished,
      heat: next.heat ?? this.state.heat,
    });
    return true;
  }

  async #ask(): Promise<void> {
    const { held, effort } = this.state;
    if (this.#isAsking || this.#next || this.state.failure || !this.#source) return;
    const request = { board: this.#unsent, held, effort };
    [this.#unsent, this.#isAsking] = [undefined, true];
    const { output, failure } = await this.#thread.call((step) => step(request));
    [this.#next, this.#isAsking] = [output, false];
    this.set({ failure });
    if (failure || !this.state.isPlaying) this.pause();
  }
}
