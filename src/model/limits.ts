/** The largest inputs that are accepted. Anything above is refused as `too-large`. */
export const LIMITS = Object.freeze({
  cells: 16_777_216,
  tick: 1e15,
  rooksToCount: 10_000_000,
  rooksToPlan: 1_000_000,
  boardSide: 2 ** 31 - 1,
  pieces: 100_000,
  movers: 100_000,
  fileBytes: 256 * 1024 * 1024,
  nesting: 64,
  threads: 64,
});

/** The `version` of the problem and result files that this release writes. */
export const FORMAT_VERSION = 1;
