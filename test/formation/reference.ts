/** Slow, plain answers to compare with. Each gives -1 when there is no plan. */
import type { Drawn } from './boards.js';

function graphOf({ grid: { walls }, pieces, targets }: Drawn) {
  const width = walls[0].length;
  const indexOf = ({ x, y }) => y * width + x;
  const neighbours = [...walls.join('')].map((_, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    const sides = [
      { x: x + 1, y },
      { x: x - 1, y },
      { x, y: y + 1 },
      { x, y: y - 1 },
    ];
    return sides.filter((side) => walls[side.y]?.[side.x] === '.').map(indexOf);
  });
  const wanted = Math.min(pieces.length, targets.length);
  return { neighbours, starts: pieces.map(indexOf), ends: targets.map(indexOf), wanted };
}

/** Breadth-first search over whole boards: one move at a time, or all pieces in each tick. */
export function searchBoards(problem: Drawn, minimize: 'moves' | 'ticks') {
  const { neighbours, starts, ends, wanted } = graphOf(problem);
  const oneMove = (board: number[]) =>
    board.flatMap((cell, i) =>
      neighbours[cell].filter((next) => !board.includes(next)).map((next) => board.with(i, next)),
    );
  const oneTick = (board: number[]) =>
    board.reduce<number[][]>(
      (partials, cell) =>
        partials.flatMap((moved) =>
          [cell, ...neighbours[cell]]
            .filter((next) => !moved.includes(next) && moved[board.indexOf(next)] !== cell)
            .map((next) => [...moved, next]),
        ),
      [[]],
    );
  const keyOf = (board: number[]) => board.reduce((key, cell) => key + 2 ** cell, 0);
  const seen = new Set([keyOf(starts)]);
  for (let layer = [starts], depth = 0; layer.length > 0; depth++) {
    if (layer.some((board) => board.filter((cell) => ends.includes(cell)).length === wanted))
      return depth;
    layer = layer
      .flatMap(minimize === 'moves' ? oneMove : oneTick)
      .filter((board) => !seen.has(keyOf(board)) && seen.add(keyOf(board)));
  }
  return -1;
}

/** The fewest moves within `ticks` ticks, by min-cost flow on the time-expanded grid in full. */
export function fewestMovesWithin(problem: Drawn, ticks: number) {
  const { neighbours, starts, ends, wanted } = graphOf(problem);
  const entry = (cell: number, tick: number) => 2 + 2 * (tick * neighbours.length + cell);
  const arcs = Array.from({ length: entry(0, ticks + 1) }, () => []);
  const link = (from: number, to: number, cost = 0) => {
    const forth = { from, to, cost, open: true, twin: undefined };
    forth.twin = { from: to, to: from, cost: -cost, open: false, twin: forth };
    arcs[from].push(forth);
    arcs[to].push(forth.twin);
  };
  for (const cell of starts) link(0, entry(cell, 0));
  for (const cell of ends) link(entry(cell, ticks) + 1, 1);
  for (let tick = 0; tick <= ticks; tick++) {
    neighbours.forEach((sides, cell) => {
      link(entry(cell, tick), entry(cell, tick) + 1);
      for (const next of tick < ticks ? [cell, ...sides] : [])
        link(entry(cell, tick) + 1, entry(next, tick + 1), next === cell ? 0 : 1);
    });
  }
  let moves = 0;
  for (let unit = 0; unit < wanted; unit++) {
    const cost = arcs.map((_, node) => (node === 0 ? 0 : Infinity));
    const cameBy = arcs.map(() => undefined);
    const queue = [0];
    for (const node of queue) {
      for (const arc of arcs[node]) {
        if (!arc.open || cost[node] + arc.cost >= cost[arc.to]) continue;
        [cost[arc.to], cameBy[arc.to]] = [cost[node] + arc.cost, arc];
        queue.push(arc.to);
      }
    }
    if (cost[1] === Infinity) return -1;
    moves += cost[1];
    for (let arc = cameBy[1]; arc; arc = cameBy[arc.from])
      [arc.open, arc.twin.open] = [false, true];
  }
  return moves;
}
