/** The parse options, for input that could be read in more than one way. */
import type { ParseOptions } from 'gridmoves/formats';
import type { JSX } from 'preact';
import { Select } from './controls.js';

type Key = keyof ParseOptions;
type Choice = readonly [key: Key, label: string, options: Readonly<Record<string, string>>];

const YES_NO = { true: 'yes', false: 'no' };

// prettier-ignore
const CHOICES: readonly Choice[] = [
  ['kind', 'Kind', { route: 'route', path: 'path', peaceful: 'rooks', formation: 'formation' }],
  ['values', 'Values', { opensAt: 'opening times', walls: 'walls', costs: 'costs' }],
  ['separator', 'Separator', { comma: 'comma', semicolon: 'semicolon', tab: 'tab', space: 'space', pipe: 'pipe', none: 'none' }],
  ['decimal', 'Decimal mark', { point: 'point', comma: 'comma' }],
  ['header', 'Header row', YES_NO],
  ['rowLabels', 'Row labels', YES_NO],
  ['sizeLine', 'Size line', YES_NO],
  ['order', 'Order of pairs', { 'row,col': 'row, column', 'x,y': 'x, y' }],
  ['oneBased', 'One-based', YES_NO],
  ['oneWay', 'One-way tiles', { wall: 'walls', free: 'free' }],
];

const list = (text: string): string[] => text.split(',').map((word) => word.trim());

/** Options that are typed: each with an example, and how its text is read. */
// prettier-ignore
const TEXTS: readonly (readonly [Key, string, string, (text: string) => unknown])[] = [
  ['wall', 'Wall marks', '-1, X', list],
  ['wallLayer', 'Wall layers', 'Walls, Water', list],
  ['wallProperty', 'Wall properties', 'solid', list],
  ['costLayer', 'Cost layers', 'Swamp=3', (text) =>
    Object.fromEntries(list(text).map((pair) => pair.split('=')).map(([name, cost]) => [name.trim(), Number(cost)]))],
  ['costProperty', 'Cost property', 'weight, or false', (text) => (text === 'false' ? false : text)],
];

function valueOf(options: Choice[2], name: string): string | boolean | undefined {
  return name === '' ? undefined : options === YES_NO ? name === 'true' : name;
}

function textOf(value: unknown): string {
  if (typeof value !== 'object' || Array.isArray(value)) return String(value ?? '');
  return Object.entries(value ?? {})
    .map((pair) => pair.join('='))
    .join();
}

/** The options that a message offers as ways out. It writes them as `(header: false)`. */
export function suggestionsIn(message: string): { label: string; option: ParseOptions }[] {
  return CHOICES.flatMap(([key, label, options]) =>
    Object.keys(options)
      .filter((name) => message.includes(`(${key}: ${options === YES_NO ? name : `'${name}'`})`))
      .map((name) => ({
        label: `${label}: ${options[name]}`,
        option: { [key]: valueOf(options, name) },
      })),
  );
}

export function ReadingOptions({
  options,
  onChange,
}: {
  options: ParseOptions;
  onChange: (options: ParseOptions) => void;
}): JSX.Element {
  const count = Object.values(options).filter((value) => value !== undefined).length;
  return (
    <details>
      <summary>How to read it{count > 0 && ` (${count} set)`}</summary>
      <div class="options">
        {CHOICES.map(([key, label, names]) => (
          <Select
            key={key}
            label={label}
            value={textOf(options[key])}
            options={{ '': 'detect', ...names }}
            onChange={(name) => onChange({ ...options, [key]: valueOf(names, name) })}
          />
        ))}
        {TEXTS.map(([key, label, example, read]) => (
          <div key={key} class="field">
            <label>
              <span>{label}</span>
              <input
                placeholder={example}
                defaultValue={textOf(options[key])}
                onChange={({ currentTarget: { value } }) =>
                  onChange({ ...options, [key]: value.trim() ? read(value.trim()) : undefined })
                }
              />
            </label>
          </div>
        ))}
      </div>
    </details>
  );
}
