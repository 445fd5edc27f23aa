/** Paste or choose anything that the library reads. An error is shown at its place in the text. */
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Failure } from '../../jobs/messages.js';
import { chosenOf } from '../../reading/files.js';
import { labelOf } from '../../reading/options.js';
import { Alert, Button, IconButton } from '../shared/controls.js';
import { Dialog } from './Dialog.js';
import { useBench, useStore } from '../shared/hooks.js';
import { EarlierBoards } from './EarlierBoards.js';
import { ReadingOptions } from './ReadingOptions.js';

const PLACEHOLDER = `grid = [[0,1,3,2],[5,1,2,5],[4,3,8,6]]

rooks = [[0,0],[1,0],[1,1]]

S..#....
.#...#.G`;
const MOST_QUOTED_BYTES = 8 * 2 ** 20;
const MOST_NAMED = 5;
const QUOTED_EACH_SIDE = 28;

export function OpenDialog(): JSX.Element {
  const { importer } = useBench();
  const { text, files, spare, failure } = useStore(importer);
  const { isBusy } = useStore(importer.reader);
  const chooser = useRef<HTMLInputElement>(null);
  const read = (): void => importer.read();
  const source =
    files.length > 0 ? files.find(({ file }) => file.name === failure?.file)?.file : text;
  const choose = (isFolder: boolean): void => {
    if (chooser.current) Object.assign(chooser.current, { webkitdirectory: isFolder }).click();
  };

  return (
    <Dialog title="Open a board">
      <p class="note">
        A puzzle, table, map, problem or result: also Moving AI, Tiled, LDtk, ROS and Robot Runners.
        You can paste or drop them anywhere on the page.
      </p>
      {files.length > 0 ? (
        <div class="files">
          <span>{files.map(({ path }) => path).join(', ')}</span>
          <IconButton
            icon="close"
            label="Put these files away"
            onClick={() => importer.type(text)}
          />
        </div>
      ) : (
        <textarea
          autofocus
          aria-label="Text to open"
          aria-invalid={failure !== undefined}
          placeholder={PLACEHOLDER}
          spellcheck={false}
          wrap="off"
          rows={6}
          value={text}
          onInput={({ currentTarget }) => importer.type(currentTarget.value)}
          onKeyDown={({ key, ctrlKey, metaKey }) =>
            key === 'Enter' && (ctrlKey || metaKey) && read()
          }
        />
      )}
      {spare.length > 0 && (
        <small>
          Also in hand, should a map name them:{' '}
          {spare
            .slice(0, MOST_NAMED)
            .map(({ path }) => path)
            .join(', ')}
          {spare.length > MOST_NAMED && ` and ${spare.length - MOST_NAMED} more`}.
        </small>
      )}
      <ReadingOptions />
      <EarlierBoards />
      <footer>
        {failure && (
          <Alert>
            {failure.message}
            <Excerpt source={source} failure={failure} />
            <div class="row">
              {failure.hints?.map((hint) => {
                const label = hint.value !== undefined && labelOf(hint);
                return (
                  label && (
                    <Button key={label} label={label} onClick={() => importer.accept(hint)} />
                  )
                );
              })}
            </div>
          </Alert>
        )}
        <div class="row">
          <Button label="Choose files…" onClick={() => choose(false)} />
          <Button label="Folder…" onClick={() => choose(true)} />
        </div>
        <input
          ref={chooser}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            const chosen = [...(currentTarget.files ?? [])].map(chosenOf);
            currentTarget.value = '';
            if (chosen.length > 0) importer.take(chosen);
          }}
        />
        <Button
          look="primary"
          label={isBusy ? 'Reading…' : 'Load'}
          disabled={files.length === 0 && !text.trim()}
          onClick={read}
        />
      </footer>
    </Dialog>
  );
}

/** The line at fault, with the character marked. */
function Excerpt({
  source,
  failure,
}: {
  source?: File | string;
  failure: Failure;
}): JSX.Element | null {
  const { line, column = 1 } = failure;
  const [fileText, setFileText] = useState<string>();
  useEffect(() => {
    if (source instanceof File && source.size <= MOST_QUOTED_BYTES)
      source.text().then(setFileText, () => undefined);
  }, [source]);
  const text =
    line && (typeof source === 'string' ? source : fileText)?.split(/\r\n?|\n/, line)[line - 1];
  // The columns of a file in another encoding would not match.
  if (!text || /[\0\ufffd]/.test(text)) return null;
  const at = column - 1;
  return (
    <pre class="excerpt">
      <span class="line">{line}</span>
      {at > QUOTED_EACH_SIDE && '…'}
      {text.slice(Math.max(0, at - QUOTED_EACH_SIDE), at)}
      <mark>{text[at] ?? ' '}</mark>
      {text.slice(at + 1, at + 1 + QUOTED_EACH_SIDE)}
      {text.length > at + 1 + QUOTED_EACH_SIDE && '…'}
    </pre>
  );
}
