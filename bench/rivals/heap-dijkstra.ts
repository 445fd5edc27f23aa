/** The usual JavaScript answer to the minimum-time puzzle: Dijkstra on a binary heap of tuples. */

export class TupleHeap<Entry extends readonly number[]> {
  readonly #entries: Entry[] = [];

  constructor(private readonly isBefore: (a: Entry, b: Entry) => boolean) {}

  push(entry: Entry): void {
    const entries = this.#entries;
    let hole = entries.length;
    for (; hole > 0 && this.isBefore(entry, entries[(hole - 1) >> 1]); hole = (hole - 1) >> 1) {
      entries[hole] = entries[(hole - 1) >> 1];
    }
    entries[hole] = entry;
  }

  pop(): Entry | undefined {
    const entries = this.#entries;
    const first = entries[0];
    const last = entries.pop();
    if (last === undefined || entries.length === 0) return last;
    let hole = 0;
    for (let child = 1; child < entries.length; child = 2 * hole + 1) {
      if (child + 1 < entries.length && this.isBefore(entries[child + 1], entries[child])) child++;
      if (!this.isBefore(entries[child], last)) break;
      entries[hole] = entries[child];
      hole = child;
    }
    entries[hole] = last;
    return first;
  }
}

const SIDES = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];

const isEarlier = (a: readonly number[], b: readonly number[]): boolean => a[0] < b[0];

export function heapDijkstra(grid: number[][]): number {
  const [rows, columns] = [grid.length, grid[0].length];
  if (grid[0][1] > 1 && grid[1][0] > 1) return -1;
  const best = grid.map((row) => row.map(() => Infinity));
  const heap = new TupleHeap<[time: number, row: number, column: number]>(isEarlier);
  best[0][0] = 0;
  heap.push([0, 0, 0]);
  for (let entry = heap.pop(); entry; entry = heap.pop()) {
    const [time, row, column] = entry;
    if (row === rows - 1 && column === columns - 1) return time;
    if (time > best[row][column]) continue;
    for (const [down, right] of SIDES) {
      const r = row + down;
      const c = column + right;
      if (r < 0 || c < 0 || r >= rows || c >= columns) continue;
      const opens = grid[r][c];
      const arrival = opens <= time + 1 ? time + 1 : opens + ((opens - time - 1) % 2);
      if (arrival >= best[r][c]) continue;
      best[r][c] = arrival;
      heap.push([arrival, r, c]);
    }
  }
  return -1;
}
