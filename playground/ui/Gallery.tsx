import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { fittedView } from '../canvas/camera.js';
import { Painter } from '../canvas/painter.js';
import { PALETTES, type Theme } from '../canvas/palette.js';
import { type Example, EXAMPLES } from '../gallery/examples.js';
import { stillOf } from '../state/picture.js';
import { useBench, useStore } from './shared/hooks.js';

/** Drawn at this size and shrunk, a thumbnail is the board in small, numbers and all. */
const THUMBNAIL = { width: 160, height: 120 };
const GROUPS = [...new Set(EXAMPLES.map(({ group }) => group))];

export function Gallery(): JSX.Element {
  const bench = useBench();
  const { board } = useStore(bench.editor);
  const { theme } = useStore(bench.page);
  const open = ({ board, mode }: Example): void =>
    bench.open(board(), mode ?? (bench.page.state.mode === 'run' ? 'plan' : undefined));
  return (
    <nav class="gallery" aria-label="Examples">
      {GROUPS.map((group) => (
        <div key={group} role="group" aria-label={group}>
          <h3 aria-hidden="true">{group}</h3>
          {EXAMPLES.filter((example) => example.group === group).map((example) => (
            <button
              key={example.title}
              type="button"
              aria-current={example.title === board.title}
              onClick={() => open(example)}
            >
              <Thumbnail example={example} theme={theme} />
              <span>{example.title}</span>
            </button>
          ))}
        </div>
      ))}
    </nav>
  );
}

function Thumbnail({ example, theme }: { example: Example; theme: Theme }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    // Each in a task of its own, as the large maps take a moment to make.
    const timer = setTimeout(() => {
      if (!canvas.current) return;
      const view = fittedView(example.board(), THUMBNAIL, 6);
      new Painter(canvas.current).paint(stillOf(example.board()), view, PALETTES[theme]);
    });
    return () => clearTimeout(timer);
  }, [example, theme]);
  return <canvas ref={canvas} aria-hidden="true" />;
}
