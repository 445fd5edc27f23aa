/**
 * Proves that no two rooks share a cell, without a hash table of them all, which outgrows the cache.
 *
 * It sifts them through a Bloom filter of one or two bytes a rook. Each cell sets three bits of one
 * word, so a cell that comes again finds its bits set and marks that word as suspect. Both rooks
 * belong to the word, so rooks of other words are cleared. About one in ten is left for the next
 * round, which hashes anew and has far more room for each.
 */

/** An odd multiplier for each round. Distinct cells almost never outlast the third. */
const ROUNDS = [0x2c1b3c6d, 0x1b873593, 0x27d4eb2f, 0x165667b1];

/** True is certain; false almost always means a shared cell. Overwrites `xs` and `ys`. */
export function proveDistinct(xs: Int32Array, ys: Int32Array): boolean {
  const filter = new Int32Array(1 << (30 - Math.clz32(xs.length | 8)));
  const isSuspect = new Uint8Array(filter.length);
  let count = xs.length;
  for (const multiplier of ROUNDS) {
    markSuspects(xs, ys, count, multiplier, filter.fill(0), isSuspect.fill(0));
    count = moveSuspectsToFront(xs, ys, count, multiplier, isSuspect);
    if (count === 0) return true;
  }
  return false;
}

/** The high bits choose a word of the filter, and the low bits the three bits within it. */
function hashOf(x: number, y: number, multiplier: number): number {
  const mixed = (Math.imul(x, multiplier) + y) | 0;
  return Math.imul(mixed ^ (mixed >>> 16), multiplier);
}

function markSuspects(
  xs: Int32Array,
  ys: Int32Array,
  count: number,
  multiplier: number,
  filter: Int32Array,
  isSuspect: Uint8Array,
): void {
  const wordShift = Math.clz32(filter.length) + 1;
  for (let rook = 0; rook < count; rook++) {
    const hash = hashOf(xs[rook], ys[rook], multiplier);
    const word = hash >>> wordShift;
    const bits = (1 << hash) | (1 << (hash >>> 5)) | (1 << (hash >>> 10));
    const before = filter[word];
    if ((before & bits) === bits) isSuspect[word] = 1;
    filter[word] = before | bits;
  }
}

function moveSuspectsToFront(
  xs: Int32Array,
  ys: Int32Array,
  count: number,
  multiplier: number,
  isSuspect: Uint8Array,
): number {
  const wordShift = Math.clz32(isSuspect.length) + 1;
  let kept = 0;
  for (let rook = 0; rook < count; rook++) {
    const x = xs[rook];
    const y = ys[rook];
    xs[kept] = x;
    ys[kept] = y;
    kept += isSuspect[hashOf(x, y, multiplier) >>> wordShift];
  }
  return kept;
}
