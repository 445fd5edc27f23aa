/**
 * Plays a running fleet. A worker takes the steps, one tick ahead of the drawing, so a slow tick
 * delays the robots and never the page.
 */
import type { Cell } from 'gridmoves';
import { between } from '../../src/scene/motion.js';
import type { Failure, Outcome } from '../jobs/messages.js';
import { LOST_WORKER } from '../jobs/query.js';
import { type Effort, firstFrameOf, type Frame, type TickRequest, untimed } from './run.js';
import { type Board, cellOf, indexOf } from '../model/board.js';
import { prefersStillness } from '../state/player.js';
import { Store } from '../state/store.js';

const TICKS_PER_SECOND = 6;
const TICKS_IN_RATE = 100;

export interface WarehouseState {
  /** As it is drawn. */
  board?: Board;
  /** The robots are on their way from one frame to the other. */
  from?: Frame;
  to?: Frame;
  held: readonly number[];
  /** The goals reached in each of the last ticks, and in all. */
  recent: readonly number[];
  reached: number;
  isPlaying: boolean;
  speed: number;
  effort: Effort;
  failure?: Failure;
}

export class Warehouse extends Store<WarehouseState> {
  /** How far along that way, from 0 to 1. It changes with each frame, and only the canvas listens. */
  readonly motion = new Store({ share: 1 });
  #worker?: Worker;
  #source?: Board;
  #unsent?: Board;
  #next?: Frame;
  #isAsking = false;
  #animation = 0;

  constructor() {
    super({ held: [], recent: [], reached: 0, isPlaying: false, speed: 1, effort: 'fast' });
  }

  get positions(): Cell[] {
    const { board, from, to } = this.state;
    if (!board || !from || !to) return [];
    return Array.from(to.cells, (cell, id) =>
      between(cellOf(board, from.cells[id]), cellOf(board, cell), this.motion.state.share),
    );
  }

  /** The goals reached a tick, of late. */
  get rate(): number {
    const { recent } = this.state;
    return recent.reduce((sum, count) => sum + count, 0) / (recent.length || 1);
  }

  /** New walls go up among the running robots. Any other board starts afresh. */
  follow(board: Board): void {
    const before = this.#source;
    if (board === before) return;
    this.#source = this.#unsent = board;
    const keys = ['title', 'width', 'height', 'diagonals'] as const;
    const isSameFleet =
      before?.movers.length === board.movers.length &&
      keys.every((key) => before[key] === board[key]);
    if (isSameFleet) this.set({ board: untimed(board) });
    else this.restart();
  }

  restart(): void {
    const board = this.#source;
    if (!board) return;
    this.end();
    this.#source = this.#unsent = board;
    const first = firstFrameOf(board);
    this.set({
      board: untimed(board),
      from: first,
      to: first,
      held: [],
      recent: [],
      reached: 0,
      failure: undefined,
    });
    if (!prefersStillness()) this.toggle();
  }

  end(): void {
    this.pause();
    this.#worker?.terminate();
    this.#worker = this.#source = undefined;
    this.#isAsking = false;
  }

  /** Whether a robot is on the cell, or is already bound for it. */
  isInUse(cell: Cell): boolean {
    const { board, to } = this.state;
    return [to, this.#next].some((frame) => board && frame?.cells.includes(indexOf(board, cell)));
  }

  /** Or lets it go, if it is held. */
  hold(id: number): void {
    const { held } = this.state;
    this.set({ held: held.includes(id) ? held.filter((other) => other !== id) : [...held, id] });
  }

  /** Time only goes forward here. */
  step(ticks: number): void {
    if (ticks > 0 && !this.state.isPlaying) this.#ask();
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
      this.#ask();
    };
    this.#animation = requestAnimationFrame(animate);
    this.set({ isPlaying: true });
  }

  /** Whether the next frame was ready. */
  #advance(): boolean {
    const next = this.#next;
    if (!next) return false;
    this.#next = undefined;
    const { to, recent, reached } = this.state;
    this.set({
      from: to,
      to: next,
      recent: [...recent, next.arrived].slice(-TICKS_IN_RATE),
      reached: reached + next.arrived,
    });
    return true;
  }

  #ask(): void {
    const { held, effort, failure } = this.state;
    if (this.#isAsking || this.#next || failure || !this.#source) return;
    this.#worker ??= new Worker(new URL('./worker.ts', import.meta.url), {
      type: 'module',
    });
    const worker = this.#worker;
    const hear = ({ output, failure }: Outcome<Frame>): void => {
      if (worker !== this.#worker) return;
      this.#isAsking = false;
      this.#next = output;
      this.set({ failure });
      if (failure || !this.state.isPlaying) this.pause();
    };
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = () => hear({ failure: { message: LOST_WORKER } });
    worker.postMessage({ board: this.#unsent, held, effort } satisfies TickRequest);
    this.#unsent = undefined;
    this.#isAsking = true;
  }
}
