/** What is particular to fleets: their movers, the bounds while one is planned, and a running one. */
import type { JSX } from 'preact';
import type { Bounds } from '../../jobs/messages.js';
import type { Effort } from '../../running/run.js';
import { uses } from '../../model/kinds.js';
import { counted } from '../../model/numbers.js';
import { withMoverCount } from '../../model/placing.js';
import { explainRefusal } from '../../model/wording.js';
import { Alert, Button, NumberField, Section, Select } from '../shared/controls.js';
import { useBench, useStore } from '../shared/hooks.js';

const MOST_MOVERS_ADDED = 5000;
const SECONDS = { 1: '1 second', 3: '3 seconds', 10: '10 seconds', 60: '1 minute' };
const EFFORTS: Record<Effort, string> = { fast: 'Fast', best: 'Best: more goals, slower ticks' };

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

function MoverCount(): JSX.Element {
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

function Following(): JSX.Element {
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
  if (!mover) return null;
  const { start, goal, name } = mover;
  const motion = bench.solution && bench.player.state.timeline.motions[followed];
  const arrival =
    motion && (motion.stretches.findLast(({ leg }) => leg.kind !== 'wait')?.until ?? 0);
  return (
    <p class="note" data-testid="followed">
      Mover {followed}
      {name && ` (${name})`} goes from x {start.x}, y {start.y} to x {goal.x}, y {goal.y}
      {arrival !== undefined && `, and is there for good at tick ${arrival}`}.
    </p>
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
      {first.cost > first.lowerBound && (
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

/** In the place of the answer, which a running fleet does not have. */
export function Throughput(): JSX.Element {
  const { warehouse, editor } = useBench();
  const { board } = useStore(editor);
  const { reached, recent, failure } = useStore(warehouse);
  const hasTimeRules = board.opensAt || board.closures.length + board.obstacles.length > 0;
  return (
    <div class="answer">
      <h2>{board.title}</h2>
      <p class="note">
        {counted(board.movers.length, 'robot')}. Each that reaches its goal is given another at
        once, so the work never ends.
        {hasTimeRules && ' Doors, patrols and opening times are left out.'}
      </p>
      <div class="headline">
        <div role="status" aria-busy={false} aria-live="off">
          <span>Goals a tick </span>
          <strong class="figure">{warehouse.rate.toFixed(2)}</strong>
        </div>
        <small>
          <span>over the last {counted(recent.length, 'tick')}</span>
          <span data-testid="reached">{counted(reached, 'goal')} in all</span>
        </small>
      </div>
      <div class="findings">{failure && <Alert>{explainRefusal(board, failure)}</Alert>}</div>
    </div>
  );
}

export function WarehousePanel(): JSX.Element {
  const { warehouse } = useBench();
  const { effort, held } = useStore(warehouse);
  const letGo = (): void => warehouse.set({ held: [] });
  return (
    <Section title="Fleet">
      <div class="fields">
        <MoverCount />
        <Following />
        <Select
          label="Effort"
          value={effort}
          options={EFFORTS}
          onChange={(next) => warehouse.set({ effort: next })}
        />
      </div>
      <div class="row">
        <Button
          label={`Let go (${held.length} held)`}
          disabled={held.length === 0}
          onClick={letGo}
        />
      </div>
    </Section>
  );
}
