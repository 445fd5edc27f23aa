/** Mouse, pen and fingers on the board: one pointer works the tool or pans, two pinch. */
import type { Cell } from 'gridmoves';
import { SIDES } from '../model/board.js';
import type { Camera } from './camera.js';

/** A press that strays less than this many pixels is a tap. */
const TAP_PIXELS = 6;

/** What the mode in use does with the board. */
export interface BoardInput {
  /** Whether it takes the drag. If not, the drag pans. */
  press?(cell: Cell): boolean;
  drag?(cell: Cell): void;
  release?(): void;
  cancel?(): void;
  /** A press that it did not take, and that went nowhere. */
  tap?(cell: Cell): void;
  /** A key pressed on the board. Whether it was used. */
  key(event: KeyboardEvent): boolean;
}

/** In pixels. */
type Point = Cell;

export class Gestures {
  readonly #pointers = new Map<number, Point>();
  #doing: 'nothing' | 'tool' | 'tap' | 'pan' = 'nothing';

  constructor(
    readonly camera: Camera,
    readonly input: () => BoardInput,
    readonly onHover: (cell: Cell | undefined) => void,
  ) {}

  get isPressed(): boolean {
    return this.#pointers.size > 0;
  }

  listenTo(canvas: HTMLCanvasElement, signal: AbortSignal): void {
    const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
      const { left, top } = canvas.getBoundingClientRect();
      return { x: clientX - left, y: clientY - top };
    };
    const on = <Name extends keyof HTMLElementEventMap>(
      name: Name,
      listener: (event: HTMLElementEventMap[Name]) => void,
    ): void => canvas.addEventListener(name, listener, { signal, passive: false });

    on('pointerdown', (event) => {
      if (event.button === 2) return;
      // Now, and not after the press, so that a field being typed in is done before the tool acts.
      canvas.focus({ preventScroll: true });
      event.preventDefault();
      canvas.setPointerCapture(event.pointerId);
      this.#down(event.pointerId, pointOf(event), event.button === 1 || event.shiftKey);
    });
    on('pointermove', (event) => this.#move(event.pointerId, pointOf(event)));
    on('pointerup', (event) => this.#up(event.pointerId, false));
    on('pointercancel', (event) => this.#up(event.pointerId, true));
    on('pointerleave', () => this.onHover(undefined));
    // Or a quick stroke counts as a fling, and the browser swallows the next tap to stop it.
    on('touchmove', (event) => event.preventDefault());
    on('wheel', (event) => {
      event.preventDefault();
      const { x, y } = pointOf(event);
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a trackpad arrives as small turns of the wheel with Ctrl held.
      const turn = Math.max(-0.5, Math.min(0.5, pixels * (event.ctrlKey ? 0.01 : 0.002)));
      this.camera.zoom(Math.exp(-turn), x, y);
    });
  }

  #down(id: number, point: Point, onlyPans: boolean): void {
    this.#pointers.set(id, point);
    if (this.#pointers.size > 1 && this.#doing === 'tool') this.input().cancel?.();
    if (this.#pointers.size > 1 || onlyPans) this.#doing = 'pan';
    else
      this.#doing = this.input().press?.(this.camera.cellUnder(point.x, point.y)) ? 'tool' : 'tap';
  }

  #move(id: number, point: Point): void {
    const before = this.#pointers.get(id);
    const cell = this.camera.cellUnder(point.x, point.y);
    this.onHover(before ? undefined : cell);
    if (!before) return;
    if (this.#doing === 'tool') this.input().drag?.(cell);
    if (this.#doing === 'tap' && distance(before, point) < TAP_PIXELS) return;
    if (this.#doing === 'tap') this.#doing = 'pan';
    this.#pointers.set(id, point);
    if (this.#doing !== 'pan') return;

    const [, other] = [...this.#pointers].find(([otherId]) => otherId !== id) ?? [];
    const share = other ? 0.5 : 1;
    this.camera.pan((point.x - before.x) * share, (point.y - before.y) * share);
    if (!other) return;
    const factor = Math.max(1, distance(other, point)) / Math.max(1, distance(other, before));
    this.camera.zoom(factor, (other.x + point.x) / 2, (other.y + point.y) / 2);
  }

  #up(id: number, isCancelled: boolean): void {
    const point = this.#pointers.get(id);
    this.#pointers.delete(id);
    if (!point || this.#pointers.size > 0) return;
    const input = this.input();
    if (this.#doing === 'tool') input[isCancelled ? 'cancel' : 'release']?.();
    if (this.#doing === 'tap' && !isCancelled) input.tap?.(this.camera.cellUnder(point.x, point.y));
    this.#doing = 'nothing';
  }
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export const ARROWS: Readonly<Record<string, Cell | undefined>> = {
  ArrowLeft: SIDES.left,
  ArrowRight: SIDES.right,
  ArrowUp: SIDES.up,
  ArrowDown: SIDES.down,
};
