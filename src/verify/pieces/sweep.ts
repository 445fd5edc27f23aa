/**
 * Finds meetings by geometry, at a cost that follows the legs and not the moves.
 *
 * In space and time, a rest or a full-speed move is a line segment with one of five headings. Two
 * segments of one heading cannot be the first to meet: they were together a tick earlier. For two
 * different headings there are coordinates in which both run along axes: the plane that the
 * headings span, and the position as seen by an observer who drifts with each. There a segment is
 * its own bounding box, so boxes overlap only where pieces meet, on a cell or halfway in a swap.
 *
 * Bounces and slow moves are not segments. Each is tried against the rows that share ground and
 * time with it.
 */
import { MOST_VIOLATIONS } from '../findings.js';
import { Boxes } from './boxes.js';
import { firstMeeting, type Meeting } from './meeting.js';
import { type Motions, REST } from './motions.js';

type Heading = readonly [dx: number, dy: number];

const HEADINGS: readonly Heading[] = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];
const UNEVEN = HEADINGS.length;

/** Counted from here, a tick plus or minus two coordinates is still exact as a double. */
const MIDDLE_TICK = 2 ** 52;

/** Some of the meetings, if there are any: all first meetings, unless the cap is reached. */
export function sweepForMeetings(motions: Motions): Meeting[] {
  const meetings = new Map<string, Meeting>();
  const isDone = (): boolean => meetings.size >= MOST_VIOLATIONS;
  const tryRows = (a: number, b: number): void => {
    if (motions.piece[a] === motions.piece[b] || isDone()) return;
    const meeting = firstMeeting(motions, a, b);
    if (!meeting) return;
    const pair = `${meeting.piece} ${meeting.other}`;
    if (meeting.tick < (meetings.get(pair)?.tick ?? Infinity)) meetings.set(pair, meeting);
  };
  const boxes = new Boxes(motions.count, tryRows, isDone);
  const rows = rowsByHeading(motions);

  for (let i = 0; i < HEADINGS.length; i++) {
    for (let j = 0; j < i; j++) {
      if (rows[i].length === 0 || rows[j].length === 0) continue;
      for (const list of [rows[i], rows[j]])
        setSkewed(boxes, motions, list, HEADINGS[i], HEADINGS[j]);
      findPairsByPlane(boxes, rows[i], rows[j]);
    }
  }
  if (rows[UNEVEN].length > 0) {
    for (let row = 0; row < motions.count; row++) setUpright(boxes, motions, row);
    for (const list of rows) boxes.findPairs(rows[UNEVEN].slice(), list);
  }
  return [...meetings.values()];
}

function rowsByHeading({ count, pace, dx, dy }: Motions): Int32Array[] {
  const lists = Array.from({ length: UNEVEN + 1 }, (): number[] => []);
  for (let row = 0; row < count; row++) {
    const isSegment = pace[row] === REST || pace[row] === 1;
    const heading = HEADINGS.findIndex((step) => step[0] === dx[row] && step[1] === dy[row]);
    lists[isSegment ? heading : UNEVEN].push(row);
  }
  return lists.map((list) => Int32Array.from(list));
}

function setUpright(boxes: Boxes, motions: Motions, row: number): void {
  const reach = motions.reach(row);
  boxes.set(row, 0, motions.x[row], motions.x[row] + motions.dx[row] * reach);
  boxes.set(row, 1, motions.y[row], motions.y[row] + motions.dy[row] * reach);
  boxes.set(row, 2, motions.begins[row], motions.ends[row]);
}

function setSkewed(
  boxes: Boxes,
  motions: Motions,
  rows: Int32Array,
  [oneX, oneY]: Heading,
  [otherX, otherY]: Heading,
): void {
  const apartX = Math.sign(otherX - oneX);
  const apartY = Math.sign(otherY - oneY);
  const isAlongX = apartX !== 0;
  const [oneSpeed, otherSpeed] = isAlongX ? [oneX, otherX] : [oneY, otherY];
  const [starts, speeds] = isAlongX ? [motions.x, motions.dx] : [motions.y, motions.dy];
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const begins = motions.begins[row] - MIDDLE_TICK;
    const ends = motions.ends[row] - MIDDLE_TICK;
    const plane =
      apartX * (motions.y[row] - oneY * begins) - apartY * (motions.x[row] - oneX * begins);
    const from = starts[row];
    const to = from + speeds[row] * (ends - begins);
    boxes.set(row, 0, plane, plane);
    boxes.set(row, 1, from - oneSpeed * begins, to - oneSpeed * ends);
    boxes.set(row, 2, from - otherSpeed * begins, to - otherSpeed * ends);
  }
}

/** Most planes hold few segments, so hashing by plane leaves little for the tree to do. */
function findPairsByPlane(boxes: Boxes, some: Int32Array, others: Int32Array): void {
  const bits = 32 - Math.clz32(Math.min(some.length, others.length));
  const [left, right] = [some, others].map((rows) => bucketsOf(boxes, rows, bits));
  for (let bucket = 0; bucket < 2 ** bits; bucket++) {
    const [from, to] = [left.starts[bucket], left.starts[bucket + 1]];
    const [otherFrom, otherTo] = [right.starts[bucket], right.starts[bucket + 1]];
    if ((to - from) * (otherTo - otherFrom) > 64) {
      boxes.findPairs(left.rows.subarray(from, to), right.rows.subarray(otherFrom, otherTo));
      continue;
    }
    for (let i = from; i < to; i++) {
      for (let j = otherFrom; j < otherTo; j++) boxes.tryPair(left.rows[i], right.rows[j]);
    }
  }
}

/** A counting sort: bucket b is `rows` from `starts[b]` up to `starts[b + 1]`. */
function bucketsOf(
  boxes: Boxes,
  unsorted: Int32Array,
  bits: number,
): { rows: Int32Array; starts: Int32Array } {
  const buckets = unsorted.map((row) => Math.imul(boxes.low(row, 0), 0x9e3779b1) >>> (32 - bits));
  const starts = new Int32Array(2 ** bits + 1);
  for (let i = 0; i < buckets.length; i++) starts[buckets[i]]++;
  for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
  const rows = new Int32Array(unsorted.length);
  for (let i = 0; i < buckets.length; i++) rows[--starts[buckets[i]]] = unsorted[i];
  return { rows, starts };
}
