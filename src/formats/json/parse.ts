/**
 * JSON with comments and trailing commas. `JSON.parse` reads it. jsonc-parser, which is much slower,
 * looks only at a file that may have a fault, and places it.
 */
import { type JSONPath, printParseErrorCode, visit } from 'jsonc-parser';
import { LIMITS } from '../../model/limits.js';
import { grouped, quote, shorten } from '../../model/text.js';
import type { Input } from '../input.js';
import { exactNumber } from '../tokens.js';

export interface JsonFile {
  readonly value: unknown;
  /** Where a path such as `grid.walls[2][5]` leads; for a missing key, where its object starts. */
  offsetOf(path: string, detail?: string): number;
}

const EXPECTED: Readonly<Record<string, string>> = {
  PropertyNameExpected: 'a key in double quotes',
  ValueExpected: 'a value',
  ColonExpected: '":"',
  CommaExpected: '"," or a closing bracket',
  CloseBraceExpected: '"}"',
  CloseBracketExpected: '"]"',
  EndOfFileExpected: 'the end of the input',
  InvalidNumberFormat: 'a number',
  UnexpectedEndOfNumber: 'a number with digits after its "." or "e"',
  InvalidSymbol: 'JSON (keys and text in double quotes, numbers, true, false)',
};

const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?/.source;
const COMMENT_OR_ODD_BLANK = /\/\/.*|\/\*[^]*?(?:\*\/|$)|[^\S\0-\x7f]|\u200b/.source;
const TRAILING_COMMA = /,(?=\s*[\]}])(?<![[{,]\s*,)/.source;

export function parseJson(input: Input): JsonFile {
  if (input.parsed) return { value: input.parsed, offsetOf: () => 0 };
  checkSize(input);
  let json = input.text;
  let value = parseOrNothing(json);
  if (value === undefined) json = withoutExtras(input);
  if (json !== input.text) value = parseOrNothing(json);
  // A repeated key silently replaces the first, which leaves the value a key short of the text.
  if (value === undefined || countKeys(value) !== countKeysInText(json) || mayLoseDigits(json))
    refuseFaults(input, json);
  if (value === undefined) throw input.error(0, 'this is not valid JSON');
  return {
    value,
    offsetOf: (path, detail = '') => findPath(json, path, detail.startsWith('unknown key')),
  };
}

function parseOrNothing(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function withoutExtras(input: Input): string {
  const blankOut = (json: string, pattern: string): string => {
    if (!new RegExp(pattern).test(json)) return json;
    // Spaces go in its place outside strings, so that each token keeps its offset.
    return json.replace(new RegExp(`${STRING}|${pattern}`, 'g'), (text, at) =>
      text[0] === '"'
        ? text
        : ' '.repeat(text[0] === '/' ? input.commentEnd(at) - at : text.length),
    );
  };
  return blankOut(blankOut(input.text, COMMENT_OR_ODD_BLANK), TRAILING_COMMA);
}

/** `[]` takes ten times its text in memory, so a file within the limit could still fill the heap. */
function checkSize(input: Input): void {
  const limits = [
    [/\[\s*\]|\{\s*\}/g, 2 * LIMITS.rooksToPlan, 'empty lists and objects'],
    [/[[{]/g, LIMITS.cells + LIMITS.rooksToPlan, 'lists and objects'],
    // No value ends in a capital: such a comma is in text, as in a League output's "F,F,R".
    [/(?<![A-Z]),/g, 4 * LIMITS.cells, 'values'],
  ] as const;
  for (const [pattern, most, things] of limits) {
    const at = input.findExcess(pattern, most);
    if (at >= 0)
      throw input.tooLarge(at, `the file is above the limit of ${grouped(most)} ${things}`);
  }
}

/** Looks for an exponent, or 16 digits in a row: back from where they would end, which skips most. */
function mayLoseDigits(json: string): boolean {
  const isInNumeral = (code: number): boolean => (code >= 48 && code <= 57) || code === 46;
  for (let start = 0, at = 15; at < json.length;) {
    if (!isInNumeral(json.charCodeAt(at))) {
      start = at + 1;
      at += 16;
    } else if (at-- === start) return true;
  }
  return /\de/i.test(json);
}

function countKeysInText(json: string): number {
  const keyEnd = /"\s*:/g;
  let count = 0;
  while (keyEnd.test(json)) count++;
  return count;
}

/** Counting too few, as in a list that opens with a number, only costs a closer look. */
function countKeys(value: unknown, depth = 1): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (depth > LIMITS.nesting) return -Infinity;
  if (Array.isArray(value) && typeof value[0] === 'number') return 0;
  const items: unknown[] = Array.isArray(value) ? value : Object.values(value);
  const own = items === value ? 0 : items.length;
  return items.reduce<number>((count, item) => count + countKeys(item, depth + 1), own);
}

function refuseFaults(input: Input, json: string): void {
  const hasLongNumerals = mayLoseDigits(json);
  // The keys so far of each open object or list.
  const open: Set<string>[] = [];
  const begin = (offset: number): void => {
    if (open.push(new Set()) > LIMITS.nesting) throw input.tooDeep(offset);
  };
  visit(json, {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: () => open.pop(),
    onArrayEnd: () => open.pop(),
    onObjectProperty(key, offset) {
      const keys = open[open.length - 1];
      if (keys.has(key))
        throw input.error(offset, `the key ${quote(key)} appears twice in this object; keep one`);
      keys.add(key);
    },
    onLiteralValue(value, offset, length) {
      if (!hasLongNumerals || typeof value !== 'number') return;
      const start = json[offset] === '-' ? offset + 1 : offset;
      exactNumber(input, json.slice(start, offset + length), start);
    },
    onError(code, offset) {
      const expected = EXPECTED[printParseErrorCode(code)];
      const advice = offset === json.length ? 'the file may have been cut short' : undefined;
      if (expected) throw input.expected(offset, expected, advice);
      const causes = 'is not closed on its line, or holds a control character or a stray "\\"';
      throw input.error(offset, `this text ${causes}`);
    },
  });
}

/** Where a path leads in sound JSON, or else the last value that exists on the way. */
function findPath(json: string, path: string, pointAtKey: boolean): number {
  const wanted = path === '' || path[0] === '[' ? path : `.${path}`;
  let [key, found, rest] = [0, 0, wanted];
  // Returning false passes over all that the value holds.
  const enter = (
    offset: number,
    _length: number,
    _line: number,
    _column: number,
    steps: () => JSONPath,
  ): boolean => {
    const here = steps()
      .map((step) => (typeof step === 'number' ? `[${step}]` : `.${shorten(step)}`))
      .join('');
    if (!wanted.startsWith(here) || !/^(?:$|[.[])/.test(wanted.slice(here.length))) return false;
    rest = wanted.slice(here.length);
    found = pointAtKey && rest === '' ? key : offset;
    return rest !== '';
  };
  visit(json, {
    onObjectBegin: enter,
    onArrayBegin: enter,
    // Without these two, the library never stops passing over.
    onObjectEnd: () => {},
    onArrayEnd: () => {},
    onObjectProperty: (_, offset) => (key = offset),
    onLiteralValue: (_, ...place) => enter(...place),
  });
  // A row of walls is text, and its cells are characters.
  const isCell = json[found] === '"' && /^\[\d+\]$/.test(rest);
  return isCell ? found + 1 + Number(rest.slice(1, -1)) : found;
}
