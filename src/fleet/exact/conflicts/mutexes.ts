/**
 * Mutex propagation (Zhang and others, 2020). Two nodes of one tick, from two movers' diagrams, are
 * mutex if every pair of ways to them collides. It finds what rectangle reasoning does, and needs
 * no geometry, so it holds with diagonals, barriers and time rules. It needs hops of one tick.
 *
 * Take a set of nodes of one tick from each diagram, and all their ancestors. Ban for each mover
 * the nodes that are mutex with all of the other's at their tick. If both broke a ban, the one that
 * broke its own later was on such an ancestor when the other did, so they collided.
 */
import type { Graph } from '../../../space/graph.js';
import { grown } from '../../../search/grown.js';
import { stayAt, type TimedPath } from '../../../timed/path.js';
import { type Ban, cellBan } from '../paths/constraints.js';
import type { Mdd } from '../paths/mdd.js';
import { crosses, nextCrossingEnd } from '../../../timed/collisions.js';
import type { Work } from '../work.js';

// A node of the first diagram has a row: a bit for each node of the second that it is not mutex
// with. Most rows are one of these two, and take no room.
const FULL = -1;
const EMPTY = -2;
const MOST_WORDS = 2 ** 17;

const KEPT = 1;
const BANNED = 2;

const wordsFor = ({ levels }: Mdd, tick: number): number =>
  (levels[tick] - levels[tick + 1] + 31) >> 5;

export class Mutexes {
  /** For each node of the first diagram: FULL, EMPTY, or where its row begins in `#bits`. */
  #rows = new Int32Array(256);
  #bits = new Int32Array(256);
  #used = 0;
  /** The second diagram's node on each cell at the tick in hand, plus one. */
  readonly #nodeOn: Int32Array;

  constructor(
    readonly graph: Graph,
    readonly work: Work,
  ) {
    this.#nodeOn = new Int32Array(graph.walls.length);
  }

