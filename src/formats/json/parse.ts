/** JSON with comments and trailing commas. `JSON.parse` reads it; jsonc-parser places the faults. */
import { createScanner, printParseErrorCode, visit } from 'jsonc-parser';
import { quote, shorten } from '../../model/text.js';
import type { Input } from '../input.js';
import { auditJson } from './audit.js';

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

export function parseJson(input: Input): JsonFile {
  const { json, keyCount } = auditJson(input);
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    refuseFaults(input, json);
    throw input.error(0, 'this is not valid JSON');
  }
  // A repeated key silently replaces the first, which leaves the value a key short of the text.
  if (countKeys(value) !== keyCount) refuseFaults(input, json);
  return {
    value,
    offsetOf: (path, detail = '') => findPath(json, path, detail.startsWith('unknown key')),
  };
}

/** It passes over lists that open with a number. Counting too few only costs a closer look. */
function countKeys(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (Array.isArray(value) && typeof value[0] === 'number') return 0;
  const items: unknown[] = Array.isArray(value) ? value : Object.values(value);
  let count = items === value ? 0 : items.length;
  for (let i = 0; i < items.length; i++) {
    if (typeof items[i] === 'object') count += countKeys(items[i]);
  }
  return count;
}

function refuseFaults(input: Input, json: string): void {
  const openObjects: Set<string>[] = [];
  visit(json, {
    onObjectBegin: () => void openObjects.push(new Set()),
    onObjectEnd: () => void openObjects.pop(),
    onObjectProperty(key, offset) {
      const keys = openObjects[openObjects.length - 1];
      if (keys.has(key))
        throw input.error(offset, `the key ${quote(key)} appears twice in this object; keep one`);
      keys.add(key);
    },
    onError(code, offset) {
      const expected = EXPECTED[printParseErrorCode(code)];
      if (expected) throw input.expected(offset, expected);
      const causes = 'is not closed on its line, or holds a control character or a stray "\\"';
      throw input.error(offset, `this text ${causes}`);
    },
  });
}

/** Walks the tokens of well-formed JSON. */
class Tokens {
  readonly #scanner;

  constructor(readonly json: string) {
    this.#scanner = createScanner(json, true);
    this.next();
  }

  get offset(): number {
    return this.#scanner.getTokenOffset();
  }

  get mark(): string {
    return this.json[this.offset];
  }

  next(): void {
    this.#scanner.scan();
  }

  /** Moves to the value of the first member that `isWanted`, and returns where that member starts. */
  enter(isWanted: (step: string) => boolean): number | undefined {
    const isObject = this.mark === '{';
    for (let index = 0; this.mark !== '}' && this.mark !== ']'; index++) {
      this.next();
      if (this.mark === '}' || this.mark === ']') break;
      const start = this.offset;
      const step = isObject ? shorten(this.#scanner.getTokenValue()) : `[${index}]`;
      if (isObject) {
        this.next();
        this.next();
      }
      if (isWanted(step)) return start;
      this.#skipValue();
    }
    return undefined;
  }

  #skipValue(): void {
    let depth = 0;
    do {
      if (this.mark === '{' || this.mark === '[') depth++;
      else if (this.mark === '}' || this.mark === ']') depth--;
      this.next();
    } while (depth > 0);
  }
}

function findPath(json: string, path: string, pointAtKey: boolean): number {
  const tokens = new Tokens(json);
  let rest = path;
  const takeStep = (step: string): boolean => {
    if (!rest.startsWith(step) || !/^(?:$|[.[])/.test(rest.slice(step.length))) return false;
    rest = rest.slice(step.length).replace(/^\./, '');
    return true;
  };
  while (rest !== '') {
    const { mark, offset } = tokens;
    // A row of walls is text, and its cells are characters.
    if (mark === '"' && /^\[\d+\]$/.test(rest)) return offset + 1 + Number(rest.slice(1, -1));
    const member = mark === '{' || mark === '[' ? tokens.enter(takeStep) : undefined;
    if (member === undefined) return offset;
    if (rest === '' && pointAtKey) return member;
  }
  return tokens.offset;
}
