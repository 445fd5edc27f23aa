/** Buttons and fields that the whole page shares. */
import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { grouped } from '../../../src/model/text.js';
import { type CommandName, COMMANDS } from '../../state/commands.js';
import { isUndoKey } from '../../state/shortcuts.js';
import { useBench } from './hooks.js';
import { Icon, type IconName } from './Icon.js';

interface ButtonProps {
  label: string;
  icon?: IconName;
  /** `bare` shows only the icon. */
  look?: 'plain' | 'quiet' | 'primary' | 'bare';
  shortcut?: string;
  pressed?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export function Button(props: ButtonProps): JSX.Element {
  const { label, icon, look = 'plain', shortcut, pressed, disabled, onClick } = props;
  // A button that is truly disabled would drop the keyboard's focus when its last use disables it.
  return (
    <button
      type="button"
      class={`button ${look}`}
      title={shortcut ? `${label} (${shortcut})` : look === 'bare' ? label : undefined}
      aria-label={label}
      aria-pressed={pressed}
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      {icon && <Icon name={icon} />}
      {look !== 'bare' && <span>{label}</span>}
    </button>
  );
}

export function IconButton(props: ButtonProps & { icon: IconName }): JSX.Element {
  return <Button look="bare" {...props} />;
}

export function CommandButton({
  name,
  ...props
}: Partial<ButtonProps> & { name: CommandName }): JSX.Element {
  const bench = useBench();
  const { run, ...face } = COMMANDS[name];
  return (
    <Button look="bare" icon={name as IconName} {...face} onClick={() => run(bench)} {...props} />
  );
}

export interface Range {
  least: number;
  most: number;
  /** Allows fractions, and then `least` itself is left out unless it `takesLeast`. */
  isFractional?: boolean;
  takesLeast?: boolean;
}

/** The number in a text, or why it will not do. */
export function readNumber(text: string, range: Range): number | string {
  const { least, most, isFractional, takesLeast = !isFractional } = range;
  const value = /^\s*(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i.test(text) ? Number(text) : NaN;
  const isLargeEnough = takesLeast ? value >= least : value > least;
  if (isLargeEnough && value <= most && (isFractional || Number.isInteger(value))) return value;
  if (value > most) return `At most ${grouped(most)}.`;
  return takesLeast
    ? `A ${isFractional ? '' : 'whole '}number, ${least} or more.`
    : `A number above ${least}.`;
}

interface NumberFieldProps extends Range {
  label: string;
  value: number | undefined;
  /** What an empty field means, if it may be empty. */
  whenEmpty?: { text: string; onEmpty: () => void };
  onChange: (value: number) => void;
}

/** Takes effect on Enter or on leaving it, since a half-typed width would crop the board. */
export function NumberField(props: NumberFieldProps): JSX.Element {
  const { label, value, whenEmpty, onChange, ...range } = props;
  const input = useRef<HTMLInputElement>(null);
  const [error, setError] = useState<string>();
  const errorId = useId();
  const showValue = (): void => {
    if (input.current) input.current.value = String(value ?? '');
    setError(undefined);
  };
  useLayoutEffect(showValue, [value]);

  /** Undo first takes back what has been typed and not yet entered. After that it is the board's. */
  const dropDraft = (event: KeyboardEvent): void => {
    const hasDraft = input.current?.value !== String(value ?? '');
    if (!hasDraft || !(isUndoKey(event) || event.key === 'Escape')) return;
    event.preventDefault();
    showValue();
  };

  const commit = ({ value: text, validity }: HTMLInputElement): void => {
    const isEmpty = whenEmpty && text === '' && !validity.badInput;
    const read = isEmpty ? undefined : readNumber(text, range);
    setError(typeof read === 'string' ? read : undefined);
    if (typeof read === 'string' || read === value) return;
    if (read === undefined) whenEmpty?.onEmpty();
    else onChange(read);
    // The board may take less than was asked for, and then `value` need not change.
    showValue();
  };
  return (
    <div class="field">
      <label>
        <span>{label}</span>
        <input
          ref={input}
          type="number"
          inputMode={range.isFractional ? 'decimal' : 'numeric'}
          min={range.least}
          step={range.isFractional ? 'any' : 1}
          placeholder={whenEmpty?.text}
          aria-invalid={error !== undefined}
          aria-describedby={error && errorId}
          onChange={({ currentTarget }) => commit(currentTarget)}
          onKeyDown={dropDraft}
        />
      </label>
      {error && (
        <small id={errorId} role="alert">
          {error}
        </small>
      )}
    </div>
  );
}

export interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

interface ChoiceProps<Value extends string> extends FieldProps<Value> {
  options: Readonly<Partial<Record<Value, string>>>;
}

export function Select<Value extends string>(props: ChoiceProps<Value>): JSX.Element {
  const { label, value, options, onChange } = props;
  const id = useId();
  return (
    <div class="field wide">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value}
        onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}
      >
        {Object.entries(options).map(([name, text]) => (
          <option key={name} value={name}>
            {text as string}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Segments<Value extends string>(props: ChoiceProps<Value>): JSX.Element {
  const { label, value, options, onChange } = props;
  return (
    <div class="segments" role="group" aria-label={label}>
      {Object.entries(options).map(([name, text]) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === value}
          onClick={() => onChange(name as Value)}
        >
          {text as string}
        </button>
      ))}
    </div>
  );
}

export function Check({ label, value, onChange }: FieldProps<boolean>): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={value}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      <span>{label}</span>
    </label>
  );
}

export function Section(props: {
  title: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="section" aria-label={props.title}>
      <header>
        <h3>{props.title}</h3>
        {props.action}
      </header>
      {props.children}
    </section>
  );
}

export type RemarkTone = 'good' | 'bad' | 'open' | 'plain';

/** A line with a mark before it that says, without colour, whether it is good news. */
export function Remark(props: {
  tone: RemarkTone;
  isAlert?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const icon = ({ good: 'check', bad: 'warning', open: 'help', plain: 'hint' } as const)[
    props.tone
  ];
  return (
    <div class={`remark ${props.tone}`} role={props.isAlert ? 'alert' : undefined}>
      <Icon name={icon} />
      <div>{props.children}</div>
    </div>
  );
}

export function Alert({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <Remark tone="bad" isAlert>
      {children}
    </Remark>
  );
}
