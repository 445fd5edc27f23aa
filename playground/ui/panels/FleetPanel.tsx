/** What is particular to fleets: their movers, and the bounds while one is planned. */
import type { Facing } from 'gridmoves';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { grouped } from '../../../src/model/text.js';
import type { Bounds } from '../../jobs/messages.js';
import type { Mover } from '../../model/board.js';
import { uses } from '../../model/kinds.js';
import { placeOf } from '../../model/misfits.js';
import { withMoverCount } from '../../model/placing.js';
import { withRows } from '../../reading/scenario.js';
import { Button, NumberField, Section, Select } from '../shared/controls.js';
import { useBench, useStore } from '../shared/hooks.js';

export const FACING_NAMES: Record<Facing, string> = {
  east: 'East',
  south: 'South',
  west: 'West',
  north: 'North',
};
const PACES = { least: 1, most: 1000 };
const ROWS_OFFERED = 100;
const MOST_MOVERS_ADDED = 5000;
const SECONDS = { 1: '1 second', 3: '3 seconds', 10: '10 seconds', 60: '1 minute' };

export function FleetPanel(): JSX.Element | null {
  const bench = useBench();
  const { board } = useStore(bench.editor);
  if (!uses(board, 'movers')) return null;
  return (
    <Section title="Fleet">
      <div class="fields">
        <MoverCount />
        <Following />
        <Select
          label="Plan for up to"
          value={String(board.seconds)}
          options={SECONDS}
          onChange={(seconds) => bench.editor.edit((now) => ({ ...now, seconds: Number(seconds) }))}
        />
      </div>
      <Followed />
    </Section>
  );
}

export function MoverCount(): JSX.Element {
  const { editor } = useBench();
  const { length } = useStore(editor).board.movers;
  return (
    <NumberField
      label="Movers"
      value={length}
      least={0}
      most={Math.max(length, MOST_MOVERS_ADDED)}
      onChange={(count) => editor.edit((now) => withMoverCount(now, count))}
    />
  );
}

export function Following(): JSX.Element {
  const { page, editor } = useBench();
  const { movers } = useStore(editor).board;
  const follow = (followed?: number): void => page.set({ followed });
  return (
    <NumberField
      label="Follow"
      value={useStore(page).followed}
      least={0}
      most={Math.max(0, movers.length - 1)}
      whenEmpty={{ text: 'none', onEmpty: follow }}
      onChange={follow}
    />
  );
}

function Followed(): JSX.Element | null {
  const bench = useBench();
  const { followed = -1 } = useStore(bench.page);
  useStore(bench.solver);
  const mover = bench.board.movers[followed];
  if (!mover)
    return <p class="note">Pick a mover to set its pace: the ticks that a step takes it.</p>;
  const { start, goal, name, pace = 1, facing = 'east' } = mover;
  const change = (changes: Partial<Mover>): void =>
    bench.editor.edit((now) => ({
      ...now,
      movers: now.movers.with(followed, { ...mover, ...changes }),
    }));
  const motion = bench.solution && bench.player.state.timeline.motions[followed];
  const arrival =
    motion && (motion.stretches.findLast(({ leg }) => leg.kind !== 'wait')?.until ?? 0);
  return (
    <>
      <p class="note" data-testid="followed">
        Mover {followed}
        {name && ` (${name})`} goes from {placeOf(start)} to {placeOf(goal)}
        {arrival !== undefined && `, and is there for good at tick ${arrival}`}.
      </p>
      <div class="fields">
        <NumberField
          label="Ticks a step"
          value={pace}
          {...PACES}
          onChange={(next) => change({ pace: next })}
        />
        {bench.board.turnTicks > 0 && (
          <Select
            label="Starts facing"
            value={facing}
            options={FACING_NAMES}
            onChange={(next) => change({ facing: next })}
          />
        )}
      </div>
    </>
  );
}

/** Over the board of a map that came with its scenario. */
export function ScenarioOffer(): JSX.Element {
  const { editor } = useBench();
  const { board } = useStore(editor);
  const { length } = board.rows;
  const [wanted, setWanted] = useState(ROWS_OFFERED);
  const isFleet = uses(board, 'movers');
  const count = Math.min(length, isFleet ? board.movers.length : wanted);
  const take = (rows: number): void => editor.edit((now) => withRows(now, rows));
  return (
    <div class="offer" role="group" aria-label="Scenario">
      <NumberField
        label="Scenario rows"
        value={count}
        least={1}
        most={length}
        onChange={isFleet ? take : setWanted}
      />
      <span>of {grouped(length)}</span>
      {!isFleet && <Button look="primary" label="Plan as a fleet" onClick={() => take(count)} />}
    </div>
  );
}

/** The best plan's figure from above and the bound from below, over the time of planning. */
export function BoundsChart(props: { history: readonly Bounds[]; span?: number }): JSX.Element {
  const { history } = props;
  const [first, last] = [history[0], history[history.length - 1]];
  const span = Math.max(1, props.span ?? 0, last.milliseconds);
  const height = (figure: number): number =>
    (100 * (first.cost - figure)) / (first.cost - first.lowerBound || 1);
  const line = (key: 'cost' | 'lowerBound'): string =>
    `M0 ${height(first[key])}${history.map((each) => `H${(100 * each.milliseconds) / span}V${height(each[key])}`).join('')}`;
  const gap = (100 * (last.cost - last.lowerBound)) / (last.lowerBound || 1);
  return (
    <figure class="bounds" data-testid="bounds">
      {first.cost > last.lowerBound && (
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="bound" d={line('lowerBound')} />
          <path d={line('cost')} />
        </svg>
      )}
      <figcaption>
        First plan {first.cost}, best <b>{last.cost}</b>. None is below{' '}
        <b class="bound">{last.lowerBound}</b>
        {gap > 0 && `: a gap of ${Number(gap.toPrecision(gap < 100 ? 2 : 3))}%`}.
      </figcaption>
    </figure>
  );
}
