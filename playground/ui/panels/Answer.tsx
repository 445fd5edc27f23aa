/** The answer, and what `verify` says of it. */
import type { Progress, Result, Verdict } from 'gridmoves';
import type { JSX } from 'preact';
import { hasPlan, objectiveOf } from '../../../src/model/kinds/index.js';
import { grouped } from '../../../src/model/text.js';
import type { Solution } from '../../jobs/solving.js';
import type { Board } from '../../model/board.js';
import { describeRules } from '../../model/describe.js';
import { answerOf, kindOf, uses } from '../../model/kinds.js';
import { subjectOf } from '../../model/misfits.js';
import { rounded } from '../../model/numbers.js';
import { isTimePuzzle } from '../../model/problem.js';
import { explainResult, inBoardWords } from '../../model/wording.js';
import { Remark, type RemarkTone } from '../shared/controls.js';
import { BoundsChart } from './FleetPanel.js';
import { Refusal } from './Refusal.js';
import { useBench, useLasting, useStore } from '../shared/hooks.js';

const MOST_VIOLATIONS_SHOWN = 4;

type Finding = readonly [tone: RemarkTone, finding: string, whatVerifyDid: string];
const PROVED: Finding = [
  'good',
  'Valid and proved optimal',
  'replayed the plan and checked that none is better.',
];

/** By what the result claims (no plan, some plan, the best plan) and what `verify` made of that. */
// prettier-ignore
const FINDINGS: Record<'none' | 'some' | 'best', Record<Verdict['optimal'], Finding>> = {
  none: {
    proved: ['good', 'Proved', 'confirmed that there is no plan.'],
    unchecked: ['open', 'Not checked', 'has no proof of its own for this board.'],
    refuted: ['bad', 'Refuted', 'found that a plan exists.'],
  },
  some: {
    proved: PROVED,
    unchecked: ['open', 'Valid, but not proved best', 'replayed every step. A better plan may exist.'],
    refuted: ['open', 'Valid, but not the best', 'found that a better plan exists.'],
  },
  best: {
    proved: PROVED,
    unchecked: ['open', 'Valid, but not proved', 'replayed every step, and has no test of optimality for this board.'],
    refuted: ['bad', 'Valid, but not optimal', 'found that a better plan exists.'],
  },
};

export function Answer(): JSX.Element {
  const { solver, editor, page } = useBench();
  const { mode } = useStore(page);
  const { input, output, failure, isBusy, progress } = useStore(solver);
  const { board } = useStore(editor);
  // Most edits are solved within a frame or two. Until then the last answer stays.
  const isSlow = useLasting(isBusy, 250) || input?.title !== board.title;
  const solved = isSlow ? undefined : input;
  const figure = solved && output && headlineOf(solved, output.result);
  const history = (solved ? output : progress)?.history ?? [];
  const soFar = solved ? undefined : history.at(-1);
  const isOpen = soFar || (solved && output?.result.status === 'feasible');
  const { title } = objectiveOf(solved ?? board);
  const question = isOpen ? `${title} ${soFar ? 'so far' : 'found'}` : title;
  const headline = solved ? (figure ?? 'Not solvable as set') : String(soFar?.cost ?? 'Solving…');
  return (
    <div class="answer">
      <h2>{board.title}</h2>
      <p class="note">
        {kindOf(board).counts?.(board)} {board.note || describeRules(board)}
      </p>
      <div class="headline">
        <div role="status" aria-busy={isBusy}>
          <span>{solved?.brought ? 'The file claims' : question} </span>
          <strong class={sizeOf(headline)} data-open={!!isOpen}>
            {headline}
          </strong>
        </div>
        {solved && output && (
          <small>
            {detailsOf(solved, output).map((line) => (
              <span key={line}>{line}</span>
            ))}
          </small>
        )}
      </div>
      <div class="findings">
        {!solved && !soFar && <Working progress={progress} />}
        {solved && <Refusal board={solved} failure={failure} />}
        {solved && output && !hasPlan(output.result) && (
          <Remark tone="plain">
            {output.cutOff?.message ?? explainResult(solved, output.result)}
          </Remark>
        )}
        {solved && output && mode === 'plan' && (
          <Checked result={output.result} verdict={output.verdict} />
        )}
        {history.length > 0 && mode === 'plan' && (
          <BoundsChart history={history} span={solved ? undefined : 1000 * board.seconds} />
        )}
        {mode === 'plan' && uses(board, 'movers') && board.runWalls.length > 0 && (
          <Remark tone="plain">
            {subjectOf('wall', board.runWalls)} up only while the fleet runs, because something is
            placed there.
          </Remark>
        )}
      </div>
    </div>
  );
}

function sizeOf(headline = ''): string {
  if (!/^[\d.]{1,8}$/.test(headline)) return 'words';
  return headline.length > 4 ? 'figure long' : 'figure';
}

function headlineOf(board: Board, result: Result): string {
  if (hasPlan(result)) return rounded(answerOf(board, result));
  if (result.status === 'stopped') return 'Stopped';
  return isTimePuzzle(board) ? '-1 (impossible)' : 'Impossible';
}

function detailsOf(board: Board, { result, milliseconds }: Solution): string[] {
  const time =
    milliseconds < 1000 ? `${Math.ceil(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
  if (!hasPlan(result)) return [];
  const detail = kindOf(board).detail?.(result, board);
  return [detail ?? [], board.brought ? [] : `found in ${time}`].flat();
}

function Working({ progress }: { progress?: Progress }): JSX.Element {
  const share = progress?.total ? { value: progress.done, max: progress.total } : {};
  return (
    <div class="working">
      <progress key={'max' in share} aria-label="Progress" {...share} />
      <small>
        {progress ? `${progress.phase}: ${grouped(progress.done)}` : 'An edit cancels this.'}
      </small>
    </div>
  );
}

function Checked({ result, verdict }: { result: Result; verdict: Verdict }): JSX.Element | null {
  const { valid, optimal, violations } = verdict;
  if (!valid) {
    return (
      <Remark tone="bad">
        <b>Not valid</b>, says <code>verify</code>:
        <ul>
          {violations.slice(0, MOST_VIOLATIONS_SHOWN).map(({ message }) => (
            <li key={message}>{inBoardWords(message)}</li>
          ))}
          {violations.length > MOST_VIOLATIONS_SHOWN && (
            <li>and {violations.length - MOST_VIOLATIONS_SHOWN} more</li>
          )}
        </ul>
      </Remark>
    );
  }

  if (result.status === 'stopped') return null;
  const claim = !hasPlan(result) ? 'none' : result.status === 'feasible' ? 'some' : 'best';
  const [tone, finding, rest] = FINDINGS[claim][optimal];
  return (
    <Remark tone={tone}>
      <b>{finding}.</b> <code>verify</code> {rest}
    </Remark>
  );
}
