/** A textbook method's steps in words, beside the board that shows them. */
import type { JSX } from 'preact';
import type { Fact } from '../../lessons/slides.js';
import { METHODS, methodsFor } from '../../lessons/walkthrough.js';
import { counted } from '../../../src/model/text.js';
import { Remark, Section, Segments } from '../shared/controls.js';
import { useBench, useIsNarrow, useStore } from '../shared/hooks.js';
import { NoPuzzle } from './NoPuzzle.js';

const EARLIER_STEPS_SHOWN = 3;
const VALUES_SHOWN = 10;

export function WalkthroughPanel(): JSX.Element {
  const { walkthrough, editor } = useBench();
  const { board } = useStore(editor);
  const { method, index, slide } = useStore(walkthrough);
  const { output, failure } = useStore(walkthrough.trace);
  const isNarrow = useIsNarrow();
  const methods = methodsFor(board);
  if (methods.length === 0) return <NoPuzzle whoTakes="The textbook methods take" />;
  const { label, idea, cost } = METHODS[method];
  const first = Math.max(0, index - EARLIER_STEPS_SHOWN);
  return (
    <>
      <Section title={label} action={<small>{cost}</small>}>
        {methods.length > 1 && (
          <Segments
            label="Method"
            value={method}
            options={Object.fromEntries(methods.map((name) => [name, METHODS[name].label]))}
            onChange={(name) => walkthrough.begin(board, name as typeof method)}
          />
        )}
        <p class="note">{idea}</p>
        {failure && <Remark tone="bad">{failure.detail ?? failure.message}</Remark>}
        {output && !output.isWhole && (
          <Remark tone="plain">
            Only the first {counted(output.steps.length, 'step')} are shown. A smaller board shows
            them all.
          </Remark>
        )}
      </Section>
      {output && slide && (
        <section class="section steps" aria-label="Steps">
          {!isNarrow && <Sentence />}
          <table class="facts">
            <tbody>
              {slide.facts.map((fact) => (
                <FactRow key={fact.name} {...fact} />
              ))}
            </tbody>
          </table>
          <ol class="earlier" aria-label="Earlier steps">
            {output.steps
              .slice(first, index)
              .map(({ sentence }, i) => (
                <li key={first + i}>
                  <button type="button" onClick={() => walkthrough.player.seek(first + i)}>
                    <b>{first + i + 1}</b> <span>{sentence}</span>
                  </button>
                </li>
              ))
              .reverse()}
          </ol>
        </section>
      )}
    </>
  );
}

/** Beside the board, or under it where the panel is out of sight. */
export function Sentence(): JSX.Element | null {
  const { walkthrough } = useBench();
  const { index, slide } = useStore(walkthrough);
  const step = useStore(walkthrough.trace).output?.steps[index];
  if (!slide || !step) return null;
  return (
    <p class="sentence" aria-live="polite" data-testid="sentence">
      <b>{index + 1}</b> <span>{step.sentence}</span>
    </p>
  );
}

function FactRow({ name, values, marked }: Fact): JSX.Element {
  const first = Math.max(0, (marked ?? 0) - VALUES_SHOWN + 1);
  const hidden = values.length - first - VALUES_SHOWN;
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>
        {first > 0 && <span class="more">…</span>}
        {values.slice(first, first + VALUES_SHOWN).map((value, i) => (
          <span key={i} class={first + i === marked ? 'marked' : undefined}>
            {value}
          </span>
        ))}
        {(hidden > 0 || values.length === 0) && <span class="more">{hidden > 0 ? '…' : '–'}</span>}
      </td>
    </tr>
  );
}
