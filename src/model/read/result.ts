/** The one reader of a result's form. Whether its plan is legal, or its figures true, is for `verify`. */
import { unexpected } from '../errors.js';
import type { Cell } from '../grid/types.js';
import { COMMON_KEYS } from '../kinds/fields.js';
import { KIND_NAMES, KINDS } from '../kinds/index.js';
import { readPoint } from './cells.js';
import { readRowsSize } from './shape.js';
import { readTrack } from './track.js';
import {
  checkFileHeader,
  type Fields,
  isRecord,
  keyPath,
  readChoice,
  readFields,
  readList,
  readText,
  readWhole,
} from './values.js';
import type { Kind, Result, Waypoint } from '../result-types.js';

type Status = Result['status'];

export const PATH_KEYS = ['cost', 'waypoints'];

/** The keys that a result may have; without a kind or a status, those that go with any. */
export function resultKeys(kind?: Kind, status?: Status): string[] {
  const keys = (kind ? [kind] : KIND_NAMES).flatMap((each) => {
    const { figures, plan, certificate, impossibleKeys } = KINDS[each];
    const planKeys = [...figures, plan, ...(certificate.length > 0 ? ['certificate'] : [])];
    const byStatus: Record<Status, string[]> = {
      solved: planKeys,
      feasible: planKeys,
      impossible: ['reason', 'message', ...impossibleKeys],
      stopped: ['reason', 'message'],
    };
    return status ? byStatus[status] : Object.values(byStatus).flat();
  });
  // The command's `--metres` adds a copy of the plan in a ROS map's frame, which nothing reads.
  return [...new Set(keys), 'status', 'metres', ...COMMON_KEYS];
}

export function readResultFields(result: unknown, path: string): Fields {
  if (!isRecord(result)) throw unexpected(path, 'a result, as an object', result);
  checkFileHeader(result, path);
  return result;
}

export function readStatus(result: Fields, path: string, kind: Kind): Status {
  const isBounded = KINDS[kind].figures.includes('lowerBound');
  const planned: Status[] = isBounded ? ['solved', 'feasible'] : ['solved'];
  return readChoice(result.status, keyPath(path, 'status'), [...planned, 'impossible', 'stopped']);
}

/** Checks the whole of a result, as a file must hold it. Returns the same object. */
export function readResult(result: unknown): Result {
  const fields = readResultFields(result, '');
  // A mistyped key is better reported as that than as a missing one.
  if (fields.kind === undefined || fields.status === undefined)
    readFields(fields, '', resultKeys());
  const kind = readChoice(fields.kind, 'kind', KIND_NAMES);
  const keys = resultKeys(kind, readStatus(fields, '', kind));
  readFields(fields, '', keys);
  if (keys.includes('reason')) readText(fields.reason, 'reason');
  if (fields.closest !== undefined) readFields(fields.closest, 'closest', PATH_KEYS);
  const outcome = readOutcome(fields, '', kind);
  if (fields.certificate !== undefined) readCertificate(fields.certificate, kind);
  return outcome;
}

/** Checks the parts that a picture shows: the figures and the plan, or else the message. */
export function readOutcome(result: unknown, path: string, kind: Kind): Result {
  const fields = readResultFields(result, path);
  readChoice(fields.kind, keyPath(path, 'kind'), [kind]);
  const status = readStatus(fields, path, kind);
  const { figures, plan, impossibleKeys } = KINDS[kind];
  if (status === 'impossible' || status === 'stopped') {
    readText(fields.message, keyPath(path, 'message'));
    if (fields.closest !== undefined && impossibleKeys.includes('closest'))
      checkPath(fields.closest, keyPath(path, 'closest'));
    if (fields.movers !== undefined && impossibleKeys.includes('movers'))
      readMoverNumbers(fields.movers, keyPath(path, 'movers'));
  } else if (plan === 'waypoints') {
    checkPath(fields, path);
  } else {
    for (const figure of figures) readWhole(fields[figure], keyPath(path, figure));
    const listPath = keyPath(path, plan);
    for (const [i, track] of readList(fields.tracks, listPath).entries())
      readTrack(track, `${listPath}[${i}]`);
  }
  return result as Result;
}

export function readMoverNumbers(value: unknown, path: string): number[] {
  const list = readList(value, path, "a list of movers' numbers");
  return Array.from(list, (mover, i) => readWhole(mover, `${path}[${i}]`));
}

export function readWaypoints(value: unknown, path: string): Waypoint[] {
  return Array.from(readList(value, path, 'a list of cells'), (waypoint, i) => {
    const cell = readPoint(waypoint, `${path}[${i}]`);
    const { link, size } = waypoint as Fields;
    if (size !== undefined) readWhole(size, `${path}[${i}].size`, 1);
    return link === undefined ? cell : { ...cell, link: readWhole(link, `${path}[${i}].link`) };
  });
}

function checkPath(value: unknown, path: string): void {
  if (!isRecord(value)) throw unexpected(path, 'a path, as an object', value);
  const { cost, waypoints } = value;
  if (typeof cost !== 'number' || !(cost >= 0 && cost < Infinity))
    throw unexpected(keyPath(path, 'cost'), 'a number, 0 or more', cost);
  readWaypoints(waypoints, keyPath(path, 'waypoints'));
}

export function readCut(value: unknown, path: string): (Cell & { tick: number })[] {
  return Array.from(readList(value, path, 'a list of cells with ticks'), (node, i) => ({
    ...readPoint(node, `${path}[${i}]`),
    tick: readWhole(
      readFields(node, `${path}[${i}]`, ['x', 'y', 'tick']).tick,
      `${path}[${i}].tick`,
    ),
  }));
}

function readCertificate(certificate: unknown, kind: Kind): void {
  const fields = readFields(certificate, 'certificate', KINDS[kind].certificate);
  const [key] = KINDS[kind].certificate;
  const rows = fields[key] as unknown[][];
  readRowsSize(rows, `certificate.${key}`);
  rows.forEach((row, y) => {
    const x = row.findIndex((value) => !Number.isInteger(value));
    if (x >= 0) throw unexpected(`certificate.${key}[${y}][${x}]`, 'a whole number', row[x]);
  });
  if (fields.cut !== undefined) readCut(fields.cut, 'certificate.cut');
}
