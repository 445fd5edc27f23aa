/** The board, its history, and the tool in hand. */
import type { Cell } from 'gridmoves';
import { type Board, cellsBetween, clampTo, isOn, LAYERS, sameCell } from '../model/board.js';
import { type Stroke, type ToolName, type ToolOptions } from '../model/tools.js';
import { Store } from './store.js';

const MOST_UNDO_STEPS = 200;
const MOST_UNDO_BYTES = 256 * 2 ** 20;

export interface History {
  readonly past: readonly Board[];
  readonly board: Board;
  readonly future: readonly Board[];
}

export interface EditorState extends History, ToolOptions {
  tool: ToolName;

  cursor?: Cell;
  /** The text with which typing into the cursor's cell began. */
  typing?: string;
  isStroking: boolean;
}

export class Editor extends Store<EditorState> {
  #stroke?: { stroke: Stroke; before: History; at: Cell };

  constructor(history: History) {
    super({ ...history, tool: 'move', cost: 3, side: 'down', isStroking: false });
  }

  /** One step of undo. */
  edit(change: (board: Board) => Board): void {
    this.endStroke();
    this.#show(after(this.state, change(this.state.board)));
  }

  /** Another board, from which undo leads back to this one, through half as many `steps` as it keeps. */
  open(board: Board, steps: readonly Board[] = []): void {
    this.endStroke();
    this.#show([...steps.slice(-MOST_UNDO_STEPS / 2), board].reduce<History>(after, this.state));
    this.set({ cursor: undefined, typing: undefined });
  }

  undo(): void {
    this.endStroke();
    const { past, board, future } = this.state;
    if (past.length === 0) return;
    this.#show({
      past: past.slice(0, -1),
      board: past[past.length - 1],
      future: [board, ...future],
    });
  }

  redo(): void {
    this.endStroke();
    const { past, board, future } = this.state;
    if (future.length === 0) return;
    this.#show({ past: [...past, board], board: future[0], future: future.slice(1) });
  }

  pickTool(tool: ToolName): void {
    this.endStroke();
    this.set({ tool, typing: undefined });
  }

  /** However far a stroke goes, it is one step of undo. */
  beginStroke(stroke: Stroke, cell: Cell): void {
    const { past, board, future } = this.state;
    this.#stroke = { stroke, before: { past, board, future }, at: cell };
    this.set({ cursor: cell, isStroking: true });
    this.#show(after(this.#stroke.before, stroke.cross([cell])));
  }

  extendStroke(toward: Cell): void {
    const cell = clampTo(this.state.board, toward);
    if (!this.#stroke || sameCell(cell, this.#stroke.at)) return;
    const { stroke, before, at } = this.#stroke;
    this.#stroke.at = cell;
    this.set({ cursor: cell });
    this.#show(after(before, stroke.cross(cellsBetween(at, cell))));
  }

  endStroke(): void {
    this.#stroke = undefined;
    this.set({ isStroking: false });
  }

  cancelStroke(): void {
    if (this.#stroke) this.#show(this.#stroke.before);
    this.endStroke();
  }

  #show({ past, board, future }: History): void {
    const { cursor } = this.state;
    this.set({
      past,
      board,
      future,
      cursor: cursor && isOn(board, cursor) ? cursor : undefined,
    });
  }
}

function after(history: History, edited: Board): History {
  if (edited === history.board) return history;
  const isOutdated = edited.brought && edited.brought === history.board.brought;
  const board = isOutdated ? { ...edited, brought: undefined } : edited;
  const past = [...history.past, history.board].slice(-MOST_UNDO_STEPS);
  const kept = Math.max(1, countWithin(past.toReversed(), MOST_UNDO_BYTES));
  return { past: past.slice(-kept), board, future: [] };
}

/** How many of the first boards fit in this memory. Boards share the layers that did not change. */
function countWithin(boards: readonly Board[], bytes: number): number {
  const counted = new Set<object>();
  let used = 0;
  const overflow = boards.findIndex((board) => {
    for (const values of LAYERS.map((layer) => board[layer])) {
      if (!values || counted.has(values)) continue;
      counted.add(values);
      used += values.byteLength;
    }
    return used > bytes;
  });
  return overflow < 0 ? boards.length : overflow;
}
