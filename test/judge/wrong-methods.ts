/** Methods that a learner might believe in. Each is right on many inputs, and wrong on some. */

const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const isBoxedIn = (grid) => grid[0][1] > 1 && grid[1][0] > 1;
const isLast = (grid, row, column) => row === grid.length - 1 && column === grid[0].length - 1;
const toGo = (grid, row, column) => grid.length + grid[0].length - 2 - row - column;
const rightArrival = (time, opens) => Math.max(time + 1, opens + ((opens - time + 1) & 1));

function neighbours(grid, row, column, sides = SIDES) {
  return sides.map(([r, c]) => [row + r, column + c]).filter(([r, c]) => grid[r]?.[c] >= 0);
}

/** Dijkstra's method, which is right until one of its parts is changed. */
export function search({
  boxed = isBoxedIn,
  arrival = rightArrival as (time, opens, row?, column?) => number,
  priority = ((time) => time) as (time, grid, row, column, order) => number,
  key = (grid, row, column) => row * grid[0].length + column,
  sides = SIDES,
  marksOnPush = false,
  allows = (() => true) as (grid, time, row, column) => boolean,
  widest = Infinity,
} = {}) {
  return (grid) => {
    if (boxed(grid)) return -1;
    const seen = new Set(marksOnPush ? [key(grid, 0, 0)] : []);
    let order = 0;
    const queue = [[0, 0, 0, 0]];
    while (queue.length > 0) {
      const [, time, row, column] = queue.sort((a, b) => a[0] - b[0]).shift()!;
      queue.length = Math.min(queue.length, widest);
      if (isLast(grid, row, column)) return time;
      if (!marksOnPush && seen.has(key(grid, row, column))) continue;
      seen.add(key(grid, row, column));
      for (const [r, c] of neighbours(grid, row, column, sides)) {
        if (seen.has(key(grid, r, c)) || !allows(grid, time, r, c)) continue;
        if (marksOnPush) seen.add(key(grid, r, c));
        const next = arrival(time, grid[r][c], r, c);
        queue.push([priority(next, grid, r, c, ++order), next, r, c]);
      }
    }
    return -1;
  };
}

/** The arrival of a mover that sets out at `start` and never waits again; -1 if it is stopped. */
function flood(grid, start) {
  const at = grid.map((row) => row.map(() => -1));
  at[0][0] = start;
  const queue = [[0, 0]];
  for (const [row, column] of queue) {
    for (const [r, c] of neighbours(grid, row, column)) {
      if (at[r][c] >= 0 || grid[r][c] > at[row][column] + 1) continue;
      at[r][c] = at[row][column] + 1;
      queue.push([r, c]);
    }
  }
  return at.at(-1).at(-1);
}

/** Bisects for the first start that gets through, as if every later one did, and arrived later. */
function bisected(highest, { keepsBest = false } = {}) {
  return (grid) => {
    if (isBoxedIn(grid)) return -1;
    let [low, high, best] = [0, highest(grid), Infinity];
    while (low < high) {
      const middle = (low + high) >> 1;
      const arrival = flood(grid, 2 * middle);
      if (arrival >= 0) [high, best] = [middle, Math.min(best, arrival)];
      else low = middle + 1;
    }
    return Math.min(flood(grid, 2 * low), keepsBest ? best : Infinity);
  };
}

/** So many sweeps down the grid and back up, as if the times had then settled. */
function swept(rounds) {
  return (grid) => {
    if (isBoxedIn(grid)) return -1;
    const at = grid.map((row) => row.map(() => Infinity));
    at[0][0] = 0;
    const cells = grid.flatMap((row, r) => row.map((_, c) => [r, c]));
    for (let sweep = 0; sweep < 2 * rounds; sweep++, cells.reverse())
      for (const [row, column] of cells)
        for (const [r, c] of neighbours(grid, row, column))
          if (at[r][c] < Infinity)
            at[row][column] = Math.min(at[row][column], rightArrival(at[r][c], grid[row][column]));
    return at.at(-1).at(-1);
  };
}

const latestOf = (grid) => Math.max(...grid.flat());
const withParity = (grid, time) => time + ((time + toGo(grid, 0, 0)) & 1);

