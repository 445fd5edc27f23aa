/** What presses and keys on the board do in each mode. */
import type { Cell } from 'gridmoves';
import { ARROWS, type BoardInput } from '../canvas/gestures.js';
import { type Board, clampTo, isOn, type Layer, sameCell } from '../model/board.js';
import { moverOn } from '../model/describe.js';
import { erase } from '../model/edits.js';
import { moversOf, uses } from '../model/kinds.js';
import { anchorsOf, type Token, tokensAt } from '../model/tokens.js';
import { beginStroke, carry, type Stroke } from '../model/tools.js';
import { pictureOf } from './picture.js';
import type { Workbench } from './workbench.js';

/** How far from a small token a press still grabs it. */
const GRAB_PIXELS = 12;
const PAN_PIXELS = 60;

export function inputOf(bench: Workbench): BoardInput {
  const { mode } = bench.page.state;
  if (bench.isEditing) return editingInput(bench);
  if (mode === 'run') return runningInput(bench);
  return mode === 'try' && bench.attempt.isPlayable ? playingInput(bench) : watchingInput(bench);
}

/** The layer that a number typed on a cell goes to. */
export function typedLayer(board: Board): Layer | undefined {
  return (['opensAt', 'costs'] as const).find((layer) => uses(board, layer));
}

function watchingInput({ activePlayer, camera }: Workbench): BoardInput {
  return {
    key({ key, shiftKey }) {
      const way = ARROWS[key];
      if (way && shiftKey) camera.pan(-way.x * PAN_PIXELS, -way.y * PAN_PIXELS);
      else if (way) activePlayer.step(way.x + way.y);
      return way !== undefined;
    },
  };
}

/** The one of these that is nearest to a cell, if a press there can be meant for it; or -1. */
function nearest({ camera }: Workbench, points: readonly Cell[], cell: Cell): number {
  let [found, shortest] = [-1, Math.max(0.75, GRAB_PIXELS / camera.state.scale)];
  points.forEach(({ x, y }, i) => {
    const distance = Math.hypot(x - cell.x, y - cell.y);
    if (distance < shortest) [found, shortest] = [i, distance];
  });
  return found;
}

/** A lone token close to the press, or one of many where the plan has taken it for the moment. */
function tokenNear(bench: Workbench, cell: Cell): Token | undefined {
  const { board } = bench;
  if (uses(board, 'start')) {
    return (['start', 'goals'] as const)
      .map((name) => ({ name, index: nearest(bench, anchorsOf(board, name), cell) }))
      .find(({ index }) => index >= 0);
  }
  return drawnOn(bench, cell);
}

/** The one of many that the plan has brought to a cell, if it did not start there. */
function drawnOn(bench: Workbench, cell: Cell): Token | undefined {
  const name = uses(bench.board, 'movers') ? 'movers' : 'pieces';
  const index = moverOn(pictureOf(bench), cell);
  const start = anchorsOf(bench.board, name)[index];
  return start && !sameCell(start, cell) ? { name, index } : undefined;
}

/** Picks out the fleet's mover that is drawn on a cell, or whose start or goal is. */
function followAt(bench: Workbench, cell: Cell): void {
  if (!uses(bench.board, 'movers')) return;
  const drawn = moverOn(pictureOf(bench), cell);
  const token = tokensAt(bench.board, cell).find(
    ({ name }) => name === 'movers' || name === 'moverGoals',
  );
  bench.page.set({ followed: drawn >= 0 ? drawn : token?.index });
}

function editingInput(bench: Workbench): BoardInput {
  const { editor, camera, board } = bench;
  const { tool } = editor.state;
  const input = toolInput(
    bench,
    (cell) => {
      if (tool === 'move') followAt(bench, cell);
      return beginStroke(bench.board, tool, cell, editor.state, { drawn: drawnOn(bench, cell) });
    },
    (cell) =>
      editor.set({
        cursor: isOn(board, cell) ? cell : undefined,
        typing: tool === 'time' ? '' : undefined,
      }),
  );
  return {
    ...input,
    press(cell) {
      if (tool !== 'move' || !isOn(board, cell)) return input.press(cell);
      // Far out, a crowd covers the map, and a drag must still be able to pan.
      const isCrowded = !uses(board, 'start') && camera.state.scale < 6;
      const near = tokensAt(board, cell).length === 0 && tokenNear(bench, cell);
      if (!isCrowded && !near) return input.press(cell);
      followAt(bench, cell);
      if (isCrowded || !near) return false;
      const anchor = anchorsOf(board, near.name)[near.index];
      editor.beginStroke(onceMoved(board, carry(board, near, anchor)), cell);
      return true;
    },
    key(event) {
      const { key } = event;
      const cell = cursorOf(bench);
      if (key === 'Delete' || key === 'Backspace') editor.edit((now) => erase(now, [cell]));
      else if (/^\d$/.test(key) && typedLayer(board)) editor.set({ cursor: cell, typing: key });
      else return input.key(event);
      return true;
    },
  };
}

