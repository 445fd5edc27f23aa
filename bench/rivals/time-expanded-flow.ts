/**
 * Plain max flow on the time-expanded grid (Yu and LaValle, 2013), by Dinic's algorithm on flat
 * arrays. Each cell at each tick is an entry node and an exit node, joined by an edge of capacity 1.
 */
import type { Cell } from 'gridmoves';

const SOURCE = 0;
const SINK = 1;

class Network {
  readonly #firstArc: Int32Array;
  // Arc `a ^ 1` is the reverse of arc `a`.
  readonly #nextArc: Int32Array;
  readonly #head: Int32Array;
  readonly #capacity: Uint8Array;
  #arcs = 0;

  constructor(nodes: number, edges: number) {
    this.#firstArc = new Int32Array(nodes).fill(-1);
    this.#nextArc = new Int32Array(2 * edges);
    this.#head = new Int32Array(2 * edges);
    this.#capacity = new Uint8Array(2 * edges);
  }

  link(from: number, to: number): void {
    this.#capacity[this.#arcs] = 1;
    this.#addArc(from, to);
    this.#addArc(to, from);
  }

  maxFlow(wanted: number, deadline: number): number | undefined {
    const [level, queue, current] = [0, 1, 2].map(() => new Int32Array(this.#firstArc.length));
    let flow = 0;
    while (flow < wanted && this.#layer(level, queue)) {
      if (performance.now() > deadline) return undefined;
      current.set(this.#firstArc);
      while (this.#augment(level, current, queue)) flow++;
    }
    return flow;
  }

  #addArc(from: number, to: number): void {
    this.#head[this.#arcs] = to;
    this.#nextArc[this.#arcs] = this.#firstArc[from];
    this.#firstArc[from] = this.#arcs++;
  }

  #layer(level: Int32Array, queue: Int32Array): boolean {
    const [nextArc, head, capacity] = [this.#nextArc, this.#head, this.#capacity];
    level.fill(-1);
    level[(queue[0] = SOURCE)] = 0;
    for (let done = 0, queued = 1; done < queued && level[SINK] < 0; done++) {
      const node = queue[done];
      for (let arc = this.#firstArc[node]; arc >= 0; arc = nextArc[arc]) {
        if (capacity[arc] === 0 || level[head[arc]] >= 0) continue;
        level[head[arc]] = level[node] + 1;
        queue[queued++] = head[arc];
      }
    }
    return level[SINK] >= 0;
  }

  #augment(level: Int32Array, current: Int32Array, path: Int32Array): boolean {
    const [nextArc, head, capacity] = [this.#nextArc, this.#head, this.#capacity];
    let length = 0;
    for (let node = SOURCE; node !== SINK;) {
      let arc = current[node];
      while (arc >= 0 && (capacity[arc] === 0 || level[head[arc]] !== level[node] + 1))
        arc = nextArc[arc];
      current[node] = arc;
      if (arc >= 0) node = head[(path[length++] = arc)];
      else if (length === 0) return false;
      else {
        level[node] = -1;
        node = head[path[--length] ^ 1];
      }
    }
    for (const arc of path.subarray(0, length)) [capacity[arc], capacity[arc ^ 1]] = [0, 1];
    return true;
  }
}

/** How many pieces can stand on targets after `ticks` ticks, or nothing if its patience runs out. */
export function piecesInPlace(
  walls: readonly string[],
  { pieces, targets }: { pieces: readonly Cell[]; targets: readonly Cell[] },
  ticks: number,
  patienceMilliseconds = Infinity,
): number | undefined {
  const deadline = performance.now() + patienceMilliseconds;
  let cells = 0;
  const indexAt = walls.map((row) => [...row].map((mark) => (mark === '.' ? cells++ : -1)));
  const choices = indexAt.flatMap((row, y) =>
    row
      .map((own, x) => [own, row[x - 1], row[x + 1], indexAt[y - 1]?.[x], indexAt[y + 1]?.[x]])
      .filter(([own]) => own >= 0)
      .map((near) => near.filter((cell) => cell >= 0)),
  );
  const entry = (cell: number, tick: number): number => 2 + 2 * (tick * cells + cell);
  const nodes = entry(0, ticks + 1);
  const network = new Network(nodes, 3 * nodes + pieces.length + targets.length);
  for (const { x, y } of pieces) network.link(SOURCE, entry(indexAt[y][x], 0));
  for (let tick = 0; tick <= ticks; tick++) {
    for (let cell = 0; cell < cells; cell++) {
      network.link(entry(cell, tick), entry(cell, tick) + 1);
      if (tick === ticks) continue;
      for (const next of choices[cell]) network.link(entry(cell, tick) + 1, entry(next, tick + 1));
    }
  }
  for (const { x, y } of targets) network.link(entry(indexAt[y][x], ticks) + 1, SINK);
  return network.maxFlow(pieces.length, deadline);
}
