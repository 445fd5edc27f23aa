/** What came of a run or a submission. All that the solution printed is shown as plain text. */
import type { JSX } from 'preact';
import { DEFAULT_CASES, DEFAULT_SECONDS, type Puzzle } from '../../src/judge/cases.js';
import type { Report } from '../../src/judge/judge.js';
import { type Outcome, printedIn, splitOutput, TITLES } from '../../src/judge/outcome.js';
import { Alert, Remark } from '../ui/shared/controls.js';
import type { Judging } from './judging.js';

const LONGEST_TEXT = 200;

const abridged = (text: string): string =>
  text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
const duration = (milliseconds: number): string =>
  `${Math.ceil(milliseconds).toLocaleString('en-US')} ms`;

export function Verdict({
  puzzle,
  request,
  progress,
  finding,
}: Judging['state'] & { puzzle: Puzzle }): JSX.Element {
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
  if ('trouble' in finding) return <Alert>{finding.trouble}</Alert>;
  if ('report' in finding)
    return <Judged puzzle={puzzle} {...finding.report} isOwnCase={!!request.input} />;
  return (
    <Remark tone="bad">
      <b>{TITLES['compile-error']}</b>
      <pre class="printed">{finding.compileError}</pre>
    </Remark>
  );
}

function Judged(props: Report & { puzzle: Puzzle; isOwnCase: boolean }): JSX.Element {
  const { puzzle, isOwnCase, outcome, passed, slowest, isCutShort } = props;
  if (!outcome) {
    return (
      <Remark tone="good">
        <b>{TITLES.accepted}</b>: {passed} cases passed. The slowest took {duration(slowest)}.
      </Remark>
    );
  }
  const { verdict, input, expected, actual } = outcome;
  const isRight = verdict === 'accepted';
  const printed = printedIn(outcome);
  return (
    <>
      <Remark tone={isRight ? 'good' : 'bad'}>
        <b>{isRight ? 'Right' : TITLES[verdict]}</b> on{' '}
        {isOwnCase ? 'this board' : `case ${passed + 1} of ${DEFAULT_CASES}`}.{' '}
        {whatHappened(outcome)}
        {!isOwnCase && ' The case is now on the board.'}
        {isCutShort && ' Shrinking ran out of time; a simpler case may fail too.'}
        {!isRight &&
          !puzzle.isWithinLimits(input) &&
          ` A right solution may fail here, as the puzzle promises ${puzzle.limits}.`}
      </Remark>
      <dl class="case">
        <dt>Input</dt>
        <dd>{abridged(JSON.stringify(input))}</dd>
        <dt>Expected</dt>
        <dd>{expected}</dd>
        <dt>Yours</dt>
        <dd>{actual ?? '–'}</dd>
      </dl>
      {printed !== '' && (
        <pre class="printed" tabIndex={0} role="log" aria-label="Console">
          {printed}
        </pre>
      )}
    </>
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
