/** The cursor's cell: its numbers, its door's timetable, and the patrols that cross it. */
import type { Cell, Closure, Link, Obstacle, ObstacleEnding } from 'gridmoves';
import type { JSX } from 'preact';
import { isShut } from '../../../src/scene/hazards.js';
import { findCell, indexOf, sameCell } from '../../model/board.js';
import { closuresAt } from '../../model/describe.js';
import { addDoor, paint, setClosure, setObstacle } from '../../model/edits.js';
import { firstTickOf, isWall, uses, valueAt } from '../../model/kinds.js';
import { counted } from '../../../src/model/text.js';
import { idleDoor, withEnding } from '../../model/timetables.js';
import { anchorsOf } from '../../model/tokens.js';
import { costRange, TICKS } from '../stage/CellInput.js';
import { Button, IconButton, NumberField, Remark, Section, Select } from '../shared/controls.js';
import { useBench, useStore } from '../shared/hooks.js';

const TICKS_IN_STRIP = 30;
const MOST_RULES_SHOWN = 12;

export function Inspector(): JSX.Element | null {
  const { editor } = useBench();
  const { board, cursor } = useStore(editor);
  if (!cursor || !(uses(board, 'costs') || uses(board, 'opensAt'))) return null;
  const hasClock = uses(board, 'closures');
  const setValue = (layer: 'opensAt' | 'costs') => (value: number) =>
    editor.edit((now) => paint(now, layer, [cursor], value));
  const patrols = board.obstacles.filter(({ path }) => hasClock && findCell(path, cursor) >= 0);
  const links = anchorsOf(board, 'entrances').flatMap((from, index) =>
    sameCell(from, cursor) || sameCell(board.links[index].to, cursor) ? index : [],
  );
  const deselect = (): void => editor.set({ cursor: undefined });
  return (
    <Section
      key={indexOf(board, cursor)}
      title={`${isWall(board, cursor) ? 'Wall' : 'Cell'} at x ${cursor.x}, y ${cursor.y}`}
      action={<IconButton icon="close" label="Deselect the cell" onClick={deselect} />}
    >
      <div class="fields">
        {hasClock && (
          <NumberField
            label="Opens at tick"
            value={valueAt(board, 'opensAt', cursor)}
            {...TICKS}
            onChange={setValue('opensAt')}
          />
        )}
        {uses(board, 'costs') && (
          <NumberField
            label="Cost to enter"
            value={valueAt(board, 'costs', cursor)}
            {...costRange(board)}
            onChange={setValue('costs')}
          />
        )}
      </div>
      {hasClock && !isWall(board, cursor) && <Timetable cell={cursor} />}
      {links.slice(0, MOST_RULES_SHOWN).map((index) => (
        <Teleporter key={index} index={index} />
      ))}
      {patrols.slice(0, MOST_RULES_SHOWN).map((obstacle) => {
        const index = board.obstacles.indexOf(obstacle);
        return <Patrol key={index} index={index} obstacle={obstacle} />;
      })}
    </Section>
  );
}

function Timetable({ cell }: { cell: Cell }): JSX.Element | null {
  const { editor, board } = useBench();
  const indexes = board.closures.flatMap((closure, index) =>
    sameCell(closure, cell) ? index : [],
  );
  if (indexes.length === 0) return null;
  const closures = closuresAt(board, cell);
  const idle = idleDoor(closures, firstTickOf(board));
  const ticks = Array.from({ length: TICKS_IN_STRIP }, (_, i) => firstTickOf(board) + i);
  return (
    <fieldset class="rule door">
      <legend>Door</legend>
      {indexes.slice(0, MOST_RULES_SHOWN).map((index) => (
        <ClosureRow key={index} index={index} />
      ))}
      {idle && <Remark tone="plain">This door {idle}.</Remark>}
      <div class="strip" aria-hidden="true">
        {ticks.map((tick, i) => (
          <i key={tick} class={isShut(closures, tick) ? 'shut' : ''}>
            {i % 5 === 0 && (tick < 1000 ? tick : `+${i}`)}
          </i>
        ))}
      </div>
      <Button
        look="quiet"
        icon="plus"
        label="Shut it at another time"
        onClick={() => editor.edit((now) => addDoor(now, cell))}
      />
    </fieldset>
  );
}

/** Each change keeps the closure well formed: it ends after it begins, and only then may repeat. */
function ClosureRow({ index }: { index: number }): JSX.Element {
  const { editor, board } = useBench();
  const closure = board.closures[index];
  const onChange = (next?: Closure): void => editor.edit((now) => setClosure(now, index, next));
  const { x, y, from, until, every } = closure;
  const begin = (tick: number): void =>
    onChange(
      until !== undefined && until < tick
        ? { ...closure, from: tick, until: tick + until - from }
        : { ...closure, from: tick },
    );
  return (
    <div class="fields">
      <NumberField label="Shut from" value={from} {...TICKS} onChange={begin} />
      <NumberField
        label="Until"
        value={until}
        {...TICKS}
        least={from}
        whenEmpty={{ text: 'ever', onEmpty: () => onChange({ x, y, from }) }}
        onChange={(tick) => onChange({ ...closure, until: tick })}
      />
      <NumberField
        label="Every"
        value={every}
        {...TICKS}
        least={1}
        whenEmpty={{ text: 'once', onEmpty: () => onChange({ x, y, from, until }) }}
        onChange={(period) =>
          onChange({ ...closure, until: until ?? from + Math.ceil(period / 2), every: period })
        }
      />
      <IconButton icon="close" label="Remove these times" onClick={() => onChange()} />
    </div>
  );
}

function Patrol({ index, obstacle }: { index: number; obstacle: Obstacle }): JSX.Element {
  const { editor } = useBench();
  const { path, startTime = 0, after = 'stay' } = obstacle;
  const change = (next?: Obstacle): void => editor.edit((now) => setObstacle(now, index, next));
  const end = (ending: ObstacleEnding): void => change(withEnding(obstacle, ending));
  return (
    <fieldset class="rule patrol">
      <legend>Patrol of {counted(path.length, 'tick')}</legend>
      <div class="fields">
        <NumberField
          label="Sets out at"
          value={startTime}
          {...TICKS}
          onChange={(tick) => change({ ...obstacle, startTime: tick })}
        />
        <Select
          label="At the end"
          value={after}
          options={{ loop: 'Goes again', stay: 'Stays', vanish: 'Vanishes' }}
          onChange={end}
        />
        <IconButton icon="close" label="Remove this patrol" onClick={() => change()} />
      </div>
    </fieldset>
  );
}

function Teleporter({ index }: { index: number }): JSX.Element {
  const { editor, board } = useBench();
  const { from, to, cost = 1 } = board.links[index];
  const replace = (...links: Link[]): void =>
    editor.edit((now) => ({ ...now, links: now.links.toSpliced(index, 1, ...links) }));
  return (
    <fieldset class="rule teleporter">
      <legend>
        Teleporter from x {from.x}, y {from.y} to x {to.x}, y {to.y}
      </legend>
      <div class="fields">
        <NumberField
          label="Cost of the jump"
          value={cost}
          {...costRange(board)}
          onChange={(next) => replace({ from, to, cost: next })}
        />
        <IconButton icon="close" label="Remove this teleporter" onClick={() => replace()} />
      </div>
    </fieldset>
  );
}
