/** The canvas. It is painted outside Preact, at most once a frame and only when something changed. */
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Gestures } from '../../canvas/gestures.js';
import { Painter } from '../../canvas/painter.js';
import { PALETTES } from '../../canvas/palette.js';
import { Tween } from '../../canvas/tween.js';
import { isOn, sameCell } from '../../model/board.js';
import { describeCell } from '../../model/describe.js';
import { inputOf } from '../../state/input.js';
import { pictureOf } from '../../state/picture.js';
import { prefersStillness } from '../../state/player.js';
import type { Workbench } from '../../state/workbench.js';
import { useBench, useStore } from '../shared/hooks.js';

/** The pixels kept between a mover that is followed and the edge of the view. */
const FOLLOWING_MARGIN = 20;

function keepPainted(
  bench: Workbench,
  canvas: HTMLCanvasElement,
  gestures: Gestures,
  signal: AbortSignal,
): void {
  const { page, camera, editor, pointer, solver, heat, player, walkthrough, attempt } = bench;
  const { flow, warehouse } = bench;
  const painter = new Painter(canvas);
  const tween = new Tween();
  let frame = 0;
  const paint = (now: number): void => {
    frame = 0;
    const isPlaying = player.state.isPlaying || warehouse.state.isPlaying;
    const picture = tween.toward(pictureOf(bench), now, !isPlaying && !prefersStillness());
    const followed = picture.movers[picture.followed ?? -1];
    // The board must not slip away under a finger.
    const isInHand = gestures.isPressed || editor.state.isStroking;
    if (followed && isPlaying && !isInHand) camera.reveal(followed, FOLLOWING_MARGIN);
    painter.paint(picture, camera.state, PALETTES[page.state.theme]);
    if (tween.isUnderWay) ask();
  };
  const ask = (): void => {
    frame ||= requestAnimationFrame(paint);
  };
  // The field for typing into a cell is placed by these.
  const publishView = (): void => {
    for (const key of ['left', 'top', 'scale'] as const) {
      canvas.parentElement?.style.setProperty(`--${key}`, `${camera.state[key]}px`);
    }
  };
  const stores = [page, camera, editor, pointer, solver, heat, player, walkthrough, attempt];
  const others = [attempt.outlook, flow, warehouse, warehouse.motion];
  const stops = [...stores, ...others].map((store) => store.subscribe(ask));
  stops.push(camera.subscribe(publishView));
  const observer = new ResizeObserver(([{ contentRect }]) => {
    camera.resize({ width: contentRect.width, height: contentRect.height });
    cancelAnimationFrame(frame);
    paint(performance.now());
  });
  observer.observe(canvas);
  signal.addEventListener('abort', () => {
    stops.forEach((stop) => stop());
    observer.disconnect();
    cancelAnimationFrame(frame);
  });
}

export function BoardCanvas(): JSX.Element {
  const bench = useBench();
  const { board, tool, cursor, isStroking } = useStore(bench.editor);
  const { mode } = useStore(bench.page);
  const canvas = useRef<HTMLCanvasElement>(null);

  useLayoutEffect(() => {
    if (!canvas.current) return;
    const ending = new AbortController();
    const gestures = new Gestures(
      bench.camera,
      () => inputOf(bench),
      (cell) => {
        const hover = cell && isOn(bench.board, cell) ? cell : undefined;
        const before = bench.pointer.state.hover;
        if (!(hover && before && sameCell(hover, before))) bench.pointer.set({ hover });
      },
    );
    gestures.listenTo(canvas.current, ending.signal);
    keepPainted(bench, canvas.current, gestures, ending.signal);
    return () => ending.abort();
  }, [bench]);

  return (
    <>
      <canvas
        ref={canvas}
        id="board"
        tabIndex={0}
        role="application"
        aria-label={`Board, ${board.width} by ${board.height}`}
        aria-describedby="board-hint"
        data-tool={bench.tools.length > 0 ? tool : mode}
        data-stroking={isStroking}
        onKeyDown={(event) => {
          const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
          if (isPlain && inputOf(bench).key(event)) event.preventDefault();
        }}
        onKeyUp={({ key }) => key === 'Shift' && bench.editor.endStroke()}
        onBlur={() => bench.editor.endStroke()}
        onDblClick={() =>
          bench.isEditing && tool === 'move' && cursor && bench.editor.set({ typing: '' })
        }
      />
      <p class="unseen" aria-live="polite">
        {bench.tools.length > 0 && cursor && describeCell(pictureOf(bench), cursor)}
      </p>
    </>
  );
}
