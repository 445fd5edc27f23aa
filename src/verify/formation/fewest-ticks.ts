/**
 * Whether a legal formation plan has the fewest ticks.
 *
 * Give every cell a node for each tick. Interchangeable pieces can finish by a tick exactly when
 * enough paths that share no node lead from the pieces at tick 0 to the targets then: two that
 * would swap can both wait instead. By Menger's theorem there are too few such paths exactly when
 * too few nodes, a cut, meet them all. A cut is checked in one pass; without one, a maximum flow
 * looks for the paths.
 */
import type { CheckedFormation } from '../../model/kinds/formation.js';
import { readCut } from '../../model/read/result.js';
import { counted, describeCell, grouped } from '../../model/text.js';
import type { Findings, Optimal } from '../findings.js';
import { type Floor, isOn, marksOf } from '../floor.js';
import { BOUNCE, type Motions, REST } from '../pieces/motions.js';
import type { Window } from '../time/windows.js';
import { Wavefront } from '../time/wavefront.js';

/** The most nodes that the flow may hold, and may pass through in all. */
const MOST_NODES = 2 ** 22;
const FLOW_BUDGET = 2 ** 25;

export function neededOf({ pieces, targets }: CheckedFormation): number {
  return Math.min(pieces.length, targets.length);
}

export function settleTicks(
  formation: CheckedFormation,
  motions: Motions,
  floor: Floor,
  cut: unknown,
  findings: Findings,
): Optimal {
  if (cut === undefined) return search(formation, motions, floor, floor.isSmall);
  const nodes = findings.read('bad-certificate', () => readCut(cut, 'certificate.cut'));
  if (!nodes) return 'unchecked';
  const fault = motions.ticks > 0 && faultOfCut(formation, floor, nodes, motions.ticks - 1);
  if (!fault) return 'proved';
  // Either the plan is slow, or the cut is no proof.
  if (search(formation, motions, floor, true) === 'refuted') return 'refuted';
  findings.add('bad-certificate', `The cut ${fault}.`);
  return 'unchecked';
}

function faultOfCut(
  formation: CheckedFormation,
  floor: Floor,
  nodes: ReturnType<typeof readCut>,
  lastTick: number,
): string | undefined {
  const needed = neededOf(formation);
  if (nodes.length >= needed)
    return `holds ${counted(nodes.length, 'cell')}, enough to let all ${grouped(needed)} through`;
  const outside = nodes.find(({ x, y }) => !isOn(floor, x, y));
  if (outside) return `holds ${describeCell(outside)}, which is off the grid`;

  const windows = nodes.map(({ x, y, tick }, index): Window => {
    const cell = y * floor.width + x;
    return { from: cell, to: cell, opens: tick, length: 1, every: 0, rule: 'closure', index };
  });
  const cutAtOnce = new Set(windows.filter(({ opens }) => opens === 0).map(({ to }) => to));
  const starts = formation.pieces.filter((cell) => !cutAtOnce.has(cell));
  const front = new Wavefront(floor, windows, { starts, startTime: 0, wait: true });
  while (front.nextTick <= lastTick) front.advance();
  const target = formation.targets.find((cell) => front.ticksOn(cell) > 0);
  if (target === undefined) return undefined;
  return `leaves a way for a piece to be on ${floor.name(target)} at tick ${grouped(lastTick)}`;
}

function search(
  formation: CheckedFormation,
  motions: Motions,
  floor: Floor,
  atLength: boolean,
): Optimal {
  if (motions.ticks === 0) return 'proved';
  if (hasIdleTick(motions)) return 'refuted';
  if (!atLength) return 'unchecked';
  const { pieces, targets } = formation;
  const bound = Math.max(
    pieces.length <= targets.length ? farthest(pieces, targets, floor) : 0,
    targets.length <= pieces.length ? farthest(targets, pieces, floor) : 0,
  );
  if (motions.ticks === bound) return 'proved';
  // With a bound of 0, the formation stood before anything moved.
  if (bound === 0) return 'refuted';
  if (floor.walls.length * motions.ticks > MOST_NODES) return 'unchecked';
  return new SoonerFlow(formation, motions, floor).settle();
}

/** The most steps that any of `cells` is from the nearest of `sources`. */
function farthest(cells: Int32Array, sources: Int32Array, floor: Floor): number {
  const isWanted = marksOf(cells, floor);
  let most = 0;
  floor.flood(sources, new Uint8Array(isWanted.length), (cell, steps) => {
    if (isWanted[cell]) most = steps;
  });
  return most;
}

