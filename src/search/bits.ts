/** The position of the lowest bit that is set. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** Whether exactly one bit is set. */
export const isSingle = (set: number): boolean => set !== 0 && (set & (set - 1)) === 0;
