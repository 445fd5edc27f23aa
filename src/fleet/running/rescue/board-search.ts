/**
 * Searches the boards of a small yard until the stuck mover is at an end. It knows one-way steps,
 * forbidden cells and rings that turn as one, so with enough states it finds a way if there is any.
 * Movers with the same forbidden cells are alike, which keeps the boards few.
 */
import { MinHeap } from '../../../search/min-heap.js';
import type { Shift, Yard } from './yard.js';

const EMPTY = '.';
const STUCK = 'A';
const MOST_RING_STEPS = 2000;

export interface BoardTask {
  /** For each cell, about how far the stuck mover has to go; 0 at an end. */
  readonly distances: readonly number[];
  /** Undefined where no mover may follow another. */
  readonly mayTurn: ((ring: Shift) => boolean) | undefined;
  readonly mostBoards: number;
}

export function searchBoards(
  yard: Yard,
  { distances, mayTurn, mostBoards }: BoardTask,
): Shift[] | undefined {
  const { cells, exits, standing } = yard;
  const kinds = [standing[0]?.forbidden];
  const marks = standing.map((mover, cell) => {
    if (!mover) return EMPTY;
    if (cell > 0 && kinds.indexOf(mover.forbidden, 1) < 0) kinds.push(mover.forbidden);
    return String.fromCharCode(
      STUCK.charCodeAt(0) + (cell > 0 ? kinds.indexOf(mover.forbidden, 1) : 0),
    );
  });
  const mayEnter = (mark: string, cell: number): boolean =>
    !kinds[mark.charCodeAt(0) - STUCK.charCodeAt(0)]?.has(cells[cell]);

  const boards = [marks.join('')];
  const [parents, depths, shifts] = [[-1], [0], [[] as Shift]];
  const known = new Set(boards);
  const open = new MinHeap();
  open.push(0, 0);
  while (open.size > 0 && boards.length < mostBoards) {
    let node = open.pop();
    const board = boards[node];
    if (distances[board.indexOf(STUCK)] === 0) {
      const path: Shift[] = [];
      for (; node > 0; node = parents[node]) path.push(shifts[node]);
      return path.reverse();
    }
    const mayStep = (from: number, to: number): boolean =>
      board[from] !== EMPTY && mayEnter(board[from], to);
    const steps = exits.flatMap((around, from) =>
      around
        .filter((to) => board[to] === EMPTY && mayStep(from, to))
        .map((to): Shift => [[from, to]]),
    );
    for (const shift of mayTurn ? [...steps, ...ringsOf(exits, mayStep).filter(mayTurn)] : steps) {
      const next = [...board];
      for (const [from] of shift) next[from] = EMPTY;
      for (const [from, to] of shift) next[to] = board[from];
      const text = next.join('');
      if (known.has(text)) continue;
      known.add(text);
      open.push(depths[node] + 3 * distances[text.indexOf(STUCK)], boards.push(text) - 1);
      parents.push(node);
      depths.push(depths[node] + 1);
      shifts.push(shift);
    }
  }
  return undefined;
}

/** Closed lines of movers, each found from its lowest cell. */
function ringsOf(exits: Yard['exits'], mayStep: (from: number, to: number) => boolean): Shift[] {
  const rings: Shift[] = [];
  let left = MOST_RING_STEPS;
  const extend = (line: number[]): void => {
    const last = line[line.length - 1];
    for (const next of exits[last]) {
      if (next < line[0] || !mayStep(last, next) || left-- <= 0) continue;
      if (next === line[0]) rings.push(line.map((cell, i) => [cell, line[(i + 1) % line.length]]));
      else if (!line.includes(next)) extend([...line, next]);
    }
  };
  exits.forEach((_, cell) => extend([cell]));
  return rings;
}
