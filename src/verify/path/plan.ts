/** Paths: each line between waypoints is followed cell by cell, and its cost added up. */
import { directionOf } from '../../model/grid/directions.js';
import { unexpected } from '../../model/errors.js';
import { type GridData, terrainOf } from '../../model/grid/data.js';
import type { CheckedPath } from '../../model/kinds/path.js';
import { PATH_KEYS, readWaypoints } from '../../model/read/result.js';
import { type Fields, keyPath, readFields } from '../../model/read/values.js';
import type { Waypoint } from '../../model/result-types.js';
import { counted, describeCell } from '../../model/text.js';
import type { Findings, Optimal } from '../findings.js';
import { Floor, isOn, isSearchable } from '../floor.js';
import type { Claim } from '../read-result.js';
import { costOfTurn, firstHeadingOf, settle, stepCost, TOLERANCE, type Walk } from './optimum.js';

/** Up to this many goals, measuring to each one beats a search of the whole grid. */
const FEW_GOALS = 16;

export function checkPath(problem: CheckedPath, claim: Claim, findings: Findings): Optimal {
  const floor = new Floor(positionsOf(problem), problem.diagonals);
  const walk = follow(floor, problem, claim, '', findings);
  if (!walk) return 'unchecked';
  const stepsToGoal = stepsToGoalOf(problem);
  const isGoal = (cell: number): boolean => stepsToGoal(cell) <= problem.within;
  if (!isGoal(walk.end)) {
    const steps = counted(stepsToGoal(walk.end), 'step');
    const message = `The path ends on ${floor.name(walk.end)}, ${steps} from the nearest goal.`;
    findings.add('unfinished', message, { cell: floor.cellAt(walk.end) });
  }
  if (findings.any) return 'unchecked';
  if (walk.cost === 0) return 'proved';
  return isSearchable(floor.walls.length) ? settle(problem, floor, walk, isGoal) : 'unchecked';
}

export function checkNoPath(problem: CheckedPath, claim: Claim, findings: Findings): Optimal {
  const floor = new Floor(positionsOf(problem), problem.diagonals);
  const stepsToGoal = stepsToGoalOf(problem);
  let nearest = problem.start;
  let fewestSteps = Infinity;
  floor.flood([problem.start], new Uint8Array(floor.walls.length), (cell) => {
    const steps = stepsToGoal(cell);
    if (steps < fewestSteps) [nearest, fewestSteps] = [cell, steps];
  });
  if (fewestSteps <= problem.within)
    return findings.notImpossible(`a path leads to ${floor.name(nearest)}`);
  if (!problem.closest && claim.closest === undefined) return 'proved';

  const closest = findings.read('malformed-result', () =>
    readFields(claim.closest, 'closest', PATH_KEYS),
  );
  const walk = closest && follow(floor, problem, closest, 'closest', findings);
  if (!walk || findings.any) return 'unchecked';
  if (stepsToGoal(walk.end) > fewestSteps) return 'refuted';
  return settle(problem, floor, walk, (cell) => stepsToGoal(cell) === fewestSteps);
}

/** The grid on which a one-cell mover goes as this one does: each cell is the worst that it covers. */
function positionsOf({ grid, size }: CheckedPath): GridData {
  if (size === 1) return grid;
  const { width, height } = grid.size;
  const walls = grid.terrain.walls.slice();
  const costs = grid.terrain.costs?.slice();
  for (const values of costs ? [walls, costs] : [walls]) {
    // Each pass joins two squares that overlap or touch, and so up to doubles the side.
    for (let side = 1; side < size; side *= 2) {
      const shift = Math.min(side, size - side);
      for (const gap of [shift, shift * width]) {
        for (let cell = 0; cell + gap < values.length; cell++)
          values[cell] = Math.max(values[cell], values[cell + gap]);
      }
    }
  }
  for (let y = 0; y < height; y++)
    walls.fill(1, y * width + (y + size > height ? 0 : width - size + 1), (y + 1) * width);
  return { ...grid, terrain: terrainOf({ walls, costs }) };
}

