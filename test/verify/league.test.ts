import { readFileSync } from 'node:fs';
import { verifyLeague } from 'gridmoves';
import { parseRobotRunners } from 'gridmoves/formats';
import { describe, expect, test } from 'vitest';
import { dataPath, dataText, describeWithData } from '../support/data.js';
import { errorOf } from '../support/errors.js';

const at = (x, y) => ({ x, y });
const instanceOf = (tasks, rules = {}) => ({
  grid: { walls: ['....', '..#.'] },
  starts: [at(0, 0), at(0, 1)],
  tasks,
  league: { year: 2023, deal: 'roundrobin', reveal: 1, actionTicks: 1, ...rules },
});
const codesOf = (instance, output) =>
  verifyLeague(instance, output).violations.map(({ code }) => code);

describe('2023', () => {
  const tasks = [[at(1, 0)], [at(1, 1)], [at(1, 0)], [at(0, 1)], [at(3, 0)]];
  const instance = instanceOf(tasks);
  // Robot 0 ends tasks at ticks 1, 2 (on its own cell) and 4; robot 1 at ticks 1 and 4.
  const output = { actualPaths: ['F,W,F,F', 'F,R,R,F'], numTaskFinished: 5, makespan: 4 };

  test('deals round robin, and counts a task a tick at most', () => {
    expect(verifyLeague(instance, output)).toEqual({
      valid: true,
      year: 2023,
      movers: 2,
      ticks: 4,
      tasksFinished: 5,
      violations: [],
    });
  });

  test('a greedy deal goes to whoever is free first, and a fixed one runs out', () => {
    const inARow = [[at(3, 0)], [at(1, 1)], [at(1, 1)], [at(1, 1)]];
    const run = { actualPaths: ['W,W,W,W', 'F,W,W,W'], numTaskFinished: 0 };
    const counts = ['greedy', 'roundrobin_fixed', 'roundrobin'].map(
      (deal) => verifyLeague(instanceOf(inARow, { deal }), run).tasksFinished,
    );
    expect(counts).toEqual([3, 2, 4]);
  });

  test('a robot may follow another', () => {
    const run = { actualPaths: ['W,F', 'C,F'], numTaskFinished: 1 };
    expect(codesOf(instance, run)).toEqual([]);
  });

  test.each([
    [{ numTaskFinished: 6 }, 'wrong-figure'],
    [{ makespan: 2 }, 'wrong-figure'],
    [{ makespan: 5 }, 'wrong-figure'],
    [{ tasks: [[0, 1, 1]] }, 'wrong-figure'],
    [{ events: [[[0, 1, 'finished']], []] }, 'wrong-figure'],
    [{ actualPaths: ['F,W,F,F', 'F,F,W,W'] }, 'wall'],
    [{ actualPaths: ['C,F', 'W,W'] }, 'off-grid'],
    [{ actualPaths: ['W,W', 'C,F'] }, 'collision'],
    [{ actualPaths: ['R,F', 'C,F'] }, 'swap'],
    [{ actualPaths: ['F,W,F,F', 'F'] }, 'malformed-track'],
    [{ actualPaths: ['F,W,F,F'] }, 'wrong-track-count'],
    [
      {
        start: [
          [0, 0, 'S'],
          [1, 0, 'E'],
        ],
      },
      'wrong-start',
    ],
    [{ version: '2024 LoRR', actualSchedule: ['', ''] }, 'wrong-kind'],
  ])('%j is a violation', (damage, code) => {
    expect(codesOf(instance, { ...output, ...damage })).toEqual([code]);
  });

  test.each([
    [{ actualPaths: ['F,X', 'W,W'] }, 'actualPaths[0]'],
    [{ actualPaths: ['W,W', 'FF'] }, 'actualPaths[1]'],
    [{ actualPaths: undefined }, 'actualPaths'],
    [{ numTaskFinished: '5' }, 'numTaskFinished'],
    [{ actionModel: 'MAPF' }, 'actionModel'],
    [{ version: '2031 LoRR' }, 'version'],
    [{ version: '2024 LoRR' }, 'actualSchedule'],
  ])('%j is not in the form', (damage, path) => {
    expect(errorOf(() => verifyLeague(instance, { ...output, ...damage })).path).toBe(path);
  });
});

