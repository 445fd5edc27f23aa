/** A plain sentence for each event. Its length does not grow with the input. */
import { counted, directionOf, grouped, pair } from '../model/text.js';
import type {
  Axis,
  BruteForceEvent,
  DijkstraEvent,
  GreedyEvent,
  PeaceEvent,
  SumEvent,
} from './steps.js';

const LONGEST_LIST = 12;

function listed(values: readonly number[]): string {
  const shown = values.slice(0, LONGEST_LIST).join(', ');
  const more = values.length - LONGEST_LIST;
  return more > 0 ? `${shown} and ${grouped(more)} more` : shown;
}

// Not `counted`: its commas could pass for those of the lists that stand beside it.
function inMoves(count: number): string {
  return count === 1 ? '1 move' : `${count} moves`;
}

export function describeDijkstra(event: DijkstraEvent): string {
  switch (event.kind) {
    case 'start':
      return `Start on ${pair(event.cell)} at tick 0; the goal is ${pair(event.goal)}.`;
    case 'boxed-in': {
      const exits = event.neighbours.map(
        ({ cell, opensAt }) => `${pair(cell)} opens at ${opensAt}`,
      );
      return `The start is boxed in: ${exits.join(' and ')}, so no step is possible at tick 1 and the answer is -1.`;
    }
    case 'take':
      return `Take ${pair(event.cell)} from the queue: its earliest arrival is tick ${event.tick}.`;
    case 'neighbour':
      return `${pair(event.cell)} ${describeWait(event)}: ${describeOffer(event)}.`;
    case 'done':
      return `The goal has left the queue, so the answer is ${event.answer}.`;
  }
}

type NeighbourEvent = Extract<DijkstraEvent, { kind: 'neighbour' }>;

function describeWait({ opensAt, wait, parity }: NeighbourEvent): string {
  if (wait === 0) return 'is open in time';
  const correction = parity === 0 ? 'an even wait fits' : 'an odd wait takes 1 more';
  return `opens at ${opensAt}, so tick ${opensAt - wait} is ${wait} too early; ${correction}`;
}

function describeOffer({ arrival, queued }: NeighbourEvent): string {
  return `${queued ? 'queue it' : 'already queued'} for tick ${arrival}`;
}

export function describeGreedy(event: GreedyEvent): string {
  switch (event.kind) {
    case 'conflicts': {
      const { axis, crowded, empty } = event;
      if (crowded.length === 0) return `No two rooks share a ${axis}.`;
      return `Rooks share ${lineSet(axis, crowded)}, while ${lineSet(axis, empty)} ${empty.length === 1 ? 'is' : 'are'} empty.`;
    }
    case 'sort':
      if (event.lines.length === 0) return `There are no ${event.axis}s to sort.`;
      return `Sorted, the rooks' ${event.axis}s are ${listed(event.lines)}.`;
    case 'match': {
      const { rook, axis, from, to, moves, total } = event;
      if (moves === 0) return `Rook ${rook} keeps ${axis} ${to}.`;
      return `Rook ${rook} goes from ${axis} ${from} to ${axis} ${to}: ${inMoves(moves)}, ${total} in all.`;
    }
    case 'slide': {
      const { rook, from, to, moves } = event;
      return `Slide rook ${rook} ${directionOf(from, to)} from ${pair(from)} to ${pair(to)}: ${inMoves(moves)}.`;
    }
    default:
      return describeEnding(event);
  }
}

function lineList(axis: Axis, lines: readonly number[]): string {
  return `${axis}${lines.length === 1 ? '' : 's'} ${listed(lines)}`;
}

function lineSet(axis: Axis, lines: readonly number[]): string {
  return lineList(axis, lines).replace(/, (\d+)$/, ' and $1');
}

export function describeBruteForce(event: BruteForceEvent): string {
  switch (event.kind) {
    case 'axis': {
      const { axis, lines, assignments } = event;
      if (lines.length === 0) return `There are no ${axis}s to give out.`;
      return `The rooks stand on ${lineList(axis, lines)}, and there ${assignments === 1 ? 'is' : 'are'} ${counted(assignments, 'way')} to give each a ${axis} of its own.`;
    }
    case 'try': {
      const verdict = event.improved ? 'the best so far' : `no better than ${event.best}`;
      return `Try ${assignment(event)}: ${inMoves(event.moves)}, ${verdict}.`;
    }
    case 'best':
      return `The best choice is ${assignment(event)}, at ${inMoves(event.moves)}.`;
    default:
      return describeEnding(event);
  }
}

function assignment({ axis, targets }: { axis: Axis; targets: number[] }): string {
  return targets.length === 0 ? `no ${axis}s` : lineList(axis, targets);
}

function describeEnding(event: SumEvent | PeaceEvent): string {
  return event.kind === 'sum'
    ? `Add the moves for the rows and for the columns: ${event.rowMoves} + ${event.columnMoves} = ${event.answer}.`
    : `Each row and each column has one rook after ${inMoves(event.answer)}.`;
}
