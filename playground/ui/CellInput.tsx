/** A field over the cursor's cell, for its opening time or cost. */
import { type Cell, LIMITS } from 'gridmoves';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ARROWS } from '../board/gestures.js';
import { paint } from '../scene/edits.js';
import { cellOf, clampTo, indexOf, type Layer, type Scene, valueAt } from '../scene/scene.js';
import { type Range, readNumber } from './controls.js';
import { useBench } from './hooks.js';

export const TICKS: Range = { least: 0, most: LIMITS.tick };

/** A route counts in whole ticks, where a path may cost anything. */
export function costRange({ kind }: Scene): Range {
  return kind === 'path'
    ? { least: 0, most: LIMITS.tick, isFractional: true }
    : { least: 1, most: LIMITS.tick };
}

export function CellInput({
  cell,
  layer,
  typed,
}: {
  cell: Cell;
  layer: Layer;
  typed: string;
}): JSX.Element {
  const { editor, camera, scene } = useBench();
  const input = useRef<HTMLInputElement>(null);
  const isDone = useRef(false);
  const [error, setError] = useState<string>();
  useLayoutEffect(() => {
    if (!input.current) return;
    input.current.value = typed || String(valueAt(scene, layer, cell));
    input.current.focus({ preventScroll: true });
    if (!typed) input.current.select();
  }, []);

  const close = (next?: Cell, goesOn = false): void => {
    isDone.current = true;
    editor.set({ typing: goesOn ? '' : undefined, ...(next && { cursor: next }) });
    if (next && !goesOn) document.getElementById('board')?.focus({ preventScroll: true });
    if (next) camera.reveal(next);
  };
  const commit = (text: string): boolean => {
    const value = readNumber(text, layer === 'costs' ? costRange(scene) : TICKS);
    if (typeof value === 'string') setError(value);
    else editor.edit((now) => paint(now, layer, [cell], value));
    return typeof value === 'number';
  };
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLInputElement }): void => {
    const way = ARROWS[event.key] ?? (event.key === 'Enter' ? { x: 0, y: 0 } : undefined);
    if (!way && event.key !== 'Escape' && event.key !== 'Tab') return;
    event.preventDefault();
    if (event.key === 'Escape') return close(cell);
    if (!commit(event.currentTarget.value)) return;
    if (way) return close(clampTo(scene, { x: cell.x + way.x, y: cell.y + way.y }));
    const next = indexOf(scene, cell) + (event.shiftKey ? -1 : 1);
    const hasNext = next >= 0 && next < scene.width * scene.height;
    close(hasNext ? cellOf(scene, next) : cell, hasNext);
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
