/** What came of a run or a submission. All that the solution printed is shown as plain text. */
import type { JSX } from 'preact';
import { DEFAULT_CASES, DEFAULT_SECONDS, type Input, type Puzzle } from '../../src/judge/cases.js';
import type { Report } from '../../src/judge/judge.js';
import { type Outcome, printedIn, splitOutput, TITLES } from '../../src/judge/outcome.js';
import { grouped, shorten } from '../../src/model/text.js';
import type { Board } from '../model/board.js';
import { puzzleArrayOf } from '../model/problem.js';
import { Alert, Button, Remark } from '../ui/shared/controls.js';
import type { Judging } from './judging.js';

const LONGEST_TEXT = 200;

const abridged = (text: string): string => shorten(text, LONGEST_TEXT);
const duration = (milliseconds: number): string => `${grouped(Math.ceil(milliseconds))} ms`;

interface Props {
  puzzle: Puzzle;
  /** The code and the board that are in view. A verdict is shown only while it is about them. */
  source: string;
  board: Board;
  onShowCase: (input: Input) => void;
}

export function Verdict(props: Judging['state'] & Props): JSX.Element {
  const { puzzle, request, progress, finding, source, board, onShowCase } = props;
  if (!request) {
    return (
      <p class="note">
        Run tries the board in hand. Submit tries {DEFAULT_CASES} cases, and puts one that fails on
        the board. Escape, then Tab, leaves the editor.
      </p>
    );
  }
  if (!finding) {
    const count = progress && `${progress.phase}: ${progress.done}`;
    return (
      <div class="working" aria-busy="true">
        <small>{count ?? 'Running…'}</small>
        <progress
          aria-label="Judging"
          {...(progress?.total && { value: progress.done, max: progress.total })}
        />
      </div>
    );
  }
  const outcome = 'report' in finding ? finding.report.outcome : undefined;
  const isOnBoard = JSON.stringify(outcome?.input) === JSON.stringify(puzzleArrayOf(board));
  const offer = outcome && !isOnBoard && !request.input && (
    <div class="row">
      <Button label="Put this case on the board" onClick={() => onShowCase(outcome.input)} />
    </div>
  );
  const changed =
    request.source !== source ? 'code' : request.input && outcome && !isOnBoard && 'board';
  if (changed) {
    // The case that failed is still the one to work on.
    const isOpenCase = outcome && outcome.verdict !== 'accepted' && changed === 'code';
    return (
      <>
        <p class="note">The {changed} has changed since it was last run.</p>
        {isOpenCase && <Case outcome={outcome} isOld />}
        {offer}
      </>
    );
  }
  if ('trouble' in finding) return <Alert>{finding.trouble}</Alert>;
  if ('report' in finding) {
    return (
      <>
        <Judged
          puzzle={puzzle}
          {...finding.report}
          isOwnCase={!!request.input}
          isOnBoard={isOnBoard}
        />
        {offer}
      </>
    );
  }
  return (
    <Remark tone="bad">
      <b>{TITLES['compile-error']}</b>
      <pre class="printed">{finding.compileError}</pre>
    </Remark>
  );
}

function Judged(
  props: Report & { puzzle: Puzzle; isOwnCase: boolean; isOnBoard: boolean },
): JSX.Element {
  const { puzzle, isOwnCase, isOnBoard, outcome, passed, slowest, isCutShort } = props;
  if (!outcome) {
    return (
      <Remark tone="good">
        <b>{TITLES.accepted}</b>: {passed} cases passed. The slowest took {duration(slowest)}.
      </Remark>
    );
  }
  const { verdict, input } = outcome;
  const isRight = verdict === 'accepted';
  const printed = printedIn(outcome);
  return (
    <>
      <Remark tone={isRight ? 'good' : 'bad'}>
        <b>{isRight ? 'Right' : TITLES[verdict]}</b> on{' '}
        {isOwnCase ? 'this board' : `case ${passed + 1} of ${DEFAULT_CASES}`}.{' '}
        {whatHappened(outcome)}
        {!isOwnCase && isOnBoard && ' The case is now on the board.'}
        {isCutShort && ' Shrinking ran out of time; a simpler case may fail too.'}
        {!isRight &&
          !puzzle.isWithinLimits(input) &&
          ` A right solution may fail here, as the puzzle promises ${puzzle.limits}.`}
      </Remark>
      <Case outcome={outcome} />
      {printed !== '' && (
        <pre class="printed" tabIndex={0} role="log" aria-label="Console">
          {printed}
        </pre>
      )}
    </>
  );
}

function Case({ outcome, isOld }: { outcome: Outcome; isOld?: boolean }): JSX.Element {
  return (
    <dl class="case">
      <dt>Input</dt>
      <dd>{abridged(JSON.stringify(outcome.input))}</dd>
      <dt>Expected</dt>
      <dd>{outcome.expected}</dd>
      <dt>{isOld ? 'It gave' : 'Yours'}</dt>
      <dd>{outcome.actual ?? '–'}</dd>
    </dl>
  );
}

function whatHappened({ verdict, run }: Outcome): string {
  switch (verdict) {
    case 'accepted':
    case 'wrong-answer':
      return `It took ${duration(run.milliseconds)}.`;
    case 'crash':
      return abridged(run.stderr).replace(/\.?$/, '.');
    case 'timeout':
    case 'endless-output':
      return `It was still running after ${DEFAULT_SECONDS} seconds.`;
    case 'not-a-number':
      return `It returned ${abridged(splitOutput(run.stdout).answer)}.`;
  }
}
