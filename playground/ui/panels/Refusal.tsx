import type { JSX } from 'preact';
import type { Failure } from '../../jobs/messages.js';
import type { Board } from '../../model/board.js';
import { misfitsOf } from '../../model/misfits.js';
import { explainRefusal } from '../../model/wording.js';
import { Button, Remark } from '../shared/controls.js';
import { useBench } from '../shared/hooks.js';

/** What does not fit on the board, each with a remedy; or else why the library refuses it. */
export function Refusal({ board, failure }: { board: Board; failure?: Failure }): JSX.Element {
  const bench = useBench();
  const misfits = misfitsOf(board);
  if (failure && misfits.length === 0)
    return <Remark tone="bad">{explainRefusal(board, failure)}</Remark>;
  return (
    <>
      {misfits.map(({ message, remedy, mended }) => (
        <Remark key={message} tone={failure ? 'bad' : 'plain'}>
          {message}
          {bench.tools.length > 0 && (
            <div class="row">
              <Button
                label={remedy}
                onClick={() => bench.editor.edit((now) => (now === board ? mended() : now))}
              />
            </div>
          )}
        </Remark>
      ))}
    </>
  );
}
