/** Short ways to write plans by hand, and a plan spelled out tick by tick. */
import { verify } from 'gridmoves';

export const at = (x, y) => ({ x, y });
export const same = (a, b) => a.x === b.x && a.y === b.y;

export const move = (dx, dy, steps = 1, ticksPerStep?) => ({
  kind: 'move',
  dx,
  dy,
  steps,
  ...(ticksPerStep && { ticksPerStep }),
});
export const wait = (ticks) => ({ kind: 'wait', ticks });
export const bounce = (dx, dy, times) => ({ kind: 'bounce', dx, dy, times });

export const STRAIGHT = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];
export const ALL_WAYS = [...STRAIGHT, [1, 1], [1, -1], [-1, 1], [-1, -1]];

const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0);
const movesIn = (leg) => leg.steps ?? 2 * (leg.times ?? 0);
const ticksIn = (leg) => leg.ticks ?? movesIn(leg) * (leg.ticksPerStep ?? 1);

const trackOf = ({ start, startTime = 0, turnTicks, facing = 'east' }, legs) => ({
  start,
  startTime,
  ...(turnTicks > 0 && { facing }),
  legs,
});

/** A solved route with the right arrival for these legs. */
export function routeResult(problem, legs) {
  const arrival = (problem.startTime ?? 0) + sum(legs, ticksIn);
  return { kind: 'route', status: 'solved', arrival, tracks: [trackOf(problem, legs)] };
}

/** A solved board or formation with the right figures, from one list of legs for each piece. */
export function piecesResult(problem, legLists) {
  const starts = problem.rooks ?? problem.pieces;
  return {
    kind: problem.kind,
    status: 'solved',
    moves: sum(legLists, (legs) => sum(legs, movesIn)),
    ticks: legLists.reduce((most, legs) => Math.max(most, sum(legs, ticksIn)), 0),
    tracks: legLists.map((legs, i) => ({ start: starts[i], startTime: 0, legs })),
  };
}

/** The figures are right, and the plan claims to be the best unless given a lower `bound`. */
export function fleetResult({ movers, turnTicks, minimize = 'sumOfCosts' }, legLists, bound?) {
  const costs = legLists.map((legs) =>
    legs
      .slice(0, legs.findLastIndex((leg) => 'dx' in leg && ticksIn(leg) > 0) + 1)
      .reduce((sum, leg) => sum + ticksIn(leg), 0),
  );
  const figures = { sumOfCosts: costs.reduce((a, b) => a + b, 0), ticks: Math.max(0, ...costs) };
  const lowerBound = bound ?? figures[minimize];
  const status = lowerBound === figures[minimize] ? 'solved' : 'feasible';
  const tracks = legLists.map((legs, i) => trackOf({ ...movers[i], turnTicks }, legs));
  return { kind: 'fleet', status, ...figures, lowerBound, tracks };
}

export const fleetOn = (grid, trips, more = {}) => ({
  kind: 'fleet',
  grid,
  movers: trips.map(([x, y, toX, toY]) => ({ start: at(x, y), goal: at(toX, toY) })),
  ...more,
});
export const faultsOf = (problem, ...legLists) =>
  verify(problem, fleetResult(problem, legLists)).violations.map(({ code, tick, piece }) => [
    code,
    tick,
    piece,
  ]);

export const noPlan = (kind, reason) => ({ kind, status: 'impossible', reason, message: 'No.' });

export const codesOf = (problem, result) =>
  verify(problem, result).violations.map(({ code }) => code);

export const PROVED = { valid: true, optimal: 'proved', violations: [] };
export const REFUTED = { valid: true, optimal: 'refuted', violations: [] };
export const UNCHECKED = { valid: true, optimal: 'unchecked', violations: [] };

/** The mover's cell at each tick. */
export function cellsOf(start, legs) {
  const cells = [start];
  const step = (dx, dy) => cells.push(at(cells.at(-1).x + dx, cells.at(-1).y + dy));
  for (const leg of legs) {
    for (let i = 0; i < (leg.ticks ?? 0); i++) step(0, 0);
    for (let i = 0; i < (leg.steps ?? 0); i++) {
      for (let j = 1; j < (leg.ticksPerStep ?? 1); j++) step(0, 0);
      step(leg.dx, leg.dy);
    }
    for (let i = 0; i < (leg.times ?? 0); i++) {
      step(leg.dx, leg.dy);
      step(-leg.dx, -leg.dy);
    }
  }
  return cells;
}

export const isInside = ({ width, height }, { x, y }) =>
  x >= 0 && y >= 0 && x < width && y < height;

export const allCells = ({ width, height }) =>
  Array.from({ length: width * height }, (_, i) => at(i % width, Math.floor(i / width)));

/** Legs of every kind, empty ones too, that keep to the grid. */
export function randomLegs(
  random,
  size,
  start,
  { count, ways = STRAIGHT, longest = 4, plain = false },
) {
  const legs = [];
  for (let i = 0; i < count; i++) {
    const [dx, dy] = random.pick(ways);
    const length = random.between(0, longest);
    const uneven = [move(dx, dy, length, random.between(2, 5)), bounce(dx, dy, length)];
    const leg = random.pick([
      wait(length),
      move(dx, dy, length),
      move(dx, dy),
      ...(plain ? [] : uneven),
    ]);
    if (cellsOf(start, [...legs, leg]).every((cell) => isInside(size, cell))) legs.push(leg);
  }
  return legs;
}