describe('2024', () => {
  const tasks = [[at(1, 0), at(2, 0)], [at(1, 1)], [at(3, 1)], [at(1, 1)]];
  const instance = instanceOf(tasks, { year: 2024, deal: 'pool', reveal: 1.5 });
  const output = {
    version: '2024 LoRR',
    actualPaths: ['F,F,W', 'F,W,W'],
    actualSchedule: ['1:0', '1:1,2:2,3:3'],
    numTaskFinished: 3,
  };

  test('counts whole tasks, and lets one that is not begun be left', () => {
    expect(verifyLeague(instance, output)).toMatchObject({ valid: true, tasksFinished: 3 });
  });

  test('leaves the tasks alone in a tick that timed out', () => {
    const late = {
      actualPaths: ['W,T', 'F,T'],
      actualSchedule: ['', '1:1,2:3'],
      numTaskFinished: 1,
    };
    expect(codesOf(instance, { ...output, ...late })).toEqual([]);
  });

  test.each([
    [['1:0,2:2', '1:1'], 'gives up task 0'],
    [['1:0', '1:3'], 'not yet in the pool'],
    [['1:0', '1:1,2:1'], 'which is finished'],
    [['1:0', '1:0'], 'as robot 0 does'],
  ])('the schedule %j breaks a rule', (actualSchedule, words) => {
    expect(verifyLeague(instance, { ...output, actualSchedule }).violations).toMatchObject([
      { code: 'schedule', message: expect.stringContaining(words) },
    ]);
  });
});

describe('2026', () => {
  const instance = instanceOf([[at(1, 0)]], { year: 2026, deal: 'pool', actionTicks: 3 });
  const pathOf = (actions) => `[(0,0,0,0,0):(${actions})]`;
  const output = {
    version: '2026 LoRR',
    actualPaths: [`${pathOf('F 2,W 1')}[(3,0,0,0,0):(W 1,F 1)]`, pathOf('W 5')],
    actualSchedule: ['0:0', '0:-1'],
    delayIntervals: [[[2, 4]], []],
    events: [[5, 0, 0, 1]],
    numTaskFinished: 1,
  };

  test('an action takes its ticks, and a delay pauses it', () => {
    expect(verifyLeague(instance, output)).toMatchObject({ valid: true, tasksFinished: 1 });
  });

  test.each([
    [{ delayIntervals: [[[1, 4]], []] }, 'too-fast'],
    [{ actualPaths: [pathOf('F 2,R 3'), pathOf('W 5')] }, 'too-fast'],
    [{ agentMaxCounter: 1 }, 'wrong-kind'],
  ])('%j is a violation', (damage, code) => {
    expect(codesOf(instance, { ...output, ...damage })).toEqual([code]);
  });

  test('a path of too many ticks is refused before it is unpacked', () => {
    const actualPaths = [pathOf('W 99999999999'), pathOf('W 5')];
    expect(errorOf(() => verifyLeague(instance, { ...output, actualPaths })).code).toBe(
      'too-large',
    );
  });
});

describeWithData("the League's records", () => {
  test.each([
    ['2023', 'MR23-I-04', 'record-I-04', 1741],
    ['2024', 'RANDOM-02', 'record-RANDOM-02', 1260],
  ])('%s %s', (year, name, record, tasksFinished) => {
    const readFile = (file) => readFileSync(dataPath(`fleets/league/${year}/${file}`));
    const instance = parseRobotRunners(readFile(`${name}.json`), { readFile });
    const output = JSON.parse(dataText(`fleets/league/${year}/${record}.json`));
    expect(verifyLeague(instance, output)).toMatchObject({ valid: true, tasksFinished });
  });
});
