/**
 * LaCAM (Okumura, 2023): depth-first search over configurations, where PIBT makes one successor at
 * a time. When a configuration is met again, its next successor has the first movers' moves fixed,
 * in every combination in turn. In the end all successors are made, so the search is complete.
 *
 * With time rules a configuration carries its tick, and past the last one-off change its phase.
 */
import { firstDirection } from '../../model/grid/directions.js';
import type { Instance } from '../instance.js';
import type { TimedPath } from '../../timed/path.js';
import type { Random } from '../../search/random.js';
import type { Guide } from './guide.js';
import { type GuidanceStyle, LocalGuidance } from './local-guidance.js';
import { Pibt } from './pibt.js';

const MOST_BYTES = 2 ** 29;
const BYTES_A_NODE = 500;

interface Node {
  readonly cells: Int32Array;
  readonly tick: number;
  readonly parent: Node | undefined;
  /** The movers by priority: the longest off its goal first. */
  readonly order: Int32Array;
  /** The next with the same hash. */
  readonly twin: Node | undefined;
  /** Which of its moves each of the first movers makes next time; absent once all are tried. */
  fixed: number[] | undefined;
  readonly salt: number;
}

export interface LacamSetup {
  readonly guide: Guide;
  readonly guidance?: GuidanceStyle;
  /** The movers by priority at the start. */
  readonly order: Int32Array;
  readonly random: Random;
  /** All movers wait on their starts until this tick. */
  readonly delay?: number;
  /** Give up after this many successors that bring the movers no nearer than they have been. */
  readonly patience: number;
}

export interface LacamEnd {
  readonly outcome: 'found' | 'exhausted' | 'gave-up';
  /** To the goals, or else as near to them as the movers came. */
  readonly paths: TimedPath[];
}

/** The work of making one successor. */
export function statesATick(movers: number): number {
  return 3 * movers + 20;
}

export function* lacam(instance: Instance, setup: LacamSetup): Generator<void, LacamEnd, void> {
  const { graph, goals, timetable, budget } = instance;
  const { guide, random, delay = 0 } = setup;
  const count = goals.length;
  const parts = { graph, guide, goals, random, timetable };
  const pibt = new Pibt(parts);
  const guidance = setup.guidance && new LocalGuidance(parts, setup.guidance);
  pibt.advice = guidance?.advice;
  const lastVisit = goals.reduce(
    (last, goal) => Math.max(last, timetable?.freeForGoodFrom(goal) ?? 0),
    0,
  );
  const settled = timetable?.settled ?? 0;
  const period = timetable?.period ?? 1;
  const phaseOf = (tick: number): number =>
    tick < settled ? tick : settled + ((tick - settled) % period);

  // Each move that is looked at costs a look at the timetable too.
  const pace = timetable ? 2 : 1;

  const explored = new Map<number, Node>();
  let bytes = 0;
  const nodeOf = (cells: Int32Array, tick: number, parent?: Node): Node => {
    const phase = phaseOf(tick);
    const hash = hashOf(cells, phase);
    const twin = explored.get(hash);
    for (let known = twin; known; known = known.twin) {
      if (phaseOf(known.tick) === phase && areEqual(known.cells, cells)) return known;
    }
    const both = new Int32Array(2 * count);
    both.set(cells);
    const order = both.subarray(count);
    reorder(order, parent?.order ?? setup.order, setup.order, cells, goals);
    const node = {
      cells: both.subarray(0, count),
      tick,
      parent,
      order,
      twin,
      fixed: [],
      salt: random.bits(),
    };
    explored.set(hash, node);
    bytes += BYTES_A_NODE + both.byteLength;
    return node;
  };

  const root = nodeOf(instance.starts, delay);
  const open = [root];
  let [nearest, leastDistance, lastProgress] = [root, Infinity, 0];
  for (let made = 0; open.length > 0; made++) {
    const node = open[open.length - 1];
    if (node.tick >= lastVisit && areEqual(node.cells, goals))
      return { outcome: 'found', paths: yield* pathsTo(node) };
    if (made - lastProgress > setup.patience || bytes > MOST_BYTES)
      return { outcome: 'gave-up', paths: yield* pathsTo(nearest) };
    if (node.fixed === undefined) {
      open.pop();
      continue;
    }
    budget.take(guide.follow(node.cells) + pace * statesATick(count));
    if (made % 8 === 0 && setup.patience < Infinity) {
      const distance = node.cells.reduce(
        (sum, cell, mover) => sum + guide.distance(mover, cell),
        0,
      );
      if (distance < leastDistance) [nearest, leastDistance, lastProgress] = [node, distance, made];
    }
    if (guidance) {
      guidance.advance(node.cells);
      for (let i = 0; i < count; i++) {
        const mover = node.order[i];
        budget.take(pace * guidance.mend(mover, node.cells[mover], node.tick));
        if (i % 64 === 63) yield;
      }
    }
    if (makeSuccessor(pibt, node)) {
      const next = nodeOf(pibt.to, node.tick + 1, node);
      const isLost = next.parent !== node && random.below(1000) === 0;
      open.push(isLost ? root : next);
    } else if (timetable && random.below(4) === 0) {
      // A mover that time rules have cornered took a wrong turn some ticks ago.
      open.push(ancestorOf(node, 1 + random.below(8)));
    }
    yield;
  }
  return { outcome: 'exhausted', paths: [] };
}

