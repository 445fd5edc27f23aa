/** The parse options under the names that the page gives them. */
import type { ParseOptions } from 'gridmoves/formats';

type Key = keyof ParseOptions;
type Choice = readonly [key: Key, label: string, options: Readonly<Record<string, string>>];

const YES_NO = { true: 'yes', false: 'no' };

// prettier-ignore
export const CHOICES: readonly Choice[] = [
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
export const TEXTS: readonly (readonly [Key, string, string, (text: string) => unknown])[] = [
  ['wall', 'Wall marks', '-1, X', list],
  ['wallLayer', 'Wall layers', 'Walls, Water', list],
  ['wallProperty', 'Wall properties', 'solid', list],
  ['costLayer', 'Cost layers', 'Swamp=3', (text) =>
    Object.fromEntries(list(text).map((pair) => pair.split('=')).map(([name, cost]) => [name.trim(), Number(cost)]))],
  ['costProperty', 'Cost property', 'weight, or false', (text) => (text === 'false' ? false : text)],
];

export function valueOf(options: Choice[2], name: string): string | boolean | undefined {
  return name === '' ? undefined : options === YES_NO ? name === 'true' : name;
}

/** A message names an option for the command line and for code: `--no-header (header: false)`. */
const MENTION = /--[a-z-]+(?: '[^']*'| \S+)? \((\w+): (?:\['(.*?)'\]|'(.*?)'|(true|false))\)/g;

/** What a message has in the place of a value that only the visitor knows. */
const UNKNOWN = 'NAME';

interface Suggestion {
  readonly label: string;
  /** Absent if something has to be typed. */
  readonly option?: ParseOptions;
}

function suggestionOf([, key, ...values]: readonly (string | undefined)[]): Suggestion | undefined {
  const value = values.slice(0, 3).find((text) => text !== undefined) ?? '';
  for (const [name, label, options] of CHOICES) {
    if (name !== key) continue;
    return { label: `${label}: ${options[value]}`, option: { [key]: valueOf(options, value) } };
  }
  for (const [name, label, , read] of TEXTS) {
    if (name !== key) continue;
    if (value === UNKNOWN) return { label };
    return {
      label: `${label}: ${value}`,
      option: { [key]: key === 'wall' ? [value] : read(value) },
    };
  }
  return undefined;
}

/** The ways out that a message offers and that one press can take. */
export function suggestionsIn(message: string): Suggestion[] {
  return [...message.matchAll(MENTION)]
    .flatMap((mention) => suggestionOf(mention) ?? [])
    .filter(({ option }) => option);
}

/** A reader's message or note, naming the page's fields in place of flags. */
export function inPageWords(message: string): string {
  return message.replaceAll('pass --', 'set --').replace(MENTION, (...mention: string[]) => {
    const suggestion = suggestionOf(mention);
    return suggestion ? `“${suggestion.label}”` : mention[0];
  });
}
