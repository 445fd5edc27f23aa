/** The visitor's own moves: their buttons, and how they compare with the optimum. */
import type { JSX } from 'preact';
import type { Step } from '../../lessons/referee.js';
import type { Board } from '../../model/board.js';
import { kindOf, uses } from '../../model/kinds.js';
import { counted } from '../../../src/model/text.js';
import { rounded } from '../../model/numbers.js';
import { inBoardWords } from '../../model/wording.js';
import {
  Button,
  CommandButton,
  IconButton,
  Remark,
  type RemarkTone,
  Section,
} from '../shared/controls.js';
import { useAttempt, useBench } from '../shared/hooks.js';

const WAYS = [
  { icon: 'back', label: 'Move left', dx: -1, dy: 0 },
  { icon: 'up', label: 'Move up', dx: 0, dy: -1 },
  { icon: 'down', label: 'Move down', dx: 0, dy: 1 },
  { icon: 'forward', label: 'Move right', dx: 1, dy: 0 },
] as const;

const MOST_CLASHES_SHOWN = 2;
const SO_FAR = { tick: 'Your tick', cost: 'Your cost', move: 'Your moves' };

function amount(board: Board, value: number): string {
  const { spends } = kindOf(board);
  return spends === 'cost' || uses(board, 'movers') ? rounded(value) : counted(value, spends);
}

export function AttemptPanel(): JSX.Element {
  const bench = useBench();
  const attempt = useAttempt();
  const { objection, wantsHint, chosen } = attempt.state;
  const { board, position, bestFinish, optimum, isFinished, isFleet, isEstimate, hint } = attempt;
  const finish = isFinished ? position.spent : bestFinish;
  const show = (value?: number): string =>
    value === undefined ? '…' : value === Infinity ? 'none' : rounded(value);

  const watch = (): void => {
    bench.page.set({ mode: 'plan' });
    bench.player.seek(0);
    bench.player.toggle();
  };
  return (
    <Section title="Your attempt">
      <dl class="score">
        <div>
          <dt>{isFleet ? 'Your total' : SO_FAR[kindOf(board).spends]}</dt>
          <dd data-testid="spent">{show(position.spent)}</dd>
        </div>
        {isFleet ? (
          <div>
            <dt>Mover {chosen}’s tick</dt>
            <dd>{position.ticks[chosen]}</dd>
          </div>
        ) : (
          <div>
            <dt>Best finish</dt>
            <dd data-testid="best-finish">
              {isEstimate && !isFinished && '≥ '}
              {show(finish)}
            </dd>
          </div>
        )}
        <div>
          <dt>{attempt.isProved ? 'Optimum' : 'To beat'}</dt>
          <dd>{show(optimum)}</dd>
        </div>
      </dl>
      <div aria-live="polite" class="stack" data-testid="comparison">
        {finish !== undefined && optimum !== undefined && (
          <Comparison finish={finish} optimum={optimum} />
        )}
        {attempt.clashes.slice(0, MOST_CLASHES_SHOWN).map(({ message }) => (
          <Remark key={message} tone="plain">
            So far: {inBoardWords(message)}
          </Remark>
        ))}
        {objection && <Remark tone="bad">{objection}</Remark>}
        {wantsHint && hint && <Remark tone="plain">{describeWay(hint)}</Remark>}
      </div>
      {isFinished && (
        <div class="row">
          <Button look="primary" icon="play" label="Watch the best plan" onClick={watch} />
          <CommandButton name="share" look="plain" label="Challenge a friend" />
        </div>
      )}
    </Section>
  );
}

function describeWay({ dx, dy, link }: Step): string {
  if (link !== undefined) return 'Take the teleporter.';
  const way = [['up', '', 'down'][dy + 1], ['left', '', 'right'][dx + 1]].filter(Boolean);
  return way.length > 0 ? `Follow the arrow ${way.join(' and ')}.` : 'Wait a tick.';
}

function Comparison({ finish, optimum }: { finish: number; optimum: number }): JSX.Element {
  const attempt = useAttempt();
  const { board, isFinished } = attempt;
  const say = (tone: RemarkTone, lead: string, rest: string): JSX.Element => (
    <Remark tone={tone}>
      <b>{lead}</b>
      {rest}
    </Remark>
  );
  if (optimum === Infinity) return say('plain', '', 'This one cannot be done. See what stops you.');
  if (finish === Infinity) return say('bad', 'No way is left from here.', ' Take back a move.');
  if (!attempt.isProved)
    return say(
      'plain',
      'Finished',
      ` with ${rounded(finish)}. The planner found ${rounded(optimum)}.`,
    );
  if (attempt.matchesOptimum(finish)) {
    if (attempt.isEstimate && !isFinished)
      return say('plain', '', 'Turning from here may cost more.');
    return isFinished
      ? say('good', 'Perfect.', ` You matched the optimum of ${amount(board, optimum)}.`)
      : say('good', 'On course.', ' The optimum is still within reach.');
  }
  const lost = amount(board, finish - optimum);
  return isFinished
    ? say('plain', 'Finished', `, ${lost} over the optimum.`)
    : say('plain', 'Off course.', ` At best you now finish ${lost} over the optimum.`);
}

/** On a phone the panel is out of sight, so what cannot wait is said over the board too. */
export function AttemptCallout(): JSX.Element | null {
  const attempt = useAttempt();
  const { isFinished, bestFinish, position, optimum } = attempt;
  const { objection, steps } = attempt.state;
  const say = (tone: string, text: string): JSX.Element => (
    <p class={`callout ${tone}`} aria-hidden="true">
      {text}
    </p>
  );
  if (objection) return say('bad', objection);
  if (attempt.clashes.length > 0) return say('plain', inBoardWords(attempt.clashes[0].message));
  if (steps.length === 0 || optimum === undefined) return null;
  if (!isFinished) return bestFinish === Infinity ? say('bad', 'No way is left from here.') : null;
  if (!attempt.isProved)
    return say(
      'plain',
      `Done in ${rounded(position.spent)}. The planner found ${rounded(optimum)}.`,
    );
  return attempt.matchesOptimum(position.spent)
    ? say('good', `Perfect: ${rounded(optimum)} cannot be beaten.`)
    : say('plain', `Done in ${rounded(position.spent)}. The optimum is ${rounded(optimum)}.`);
}

export function AttemptControls(): JSX.Element {
  const attempt = useAttempt();
  const { isFleet, isFinished, jump } = attempt;
  const hasNotMoved = attempt.state.steps.length === 0;
  return (
    <div class="transport attempt" role="group" aria-label="Your moves">
      <div class="pad">
        {WAYS.map(({ dx, dy, ...face }) => (
          <IconButton
            key={face.label}
            {...face}
            disabled={isFinished}
            onClick={() => attempt.step(dx, dy)}
          />
        ))}
        {jump && (
          <Button
            icon="teleporter"
            label="Jump"
            shortcut="T"
            disabled={isFinished}
            onClick={() => attempt.step(jump.dx, jump.dy, jump.link)}
          />
        )}
        {attempt.mayWait && (
          <CommandButton
            name="wait"
            shortcut={isFleet ? 'W' : 'Enter'}
            look="plain"
            icon="time"
            disabled={isFinished}
          />
        )}
      </div>
      <div class="pad">
        {!isFleet && <CommandButton name="hint" look="quiet" disabled={isFinished} />}
        <CommandButton name="takeBack" look="quiet" icon="undo" disabled={hasNotMoved} />
        <CommandButton name="startOver" look="quiet" icon="rewind" disabled={hasNotMoved} />
      </div>
    </div>
  );
}
