/** A field over the cursor's cell, for its opening time or cost. */
import { type Cell, LIMITS } from 'gridmoves';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ARROWS } from '../../canvas/gestures.js';
import { type Board, cellOf, clampTo, indexOf, type Layer } from '../../model/board.js';
import { paint } from '../../model/edits.js';
import { kindOf, valueAt } from '../../model/kinds.js';
import { focusBoard, isUndoKey } from '../../state/shortcuts.js';
import { type Range, readNumber } from '../shared/controls.js';
import { useBench } from '../shared/hooks.js';

export const TICKS: Range = { least: 0, most: LIMITS.tick };

/** A route counts in whole ticks, where a path may cost anything. */
export function costRange(board: Board): Range {
  return kindOf(board).spends === 'cost'
    ? { least: 0, most: LIMITS.tick, isFractional: true }
    : { least: 1, most: LIMITS.tick };
}

export function CellInput(props: { cell: Cell; layer: Layer; typed: string }): JSX.Element {
  const { cell, layer, typed } = props;
  const { editor, camera, board } = useBench();
  const input = useRef<HTMLInputElement>(null);
  const isDone = useRef(false);
  const [error, setError] = useState<string>();
  useLayoutEffect(() => {
    if (!input.current) return;
    input.current.value = typed || String(valueAt(board, layer, cell));
    input.current.focus({ preventScroll: true });
    if (!typed) input.current.select();
  }, []);

  const close = (next?: Cell, goesOn = false): void => {
    isDone.current = true;
    editor.set({ typing: goesOn ? '' : undefined, ...(next && { cursor: next }) });
    if (next && !goesOn) focusBoard();
    if (next) camera.reveal(next);
  };
  const commit = (text: string): boolean => {
    const value = readNumber(text, layer === 'costs' ? costRange(board) : TICKS);
    if (typeof value === 'string') setError(value);
    else editor.edit((now) => paint(now, layer, [cell], value));
    return typeof value === 'number';
  };
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLInputElement }): void => {
    const way = ARROWS[event.key] ?? (event.key === 'Enter' ? { x: 0, y: 0 } : undefined);
    const cancels = event.key === 'Escape' || isUndoKey(event);
    if (!way && !cancels && event.key !== 'Tab') return;
    event.preventDefault();
    if (cancels) return close(cell);
    if (!commit(event.currentTarget.value)) return;
    if (way) return close(clampTo(board, { x: cell.x + way.x, y: cell.y + way.y }));
    const next = indexOf(board, cell) + (event.shiftKey ? -1 : 1);
    const hasNext = next >= 0 && next < board.width * board.height;
    close(hasNext ? cellOf(board, next) : cell, hasNext);
  };

  return (
    <div class="cell-input" style={{ '--x': String(cell.x), '--y': String(cell.y) }}>
      <input
        ref={input}
        inputMode={layer === 'costs' ? 'decimal' : 'numeric'}
        autocomplete="off"
        aria-label={`${layer === 'costs' ? 'Cost' : 'Opening time'} of x ${cell.x}, y ${cell.y}`}
        aria-invalid={error !== undefined}
        onInput={() => setError(undefined)}
        onKeyDown={onKeyDown}
        onBlur={({ currentTarget }) => {
          if (isDone.current) return;
          commit(currentTarget.value);
          close();
        }}
      />
      {error && <small role="alert">{error}</small>}
    </div>
  );
}
