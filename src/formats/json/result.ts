/** Checks a result's form. Whether its plan is legal, or its figures true, is for `verify` to say. */
import { unexpected } from '../../model/errors.js';
import { readPoint } from '../../model/read-cells.js';
import { KINDS } from '../../model/read-problems.js';
import { readRowsSize } from '../../model/read-shape.js';
import { readTrack } from '../../model/read-track.js';
import {
  checkFileHeader,
  type Fields,
  HEADER_KEYS,
  keyPath,
  readChoice,
  readFields,
  readList,
  readWhole,
} from '../../model/read-values.js';
import type { Kind, Result } from '../../model/result-types.js';

const COMMON_KEYS = ['kind', 'status', ...HEADER_KEYS];
const PATH_KEYS = ['cost', 'waypoints'];
const SOLVED_KEYS: Readonly<Record<Kind, readonly string[]>> = {
  route: ['arrival', 'tracks', 'certificate'],
  peaceful: ['moves', 'ticks', 'tracks'],
  formation: ['moves', 'ticks', 'tracks', 'certificate'],
  path: PATH_KEYS,
};

export function readResult(fields: Fields): Result {
  checkFileHeader(fields);
  if (fields.kind === undefined || fields.status === undefined) {
    const keys = [...COMMON_KEYS, ...Object.values(SOLVED_KEYS).flat(), 'reason', 'message'];
    readFields(fields, '', [...new Set(keys), 'closest']);
  }
  const kind = readChoice(fields.kind, 'kind', KINDS);
  const status = readChoice(fields.status, 'status', ['solved', 'impossible', 'stopped']);
  if (status === 'solved') checkSolved(fields, kind);
  else checkUnsolved(fields, kind === 'path' && status === 'impossible' ? ['closest'] : []);
  return fields as unknown as Result;
}

function checkUnsolved(fields: Fields, moreKeys: readonly string[]): void {
  readFields(fields, '', ['reason', 'message', ...moreKeys, ...COMMON_KEYS]);
  for (const key of ['reason', 'message']) {
    if (typeof fields[key] !== 'string') throw unexpected(key, 'text', fields[key]);
  }
  if (fields.closest !== undefined)
    checkPath(readFields(fields.closest, 'closest', PATH_KEYS), 'closest');
}

function checkSolved(fields: Fields, kind: Kind): void {
  readFields(fields, '', [...SOLVED_KEYS[kind], ...COMMON_KEYS]);
  if (kind === 'path') return checkPath(fields, '');
  for (const key of kind === 'route' ? ['arrival'] : ['moves', 'ticks'])
    readWhole(fields[key], key);
  readList(fields.tracks, 'tracks').forEach((track, i) => readTrack(track, `tracks[${i}]`));
  if (fields.certificate !== undefined)
    checkCertificate(fields.certificate, kind === 'route' ? 'labels' : 'potentials');
}

function checkPath({ cost, waypoints }: Fields, path: string): void {
  if (typeof cost !== 'number' || !(cost >= 0 && cost < Infinity))
    throw unexpected(keyPath(path, 'cost'), 'a number, 0 or more', cost);
  const listPath = keyPath(path, 'waypoints');
  readList(waypoints, listPath).forEach((cell, i) => readPoint(cell, `${listPath}[${i}]`));
}

function checkCertificate(certificate: unknown, key: string): void {
  const rows = readFields(certificate, 'certificate', [key])[key] as unknown[][];
  readRowsSize(rows, `certificate.${key}`);
  rows.forEach((row, y) => {
    const x = row.findIndex((value) => !Number.isInteger(value));
    if (x >= 0) throw unexpected(`certificate.${key}[${y}][${x}]`, 'a whole number', row[x]);
  });
}