/** Leaves the node's next successor in `pibt.to`, if its fixed moves allow one. */
function makeSuccessor(pibt: Pibt, node: Node): boolean {
  const { cells, order } = node;
  const fixed = node.fixed as number[];
  pibt.begin(cells, node.tick);
  const choices = fixed.map((_, i) => listOf(pibt.movesFrom(cells[order[i]])));
  const clash = fixed.findIndex((choice, i) => {
    const moves = choices[i];
    return (
      moves.length === 0 || !pibt.fix(order[i], moves[(choice + node.salt + i) % moves.length])
    );
  });
  const isMade = clash < 0 && pibt.moveAll(order);
  pibt.end();

  // Count on like an odometer, past every combination that begins with the clash.
  let digit = clash < 0 ? fixed.length - 1 : clash;
  fixed.fill(0, digit + 1);
  while (digit >= 0 && ++fixed[digit] >= choices[digit].length) fixed[digit--] = 0;
  if (digit < 0) fixed.push(0);
  if (fixed.length > cells.length) node.fixed = undefined;
  return isMade;
}

function ancestorOf(node: Node, generations: number): Node {
  return generations > 0 && node.parent ? ancestorOf(node.parent, generations - 1) : node;
}

function listOf(moves: number): number[] {
  const list: number[] = [];
  for (let left = moves; left !== 0; left &= left - 1) list.push(firstDirection(left));
  return list;
}

/** Movers off their goals keep their order; the rest go to the back, in their first order. */
function reorder(
  order: Int32Array,
  before: Int32Array,
  first: Int32Array,
  cells: Int32Array,
  goals: Int32Array,
): void {
  let next = 0;
  for (let i = 0; i < order.length; i++) {
    if (cells[before[i]] !== goals[before[i]]) order[next++] = before[i];
  }
  for (let i = 0; i < order.length; i++) {
    if (cells[first[i]] === goals[first[i]]) order[next++] = first[i];
  }
}

function hashOf(cells: Int32Array, phase: number): number {
  let hash = phase | 0;
  for (let mover = 0; mover < cells.length; mover++) {
    hash = Math.imul(hash ^ cells[mover], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash >> 2;
}

function areEqual(a: Int32Array, b: Int32Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

function* pathsTo(last: Node): Generator<void, TimedPath[], void> {
  const nodes: Node[] = [];
  for (let node: Node | undefined = last; node; node = node.parent) nodes.push(node);
  nodes.reverse();
  const paths: TimedPath[] = [];
  for (let mover = 0; mover < last.cells.length; mover++) {
    paths.push(pathOf(mover, nodes));
    if (mover % 64 === 63) yield;
  }
  return paths;
}

function pathOf(mover: number, nodes: readonly Node[]): TimedPath {
  const cells = [nodes[0].cells[mover]];
  const ticks = [0];
  for (const node of nodes) {
    if (node.cells[mover] === cells[cells.length - 1]) continue;
    cells.push(node.cells[mover]);
    ticks.push(node.tick);
  }
  return { cells, ticks };
}
