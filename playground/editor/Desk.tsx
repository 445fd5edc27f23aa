/** A solution to the puzzle on the board: to write and run, or in another language to read. */
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Puzzle } from '../../src/judge/cases.js';
import { PUZZLES } from '../../src/judge/judge.js';
import {
  inWordsOf,
  LANGUAGE_NAMES,
  type LanguageName,
  LANGUAGES,
} from '../../src/judge/languages.js';
import { boardOf, isRookPuzzle, isTimePuzzle, puzzleArrayOf } from '../model/problem.js';
import { Alert, Button, Segments, Select } from '../ui/shared/controls.js';
import { useBench, useStore } from '../ui/shared/hooks.js';
import { NoPuzzle } from '../ui/panels/NoPuzzle.js';
import { CodeView } from './CodeView.js';
import { keep, recall, survivesReload } from './drafts.js';
import { Judging } from './judging.js';
import { Verdict } from './Verdict.js';
import './editor.css';

const LANGUAGE_TITLES = Object.fromEntries(
  LANGUAGE_NAMES.map((name) => [name, LANGUAGES[name].title]),
);

interface Props {
  puzzle: Puzzle;
  language: LanguageName;
  showsReference: boolean;
}

export function Desk(): JSX.Element {
  const { board } = useStore(useBench().editor);
  const [language, setLanguage] = useState(
    LANGUAGE_NAMES.find((name) => name === recall('language')) ?? 'javascript',
  );
  const [shown, setShown] = useState<'own' | 'reference'>('own');
  if (!isTimePuzzle(board) && !isRookPuzzle(board)) return <NoPuzzle whoTakes="A solution takes" />;

  const puzzle = PUZZLES[isTimePuzzle(board) ? 'min-time' : 'peaceful'];
  const runsHere = !LANGUAGES[language].toolchain;
  const Part = runsHere ? Writing : Reading;
  const choose = (name: LanguageName): void => {
    keep('language', name);
    setLanguage(name);
  };
  return (
    <section class="section desk" aria-label="Your solution">
      <div class="desk-choices">
        <Select label="Language" value={language} options={LANGUAGE_TITLES} onChange={choose} />
        <Segments
          label="Code shown"
          value={shown}
          options={{ own: runsHere ? 'Yours' : 'Starter', reference: 'Solution' }}
          onChange={setShown}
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
  const key = `${puzzle.name}:${language}`;
  const starter = inWordsOf(puzzle, LANGUAGES[language].starter);
  const reference = LANGUAGES[language].references[puzzle.name];
  const [draft, setDraft] = useState(() => recall(key) ?? starter);
  const judging = useMemo(() => new Judging(), []);
  const state = useStore(judging);
  const verdict = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (state.finding) verdict.current?.scrollIntoView({ block: 'nearest' });
  }, [state.finding]);
  // A verdict is about the code that is in view.
  useEffect(() => () => judging.clear(), [showsReference]);

  const request = { puzzle: puzzle.name, language, source: showsReference ? reference : draft };
  const edit = (text: string): void => {
    keep(key, text);
    setDraft(text);
  };
  const run = (): void => judging.start({ ...request, input: puzzleArrayOf(bench.board) });
  const submit = (): void =>
    judging.start(request, (finding) => {
      const input = 'report' in finding && finding.report.outcome?.input;
      if (input) bench.open({ ...boardOf(puzzle.problem(input)), title: 'The case that fails' });
    });
  const shortcuts = { 'Mod-Enter': run, 'Mod-Shift-Enter': submit };
  return (
    <>
      <CodeView
        label="Your code"
        language={language}
        text={draft}
        onChange={edit}
        shortcuts={shortcuts}
        hidden={showsReference}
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
        {judging.isBusy && <Button label="Stop" icon="close" onClick={() => judging.clear()} />}
        {!showsReference && !judging.isBusy && (
          <Button
            label="Start again"
            look="quiet"
            disabled={draft === starter}
            onClick={() => edit(starter)}
          />
        )}
      </div>
      {!survivesReload(key) && (
        <Alert>This browser is not storing your code, so a reload will lose it.</Alert>
      )}
      <div ref={verdict} class="stack" aria-live="polite" data-testid="verdict">
        <Verdict puzzle={puzzle} {...state} />
      </div>
    </>
  );
}

function Reading({ puzzle, language, showsReference }: Props): JSX.Element {
  const { title, extensions, starter, references } = LANGUAGES[language];
  const text = showsReference ? references[puzzle.name] : inWordsOf(puzzle, starter);
  const [command, file] = [`gridmoves judge ${puzzle.name}`, `solution.${extensions[0]}`];
  return (
    <>
      <CodeView label={`${title}, to read`} language={language} text={text} />
      <p class="note">{title} does not run in a browser. To save this code and judge it:</p>
      <pre class="printed" data-testid="command">
        {`${command} --${showsReference ? 'reference' : 'starter'} ${language} > ${file}\n`}
        {`${command} --solution ${file}`}
      </pre>
    </>
  );
}
