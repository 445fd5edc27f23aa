/** Readers of single values. Each returns the value with its type, or throws at `path`. */
import { invalid, tooLarge, unexpected, unsupported } from '../errors.js';
import { FORMAT_VERSION, LIMITS } from '../limits.js';
import { closestWord, describeValue, grouped, quote, shorten } from '../text.js';

export type Fields = Readonly<Record<string, unknown>>;

export function isRecord(value: unknown): value is Fields {
  return (
    typeof value === 'object' &&
    value !== null &&
    !Array.isArray(value) &&
    !ArrayBuffer.isView(value)
  );
}

export function keyPath(parent: string, key: string): string {
  return parent === '' ? key : `${parent}.${key}`;
}

/** An object that has no key outside `known`. */
export function readFields(value: unknown, path: string, known: readonly string[]): Fields {
  if (!isRecord(value)) throw unexpected(path, 'an object', value);
  for (const key of Object.keys(value)) {
    if (known.includes(key)) continue;
    const meant = closestWord(key, known);
    const advice = meant ? `did you mean "${meant}"?` : `the keys here are ${known.join(', ')}`;
    throw invalid(keyPath(path, shorten(key)), `unknown key ${quote(key)}; ${advice}`);
  }
  return value;
}

export function readList(value: unknown, path: string, expected = 'a list'): readonly unknown[] {
  if (!Array.isArray(value)) throw unexpected(path, expected, value);
  return value;
}

/** A list from a program, which may be any iterable but text. It is gone through once. */
export function readItems(value: unknown, path: string, expected = 'a list'): readonly unknown[] {
  if (Array.isArray(value) || !isIterable(value)) return readList(value, path, expected);
  const items: unknown[] = [];
  for (const item of value) {
    if (items.push(item) > LIMITS.cells)
      throw tooLarge(path, `it has more than ${grouped(LIMITS.cells)} items, and may never end`);
  }
  return items;
}

export function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.iterator in value;
}

export function readWhole(value: unknown, path: string, least = 0): number {
  if (typeof value !== 'number' || !Number.isInteger(value) || value < least) {
    throw unexpected(path, `a whole number, ${least} or more`, value);
  }
  return value + 0; // Turns -0 into 0.
}

export function readTick(value: unknown, path: string, least = 0): number {
  const tick = readWhole(value, path, least);
  if (tick > LIMITS.tick) throw tooLarge(path, `tick ${tick} is above the limit of 10^15`);
  return tick;
}

export function readText(value: unknown, path: string): string {
  if (typeof value !== 'string') throw unexpected(path, 'text', value);
  return value;
}

export function readBoolean(value: unknown, path: string, fallback: boolean): boolean {
  if (value === undefined) return fallback;
  if (typeof value !== 'boolean') throw unexpected(path, 'true or false', value);
  return value;
}

export function readChoice<T extends string>(
  value: unknown,
  path: string,
  choices: readonly T[],
  fallback?: T,
): T {
  if (value === undefined && fallback !== undefined) return fallback;
  if (choices.includes(value as T)) return value as T;
  const meant = typeof value === 'string' ? closestWord(value, choices) : undefined;
  const names = choices.map((choice) => `"${choice}"`).join(', ');
  const expected = choices.length === 1 ? names : `one of ${names}`;
  const advice = meant ? `; did you mean "${meant}"?` : '';
  throw invalid(path, `expected ${expected}, found ${describeValue(value)}${advice}`);
}

export const HEADER_KEYS: readonly string[] = ['$schema', 'version'];

/** Call this before looking at keys: a newer file is refused for its version, not its new keys. */
export function checkFileHeader(fields: Fields, path = ''): void {
  if (fields.version !== undefined) {
    const versionPath = keyPath(path, 'version');
    const version = readWhole(fields.version, versionPath, 1);
    if (version > FORMAT_VERSION) {
      throw unsupported(
        versionPath,
        `version ${version} is newer than this release, which reads up to version ${FORMAT_VERSION}; update gridmoves`,
      );
    }
  }
  if (fields.$schema !== undefined && typeof fields.$schema !== 'string') {
    throw unexpected(keyPath(path, '$schema'), 'text', fields.$schema);
  }
}

/** `readTick` as a test, for loops that cannot afford to build a path for every value. */
export function isTick(value: unknown): value is number {
  return (
    typeof value === 'number' && value >= 0 && value <= LIMITS.tick && Math.floor(value) === value
  );
}
