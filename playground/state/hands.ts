/** What presses and keys on the board do in each mode. */
import type { Cell } from 'gridmoves';
import { ARROWS, type Hand } from '../board/gestures.js';
import { cellsOf, erase, type Token, tokensAt } from '../scene/edits.js';
import { clampTo, findCell, isOn, type Layer, moversOf, type Scene, uses } from '../scene/scene.js';
import { beginStroke, carry, type Stroke } from '../scene/tools.js';
import { pictureOf } from './picture.js';
import type { Workbench } from './workbench.js';

/** How far from a small token a press still grabs it. */
const GRAB_PIXELS = 12;
const PAN_PIXELS = 60;

export function handOf(bench: Workbench): Hand {
  const { mode } = bench.page.state;
  if (mode === 'plan') return editingHand(bench);
  return mode === 'try' && bench.solution ? playingHand(bench) : watchingHand(bench);
}

/** The layer that a number typed on a cell goes to. */
export function typedLayer(scene: Scene): Layer | undefined {
  return (['opensAt', 'costs'] as const).find((layer) => uses(scene, layer));
}

function watchingHand({ activePlayer, camera }: Workbench): Hand {
  const nothing = (): void => undefined;
  return {
    press: () => false,
    drag: nothing,
    release: nothing,
    cancel: nothing,
    tap: nothing,
    key({ key, shiftKey }) {
      const way = ARROWS[key];
      if (way && shiftKey) camera.pan(-way.x * PAN_PIXELS, -way.y * PAN_PIXELS);
      else if (way) activePlayer.step(way.x + way.y);
      return way !== undefined;
    },
  };
}

/** A token close to the press, or a piece where the plan has taken it for the moment. */
function tokenNear(bench: Workbench, cell: Cell): Token | undefined {
  const { scene } = bench;
  const reach = Math.floor(GRAB_PIXELS / bench.camera.state.scale);
  const isNear = ({ x, y }: Cell): boolean =>
    Math.max(Math.abs(Math.round(x) - cell.x), Math.abs(Math.round(y) - cell.y)) <= reach;
  if (!uses(scene, 'pieces')) {
    return (['start', 'goals'] as const)
      .map((part) => ({ part, index: cellsOf(scene, part).findIndex(isNear) }))
      .find(({ index }) => index >= 0);
  }
  const index = reach === 0 ? pictureOf(bench).movers.findIndex(isNear) : -1;
  return index >= 0 && index < scene.pieces.length ? { part: 'pieces', index } : undefined;
}

function editingHand(bench: Workbench): Hand {
  const { editor, camera } = bench;
  const begin = (cell: Cell): Stroke | undefined => {
    const { scene, tool, cost } = editor.state;
    const stroke = beginStroke(scene, tool, cell, cost);
    if (stroke) editor.beginStroke(stroke, cell);
    return stroke;
  };
  const select = (cell: Cell): void => {
    const { scene, tool } = editor.state;
    if (!isOn(scene, cell)) return editor.set({ cursor: undefined });
    editor.set({ cursor: cell, typing: tool === 'time' ? '' : undefined });
  };
  const walk = (from: Cell, way: Cell, paints: boolean): void => {
    const to = clampTo(bench.scene, { x: from.x + way.x, y: from.y + way.y });
    if (paints && !editor.state.isStroking) begin(from);
    if (editor.state.isStroking) editor.extendStroke(to);
    else editor.set({ cursor: to });
    camera.reveal(to);
  };

  return {
    press(cell) {
      const { scene, tool } = editor.state;
      editor.endStroke();
      if (!isOn(scene, cell)) return false;
      // Far out, a crowd covers the map, and a drag must still be able to pan.
      if (tool === 'move' && uses(scene, 'pieces') && camera.state.scale < 6) return false;
      const near = tool === 'move' && tokensAt(scene, cell).length === 0 && tokenNear(bench, cell);
      if (!near) return begin(cell) !== undefined;
      editor.beginStroke(onceMoved(scene, carry(scene, near)), cell);
      return true;
    },
    drag: (cell) => editor.extendStroke(cell),
    release: () => editor.endStroke(),
    cancel: () => editor.cancelStroke(),
    tap: select,
    key({ key, shiftKey }) {
      const { scene, isStroking, cursor } = editor.state;
      const cell = cursor ?? moversOf(scene)[0] ?? scene.start;
      const way = ARROWS[key];
      if (way) walk(cell, way, shiftKey);
      else if (key === 'Enter' && isStroking) editor.endStroke();
      else if (key === 'Enter') {
        const stroke = begin(cell);
        if (!stroke) select(cell);
        else if (!stroke.isCarried) editor.endStroke();
      } else if (key === 'Escape' && isStroking) editor.cancelStroke();
      else if (key === 'Escape') editor.set({ cursor: undefined });
      else if (key === 'Delete' || key === 'Backspace') editor.edit((now) => erase(now, [cell]));
      else if (/^\d$/.test(key) && typedLayer(scene)) editor.set({ cursor: cell, typing: key });
      else return false;
      return true;
    },
  };
}

/** A token that was grabbed from beside it stays put until the pointer leaves that cell. */
function onceMoved(scene: Scene, stroke: Stroke): Stroke {
  let crossings = 0;
  return { cross: (cells) => (crossings++ === 0 ? scene : stroke.cross(cells)) };
}

const DIAGONAL_KEYS: Readonly<Record<string, Cell | undefined>> = {
  Home: { x: -1, y: -1 },
  PageUp: { x: 1, y: -1 },
  End: { x: -1, y: 1 },
  PageDown: { x: 1, y: 1 },
};

function playingHand(bench: Workbench): Hand {
  const { attempt, camera, scene } = bench;
  const isCrowd = uses(scene, 'pieces');
  const chosen = (): Cell | undefined => attempt.position.movers[attempt.state.chosen];
  return {
    ...watchingHand(bench),
    press(cell) {
      const mover = isCrowd ? findCell(attempt.position.movers, cell) : -1;
      if (mover >= 0) attempt.choose(mover);
      return mover >= 0;
    },
    drag(cell) {
      const at = chosen();
      if (at && (at.x === cell.x) !== (at.y === cell.y)) attempt.headFor(cell);
    },
    tap: (cell) => isOn(scene, cell) && attempt.headFor(cell),
    key({ key, shiftKey }) {
      const way = ARROWS[key] ?? DIAGONAL_KEYS[key];
      const count = attempt.position.movers.length;
      if (way) attempt.step(way.x, way.y);
      else if (key === 'Backspace') attempt.takeBack();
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
