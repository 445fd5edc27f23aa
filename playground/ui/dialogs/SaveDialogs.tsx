/** The ways out of the page: files, code and a link. */
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { Saved } from '../../jobs/jobs.js';
import type { Failure, Outcome } from '../../jobs/messages.js';
import { runOnce } from '../../jobs/query.js';
import { download } from '../../storage/download.js';
import { withMode } from '../../storage/link.js';
import { Alert, Button, Check, Remark } from '../shared/controls.js';
import { Dialog } from './Dialog.js';
import { useBench, useStore } from '../shared/hooks.js';
import { Icon } from '../shared/Icon.js';

const MOST_CHARACTERS_SHOWN = 4000;
/** Some chat and mail programs cut links longer than this. */
const LONG_LINK = 2000;

const FILES: readonly { what: Saved; label: string; name: string }[] = [
  { what: 'problem', label: 'Problem', name: 'problem.json' },
  { what: 'result', label: 'Result', name: 'result.json' },
  { what: 'animation', label: 'Animation', name: 'plan.svg' },
  { what: 'still', label: 'Picture', name: 'plan-still.svg' },
];

/** The text that a job makes of the board, once it is ready. */
function useText(job: 'snippet' | 'link'): Partial<Outcome<string>> {
  const { board } = useStore(useBench().editor);
  const [outcome, setOutcome] = useState<Partial<Outcome<string>>>({});
  useEffect(() => void runOnce(job, board).then(setOutcome), [job, board]);
  return outcome;
}

function CopyButton({ label, text }: { label: string; text?: string }): JSX.Element {
  const [isCopied, setIsCopied] = useState<boolean>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text ?? '');
      setIsCopied(true);
    } catch {
      setIsCopied(false);
    }
  };
  return (
    <footer>
      <small aria-live="polite">
        {isCopied && 'Copied.'}
        {isCopied === false && 'The browser does not allow that here. Select the text and copy it.'}
      </small>
      <Button
        look="primary"
        icon={isCopied ? 'check' : 'copy'}
        label={label}
        disabled={!text}
        onClick={copy}
      />
    </footer>
  );
}

export function SaveDialog(): JSX.Element {
  const bench = useBench();
  useStore(bench.solver);
  const snippet = useText('snippet');
  const [failure, setFailure] = useState<Failure>();
  const result = bench.solution?.result;
  const save = async (what: Saved, name: string): Promise<void> => {
    const outcome = await runOnce('file', { what, board: bench.board, result });
    setFailure(outcome.failure);
    if (outcome.output) download(name, outcome.output);
  };
  const code = snippet.output ?? snippet.failure?.message ?? '';
  return (
    <Dialog title="Save">
      <div class="downloads">
        {FILES.map(({ what, label, name }) => (
          <button
            key={what}
            type="button"
            disabled={what !== 'problem' && !result}
            onClick={() => save(what, name)}
          >
            <Icon name="save" />
            <b>{label}</b> <small>{name}</small>
          </button>
        ))}
      </div>
      {failure && <Alert>{failure.message}</Alert>}
      <h3>The call in TypeScript</h3>
      <pre class="code" tabIndex={0} aria-label="The call in TypeScript">
        {code.slice(0, MOST_CHARACTERS_SHOWN)}
        {code.length > MOST_CHARACTERS_SHOWN && '\n…'}
      </pre>
      <CopyButton label="Copy the call" text={snippet.output} />
    </Dialog>
  );
}

export function ShareDialog(): JSX.Element {
  const { output, failure } = useText('link');
  const { page, board } = useBench();
  const [isChallenge, setIsChallenge] = useState(page.state.mode === 'try');
  const plainMode = page.state.mode === 'try' ? 'plan' : page.state.mode;
  const mode = isChallenge ? 'try' : plainMode;
  const hash = output && withMode(output, mode);
  const link = hash && new URL(hash, location.href).href;
  useLayoutEffect(() => page.set(hash ? { link: hash } : {}), [hash]);
  const isLocal = ['127.0.0.1', 'localhost'].includes(location.hostname);
  return (
    <Dialog title="Share">
      <p class="note">The link holds the whole problem. Nothing is uploaded.</p>
      {failure ? (
        <Alert>{failure.detail ?? failure.message}</Alert>
      ) : (
        <>
          <input
            class="link"
            readOnly
            aria-label="Link"
            value={link}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
          <Check
            label="Open it as a challenge, with the plan hidden"
            value={isChallenge}
            onChange={setIsChallenge}
          />
          {board.league && (
            <Remark tone="plain">
              The instance’s tasks are not in the link. Send its files for those.
            </Remark>
          )}
          {isLocal && (
            <Remark tone="plain">
              This page is served to your computer only. Others can paste the link into their own{' '}
              <code>gridmoves play</code>.
            </Remark>
          )}
          {link && link.length > LONG_LINK && (
            <Remark tone="plain">It is long, and some chat programs will cut it short.</Remark>
          )}
          <CopyButton key={link} label="Copy the link" text={link} />
        </>
      )}
    </Dialog>
  );
}