/** Whether at some tick surely nothing moves, so that the plan could do without that tick. */
function hasIdleTick({ count, pace, begins, ends, moves, ticks }: Motions): boolean {
  if (moves < ticks) return true;
  const [firsts, lasts]: number[][] = [[], []];
  for (let row = 0; row < count; row++) {
    if (pace[row] === REST) continue;
    firsts.push(begins[row] + (pace[row] === BOUNCE ? 1 : pace[row]));
    lasts.push(ends[row]);
  }
  // Sorted apart, the spans leave a gap exactly where one start comes after the end before it.
  const starts = Float64Array.from([...firsts, ticks + 1]).sort();
  const stops = Float64Array.from([0, ...lasts]).sort();
  return starts.some((start, i) => start > stops[i] + 1);
}

/** Values of `cameFrom` besides a node. */
const UNUSED = -1;
const SOURCE = -2;

/**
 * Paths that end a tick sooner than the plan. Node `tick * cells + cell` takes one path, so it has
 * two sides: `2 * node`, by which a path enters, and `2 * node + 1`, by which it leaves.
 */
class SoonerFlow {
  readonly #formation: CheckedFormation;
  readonly #floor: Floor;
  readonly #isTarget: Uint8Array;
  /** For each node, the one before it on its path. */
  readonly #cameFrom: Int32Array;
  /** For each side, the one from which this round's search came to it. */
  readonly #parent: Int32Array;
  #paths = 0;
  #work = 0;

  /** Begins with the pieces of the plan that are on a target by then. */
  constructor(formation: CheckedFormation, motions: Motions, floor: Floor) {
    const cells = floor.walls.length;
    this.#formation = formation;
    this.#floor = floor;
    this.#isTarget = marksOf(formation.targets, floor);
    this.#cameFrom = new Int32Array(cells * motions.ticks).fill(UNUSED);
    this.#parent = new Int32Array(2 * cells * motions.ticks);
    for (let piece = 0; piece < formation.pieces.length; piece++) {
      const way = motions.cellsOf(piece, motions.ticks - 1, floor.width);
      if (!this.#isTarget[way[motions.ticks - 1]]) continue;
      this.#paths++;
      way.forEach((cell, tick) => {
        this.#cameFrom[tick * cells + cell] =
          tick > 0 ? (tick - 1) * cells + way[tick - 1] : SOURCE;
      });
    }
  }

  settle(): Optimal {
    for (let before = -1; this.#paths < neededOf(this.#formation);) {
      if (this.#paths === before) return 'proved';
      if (this.#work > FLOW_BUDGET) return 'unchecked';
      before = this.#paths;
      this.#parent.fill(UNUSED);
      this.#work += this.#parent.length / 16;
      for (const piece of this.#formation.pieces) {
        if (this.#cameFrom[piece] === UNUSED) this.#searchFrom(piece);
      }
    }
    return 'refuted';
  }

  /** Depth first, for an augmenting path through sides that this round has not seen. */
  #searchFrom(piece: number): void {
    const [cameFrom, parent] = [this.#cameFrom, this.#parent];
    const cells = this.#floor.walls.length;
    const stack: number[] = [];
    let side = SOURCE;
    const offer = (next: number): void => {
      if (parent[next] !== UNUSED) return;
      parent[next] = side;
      stack.push(next);
    };
    const offerStep = (to: number, from: number): void => {
      const next = (side >> 1) + cells + to - from;
      if (cameFrom[next] !== side >> 1) offer(2 * next);
    };
    for (offer(2 * piece); stack.length > 0; this.#work++) {
      side = stack.pop() as number;
      const node = side >> 1;
      const cell = node % cells;
      if (side % 2 === 0) {
        if (cameFrom[node] === UNUSED) offer(side + 1);
        else if (cameFrom[node] !== SOURCE) offer(2 * cameFrom[node] + 1);
      } else if (node + cells < cameFrom.length) {
        if (cameFrom[node] !== UNUSED) offer(side - 1);
        offerStep(cell, cell);
        this.#floor.forEachStep(cell, offerStep);
      } else if (this.#isTarget[cell]) {
        return this.#augment(side);
      }
    }
  }

  #augment(end: number): void {
    this.#paths++;
    for (let side = end; side !== SOURCE; side = this.#parent[side]) {
      if (side % 2 === 1) continue;
      const parent = this.#parent[side];
      if (parent === SOURCE) this.#cameFrom[side >> 1] = SOURCE;
      else this.#cameFrom[side >> 1] = parent === side + 1 ? UNUSED : parent >> 1;
    }
  }
}
