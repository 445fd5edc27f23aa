/** Turning, pace and following, from the flags into problem files and plans and back. */
import { expect, test } from 'vitest';
import { folderWith, gridmoves } from '../support/cli.js';
import { answer, at, json, refusal, textOf } from './fixtures.js';

const words = (text: string) => text.split(' ');

test('each flag sets its key', () => {
  expect(json(words('convert S.G --turn-cost 0.5 --facing west'))).toMatchObject({
    kind: 'path',
    turnCost: 0.5,
    facing: 'west',
  });
  expect(json(words('convert S.G --turn-ticks 2'))).toMatchObject({ kind: 'route', turnTicks: 2 });
  const movers = '--mover 0,0:1,0:3:north --mover 2,0:3,0';
  expect(
    json(words(`convert .... ${movers} --pace 2 --facing west --turn-ticks 1 --no-following`)),
  ).toEqual({
    kind: 'fleet',
    grid: { width: 4, height: 1 },
    movers: [
      { start: at(0, 0), goal: at(1, 0), facing: 'north', pace: 3 },
      { start: at(2, 0), goal: at(3, 0), facing: 'west', pace: 2 },
    ],
    turnTicks: 1,
    following: false,
  });
});

test('a rule that another kind of problem lacks is not left out', () => {
  const route = gridmoves(words('convert S.G --turn-ticks 2')).stdout;
  expect(refusal(['path', route])).toContain('has turnTicks');
  expect(answer(['path', route.replace('"turnTicks": 2', '"turnTicks": 0')])).toEqual([0, '2']);
});

test("verify takes the movers from LaCAM's plan", () => {
  const plan = 'starts=(0,0),\ngoals=(2,0),\nsolution=\n0:(0,0),\n1:(1,0),\n2:(2,0),';
  expect(answer(['verify', '...', plan])).toEqual([0, 'valid']);
  expect(answer(['verify', '...', plan.replace('goals=(2', 'goals=(1')])).toEqual([1, 'invalid']);
});

test('a plan of cells is verified with its slow steps, links and start time', () => {
  const grid = { costs: [[1, 3, 1, 1, 2]], links: [{ from: at(1, 0), to: at(3, 0), cost: 2 }] };
  const route = { kind: 'route', grid, start: at(0, 0), goal: at(4, 0), startTime: 2 };
  const cwd = folderWith({ route: JSON.stringify(route) });
  expect(answer(words('solve route --mapf-plan plan'), { cwd })).toEqual([0, '9']);
  expect(answer(words('verify route plan'), { cwd })).toEqual([0, 'valid']);
  const hasty = textOf(cwd, 'plan').replace('4:(0,0)', '4:(1,0)');
  expect(answer(['verify', 'route', hasty], { cwd })).toEqual([1, 'invalid']);
});
