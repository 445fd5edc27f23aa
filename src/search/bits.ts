/** The position of the lowest bit that is set. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** Whether exactly one bit is set. */
export const isSingle = (set: number): boolean => set !== 0 && (set & (set - 1)) === 0;

/** `Math.max` with no branch, for whole numbers less than 2^31 apart. */
export function higher(a: number, b: number): number {
  return (a + ((b - a) & ((a - b) >> 31))) | 0;
}
