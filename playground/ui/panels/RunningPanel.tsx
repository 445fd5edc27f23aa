/** A running fleet's figures, which stand in the place of the answer, and its settings. */
import type { Shares } from 'gridmoves/simulation';
import type { JSX } from 'preact';
import { counted } from '../../../src/model/text.js';
import type { Board } from '../../model/board.js';
import { rounded } from '../../model/numbers.js';
import { type Effort, hasDealtWork } from '../../running/run.js';
import { TICKS_IN_CHART, TICKS_IN_RATE } from '../../running/warehouse.js';
import { Button, Remark, Section, Select } from '../shared/controls.js';
import { useBench, useStore } from '../shared/hooks.js';
import { Following, MoverCount } from './FleetPanel.js';
import { Refusal } from './Refusal.js';
import { TurningFields } from './RulesPanel.js';

const EFFORTS: Record<Effort, string> = { fast: 'Fast', best: 'Best, but slower' };
const ACTIVITIES: Record<keyof Shares, string> = {
  moving: 'moving',
  turning: 'turning',
  dwelling: 'loading',
  waiting: 'waiting',
  held: 'held',
  idle: 'idle',
};
/** One tick's count is mostly chance. */
const TICKS_SMOOTHED = 20;

const meanOf = (counts: readonly number[]): number =>
  counts.reduce((sum, count) => sum + count, 0) / (counts.length || 1);

function describeWork({ stations, league }: Board): string {
  if (stations.length > 0)
    return `Each job is a pick at a shelf, carried to ${stations.length === 1 ? 'the station' : `one of ${stations.length} stations`}.`;
  return league
    ? 'They do the instance’s own tasks, dealt by its rules.'
    : 'Each that reaches its goal is given another at once. Add stations to make it a warehouse.';
}

export function Throughput(): JSX.Element {
  const { warehouse, editor } = useBench();
  const { board } = useStore(editor);
  const { finished, recent, to, failure } = useStore(warehouse);
  const late = recent.slice(-TICKS_IN_RATE);
  const [unit, title] = hasDealtWork(board) ? ['job', 'Jobs a tick'] : ['goal', 'Goals a tick'];
  return (
    <div class="answer">
      <h2>{board.title}</h2>
      <p class="note">
        {counted(board.movers.length, 'robot')}. {describeWork(board)}
      </p>
      <div class="headline">
        <div role="status" aria-busy={false} aria-live="off">
          <span>{title} </span>
          <strong class="figure">{meanOf(late).toFixed(2)}</strong>
        </div>
        <small>
          <span>over the last {counted(late.length, 'tick')}</span>
          <span data-testid="reached">{counted(finished, unit)} in all</span>
        </small>
      </div>
      <div class="findings">
        <Refusal board={board} failure={failure} />
        {board.obstacles.length > 0 && (
          <Remark tone="plain">
            A running fleet cannot keep clear of patrols, so they are left out.
          </Remark>
        )}
        {!failure && <RateChart title={title} recent={recent} tick={to?.tick ?? 0} />}
      </div>
    </div>
  );
}

function RateChart({
  title,
  recent,
  tick,
}: {
  title: string;
  recent: readonly number[];
  tick: number;
}): JSX.Element {
  const rates = recent
    .map((_, i) => meanOf(recent.slice(Math.max(0, i + 1 - TICKS_SMOOTHED), i + 1)))
    .slice(-TICKS_IN_CHART);
  const most = Math.max(0.1, ...rates);
  const unit = 10 ** Math.floor(Math.log10(most));
  const top = Math.ceil(most / unit) * unit;
  const span = Math.max(TICKS_IN_RATE, rates.length);
  const first = tick - rates.length;
  const points = rates.map((rate, i) => `${(100 * (i + 1)) / span} ${100 - (100 * rate) / top}`);
  const line = `M0 ${100 - (100 * (rates[0] ?? 0)) / top}${points.map((point) => `L${point}`).join('')}`;
  return (
    <figure class="rate" data-testid="rate" aria-label={`${title}, from tick ${first} to ${tick}`}>
      <span>{rounded(top)}</span>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="rules" d="M0 0H100M0 50H100M0 100H100" />
        <path class="area" d={`${line}V100H0z`} />
        <path d={line} />
      </svg>
      <figcaption>
        <span>tick {first}</span>
        <span>mean of {TICKS_SMOOTHED} ticks</span>
        <span>{first + span}</span>
      </figcaption>
    </figure>
  );
}

function TimeSpent({ shares }: { shares: Shares }): JSX.Element {
  const parts = (Object.keys(ACTIVITIES) as (keyof Shares)[]).filter((key) => shares[key] >= 0.005);
  return (
    <div class="shares" data-testid="shares">
      <div aria-hidden="true">
        {parts.map((key) => (
          <i key={key} class={key} style={{ flex: String(shares[key]) }} />
        ))}
      </div>
      <ul>
        {parts.map((key) => (
          <li key={key}>
            <i class={key} /> {Math.round(100 * shares[key])}% {ACTIVITIES[key]}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function RunningPanel(): JSX.Element {
  const { warehouse } = useBench();
  const { effort, held, to } = useStore(warehouse);
  const letGo = (): void => warehouse.set({ held: [] });
  return (
    <>
      <Section
        title="Fleet"
        action={
          <Button
            look="quiet"
            label={`Let go (${held.length} held)`}
            disabled={held.length === 0}
            onClick={letGo}
          />
        }
      >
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
        <div class="fields">
          <TurningFields />
        </div>
      </Section>
      {to?.shares && (
        <Section title="How the robots spend their time">
          <TimeSpent shares={to.shares} />
        </Section>
      )}
    </>
  );
}
