import { createGrid, planRoute } from 'gridmoves';
import { createTimeline, measureText, renderSvg, renderText, textFrames } from 'gridmoves/render';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import { at, GUARDED, PUZZLE, routeAlong, solved } from './scenes.js';

const [ROUTE, PLAN] = routeAlong([]);
const PATH = { kind: 'path', grid: { width: 4, height: 2 }, start: at(0, 0), goal: at(3, 1) };
const track = (change: object) => ({
  ...PLAN,
  tracks: [{ start: at(0, 0), startTime: 0, legs: [], ...change }],
});
const path = (...waypoints: object[]) => ({ kind: 'path', status: 'solved', cost: 1, waypoints });

describe.each([renderText, measureText, textFrames, renderSvg, createTimeline])('%o', (draw) => {
  test.each<[string, unknown, unknown]>([
    ['start', { ...ROUTE, start: at(9, 9) }, undefined],
    ['result', ROUTE, null],
    ['result.kind', ROUTE, path(at(0, 0))],
    ['result.status', ROUTE, { kind: 'route', status: 'done' }],
    ['result.message', ROUTE, { kind: 'route', status: 'stopped' }],
    ['result.arrival', ROUTE, { ...PLAN, arrival: '<b>' }],
    ['result.tracks', ROUTE, { ...PLAN, tracks: [] }],
    ['result.tracks[0].start', ROUTE, track({ start: at(1, 0) })],
    ['result.tracks[0]', ROUTE, track({ legs: [{ kind: 'move', dx: 1, dy: 0, steps: 1e15 }] })],
    ['result.tracks[0]', ROUTE, track({ legs: [{ kind: 'bounce', dx: -1, dy: 0, times: 1 }] })],
    ['result.tracks[0]', ROUTE, track({ legs: [{ kind: 'wait', ticks: 2 ** 53 }] })],
    ['result.waypoints', PATH, path()],
    ['result.waypoints[1]', PATH, path(at(0, 0), at(2, 1))],
  ])('refuses a bad %s', (place, problem, result) => {
    expect(errorOf(() => draw(problem as never, result as never)).path).toBe(place);
  });
});

test.each<[string, (problem: never, result: never, options: never) => unknown, object]>([
  ['colour', renderText, { colour: true }],
  ['tick', renderText, { tick: -1 }],
  ['columns', measureText, { columns: 0 }],
  ['color', measureText, { color: 'yes' }],
  ['maxFrames', textFrames, { maxFrames: 0.5 }],
  ['animate', renderSvg, { animate: 1 }],
  ['title', renderSvg, { title: 7 }],
])('a bad option %s is refused', (key, draw, options) => {
  const error = errorOf(() => draw(PUZZLE as never, undefined as never, options as never));
  expect(error.path).toBe(`options.${key}`);
});

test('the argument of a planner can be drawn as it is, and is not changed', () => {
  const problem = Object.freeze({
    grid: createGrid(GUARDED.grid),
    start: at(0, 1),
    goal: at(5, 1),
  });
  const result = planRoute(problem);
  const copy = structuredClone(result);
  expect(renderSvg(problem, result, { animate: true })).toBe(
    renderSvg(...solved(GUARDED), { animate: true }),
  );
  expect(result).toEqual(copy);
});

test('a grid can be drawn alone', () => {
  const { grid } = GUARDED;
  expect(renderText({ grid })).toContain('1  · · D · ~ ·');
  expect([...textFrames({ grid })][1].text).toContain('1  · · X · P ·');
  expect(renderText({ grid: { costs: [[0.5, 1]] } })).toContain('×0.5');
  expect(renderSvg({ grid }, undefined, { animate: true })).toContain('<title>A 6×3 grid</title>');
  expect(errorOf(() => renderText({ grid, start: at(0, 0) })).path).toBe('kind');
});

test('an illegal plan is drawn, so that its fault can be seen', () => {
  const [, throughWall] = routeAlong([{ kind: 'move', dx: 1, dy: 0, steps: 3 }]);
  const problem = { grid: { walls: ['.#..'] }, start: at(0, 0), goal: at(3, 0) };
  expect(renderText(problem, throughWall)).toContain('S → → G');
});
