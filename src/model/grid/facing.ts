/** Which way a mover faces. Below the entry points it is 0 to 3, half of its direction. */

/** East is +x, and south is +y. */
export type Facing = 'east' | 'south' | 'west' | 'north';

export const FACINGS: readonly Facing[] = ['east', 'south', 'west', 'north'];

/** The quarter turns between two facings, the short way round. */
export function quartersBetween(from: number, to: number): number {
  const clockwise = (to - from) & 3;
  return clockwise === 3 ? 1 : clockwise;
}