  /** Bans for each mover, which its path breaks, from a collision of the paths at `tick`. */
  split(a: Mdd, b: Mdd, paths: readonly TimedPath[], collision: number): Ban[][] | undefined {
    const lastTick = Math.min(a.lastTick, b.lastTick);
    if (collision > lastTick) return undefined;
    if (this.#rows.length < a.cells.length) this.#rows = new Int32Array(2 * a.cells.length);
    this.#rows[a.levels[1]] = FULL;
    this.#used = 0;

    let firstMutex = Infinity;
    let best: { tick: number; nodeA: number; nodeB: number; score: number } | undefined;
    for (let tick = 1; tick <= lastTick && this.#used < MOST_WORDS; tick++) {
      const isAllFull = this.#propagate(a, b, tick, firstMutex === Infinity);
      if (!isAllFull) firstMutex = Math.min(firstMutex, tick);
      if (tick < collision) continue;
      const nodeA = nodeOnPath(a, paths[0], tick);
      const nodeB = nodeOnPath(b, paths[1], tick) - b.levels[tick + 1];
      if (this.#allows(nodeA, nodeB)) break;
      // Bans on a whole level raise the mover's cost, so such sets are the best.
      let meetsNodeB = false;
      let isAllEmpty = true;
      for (let node = a.levels[tick + 1]; node < a.levels[tick]; node++) {
        meetsNodeB ||= this.#allows(node, nodeB);
        isAllEmpty &&= this.#rows[node] === EMPTY;
      }
      const score = meetsNodeB ? +(this.#rows[nodeA] === EMPTY) : 1;
      if (score >= (best?.score ?? 0)) best = { tick, nodeA, nodeB, score };
      if (isAllEmpty) break;
    }
    if (!best) return undefined;

    const { tick, nodeA, nodeB } = best;
    const marksA = new Uint8Array(a.cells.length);
    const marksB = new Uint8Array(b.cells.length);
    const met = new Int32Array(wordsFor(b, tick));
    for (let node = a.levels[tick + 1]; node < a.levels[tick]; node++) {
      const isWanted =
        this.#rows[nodeA] === EMPTY ? this.#rows[node] === EMPTY : !this.#allows(node, nodeB);
      if (!isWanted) continue;
      marksA[node] = KEPT;
      this.#addRow(met, 0, node, met.length);
    }
    for (let node = b.levels[tick + 1], i = 0; node < b.levels[tick]; node++, i++) {
      if (!hasBit(met, 0, i)) marksB[node] = KEPT;
    }
    for (let level = tick; level >= firstMutex; level--) this.#mark(a, b, level, marksA, marksB);
    return [bansOf(a, marksA, firstMutex, tick), bansOf(b, marksB, firstMutex, tick)];
  }

  /** Works out the rows of a tick from those of the one before. True if all are full. */
  #propagate(a: Mdd, b: Mdd, tick: number, wasAllFull: boolean): boolean {
    const rows = this.#rows;
    const nodeOn = this.#nodeOn;
    const firstB = b.levels[tick + 1];
    const endB = b.levels[tick];
    const words = wordsFor(b, tick);
    const wordsBefore = wordsFor(b, tick - 1);
    let isAllFull = true;
    let steps = endB - firstB;
    for (let node = firstB; node < endB; node++) nodeOn[b.cells[node]] = node + 1;

    for (let node = a.levels[tick + 1]; node < a.levels[tick]; node++) {
      if (this.#used + words + wordsBefore > this.#bits.length) {
        this.#bits = grown(this.#bits, 2 * (this.#used + words + wordsBefore));
      }
      const bits = this.#bits;
      const row = this.#used;
      const firstEdge = a.firstParent[node];
      const endEdge = a.firstParent[node + 1];
      let kind = wasAllFull ? FULL : EMPTY;
      for (let edge = firstEdge; edge < endEdge && kind !== FULL; edge++) {
        if (rows[a.parents[edge]] !== EMPTY) kind = rows[a.parents[edge]];
      }
      steps += 2;
      rows[node] = kind;
      if (kind === EMPTY) {
        isAllFull = false;
        continue;
      }
      let allowed = endB - firstB;
      for (let word = 0; word < words; word++) bits[row + word] = -1;
      if (kind !== FULL) {
        const union = row + words;
        for (let word = 0; word < wordsBefore; word++) bits[union + word] = 0;
        for (let edge = firstEdge; edge < endEdge; edge++) {
          this.#addRow(bits, union, a.parents[edge], wordsBefore);
        }
        for (let other = firstB; other < endB; other++) {
          const end = b.firstParent[other + 1];
          let edge = b.firstParent[other];
          while (edge < end && !hasBit(bits, union, b.parents[edge] - endB)) edge++;
          if (edge === end) allowed -= clearBit(bits, row, other - firstB);
        }
        steps += endB - firstB;
      }

      const cell = a.cells[node];
      if (nodeOn[cell] !== 0) allowed -= clearBit(bits, row, nodeOn[cell] - 1 - firstB);
      for (let edge = firstEdge; edge < endEdge; edge++) {
        const from = a.cells[a.parents[edge]];
        for (let end = from; end >= 0; end = nextCrossingEnd(this.graph, from, cell, end)) {
          const other = nodeOn[end] - 1;
          if (end === cell || other < 0 || this.#canStep(a, b, node, other, endB)) continue;
          allowed -= clearBit(bits, row, other - firstB);
        }
      }

      if (allowed === endB - firstB) {
        rows[node] = FULL;
      } else {
        isAllFull = false;
        rows[node] = allowed === 0 ? EMPTY : row;
        if (allowed > 0) this.#used += words;
      }
    }
    for (let node = firstB; node < endB; node++) nodeOn[b.cells[node]] = 0;
    this.work.spend(1 + (steps >> 3));
    return isAllFull;
  }

  /** Whether two nodes have parents that are not mutex, and whose steps neither swap nor cross. */
  #canStep(a: Mdd, b: Mdd, nodeA: number, nodeB: number, firstParentB: number): boolean {
    const to = a.cells[nodeA];
    const otherTo = b.cells[nodeB];
    for (let i = a.firstParent[nodeA]; i < a.firstParent[nodeA + 1]; i++) {
      const from = a.cells[a.parents[i]];
      for (let j = b.firstParent[nodeB]; j < b.firstParent[nodeB + 1]; j++) {
        if (crosses(this.graph, from, to, b.cells[b.parents[j]], otherTo)) continue;
        if (this.#allows(a.parents[i], b.parents[j] - firstParentB)) return true;
      }
    }
    return false;
  }

  /** Bans the kept nodes of a tick that are mutex with all the other's, and keeps all parents. */
  #mark(a: Mdd, b: Mdd, tick: number, marksA: Uint8Array, marksB: Uint8Array): void {
    const firstB = b.levels[tick + 1];
    const words = wordsFor(b, tick);
    // Two rows of scratch: the second's kept nodes, and those that some kept node allows.
    const kept = this.#used;
    const met = kept + words;
    if (met + words > this.#bits.length) this.#bits = grown(this.#bits, 2 * (met + words));
    const bits = this.#bits.fill(0, kept, met + words);
    for (let node = firstB, i = 0; node < b.levels[tick]; node++, i++) {
      if (marksB[node] !== 0) bits[kept + (i >> 5)] |= 1 << i;
    }
    for (let node = a.levels[tick + 1]; node < a.levels[tick]; node++) {
      if (marksA[node] === 0) continue;
      keepParents(a, node, marksA);
      this.#addRow(bits, met, node, words);
      const row = this.#rows[node];
      let shared = +(row === FULL);
      for (let word = 0; row >= 0 && word < words; word++) {
        shared |= bits[row + word] & bits[kept + word];
      }
      if (shared === 0) marksA[node] = BANNED;
    }
    for (let node = firstB; node < b.levels[tick]; node++) {
      if (marksB[node] === 0) continue;
      keepParents(b, node, marksB);
      if (!hasBit(bits, met, node - firstB)) marksB[node] = BANNED;
    }
  }

  #allows(nodeA: number, indexB: number): boolean {
    const row = this.#rows[nodeA];
    return row < 0 ? row === FULL : hasBit(this.#bits, row, indexB);
  }

  #addRow(target: Int32Array, at: number, node: number, words: number): void {
    const row = this.#rows[node];
    if (row === EMPTY) return;
    for (let word = 0; word < words; word++) {
      target[at + word] |= row === FULL ? -1 : this.#bits[row + word];
    }
  }
}

function hasBit(bits: Int32Array, row: number, index: number): boolean {
  return (bits[row + (index >> 5)] & (1 << index)) !== 0;
}

/** Returns what the bit was. */
function clearBit(bits: Int32Array, row: number, index: number): number {
  const was = (bits[row + (index >> 5)] >>> index) & 1;
  bits[row + (index >> 5)] &= ~(1 << index);
  return was;
}

function nodeOnPath({ cells, levels }: Mdd, path: TimedPath, tick: number): number {
  return cells.indexOf(path.cells[stayAt(path, tick)], levels[tick + 1]);
}

function keepParents({ firstParent, parents }: Mdd, node: number, marks: Uint8Array): void {
  for (let edge = firstParent[node]; edge < firstParent[node + 1]; edge++) {
    marks[parents[edge]] = KEPT;
  }
}

/** A node that can be reached only through banned ones needs no ban of its own. */
function bansOf(mdd: Mdd, marks: Uint8Array, firstTick: number, lastTick: number): Ban[] {
  const { levels, cells, firstParent, parents } = mdd;
  const bans: Ban[] = [];
  for (let tick = firstTick; tick <= lastTick; tick++) {
    for (let node = levels[tick + 1]; node < levels[tick]; node++) {
      if (marks[node] !== BANNED) continue;
      let edge = firstParent[node];
      while (edge < firstParent[node + 1] && marks[parents[edge]] === BANNED) edge++;
      if (edge < firstParent[node + 1]) bans.push(cellBan(cells[node], tick));
    }
  }
  return bans;
}