export const WRONG_TIMES = {
  'bisects on the start, up to the limit': bisected(() => 50_001),
  'bisects on the start, up to twice the limit': bisected(() => 100_000),
  'bisects on the start, up to the latest cell': bisected(latestOf),
  'bisects on the start, up to half the latest cell': bisected((grid) => (latestOf(grid) + 1) >> 1),
  'bisects on the start, and keeps the best that it saw': bisected(() => 50_001, {
    keepsBest: true,
  }),
  'takes the first start that gets through': (grid) => {
    if (isBoxedIn(grid)) return -1;
    let start = 0;
    while (flood(grid, start) < 0) start += 2;
    return flood(grid, start);
  },
  'greedy for the cell that opens first': search({ priority: (_, grid, r, c) => grid[r][c] }),
  'greedy for the cell nearest the end': search({
    priority: (time, grid, r, c) => toGo(grid, r, c) * 1e6 + time,
  }),
  'A* that trusts its estimate twice over': search({
    priority: (time, grid, r, c) => time + 2 * toGo(grid, r, c),
  }),
  'A* that marks a cell when it is queued': search({
    priority: (time, grid, r, c) => time + toGo(grid, r, c),
    marksOnPush: true,
  }),
  'breadth first, each cell once': search({
    priority: (_t, _g, _r, _c, order) => order,
    marksOnPush: true,
  }),
  'depth first, each cell once': search({ priority: (_t, _g, _r, _c, order) => -order }),
  'queues by opening time, and marks a cell when it is queued': search({
    priority: (_, grid, r, c) => grid[r][c],
    marksOnPush: true,
  }),
  'keeps only the best eight in its queue': search({ widest: 8 }),
  'never goes up': search({ sides: [SIDES[0], SIDES[1], SIDES[3]] }),
  'never goes left': search({ sides: SIDES.slice(0, 3) }),
  'never waits': search({ allows: (grid, time, r, c) => grid[r][c] <= time + 1 }),
  'cannot wait beside the first cell': search({
    allows: (grid, time, r, c) => time > 0 || grid[r][c] <= 1,
  }),
  'parity the wrong way round': search({
    arrival: (time, opens) => Math.max(time + 1, opens + ((opens - time) & 1)),
  }),
  'parity of the opening time alone': search({
    arrival: (time, opens) => Math.max(time + 1, opens | 1),
  }),
  'parity of the row alone': search({
    arrival: (time, opens, row) => Math.max(time + 1, opens + ((opens + row) & 1)),
  }),
  'a wait always costs a tick more': search({
    arrival: (time, opens) => (opens > time + 1 ? opens + 1 : time + 1),
  }),
  'rounds the bounces down': search({
    arrival: (time, opens) => time + 1 + 2 * Math.max(0, (opens - time - 1) >> 1),
  }),
  'bounces once too often': search({
    arrival: (time, opens) =>
      opens > time + 1 ? time + 3 + 2 * ((opens - time - 1) >> 1) : time + 1,
  }),
  'a cell must be open before the step begins': search({
    arrival: (time, opens) => rightArrival(time, opens && opens + 1),
  }),
  'boxed in by either neighbour': search({ boxed: (grid) => grid[0][1] > 1 || grid[1][0] > 1 }),
  'boxed in unless a neighbour is 0': search({ boxed: (grid) => grid[0][1] > 0 && grid[1][0] > 0 }),
  'boxed in only above 2': search({ boxed: (grid) => grid[0][1] > 2 && grid[1][0] > 2 }),
  'numbers the cells by the count of rows': search({ key: (grid, r, c) => r * grid.length + c }),
  'names a cell by joining its row and column': search({ key: (_, r, c) => `${r}${c}` as never }),
  'keeps ticks in 16 bits': search({
    arrival: (time, opens) => rightArrival(time, opens) & 0xffff,
  }),
  'takes the limit on cells for one on the answer': search({
    allows: (grid, time, r, c) => rightArrival(time, grid[r][c]) <= 100_001,
  }),
  'the latest cell of the best route, or the distance': (grid) => {
    const latest = search({ arrival: (time, opens) => Math.max(time, opens) })(grid);
    return latest < 0 ? -1 : withParity(grid, Math.max(latest, toGo(grid, 0, 0)));
  },
  'one sweep down and back': swept(1),
  'two sweeps down and back': swept(2),
  'three sweeps down and back': swept(3),
};

const ascending = (numbers) => numbers.toSorted((a, b) => a - b);
const linesOf = (rooks, axis) => rooks.map((rook) => rook[axis]);
const onEachAxis = (cost) => (rooks) => cost(linesOf(rooks, 0)) + cost(linesOf(rooks, 1));
const toRanks = (lines) => sum(ascending(lines).map((line, rank) => Math.abs(line - rank)));
const emptyAmong = (lines) => [...lines.keys()].filter((line) => !lines.includes(line));
const sparesAmong = (lines) => lines.filter((line, i) => lines.indexOf(line) < i);

/** Each takes the nearest of the lines still free. `tie` is below 0 to prefer the higher. */
function toNearest(movers, lines, tie = 1) {
  const free = [...lines];
  return sum(
    movers.map((from) => {
      free.sort((a, b) => Math.abs(a - from) - Math.abs(b - from) || tie * (a - b));
      return Math.abs(free.shift() - from);
    }),
  );
}

function closestPairsFirst(lines) {
  const [spares, empty] = [sparesAmong(lines), emptyAmong(lines)];
  let moves = 0;
  while (spares.length > 0) {
    const pairs = spares.flatMap((from, i) => empty.map((to, j) => [Math.abs(from - to), i, j]));
    const [distance, i, j] = pairs.reduce((a, b) => (b[0] < a[0] ? b : a));
    moves += distance;
    spares.splice(i, 1);
    empty.splice(j, 1);
  }
  return moves;
}

