/** The settings of the problem as a whole. */
import { type Diagonals, type Kind, LIMITS } from 'gridmoves';
import type { JSX } from 'preact';
import { randomRookPuzzle, randomTimePuzzle } from '../gallery/maps.js';
import { changeKind } from '../scene/edits.js';
import { isRookPuzzle, isTimePuzzle, sceneOf } from '../scene/problem.js';
import { blankScene, type Scene, uses } from '../scene/scene.js';
import { resize } from '../scene/settle.js';
import { TICKS } from './CellInput.js';
import { Button, Check, NumberField, Section, Segments, Select } from './controls.js';
import { useBench, useStore } from './hooks.js';

const LONGEST_SIDE = Math.sqrt(LIMITS.cells);

const KINDS: Record<Kind, string> = {
  route: 'Route',
  path: 'Path',
  peaceful: 'Rooks',
  formation: 'Formation',
};

const DIAGONALS: Record<Diagonals, string> = {
  never: 'Never',
  'both-sides-free': 'If both sides are free',
  'one-side-free': 'If one side is free',
  always: 'Always',
};

export function RulesPanel(): JSX.Element {
  const { editor } = useBench();
  const { scene } = useStore(editor);
  const change = (settings: Partial<Scene>): void =>
    editor.edit((now) => ({ ...now, ...settings }));
  return (
    <>
      <Section title="Rules">
        <Segments
          label="Kind of problem"
          value={scene.kind}
          options={KINDS}
          onChange={(kind) => editor.edit((now) => changeKind(now, kind))}
        />
        <div class="fields">
          {uses(scene, 'start') && (
            <Select
              label="Diagonal steps"
              value={scene.diagonals}
              options={DIAGONALS}
              onChange={(diagonals) => change({ diagonals })}
            />
          )}
          {scene.kind === 'route' && (
            <NumberField
              label="Start tick"
              value={scene.startTime}
              {...TICKS}
              onChange={(startTime) => change({ startTime })}
            />
          )}
          {scene.kind === 'path' && (
            <NumberField
              label="Stop within"
              value={scene.within}
              {...TICKS}
              onChange={(within) => change({ within })}
            />
          )}
          {scene.kind === 'formation' && (
            <Select
              label="Minimize"
              value={scene.minimize}
              options={{ moves: 'Moves, in total', ticks: 'Ticks, until all stand' }}
              onChange={(minimize) => change({ minimize })}
            />
          )}
        </div>
        {scene.kind === 'route' && (
          <div class="checks">
            <Check
              label="May stand still"
              checked={scene.wait}
              onChange={(wait) => change({ wait, stay: scene.stay && wait })}
            />
            <Check
              label="Stays on the goal"
              checked={scene.stay}
              onChange={(stay) => change({ stay, wait: scene.wait || stay })}
            />
          </div>
        )}
        {scene.kind === 'path' && (
          <Check
            label="If walled off, get as close as possible"
            checked={scene.closest}
            onChange={(closest) => change({ closest })}
          />
        )}
      </Section>
      <SizeSection />
    </>
  );
}

function SizeSection(): JSX.Element {
  const { editor } = useBench();
  const { scene } = useStore(editor);
  const { kind, width, height, title, note } = scene;
  const sideField = (
    label: string,
    value: number,
    sizeOf: (side: number) => [number, number],
  ): JSX.Element => (
    <NumberField
      label={label}
      value={value}
      least={1}
      most={LONGEST_SIDE}
      onChange={(side) => {
        const [width, height] = sizeOf(side);
        editor.edit((now) => resize(now, { width, height }));
      }}
    />
  );
  const shuffle = (): void => {
    const puzzle = kind === 'peaceful' ? randomRookPuzzle(width) : randomTimePuzzle(width, height);
    editor.edit(() => ({ ...sceneOf(puzzle), title, note }));
  };
  const actions = (
    <span>
      {(isRookPuzzle(scene) || isTimePuzzle(scene)) && (
        <Button look="quiet" icon="shuffle" label="Shuffle" onClick={shuffle} />
      )}
      <Button
        look="quiet"
        icon="erase"
        label="Clear"
        onClick={() => editor.edit(() => blankScene(kind, width, height))}
      />
    </span>
  );
  return (
    <Section title="Size" action={actions}>
      <div class="fields">
        {isRookPuzzle(scene) && sideField('n rooks on n × n', width, (side) => [side, side])}
        {sideField('Width', width, (side) => [side, height])}
        {sideField('Height', height, (side) => [width, side])}
      </div>
    </Section>
  );
}
