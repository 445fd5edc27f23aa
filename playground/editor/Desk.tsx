/** A solution to the puzzle on the board: to write and run, or in another language to read. */
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Input, Puzzle, PuzzleName } from '../../src/judge/cases.js';
import { PUZZLES } from '../../src/judge/judge.js';
import {
  inWordsOf,
  LANGUAGE_NAMES,
  type LanguageName,
  LANGUAGES,
} from '../../src/judge/languages.js';
import { counted } from '../../src/model/text.js';
import { timeOf } from '../model/numbers.js';
import { boardOf, isRookPuzzle, isTimePuzzle, puzzleArrayOf } from '../model/problem.js';
import { Store } from '../state/store.js';
import { download } from '../storage/download.js';
import { Button, Segments, Select } from '../ui/shared/controls.js';
import { useBench, useStore } from '../ui/shared/hooks.js';
import { NoPuzzle } from '../ui/panels/NoPuzzle.js';
import { CodeView } from './CodeView.js';
import { drafts } from './drafts.js';
import { Judging } from './judging.js';
import { Verdict } from './Verdict.js';
import './editor.css';

const LANGUAGE_TITLES = Object.fromEntries(
  LANGUAGE_NAMES.map((name) => [name, LANGUAGES[name].title]),
);

const STATEMENTS: Readonly<Record<PuzzleName, string>> = {
  'min-time':
    'grid[row][column] is the first tick at which a cell may be entered. From the top left at tick 0, step up, down, left or right every tick. Return the earliest tick at the bottom right, or -1.',
  peaceful:
    'rooks[i] is the [row, column] of one of n rooks on an n × n board. A move takes one to a free cell beside it. Return the fewest moves after which no two share a row or a column.',
};

interface Props {
  puzzle: Puzzle;
  language: LanguageName;
  showsReference: boolean;
}

/** What is kept of a puzzle in a language while another mode is in view. */
interface Place {
  readonly code: Store<{ draft: string }>;
  readonly judging: Judging;
  saved?: { doc: string };
}

const places = new Map<string, Place>();
const choices = new Store({
  language: LANGUAGE_NAMES.find((name) => name === drafts.recall('language')) ?? 'javascript',
  shown: 'own' as 'own' | 'reference',
});

export function Desk(): JSX.Element {
  const { board } = useStore(useBench().editor);
  const { language, shown } = useStore(choices);
  if (!isTimePuzzle(board) && !isRookPuzzle(board)) return <NoPuzzle whoTakes="A solution takes" />;

  const puzzle = PUZZLES[isTimePuzzle(board) ? 'min-time' : 'peaceful'];
  const runsHere = !LANGUAGES[language].toolchain;
  const Part = runsHere ? Writing : Reading;
  const choose = (name: LanguageName): void => {
    drafts.keep('language', name);
    choices.set({ language: name });
  };
  return (
    <section class="section desk" aria-label="Your solution">
      <p class="statement" data-testid="statement">
        {STATEMENTS[puzzle.name]}
      </p>
      <div class="desk-choices">
        <Select label="Language" value={language} options={LANGUAGE_TITLES} onChange={choose} />
        <Segments
          label="Code shown"
          value={shown}
          options={{ own: runsHere ? 'Yours' : 'Starter', reference: 'Solution' }}
          onChange={(next) => choices.set({ shown: next })}
        />
      </div>
      <Part
        key={`${puzzle.name} ${language}`}
        puzzle={puzzle}
        language={language}
        showsReference={shown === 'reference'}
      />
    </section>
  );
}

