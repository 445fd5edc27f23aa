/** The board with its tools above, its clock below, and what floats over it. */
import type { Kind } from 'gridmoves';
import type { JSX } from 'preact';
import { ZOOM_STEP } from '../board/camera.js';
import { PALETTES } from '../board/palette.js';
import { shortNumber } from '../board/pen.js';
import { methodsFor } from '../lessons/methods.js';
import { describeCell } from '../scene/describe.js';
import { indexOf, isOn, layerOf, uses } from '../scene/scene.js';
import { toolsFor } from '../scene/tools.js';
import { typedLayer } from '../state/hands.js';
import { AttemptCallout, AttemptControls } from './AttemptControls.js';
import { Board } from './Board.js';
import { CellInput, costRange } from './CellInput.js';
import { Button, NumberField } from './controls.js';
import { useBench, useStore } from './hooks.js';
import { Transport } from './Transport.js';

const WALKTHROUGH_LEGENDS: Partial<Record<Kind, string>> = {
  route: 'Blue cells are settled, dashed ones queued. [1, 2] is row 1, column 2.',
  peaceful: 'Each rook wears its number. Arrows lead to the lines they are given.',
};

export function Stage(): JSX.Element {
  const { page, editor, camera } = useBench();
  const { mode } = useStore(page);
  const { scene, cursor, typing } = useStore(editor);
  const layer = typedLayer(scene);
  return (
    <section class="stage" aria-label="Stage">
      {mode === 'plan' && <Toolbar />}
      <Hint />
      <div class="board">
        <Board />
        {mode === 'try' && <AttemptCallout />}
        {mode === 'plan' && cursor && layer && typing !== undefined && (
          <CellInput key={indexOf(scene, cursor)} cell={cursor} layer={layer} typed={typing} />
        )}
      </div>
      <div class="board-foot">
        {mode === 'plan' && uses(scene, 'start') && <HeatSwitch />}
        <Readout />
        <div class="zoom" role="group" aria-label="View">
          <Button
            look="bare"
            icon="minus"
            label="Zoom out"
            shortcut="-"
            onClick={() => camera.zoom(1 / ZOOM_STEP)}
          />
          <Button
            look="bare"
            icon="plus"
            label="Zoom in"
            shortcut="+"
            onClick={() => camera.zoom(ZOOM_STEP)}
          />
          <Button
            look="bare"
            icon="fit"
            label="Fit the board"
            shortcut="F"
            onClick={() => camera.fit()}
          />
        </div>
      </div>
      {mode === 'try' ? <AttemptControls /> : <Transport key={mode} />}
    </section>
  );
}

function Toolbar(): JSX.Element {
  const { editor } = useBench();
  const { scene, tool, past, future } = useStore(editor);
  return (
    <div class="toolbar">
      <div class="tools" role="group" aria-label="Tools">
        {toolsFor(scene).map(({ name, label, key }) => (
          <Button
            key={name}
            look="quiet"
            icon={name}
            label={label}
            shortcut={key.toUpperCase()}
            pressed={name === tool}
            onClick={() => editor.pickTool(name)}
          />
        ))}
      </div>
      <div class="history" role="group" aria-label="History">
        <Button
          look="bare"
          icon="undo"
          label="Undo"
          shortcut="Ctrl+Z"
          disabled={past.length === 0}
          onClick={() => editor.undo()}
        />
        <Button
          look="bare"
          icon="redo"
          label="Redo"
          shortcut="Ctrl+Shift+Z"
          disabled={future.length === 0}
          onClick={() => editor.redo()}
        />
      </div>
    </div>
  );
}

function Hint(): JSX.Element {
  const { editor, page } = useBench();
  const { scene, tool, cost } = useStore(editor);
  const { mode } = useStore(page);
  const hints = {
    plan: toolsFor(scene).find(({ name }) => name === tool)?.hint,
    walkthrough: methodsFor(scene).length > 0 && WALKTHROUGH_LEGENDS[scene.kind],
    try: uses(scene, 'pieces')
      ? 'Drag one along a row or column. Or choose with Enter and move with the arrow keys.'
      : 'Pick a framed cell to step there, or use the arrow keys.',
  };
  return (
    <div class="hint" id="board-hint">
      {hints[mode]}
      {mode === 'plan' &&
        tool === 'move' &&
        layerOf(scene, 'opensAt') &&
        ' Pick a cell and type to change its number.'}
      {mode === 'plan' && tool === 'cost' && (
        <NumberField
          label="Cost to paint"
          value={cost}
          {...costRange(scene)}
          onChange={(value) => editor.set({ cost: value })}
        />
      )}
    </div>
  );
}

function HeatSwitch(): JSX.Element {
  const bench = useBench();
  const { showsHeat, theme } = useStore(bench.page);
  const { output, failure } = useStore(bench.heat);
  const ramp = `linear-gradient(to right, ${PALETTES[theme].heat.join()})`;
  return (
    <div class="heat">
      <Button
        look="quiet"
        icon="heat"
        label="Heat map"
        shortcut="H"
        pressed={showsHeat}
        onClick={() => bench.page.set({ showsHeat: !showsHeat })}
      />
      {output && (
        <span class="legend" data-testid="heat-legend">
          {bench.scene.kind === 'route' ? 'tick' : 'cost'} {shortNumber(output.least)}{' '}
          <i style={{ background: ramp }} /> {shortNumber(output.most)}
        </span>
      )}
      {failure && (
        <span class="legend" title={failure.message}>
          None for this board
        </span>
      )}
    </div>
  );
}

function Readout(): JSX.Element {
  const { pointer, editor } = useBench();
  const { hover } = useStore(pointer);
  const { scene } = useStore(editor);
  return (
    <span class="readout" aria-hidden="true">
      {hover && isOn(scene, hover) && describeCell(scene, hover)}
    </span>
  );
}