/** The steps from a cell to the nearest goal, as if the grid had no walls. */
function stepsToGoalOf({ grid, goals, diagonals }: CheckedPath): (cell: number) => number {
  const { width, height } = grid.size;
  if (goals.length > FEW_GOALS) {
    const empty = { ...grid, terrain: terrainOf({ walls: new Uint8Array(width * height) }) };
    const stepsAt = new Int32Array(width * height);
    new Floor(empty, diagonals).flood(goals, new Uint8Array(width * height), (cell, steps) => {
      stepsAt[cell] = steps;
    });
    return (cell) => stepsAt[cell];
  }
  return (cell) => {
    let fewest = Infinity;
    for (const goal of goals) {
      const across = Math.abs((cell % width) - (goal % width));
      const down = Math.abs(Math.floor(cell / width) - Math.floor(goal / width));
      fewest = Math.min(fewest, diagonals === 'never' ? across + down : Math.max(across, down));
    }
    return fewest;
  };
}

/** Reports what is wrong with a path's steps and cost. Nothing if it cannot be followed. */
function follow(
  floor: Floor,
  problem: CheckedPath,
  path: Fields,
  name: string,
  findings: Findings,
): Walk | undefined {
  const waypoints = findings.read('malformed-track', () => {
    const cells = readWaypoints(path.waypoints, keyPath(name, 'waypoints'));
    if (cells.length > 0) return cells;
    throw unexpected(keyPath(name, 'waypoints'), 'at least the start', cells);
  });
  if (!waypoints || !checkLines(waypoints, floor, problem.start, findings)) return undefined;

  let [cell, cost, turns, heading] = [problem.start, 0, 0, firstHeadingOf(problem)];
  // The first line, and one after a link, may cost a turn but is not counted as one.
  let isFresh = true;
  for (let i = 1; i < waypoints.length && !findings.full; i++) {
    const { x, y, link } = waypoints[i];
    const end = y * floor.width + x;
    if (link !== undefined) {
      [cell, cost, isFresh] = [end, cost + floor.terrain.links![link].cost, true];
    } else if (cell !== end) {
      const dx = Math.sign(x - waypoints[i - 1].x);
      const dy = Math.sign(y - waypoints[i - 1].y);
      const direction = directionOf(dx, dy);
      if (!isFresh && heading !== direction) turns++;
      cost += costOfTurn(problem, heading, direction);
      [heading, isFresh] = [direction, false];
      while (cell !== end && !findings.full) {
        const next = cell + dy * floor.width + dx;
        floor.checkStep(cell, next, findings);
        cost += stepCost(floor, next, dx !== 0 && dy !== 0);
        cell = next;
      }
    }
  }
  const isRight =
    Number.isFinite(cost) &&
    typeof path.cost === 'number' &&
    Math.abs(path.cost - cost) <= cost * TOLERANCE;
  if (!isRight) findings.wrongFigure(keyPath(name, 'cost'), path.cost, cost);
  return { end: cell, cost, turns };
}

/** False unless the waypoints begin at the start, lie on the grid and line up or are linked. */
function checkLines(
  waypoints: Waypoint[],
  floor: Floor,
  start: number,
  findings: Findings,
): boolean {
  let previous = floor.cellAt(start);
  if (waypoints[0].x !== previous.x || waypoints[0].y !== previous.y) {
    const message = `The start is ${floor.name(start)}, but the path begins on ${describeCell(waypoints[0])}.`;
    findings.add('wrong-start', message, { cell: previous });
    return false;
  }
  for (const waypoint of waypoints) {
    const { link } = waypoint;
    const cell = { x: waypoint.x, y: waypoint.y };
    const across = Math.abs(cell.x - previous.x);
    const down = Math.abs(cell.y - previous.y);
    if (!isOn(floor, cell.x, cell.y)) {
      findings.add('off-grid', `The waypoint ${describeCell(cell)} is off the grid.`, { cell });
    } else if (link !== undefined) {
      const [from, to] = [previous, cell].map(({ x, y }) => y * floor.width + x);
      if (!floor.linksBetween(from, to).some((usable) => usable === floor.terrain.links?.[link])) {
        const message = `links[${link}] does not lead from ${describeCell(previous)} to ${describeCell(cell)}.`;
        findings.add('link', message, { cell });
      }
    } else if (across > 0 && down > 0 && across !== down) {
      const message = `No straight or 45° line joins ${describeCell(previous)} to ${describeCell(cell)}.`;
      findings.add('malformed-track', message, { cell });
    }
    previous = cell;
  }
  return !findings.any;
}
