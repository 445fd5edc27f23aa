/** The parse options, for input that could be read in more than one way. */
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { CHOICES, TEXTS, valueOf } from '../../reading/options.js';
import { Select } from '../shared/controls.js';
import { useBench, useStore } from '../shared/hooks.js';

function textOf(value: unknown): string {
  if (typeof value !== 'object' || Array.isArray(value)) return String(value ?? '');
  return Object.entries(value ?? {})
    .map((pair) => pair.join('='))
    .join();
}

export function ReadingOptions(): JSX.Element {
  const { importer } = useBench();
  const { failure } = useStore(importer);
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    // A name has to be typed, and of the levels only the first has a button.
    const asked = failure?.hints?.find(
      ({ option, value }) => option === 'level' || (option && value === undefined),
    );
    if (!asked || !details.current) return;
    details.current.open = true;
    details.current.querySelector<HTMLElement>(`[name=${asked.option}]`)?.focus();
  }, [failure]);
  const { options } = importer;
  const count = Object.values(options).filter((value) => value !== undefined).length;
  return (
    <details ref={details}>
      <summary>How to read it{count > 0 && ` (${count} set)`}</summary>
      <div class="options">
        {CHOICES.map(([key, label, names]) => (
          <Select
            key={key}
            label={label}
            value={textOf(options[key])}
            options={{ '': 'detect', ...names }}
            onChange={(name) => importer.choose(key, valueOf(names, name))}
          />
        ))}
        {TEXTS.map(([key, label, example, read]) => (
          <div key={key} class="field">
            <label>
              <span>{label}</span>
              <input
                name={key}
                placeholder={example}
                value={textOf(options[key])}
                onChange={({ currentTarget: { value } }) =>
                  importer.choose(key, value.trim() ? read(value.trim()) : undefined)
                }
              />
            </label>
          </div>
        ))}
      </div>
    </details>
  );
}
