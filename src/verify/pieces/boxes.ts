/**
 * Finds the overlapping pairs between two sets of boxes in O(n log³ n + pairs), by a segment tree
 * that is walked without being stored (Zomorodian and Edelsbrunner, "Fast software for box
 * intersections").
 *
 * Two ranges overlap exactly when one holds the other's low end. So one set acts as ranges and the
 * other as points, and then the reverse. The points are halved again and again; a range that spans
 * all the points left needs no more halving on that axis, and goes on to the next.
 */

const AXES = 3;
/** With no more boxes than this on one side, trying every pair is quicker. */
const FEW = 12;

export class Boxes {
  /** For each box and axis, the low end and then the high end: whole numbers, both included. */
  readonly #ends: Float64Array;
  readonly #onPair: (a: number, b: number) => void;
  readonly #isDone: () => boolean;

  constructor(count: number, onPair: (a: number, b: number) => void, isDone: () => boolean) {
    this.#ends = new Float64Array(2 * AXES * count);
    this.#onPair = onPair;
    this.#isDone = isDone;
  }

  set(box: number, axis: number, oneEnd: number, otherEnd: number): void {
    this.#ends[2 * (AXES * box + axis)] = Math.min(oneEnd, otherEnd);
    this.#ends[2 * (AXES * box + axis) + 1] = Math.max(oneEnd, otherEnd);
  }

  low(box: number, axis: number): number {
    return this.#ends[2 * (AXES * box + axis)];
  }

  #high(box: number, axis: number): number {
    return this.#ends[2 * (AXES * box + axis) + 1];
  }

  /** Reports each pair that overlaps on `axis` and all later ones, once. Reorders both lists. */
  findPairs(some: Int32Array, others: Int32Array, axis = 0): void {
    if (axis === AXES || Math.min(some.length, others.length) <= FEW) {
      for (let i = 0; i < some.length && !this.#isDone(); i++) {
        for (let j = 0; j < others.length; j++) this.tryPair(some[i], others[j], axis);
      }
      return;
    }
    this.#findPoints(some, others, axis, 0);
    this.#findPoints(others, some, axis, 1);
  }

  tryPair(a: number, b: number, firstAxis = 0): void {
    for (let axis = firstAxis; axis < AXES; axis++) {
      if (this.low(a, axis) > this.#high(b, axis) || this.low(b, axis) > this.#high(a, axis))
        return;
    }
    this.#onPair(a, b);
  }

  /** An `inset` of 1 leaves out each range's own low end, so that a tie counts only one way. */
  #findPoints(ranges: Int32Array, points: Int32Array, axis: number, inset: number): void {
    if (ranges.length === 0 || this.#isDone()) return;
    let least = Infinity;
    let most = -Infinity;
    for (let i = 0; i < points.length; i++) {
      least = Math.min(least, this.low(points[i], axis));
      most = Math.max(most, this.low(points[i], axis));
    }
    const holds = (box: number, from: number, to: number): boolean =>
      this.low(box, axis) + inset <= from && this.#high(box, axis) >= to;

    const [touching] = split(ranges, (box) => holds(box, most, least));
    if (Math.min(touching.length, points.length) <= FEW) {
      for (const range of touching) {
        for (const point of points) {
          const at = this.low(point, axis);
          if (holds(range, at, at)) this.tryPair(range, point, axis + 1);
        }
      }
      return;
    }
    const [spanning, partial] = split(touching, (box) => holds(box, least, most));
    this.findPairs(spanning, points, axis + 1);
    if (partial.length === 0) return;
    const middle = least + Math.floor((most - least) / 2);
    for (const half of split(points, (box) => this.low(box, axis) <= middle)) {
      this.#findPoints(partial, half, axis, inset);
    }
  }
}

/** Reorders `list` in place into the items that pass the test and those that fail it. */
function split(list: Int32Array, passes: (item: number) => boolean): [Int32Array, Int32Array] {
  let passed = 0;
  for (let i = 0; i < list.length; i++) {
    const item = list[i];
    if (!passes(item)) continue;
    list[i] = list[passed];
    list[passed++] = item;
  }
  return [list.subarray(0, passed), list.subarray(passed)];
}
