/** Play, pause, step and scrub. */
import type { Leg } from 'gridmoves';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { pausesOf, stretchAt } from '../../../src/scene/motion.js';
import { kindOf } from '../../model/kinds.js';
import { counted } from '../../../src/model/text.js';
import { beatOf, skipAt, tickOf, type Timeline } from '../../model/timeline.js';
import { CommandButton, type FieldProps, IconButton } from '../shared/controls.js';
import { useBench, useStore } from '../shared/hooks.js';

const PAUSE = { icon: 'pause', label: 'Pause' } as const;
const ACTIVITIES: Readonly<Record<Leg['kind'], string>> = {
  move: '',
  link: 'teleporting',
  wait: 'waiting',
  bounce: 'to and fro',
  turn: 'turning',
};
const SPEEDS = [0.25, 0.5, 1, 2, 4];
const MOST_PAUSES_MARKED = 100;

export function Transport(): JSX.Element {
  const { activePlayer: player, page, editor } = useBench();
  const { timeline, tick, isPlaying, speed } = useStore(player);
  const { board } = useStore(editor);
  const isWalkthrough = page.state.mode === 'walkthrough';
  const unit = isWalkthrough || kindOf(board).spends === 'cost' ? 'Step' : 'Tick';
  // People count the steps of a walkthrough from 1.
  const [now, last] = [player.shownAt(tick) + +isWalkthrough, timeline.last + +isWalkthrough];
  const beats = beatOf(timeline, timeline.last);
  const beat = beatOf(timeline, tick);
  const pauses = useMemo(() => hatchesOf(timeline), [timeline]);

  return (
    <div class="transport" role="group" aria-label="Playback">
      <CommandButton name="rewind" disabled={beat === 0} />
      <CommandButton name="back" disabled={beat === 0} />
      <span class="play">
        <CommandButton name="play" disabled={beats === 0} {...(isPlaying && PAUSE)} />
      </span>
      <CommandButton name="forward" disabled={beat === beats} />
      <div class="scrubber">
        <div class="rail">
          <i class="played" style={{ transform: `scaleX(${beat / (beats || 1)})` }} />
          {pauses}
        </div>
        <input
          type="range"
          aria-label={unit}
          aria-valuetext={`${unit} ${now} of ${last}`}
          min={0}
          max={beats}
          step={isPlaying ? 'any' : 1}
          value={beat}
          aria-disabled={beats === 0}
          onInput={({ currentTarget }) =>
            player.seek(tickOf(timeline, currentTarget.valueAsNumber))
          }
        />
      </div>
      <div class="clock" style={{ '--characters': String(7 + 2 * String(last).length) }}>
        <span data-testid="clock">
          {unit} <b>{now}</b> / {last}
        </span>
        <small>{activityAt(timeline, tick)}</small>
      </div>
      <Speed value={speed} onChange={(speed) => player.set({ speed })} />
    </div>
  );
}

/** A running fleet has no end to scrub to. */
export function RunningTransport(): JSX.Element {
  const { warehouse } = useBench();
  const { to, isPlaying, speed } = useStore(warehouse);
  return (
    <div class="transport running" role="group" aria-label="Playback">
      <IconButton icon="rewind" label="Start again" onClick={() => warehouse.restart()} />
      <span class="play">
        <CommandButton name="play" {...(isPlaying && PAUSE)} />
      </span>
      <CommandButton name="forward" />
      <div class="clock">
        <span data-testid="clock">
          Tick <b>{to?.tick}</b>
        </span>
      </div>
      <Speed value={speed} onChange={(speed) => warehouse.set({ speed })} />
    </div>
  );
}

function Speed({ value, onChange }: Omit<FieldProps<number>, 'label'>): JSX.Element {
  return (
    <select
      aria-label="Speed"
      value={value}
      onChange={({ currentTarget }) => onChange(Number(currentTarget.value))}
    >
      {SPEEDS.map((each) => (
        <option key={each} value={each}>
          {each}×
        </option>
      ))}
    </select>
  );
}

/** Hatches the parts of the rail in which a lone mover gets no further. */
function hatchesOf(timeline: Timeline): JSX.Element[] {
  if (timeline.motions.length !== 1) return [];
  const percent = (tick: number): number =>
    (100 * beatOf(timeline, tick)) / beatOf(timeline, timeline.last);
  return pausesOf(timeline.motions[0])
    .slice(0, MOST_PAUSES_MARKED)
    .map(({ from, until }) => (
      <i
        key={from}
        class="pause"
        style={{ left: `${percent(from)}%`, right: `${100 - percent(until)}%` }}
      />
    ));
}

function activityAt(timeline: Timeline, tick: number): string {
  const skip = skipAt(timeline, tick);
  if (skip) return `skipping ${counted(skip.ticks, 'tick')}`;
  const leg = timeline.motions.length === 1 ? stretchAt(timeline.motions[0], tick)?.leg : undefined;
  return leg ? ACTIVITIES[leg.kind] : '';
}