/** How many more rooks than lines there are, up to each line. */
function surpluses(lines) {
  return [...lines.keys()].map((last) => lines.filter((line) => line <= last).length - last - 1);
}

export const WRONG_MOVES = {
  'each rook takes the nearest free line': onEachAxis((lines) => toNearest(lines, lines.keys())),
  'in order, each takes the nearest free line': onEachAxis((lines) =>
    toNearest(ascending(lines), lines.keys()),
  ),
  'each spare rook takes the nearest empty line': onEachAxis((lines) =>
    toNearest(sparesAmong(lines), emptyAmong(lines)),
  ),
  'in order, each spare rook takes the nearest empty line': onEachAxis((lines) =>
    toNearest(ascending(sparesAmong(lines)), emptyAmong(lines)),
  ),
  'the same, with ties to the higher line': onEachAxis((lines) =>
    toNearest(ascending(sparesAmong(lines)), emptyAmong(lines), -1),
  ),
  'each empty line takes the nearest spare rook': onEachAxis((lines) =>
    toNearest(emptyAmong(lines), sparesAmong(lines)),
  ),
  'the closest spare rook and empty line first': onEachAxis(closestPairsFirst),
  'the last spare rook fills the first empty line': onEachAxis((lines) =>
    sum(
      ascending(sparesAmong(lines))
        .reverse()
        .map((from, i) => Math.abs(from - emptyAmong(lines)[i])),
    ),
  ),
  'spare rooks fill the empty lines in the order given': onEachAxis((lines) =>
    sum(sparesAmong(lines).map((from, i) => Math.abs(from - emptyAmong(lines)[i]))),
  ),
  'one move for each empty line': onEachAxis((lines) => emptyAmong(lines).length),
  'one move for each rook out of place': onEachAxis(
    (lines) => ascending(lines).filter((line, rank) => line !== rank).length,
  ),
  'moves up cancel moves down': onEachAxis((lines) =>
    Math.abs(sum(lines) - sum([...lines.keys()])),
  ),
  'rooks only move down': onEachAxis((lines) =>
    sum(surpluses(lines).map((extra) => Math.max(0, extra))),
  ),
  'rooks all move one way, whichever it is': onEachAxis((lines) =>
    Math.max(
      ...[1, -1].map((way) => sum(surpluses(lines).map((extra) => Math.max(0, way * extra)))),
    ),
  ),
  'a line passes on at most one rook': onEachAxis(
    (lines) => surpluses(lines).filter(Boolean).length,
  ),
  'a line holds at most two rooks': onEachAxis((lines) =>
    toRanks(
      lines.filter((line, i) => lines.slice(0, i).filter((other) => other === line).length < 2),
    ),
  ),
  'the board wraps round': onEachAxis((lines) =>
    Math.min(
      ...surpluses(lines).map((shift) =>
        sum(surpluses(lines).map((extra) => Math.abs(extra - shift))),
      ),
    ),
  ),
  'any run of lines will do, even off the board': onEachAxis((lines) =>
    Math.min(...[-1, 0, 1].map((shift) => toRanks(lines.map((line) => line + shift)))),
  ),
  'one pass of swaps sorts the lines': onEachAxis((given) => {
    const lines = [...given];
    for (let i = 1; i < lines.length; i++)
      if (lines[i - 1] > lines[i]) [lines[i - 1], lines[i]] = [lines[i], lines[i - 1]];
    return sum(lines.map((line, rank) => Math.abs(line - rank)));
  }),
  'parity: a move may be diagonal': (rooks) =>
    Math.max(toRanks(linesOf(rooks, 0)), toRanks(linesOf(rooks, 1))),
  'parity: the moves come in pairs': (rooks) => onEachAxis(toRanks)(rooks) & ~1,
  'peaceful as soon as the rows differ': (rooks) =>
    emptyAmong(linesOf(rooks, 0)).length === 0 ? 0 : onEachAxis(toRanks)(rooks),
  'the better of the two diagonals': (rooks) => {
    const sorted = rooks.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
    const cost = (columnOf) =>
      sum(sorted.map(([row, column], i) => Math.abs(row - i) + Math.abs(column - columnOf(i))));
    return Math.min(
      cost((i) => i),
      cost((i) => rooks.length - 1 - i),
    );
  },
  'a rook that has moved for its row is not moved again': (rooks) => {
    const moved = new Set(
      rooks.toSorted((a, b) => a[0] - b[0]).filter(([row], rank) => row !== rank),
    );
    const byColumn = rooks.toSorted((a, b) => a[1] - b[1]);
    return (
      toRanks(linesOf(rooks, 0)) +
      sum(byColumn.map((rook, rank) => (moved.has(rook) ? 0 : Math.abs(rook[1] - rank))))
    );
  },
};