function runningInput(bench: Workbench): BoardInput {
  const { editor, warehouse } = bench;
  return toolInput(
    bench,
    (cell) => beginStroke(bench.board, editor.state.tool, cell, editor.state, { isRunning: true }),
    (cell) => {
      const id = nearest(bench, warehouse.moment?.movers ?? [], cell);
      if (id >= 0) warehouse.hold(id);
    },
  );
}

function cursorOf({ editor, board }: Workbench): Cell {
  return editor.state.cursor ?? clampTo(board, moversOf(board)[0] ?? board.start);
}

/** Works a tool by pointer or keys. Where it makes no stroke, the cell is selected. */
function toolInput(
  bench: Workbench,
  strokeAt: (cell: Cell) => Stroke | undefined,
  select: (cell: Cell) => void,
): Required<BoardInput> {
  const { editor, camera, page } = bench;
  const begin = (cell: Cell): Stroke | undefined => {
    const stroke = strokeAt(cell);
    if (stroke) editor.beginStroke(stroke, cell);
    return stroke;
  };
  const walk = (from: Cell, way: Cell, paints: boolean): void => {
    const to = clampTo(bench.board, { x: from.x + way.x, y: from.y + way.y });
    if (paints && !editor.state.isStroking) begin(from);
    if (editor.state.isStroking) editor.extendStroke(to);
    else editor.set({ cursor: to });
    camera.reveal(to);
  };

  return {
    press(cell) {
      editor.endStroke();
      return isOn(bench.board, cell) && begin(cell) !== undefined;
    },
    drag: (cell) => editor.extendStroke(cell),
    release: () => editor.endStroke(),
    cancel: () => editor.cancelStroke(),
    tap: select,
    key({ key, shiftKey }) {
      const { isStroking } = editor.state;
      const cell = cursorOf(bench);
      const way = ARROWS[key];
      if (way) walk(cell, way, shiftKey);
      else if (key === 'Enter' && isStroking) editor.endStroke();
      else if (key === 'Enter') {
        const stroke = begin(cell);
        if (!stroke) select(cell);
        else if (!stroke.isCarried) editor.endStroke();
      } else if (key === 'Escape' && isStroking) editor.cancelStroke();
      else if (key === 'Escape') {
        editor.set({ cursor: undefined });
        page.set({ followed: undefined });
      } else return false;
      return true;
    },
  };
}

/** A token that was grabbed from beside it stays put until the pointer leaves that cell. */
function onceMoved(board: Board, stroke: Stroke): Stroke {
  let crossings = 0;
  return { cross: (cells) => (crossings++ === 0 ? board : stroke.cross(cells)) };
}

const DIAGONAL_KEYS: Readonly<Record<string, Cell | undefined>> = {
  Home: { x: -1, y: -1 },
  PageUp: { x: 1, y: -1 },
  End: { x: -1, y: 1 },
  PageDown: { x: 1, y: 1 },
};

function playingInput(bench: Workbench): BoardInput {
  const { attempt, camera, board } = bench;
  const isCrowd = !uses(board, 'start');
  const chosen = (): Cell | undefined => attempt.position.movers[attempt.state.chosen];
  return {
    ...watchingInput(bench),
    press(cell) {
      const mover = isCrowd ? attempt.moverOn(cell) : -1;
      if (mover >= 0) attempt.grab(mover);
      return mover >= 0;
    },
    drag: (cell) => attempt.dragTo(cell),
    tap: (cell) => isOn(board, cell) && attempt.headFor(cell),
    key({ key, shiftKey }) {
      const way = ARROWS[key] ?? DIAGONAL_KEYS[key];
      const count = attempt.position.movers.length;
      if (way) attempt.step(way.x, way.y);
      else if (key === 'Backspace') attempt.takeBack();
      else if (key === 't' && attempt.jump)
        attempt.step(attempt.jump.dx, attempt.jump.dy, attempt.jump.link);
      else if (key === 'w' && attempt.mayWait) attempt.step(0, 0);
      else if (key !== 'Enter') return false;
      else if (isCrowd)
        attempt.choose((attempt.state.chosen + (shiftKey ? count - 1 : 1)) % (count || 1));
      else attempt.step(0, 0);
      const at = chosen();
      if (at) camera.reveal(at);
      return true;
    },
  };
}