function Writing({ puzzle, language, showsReference }: Props): JSX.Element {
  const bench = useBench();
  const { board } = useStore(bench.editor);
  const topic = `${puzzle.name}:${language}`;
  const starter = inWordsOf(puzzle, LANGUAGES[language].starter);
  const reference = LANGUAGES[language].references[puzzle.name];
  const place = places.get(topic) ?? {
    code: new Store({ draft: drafts.recall(topic) ?? starter }),
    judging: new Judging(),
  };
  places.set(topic, place);
  const { code, judging } = place;
  const { draft } = useStore(code);
  const state = useStore(judging);
  const verdict = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (state.finding) verdict.current?.scrollIntoView({ block: 'nearest' });
  }, [state.finding]);

  const source = showsReference ? reference : draft;
  const request = { puzzle: puzzle.name, language, source };
  const edit = (text: string): void => {
    if (text === code.state.draft) return;
    drafts.keep(topic, text);
    code.set({ draft: text });
  };
  const replace = (text: string): void => {
    if (draft !== starter) drafts.setAside(topic, draft);
    edit(text);
  };
  const showCase = (input: Input): void =>
    bench.open({ ...boardOf(puzzle.problem(input)), title: 'The case that fails' });
  const run = (): void => void judging.start({ ...request, input: puzzleArrayOf(bench.board) });
  const submit = async (): Promise<void> => {
    const before = bench.board;
    const finding = await judging.start(request);
    const input = 'report' in finding && finding.report.outcome?.input;
    // A visitor who has gone on to something else keeps their board.
    if (input && bench.board === before && bench.page.state.mode === 'code') showCase(input);
  };
  return (
    <>
      <CodeView
        label="Your code"
        language={language}
        text={draft}
        onChange={edit}
        shortcuts={{ 'Mod-Enter': run, 'Mod-Shift-Enter': submit }}
        hidden={showsReference}
        memory={place}
      />
      {showsReference && (
        <CodeView label="Reference solution" language={language} text={reference} />
      )}
      <div class="row">
        <Button label="Run" icon="play" shortcut="Ctrl+Enter" onClick={run} />
        <Button
          label="Submit"
          icon="check"
          look="primary"
          shortcut="Ctrl+Shift+Enter"
          onClick={submit}
        />
        <Button
          label="Stop"
          icon="close"
          look="quiet"
          disabled={!judging.isBusy}
          onClick={() => judging.stop()}
        />
      </div>
      <div ref={verdict} class="stack" aria-live="polite" data-testid="verdict">
        <Verdict puzzle={puzzle} {...state} source={source} board={board} onShowCase={showCase} />
      </div>
      {!showsReference && (
        <OtherDrafts topic={topic} draft={draft} starter={starter} onPick={replace} />
      )}
    </>
  );
}

/** Those of other tabs, and those that were set aside to start again. */
function OtherDrafts(props: {
  topic: string;
  draft: string;
  starter: string;
  onPick: (text: string) => void;
}): JSX.Element {
  const { topic, draft, starter, onPick } = props;
  useStore(drafts);
  const others = drafts
    .of(topic)
    .filter(
      ({ text }, i, all) =>
        text !== draft && text !== starter && all.findIndex((each) => each.text === text) === i,
    );
  const names = others.map(({ key, text, savedAt }) => [
    key,
    `${savedAt ? timeOf(savedAt) : 'Earlier'}, ${counted(text.trimEnd().split('\n').length, 'line')}`,
  ]);
  return (
    <div class="desk-drafts">
      <Button
        label="Start again"
        icon="rewind"
        look="quiet"
        disabled={draft === starter}
        onClick={() => onPick(starter)}
      />
      {others.length > 0 && (
        <Select
          label="Other drafts"
          value=""
          options={{ '': `Bring one back (${others.length})`, ...Object.fromEntries(names) }}
          onChange={(key) => onPick(others.find((each) => each.key === key)?.text ?? draft)}
        />
      )}
    </div>
  );
}

/** A download never writes over a file, where a command that prints into one would. */
function Reading({ puzzle, language, showsReference }: Props): JSX.Element {
  const { title, extensions, starter, references } = LANGUAGES[language];
  const text = showsReference ? references[puzzle.name] : inWordsOf(puzzle, starter);
  const file = `${showsReference ? 'reference' : 'solution'}.${extensions[0]}`;
  return (
    <>
      <CodeView label={`${title}, to read`} language={language} text={text} />
      <div class="row">
        <Button icon="save" label={`Download ${file}`} onClick={() => download(file, text)} />
      </div>
      <p class="note">{title} does not run in a browser. To judge that file:</p>
      <pre class="printed" data-testid="command">
        {`gridmoves judge ${puzzle.name} --solution ${file}`}
      </pre>
    </>
  );
}
