/** The settings of the problem as a whole. */
import { type Diagonals, LIMITS } from 'gridmoves';
import type { JSX } from 'preact';
import { randomRookPuzzle, randomTimePuzzle } from '../../gallery/maps.js';
import { MOST_MOVER_SIZE } from '../../../src/formats/json/draft.js';
import type { Board, Setting } from '../../model/board.js';
import { changeKind, cleared } from '../../model/edits.js';
import { PAGE_KINDS, uses } from '../../model/kinds.js';
import { resize, resizeRookPuzzle } from '../../model/resizing.js';
import { boardOf, isRookPuzzle, isTimePuzzle } from '../../model/problem.js';
import { TICKS } from '../stage/CellInput.js';
import {
  Button,
  Check,
  type FieldProps,
  NumberField,
  Section,
  Segments,
  Select,
} from '../shared/controls.js';
import { FACING_NAMES } from './FleetPanel.js';
import { useBench, useStore } from '../shared/hooks.js';

const LENGTHS = { least: 1, most: Math.sqrt(LIMITS.cells) };

const KIND_LABELS = Object.fromEntries(
  Object.entries(PAGE_KINDS).map(([kind, { label }]) => [kind, label]),
);

const DIAGONALS: Record<Diagonals, string> = {
  never: 'Never',
  'both-sides-free': 'If both sides are free',
  'one-side-free': 'If one side is free',
  always: 'Always',
};

const TICKS_UNTIL_DONE = 'Ticks, until all stand';
const MOVER_SIZES = { least: 1, most: MOST_MOVER_SIZE };

/** Gives a field's props, for a setting. */
function useBinding(): <Key extends Setting>(key: Key, label: string) => FieldProps<Board[Key]> {
  const { editor } = useBench();
  return (key, label) => ({
    label,
    value: editor.state.board[key],
    onChange: (value) => editor.edit((now) => ({ ...now, [key]: value })),
  });
}

export function RulesPanel(): JSX.Element {
  const { editor } = useBench();
  const { board } = useStore(editor);
  const bind = useBinding();
  return (
    <>
      <Section title="Rules">
        <Segments
          label="Kind of problem"
          value={board.kind}
          options={KIND_LABELS}
          onChange={(kind) => editor.edit((now) => changeKind(now, kind))}
        />
        <div class="fields">
          {uses(board, 'diagonals') && (
            <Select {...bind('diagonals', 'Diagonal steps')} options={DIAGONALS} />
          )}
          {uses(board, 'startTime') && (
            <NumberField {...bind('startTime', 'Start tick')} {...TICKS} />
          )}
          {uses(board, 'within') && <NumberField {...bind('within', 'Stop within')} {...TICKS} />}
          {uses(board, 'size') && (
            <NumberField {...bind('size', 'Mover’s size')} {...MOVER_SIZES} />
          )}
          {uses(board, 'minimize') && (
            <Select
              {...bind('minimize', 'Minimize')}
              options={{
                moves: uses(board, 'movers') ? 'Sum of costs' : 'Moves, in total',
                ticks: TICKS_UNTIL_DONE,
              }}
            />
          )}
        </div>
        <div class="fields">
          <TurningFields />
        </div>
        <div class="checks">
          {uses(board, 'following') && (
            <Check {...bind('following', 'May enter a cell as another leaves')} />
          )}
          {uses(board, 'wait') && <Check {...bind('wait', 'May stand still')} />}
          {uses(board, 'stay') && <Check {...bind('stay', 'Stays on the goal')} />}
          {uses(board, 'fewestTurns') && <Check {...bind('fewestTurns', 'Fewest turns')} />}
          {uses(board, 'closest') && (
            <Check {...bind('closest', 'If walled off, get as close as possible')} />
          )}
        </div>
      </Section>
      <SizeSection />
    </>
  );
}

export function TurningFields(): JSX.Element {
  const { board } = useStore(useBench().editor);
  const bind = useBinding();
  const isPriced = uses(board, 'turnCost');
  const { onChange: face } = bind('facing', '');
  return (
    <>
      {isPriced && (
        <NumberField {...bind('turnCost', 'Cost of a turn')} {...TICKS} isFractional takesLeast />
      )}
      {uses(board, 'turnTicks') && (
        <NumberField {...bind('turnTicks', 'Ticks a turn')} {...TICKS} />
      )}
      {uses(board, 'facing') && (isPriced ? board.turnCost : board.turnTicks) > 0 && (
        <Select
          label="Starts facing"
          value={board.facing ?? (isPriced ? 'any' : 'east')}
          options={isPriced ? { any: 'Any way', ...FACING_NAMES } : FACING_NAMES}
          onChange={(facing) => face(facing === 'any' ? undefined : facing)}
        />
      )}
    </>
  );
}

function SizeSection(): JSX.Element {
  const { editor } = useBench();
  const { board } = useStore(editor);
  const { width, height, title, note } = board;
  const sideField = (
    label: string,
    value: number,
    change: (now: Board, side: number) => Board,
  ): JSX.Element => (
    <NumberField
      label={label}
      value={value}
      {...LENGTHS}
      onChange={(side) => editor.edit((now) => change(now, side))}
    />
  );
  const shuffle = (): void => {
    const puzzle = isRookPuzzle(board) ? randomRookPuzzle(width) : randomTimePuzzle(width, height);
    editor.edit(() => ({ ...boardOf(puzzle), title, note }));
  };

  const actions = (
    <span>
      {(isRookPuzzle(board) || isTimePuzzle(board)) && (
        <Button look="quiet" icon="shuffle" label="Shuffle" onClick={shuffle} />
      )}
      <Button look="quiet" icon="erase" label="Clear" onClick={() => editor.edit(cleared)} />
    </span>
  );
  return (
    <Section title="Size" action={actions}>
      <div class="fields">
        {isRookPuzzle(board) && sideField('n rooks on n × n', width, resizeRookPuzzle)}
        {sideField('Width', width, (now, side) => resize(now, { width: side, height }))}
        {sideField('Height', height, (now, side) => resize(now, { width, height: side }))}
      </div>
    </Section>
  );
}
