/**
 * Proves that no two rooks share a cell, without a hash table of them all, which outgrows the cache.
 *
 * It sifts them through a Bloom filter of one or two bytes a rook. Each cell sets three bits of one
 * word, so a cell that comes again finds its bits set and marks the first bits of its hash as
 * suspect. Both rooks have that hash, so rooks with unmarked ones are cleared. About one in twenty
 * is left for the next round, which hashes anew and has far more room for each.
 */

/** Distinct cells almost never outlast the third. */
const ROUNDS = 5;
const MULTIPLIER = 0x2c1b3c6d;

/** Every step can be undone given `y`, so a hash and a row still name one cell. */
export function hashOf(x: number, y: number): number {
  const mixed = (Math.imul(x, MULTIPLIER) + y) | 0;
  return Math.imul(mixed ^ (mixed >>> 16), MULTIPLIER);
}

const filterLength = (count: number): number => 1 << (30 - Math.clz32(count | 32));

/** Room for the proofs of up to `count` cells. */
export const filterFor = (count: number): Int32Array => new Int32Array(filterLength(count));

/** True is certain; false almost always means a shared cell. Overwrites all three arrays. */
export function proveDistinct(
  hashes: Int32Array,
  ys: Int32Array,
  room = filterFor(ys.length),
): boolean {
  const filter = room.subarray(0, filterLength(ys.length));
  // Four bits for each word of the filter.
  const suspects = new Int32Array(filter.length / 8);
  let count = ys.length;
  for (let round = 0; round < ROUNDS && count > 0; round++) {
    markSuspects(hashes, count, filter.fill(0), suspects.fill(0));
    count = keepSuspects(hashes, ys, count, suspects);
  }
  return count === 0;
}

function markSuspects(
  hashes: Int32Array,
  count: number,
  filter: Int32Array,
  suspects: Int32Array,
): void {
  const wordShift = Math.clz32(filter.length) + 1;
  for (let rook = 0; rook < count; rook++) {
    const hash = hashes[rook];
    const word = hash >>> wordShift;
    const bits = (1 << hash) | (1 << (hash >>> 5)) | (1 << (hash >>> 10));
    const before = filter[word];
    if ((before & bits) === bits) suspects[word >> 3] |= 1 << (hash >>> (wordShift - 2));
    filter[word] = before | bits;
  }
}

/** Moves the suspects to the front with new hashes, and returns how many there are. */
function keepSuspects(
  hashes: Int32Array,
  ys: Int32Array,
  count: number,
  suspects: Int32Array,
): number {
  const bitShift = Math.clz32(suspects.length) - 4;
  let kept = 0;
  for (let rook = 0; rook < count; rook++) {
    const bit = hashes[rook] >>> bitShift;
    if ((suspects[bit >> 5] & (1 << bit)) === 0) continue;
    hashes[kept] = hashOf(hashes[rook], ys[rook]);
    ys[kept++] = ys[rook];
  }
  return kept;
}
