import type { Cell } from 'gridmoves';

/** The rows and columns that hold several rooks, each with how many. */
export interface Conflicts {
  readonly rows: ReadonlyMap<number, number>;
  readonly columns: ReadonlyMap<number, number>;
}

/** A rook between two cells counts for the nearer. */
export function conflictsOf(rooks: readonly Cell[]): Conflicts {
  const crowded = (axis: 'x' | 'y'): Map<number, number> => {
    const counts = new Map<number, number>();
    for (const rook of rooks) {
      const line = Math.round(rook[axis]);
      counts.set(line, (counts.get(line) ?? 0) + 1);
    }
    return new Map([...counts].filter(([, count]) => count > 1));
  };
  return { rows: crowded('y'), columns: crowded('x') };
}
