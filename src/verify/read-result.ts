/** A result's form, by the model's readers. Here a fault in it is a violation, not an error. */
import { invalid, unexpected } from '../model/errors.js';
import type { GridData } from '../model/grid/data.js';
import { readResultFields, readStatus, resultKeys } from '../model/read/result.js';
import { readTrack } from '../model/read/track.js';
import { type Fields, readFields, readList, readText } from '../model/read/values.js';
import type { Kind, Leg, Result, Track } from '../model/result-types.js';
import { counted, describeValue } from '../model/text.js';
import type { Findings } from './findings.js';

/** A result whose kind and status have been checked, and nothing else. */
export type Claim = Fields & { readonly status: Result['status'] };

export function readClaim(value: unknown, kind: Kind, findings: Findings): Claim | undefined {
  const result = readResultFields(value, 'result');
  if (result.kind !== kind) {
    readFields(result, 'result', resultKeys());
    const found = describeValue(result.kind);
    findings.add('wrong-kind', `The problem's kind is "${kind}", but the result has ${found}.`);
    return undefined;
  }
  const known = resultKeys(kind);
  readFields(result, 'result', [...new Set([...known, 'certificate'])]);
  if (result.certificate !== undefined && !known.includes('certificate'))
    findings.add('bad-certificate', `A ${kind} result has no certificate: it is settled without.`);
  return findings.read('malformed-result', () => {
    const status = readStatus(result, '', kind);
    const fitting = [...resultKeys(kind, status), 'message'];
    const misplaced = known.find((key) => result[key] !== undefined && !fitting.includes(key));
    if (misplaced) throw invalid(misplaced, `does not belong in a result that is "${status}"`);
    for (const key of ['reason', 'message'])
      if (result[key] !== undefined) readText(result[key], key);
    return result as Claim;
  });
}

export function ticksOf(leg: Leg): number {
  switch (leg.kind) {
    case 'move':
      return leg.steps * (leg.ticksPerStep ?? 1);
    case 'bounce':
      return 2 * leg.times;
    case 'wait':
    case 'link':
    case 'turn':
      return leg.ticks;
  }
}

export function lastTickOf(track: Track): number {
  let tick = track.startTime;
  for (const leg of track.legs) tick += ticksOf(leg);
  return tick;
}

/** `count` well-formed tracks whose every tick is exact as a double, or nothing. */
export function readTracks(claim: Claim, count: number, findings: Findings): Track[] | undefined {
  const list = findings.read('wrong-track-count', () =>
    readList(claim.tracks, 'tracks', `a list of ${counted(count, 'track')}`),
  );
  if (!list) return undefined;
  if (list.length !== count) {
    const [found, needed] = [list.length, count].map((length) => counted(length, 'track'));
    findings.add('wrong-track-count', `The result has ${found}, but the problem needs ${needed}.`);
    return undefined;
  }
  for (let piece = 0; piece < count && !findings.full; piece++) {
    findings.read('malformed-track', () => checkTrack(list[piece], `tracks[${piece}]`), { piece });
  }
  return findings.any ? undefined : (list as Track[]);
}

function checkTrack(value: unknown, path: string): void {
  if (lastTickOf(readTrack(value, path)) > Number.MAX_SAFE_INTEGER)
    throw invalid(path, 'it reaches tick 2^53, from where ticks cannot be counted exactly');
}

/** The certificate's one matrix, row after row. What it holds for walls is not read. */
export function readCertificate(
  certificate: unknown,
  key: string,
  grid: GridData,
  findings: Findings,
): Float64Array | undefined {
  return findings.read('bad-certificate', () => {
    const rows = readFields(certificate, 'certificate', [key])[key];
    return readWholeNumbers(rows, `certificate.${key}`, grid);
  });
}

function readWholeNumbers(rows: unknown, path: string, grid: GridData): Float64Array {
  const { width, height } = grid.size;
  if (!Array.isArray(rows) || rows.length !== height)
    throw unexpected(path, `a list of ${counted(height, 'row')}`, rows);
  const values = new Float64Array(width * height);
  for (let y = 0; y < height; y++) {
    const row: unknown = rows[y];
    if (!Array.isArray(row) || row.length !== width)
      throw unexpected(`${path}[${y}]`, `a row of ${counted(width, 'number')}`, row);
    for (let x = 0; x < width; x++) {
      if (grid.terrain.walls[y * width + x]) continue;
      if (!Number.isSafeInteger(row[x]))
        throw unexpected(`${path}[${y}][${x}]`, 'a whole number below 2^53', row[x]);
      values[y * width + x] = row[x];
    }
  }
  return values;
}
