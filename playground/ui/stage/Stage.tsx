/** The board with its tools above, its clock below, and what floats over it. */
import type { Cell } from 'gridmoves';
import type { JSX } from 'preact';
import { PALETTES } from '../../canvas/palette.js';
import { METHODS, methodsFor } from '../../lessons/walkthrough.js';
import { type Board, indexOf, isOn, type Side } from '../../model/board.js';
import { describeCell } from '../../model/describe.js';
import { hasFlow, kindOf, layerOf, uses } from '../../model/kinds.js';
import { shortNumber } from '../../model/numbers.js';
import { typedLayer } from '../../state/input.js';
import type { Mode } from '../../model/modes.js';
import { AttemptCallout, AttemptControls } from '../panels/AttemptPanel.js';
import { hiddenCellsOf } from '../../model/tokens.js';
import { pictureOf } from '../../state/picture.js';
import { ScenarioOffer } from '../panels/FleetPanel.js';
import { BoardCanvas } from './BoardCanvas.js';
import { CellInput, costRange } from './CellInput.js';
import { Button, CommandButton, NumberField, Select } from '../shared/controls.js';
import { useBench, useIsNarrow, useStore } from '../shared/hooks.js';
import { Legend } from './Legend.js';
import { RunningTransport, Transport } from './Transport.js';
import { Sentence } from '../panels/WalkthroughPanel.js';

const CONTROLS: Partial<Record<Mode, () => JSX.Element>> = {
  try: AttemptControls,
  run: RunningTransport,
};
const SIDE_NAMES: Record<Side, string> = { up: 'up', down: 'down', left: 'left', right: 'right' };

export function Stage(): JSX.Element {
  const bench = useBench();
  const { page, editor } = bench;
  const isNarrow = useIsNarrow();
  const { mode } = useStore(page);
  const { board, cursor, typing } = useStore(editor);
  const layer = typedLayer(board);
  const Controls = CONTROLS[mode] ?? Transport;

  return (
    <section class="stage" aria-label="Stage">
      {bench.tools.length > 0 && <Toolbar />}
      <ToolHint />
      {mode === 'plan' && board.rows.length > 1 && <ScenarioOffer />}
      <div class="board">
        <BoardCanvas />
        {mode === 'try' && <AttemptCallout />}
        {bench.isEditing && cursor && layer && typing !== undefined && (
          <CellInput key={indexOf(board, cursor)} cell={cursor} layer={layer} typed={typing} />
        )}
      </div>
      <div class="board-foot">
        {(mode === 'run' || (bench.isEditing && uses(board, 'start'))) && <HeatSwitch />}
        {bench.isEditing && hasFlow(board) && <FlowSwitch />}
        <Readout />
        <div class="zoom" role="group" aria-label="View">
          <CommandButton name="zoomOut" />
          <CommandButton name="zoomIn" icon="plus" />
          <CommandButton name="fit" />
        </div>
      </div>
      {mode === 'walkthrough' && isNarrow && <Sentence />}
      {!isNarrow && <Legend />}
      <Controls key={mode} />
    </section>
  );
}

function Toolbar(): JSX.Element {
  const { editor, tools } = useBench();
  const { tool, past, future } = useStore(editor);
  return (
    <div class="toolbar">
      <div class="tools" role="group" aria-label="Tools">
        {tools.map(({ name, label, key }) => (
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
        <CommandButton name="undo" disabled={past.length === 0} />
        <CommandButton name="redo" disabled={future.length === 0} />
      </div>
    </div>
  );
}

function pickingHintOf(board: Board): string {
  if (uses(board, 'movers')) return ' Pick a mover to follow it.';
  return layerOf(board, 'opensAt') ? ' Pick a cell and type to change its number.' : '';
}

function ToolHint(): JSX.Element {
  const { editor, page, tools, isEditing } = useBench();
  const { board, tool, cost, side } = useStore(editor);
  const { mode } = useStore(page);
  const inUse = tools.find(({ name }) => name === tool);
  const hints: Partial<Record<Mode, string>> = {
    walkthrough: methodsFor(board).map((method) => METHODS[method].legend)[0],
    try: uses(board, 'movers')
      ? 'Drag each mover along its whole way, one after another. Each has a clock of its own.'
      : uses(board, 'pieces')
        ? 'Drag one along a row or column. Or choose with Enter and move with the arrow keys.'
        : 'Pick a framed cell to step there, or use the arrow keys.',
  };
  return (
    <div class="hint" id="board-hint">
      {inUse?.hint ?? hints[mode]}
      {inUse?.part === 'barriers' && (
        <Select
          label="Direction"
          value={side}
          options={SIDE_NAMES}
          onChange={(next) => editor.set({ side: next })}
        />
      )}
      {isEditing && tool === 'move' && pickingHintOf(board)}
      {(tool === 'wall' || tool === 'erase') &&
        hiddenCellsOf(board).length > 0 &&
        ' Dashed cells hold another kind’s doors, patrols or teleporters.'}
      {inUse && tool === 'cost' && (
        <NumberField
          label="Cost to paint"
          value={cost}
          {...costRange(board)}
          onChange={(value) => editor.set({ cost: value })}
        />
      )}
    </div>
  );
}

function HeatSwitch(): JSX.Element {
  const bench = useBench();
  const { mode, showsHeat, theme } = useStore(bench.page);
  const [planned, running] = [useStore(bench.heat), useStore(bench.warehouse)];
  const { output, failure } =
    mode === 'run' ? { output: showsHeat && running.heat, failure: undefined } : planned;
  const ramp = `linear-gradient(to right, ${PALETTES[theme].heat.join()})`;
  return (
    <div class="heat">
      <CommandButton name="heat" look="quiet" pressed={showsHeat} />
      {output && (
        <span class="scale" data-testid="heat-legend">
          {mode === 'run' ? 'ticks waited' : kindOf(bench.board).spends} {shortNumber(output.least)}{' '}
          <i style={{ background: ramp }} /> {shortNumber(output.most)}
        </span>
      )}
      {failure && (
        <span class="scale" title={failure.message}>
          None for this board
        </span>
      )}
    </div>
  );
}

function FlowSwitch(): JSX.Element {
  const { page, flow } = useBench();
  const { failure } = useStore(flow);
  return (
    <div class="heat">
      <CommandButton name="flow" look="quiet" pressed={!!useStore(page).showsFlow} />
      {failure && <span class="scale">None for this board</span>}
    </div>
  );
}

function Readout(): JSX.Element {
  const bench = useBench();
  const { hover } = useStore(bench.pointer);
  const { board } = useStore(bench.editor);
  return (
    <span class="readout" aria-hidden="true">
      {hover && isOn(board, hover) && <CellInView cell={hover} />}
    </span>
  );
}

/** It follows the movers as they pass. */
function CellInView({ cell }: { cell: Cell }): JSX.Element {
  const bench = useBench();
  useStore(bench.player);
  useStore(bench.attempt);
  useStore(bench.warehouse.motion);
  useStore(bench.warehouse);
  return <>{describeCell(pictureOf(bench), cell)}</>;
}
