/** Properties that list a cell's open sides, as `enter_from: "left, up"` and `exit_from: "down"` do. */
import { FACINGS } from '../../model/grid/facing.js';
import { wordsOf } from '../names.js';
import { ALL_SIDES, SIDES } from './floor.js';

export interface ListedSides {
  /** The properties that were read. */
  readonly names: readonly string[];
  /** The `SIDES` that they leave shut. */
  readonly noEntry: number;
  readonly noExit: number;
}

/** Nothing if the value is no list of sides. */
function sidesIn(value: unknown): number | undefined {
  if (typeof value !== 'string') return undefined;
  const sides = (value.toLowerCase().match(/[^\s,;]+/g) ?? []).map((word) =>
    SIDES.findIndex(({ name }, side) => word === name || word === FACINGS[side]),
  );
  return sides.includes(-1) ? undefined : sides.reduce((all, side) => all | (1 << side), 0);
}

export function listedSides(properties: ReadonlyMap<string, unknown>): ListedSides | undefined {
  const names: string[] = [];
  const open = { enter: 0, exit: 0 };
  for (const [name, value] of properties) {
    const way = /^(enter|exit) from$/.exec(wordsOf(name))?.[1] as 'enter' | 'exit' | undefined;
    const sides = way && sidesIn(value);
    if (sides === undefined) continue;
    names.push(name);
    open[way!] |= sides;
  }
  if (names.length === 0) return undefined;
  // A cell that lists only its exits is a ledge, and is entered from the other sides.
  const noEntry = open.enter || !open.exit ? ALL_SIDES & ~open.enter : open.exit;
  return { names, noEntry, noExit: open.exit && ALL_SIDES & ~open.exit };
}
