import { solve, verify } from 'gridmoves';
import * as formats from 'gridmoves/formats';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import { matrixOf, rounds, seeded } from '../support/random.js';
import { expectRefusal, fixture, SAVED_AS } from './support.js';

const { parseFleetYaml, parseGrid, parseMapfPlan, parseProblem, parseResult } = formats;
const plugins = [formats.yamlFormats];
const at = (x: number, y: number) => ({ x, y });

const PROBLEM = `agents:
- {name: a, start: [0, 0], goal: [2, 0]}
- {start: [1, 0], goal: [1, 1]}
map:
  dimensions: [3, 2]
  obstacles: [[0, 1]]`;
const grid = { width: 3, height: 2, walls: ['...', '#..'] };
const movers = [
  { start: at(0, 0), goal: at(2, 0) },
  { start: at(1, 0), goal: at(1, 1) },
];
const fleet = { kind: 'fleet', grid, movers } as const;

describe("libMultiRobotPlanning's problem", () => {
  test('may stand wholly in braces', () => {
    const text = `{agents: [{goal: [2, 0], start: [0, 0]}, {goal: [1, 1], start: [1,
      0]}], map: {dimensions: [3, 2], obstacles: [[0, 1]]}}`;
    expect(parseProblem(text, { plugins })).toEqual(fleet);
  });

  test.each(Object.entries(SAVED_AS))('is read from %s', (_, save) => {
    expect(parseProblem(save(PROBLEM), { plugins })).toEqual({
      ...fleet,
      movers: [{ ...movers[0], name: 'a' }, movers[1]],
    });
  });

  test.each([
    ['[[0, 1]]', '[[0, 2]]', '6:15', 'off the grid'],
    ['[[0, 1]]', '[[1, 0]]', '3:11', 'agents[1].start'],
    ['[3, 2]', '[100000, 100000]', '5:15', 'above the limit'],
    ['obstacles', 'Obstacles', '6:14', 'did you mean "obstacles"'],
    ['goal: [1, 1]', 'potentialGoals: []', '3:35', 'one goal'],
  ])('with %s as %s is refused at %s', (from, to, place, words) => {
    expectRefusal(() => parseFleetYaml(PROBLEM.replace(from, to)), place, words);
  });

  test('may have our keys for turning and pace, and unknown keys that hold nothing', () => {
    const text = PROBLEM.replace('name: a', 'facing: west, pace: 2, radius: ');
    expect(
      parseFleetYaml(`${text}\ndynamic_obstacles: {}\nturnTicks: 3\nfollowing: false`).problem,
    ).toEqual({
      ...fleet,
      movers: [{ ...movers[0], facing: 'west', pace: 2 }, movers[1]],
      turnTicks: 3,
      following: false,
    });
    expectRefusal(() => parseFleetYaml(`${text}\ndynamic_obstacles: [1]`), '7:20', 'unknown key');
  });

  test('for SIPP is refused by name', () => {
    const text = 'start: [0, 0]\ngoal: [1, 0]\nenvironment:\n  size: [2, 1]';
    expectRefusal(() => parseProblem(text, { plugins }), '4:3', 'SIPP files are not read');
  });
});

describe("another planner's plan", () => {
  const TICKS = '0:(0,0),(1,0),\n1:(0,0),(1,1),\n2:(1,0),(1,1),\n3:(2,0),(1,1),';
  const forms = {
    visualizer: TICKS,
    LaCAM: `agents=2\nsoc=4\nstarts=(0,0),(1,0),\nsolution=\n${TICKS}\n4:(2,0),(1,1),`,
    CBS: 'Agent 0: (0,0)->(0,0)->(0,1)->(0,2)->\nagent 1:(0, 1) -> (1, 1) -> (1, 1)',
    schedule: `schedule:
  agent1: [{x: 1, y: 0, t: 0}, {x: 1, y: 1, t: 1}]
  agent0: [{x: 0, y: 0, t: 0}, {x: 1, y: 0, t: 2}, {x: 2, y: 0, t: 3}]`,
  };

  test.each(Object.entries(forms))('%s is a fleet result', (_, text) => {
    for (const save of Object.values(SAVED_AS)) {
      const result = parseResult(save(text), { plugins });
      expect(result).toMatchObject({ kind: 'fleet', status: 'feasible', sumOfCosts: 4, ticks: 3 });
      expect(verify(fleet, result).violations).toEqual([]);
      expect([...formats.formatMapfPlan(result)].join('\n')).toBe(TICKS);
    }
  });

  test.each(['formation', 'peaceful'] as const)('of a %s reads back as one', (kind) => {
    const lines = [...formats.formatMapfPlan(parseResult(fixture(kind, 'result')))];
    const result = parseMapfPlan(lines.join('\n'), { kind });
    expect(verify(parseProblem(fixture(kind, 'problem')), result).valid).toBe(true);
  });

  test("is matched to a problem's movers by name, or by the numbers that the solvers write", () => {
    const check = (schedule: string, ...names: string[]) => {
      const problem = { ...fleet, movers: movers.map((each, i) => ({ ...each, name: names[i] })) };
      return verify(problem, parseResult(schedule, { plugins, problem })).valid;
    };
    const swapped = forms.schedule.replace(/agent(.)/g, (_, digit) => `agent${1 - digit}`);
    expect(check(swapped, 'agent1', 'agent0')).toBe(true);
    expect(check(forms.schedule, 'agent1', 'agent0')).toBe(false);
    expect(check(forms.schedule, 'cart', 'truck')).toBe(true);
    const named = forms.schedule.replace('agent0', '9').replace('agent1', '4');
    expect([check(named, '9', '4'), check(named)]).toEqual([true, true]);
    expect(errorOf(() => check(named, '9', 'cart')).message).toContain('the mover "cart"');
  });

  test("gives LaCAM's own starts and goals, with any blanks at the ends of its lines", () => {
    const text = forms.LaCAM.replace('solution', 'goals=(2,0),(1,1),\n$&');
    expect(formats.parseInput(text.replaceAll('\n', ' \n')).movers).toEqual(movers);
  });

  describe('with headings', () => {
    const text = '0:(0,0,X_PLUS),\n1:(1,0,X_PLUS),\n2:(1,0,Y_PLUS),\n3:(1,1,Y_PLUS),';
    const plain = { ...fleet, movers: [{ start: at(0, 0), goal: at(1, 1) }] };
    const isValid = (plan: string, turnTicks: number) => {
      const problem = { ...plain, turnTicks };
      return verify(problem, parseMapfPlan(plan, { problem })).valid;
    };

    test('is written as it was read', () => {
      expect([...formats.formatMapfPlan(parseMapfPlan(text))].join('\n')).toBe(text);
    });

    test('is held to the turns that the problem asks for', () => {
      const bare = text.replace(/,._PLUS/g, '');
      for (const plan of [text, bare])
        expect([0, 1, 2].map((ticks) => isValid(plan, ticks))).toEqual([true, true, false]);
      expect(isValid(text.replaceAll('Y_PLUS', 'Y_MINUS'), 1)).toBe(false);
    });
  });

  test('that we wrote reads back with its cost, under every rule of movement', () => {
    const random = seeded(22);
    for (let round = 0; round < rounds(200); round++) {
      const cells = matrixOf(4, 3, at).flat();
      const [starts, goals] = [random.shuffled(cells), random.shuffled(cells)];
      const problem = {
        kind: 'fleet',
        grid: {
          costs: matrixOf(4, 3, () => random.pick([1, 1, 3])),
          links: [{ from: at(0, 0), to: at(3, 2), cost: 2 }],
        },
        movers: [0, 1, 2].map((i) => ({
          start: starts[i],
          goal: goals[i],
          facing: random.pick(['east', 'south', 'west', 'north']),
          pace: random.between(1, 2),
        })),
        turnTicks: random.between(0, 2),
        following: random.chance(0.5),
      } as const;
      expect(parseProblem(formats.formatJson(problem))).toMatchObject({ ...problem, grid: {} });
      const result = solve(problem, { gap: Infinity });
      expect(parseResult(formats.formatJson(result))).toEqual(result);
      const text = [...formats.formatMapfPlan(result)].join('\n');
      for (const plan of [text, text.replace(/,[XY]_\w+/g, '')]) {
        const read = parseMapfPlan(plan, { problem });
        expect([verify(problem, read).violations, read.sumOfCosts]).toEqual([
          [],
          result.sumOfCosts,
        ]);
      }
    }
  });

  test('that jumps is read, and found invalid', () => {
    expect(verify(fleet, parseMapfPlan('0:(0,0),(1,0),\n1:(2,0),(1,1),')).valid).toBe(false);
  });

  test.each([
    ['0:(0,0),(1,0),\n1:(0,0),', '2:1', 'has 1 mover, but the first has 2'],
    ['0:(0,0),\n2:(0,0),', '2:1', 'starts with "1:"'],
    ['0:(0,0),\n1:(0,', '2:3', 'a cell such as'],
    ['Agent 0: 4->5->', '1:10', 'a cell such as'],
    ['"0:(0,0),"\n"1:(1,0),"', '1:1', 'a spreadsheet'],
    ['"Agent 0: (0,0)->"', '1:1', 'a spreadsheet'],
    ['0:(0\t0)\t(1\t0)', '1:3', 'a spreadsheet'],
    ['0:(0;0);(1;0)', '1:3', 'a spreadsheet'],
    ['Agent 0: (0,0)->,,', '1:17', 'a spreadsheet'],
    ['agents=1,,\nsolution=,,\n0:(0,0),,', '3:9', 'a spreadsheet'],
    ['solved=0\nsolution=', '1:1', 'no plan'],
  ])('%j is refused at %s', (text, place, words) => {
    expectRefusal(() => parseResult(text), place, words);
  });
});

test('a grid and a scenario make a fleet, and the grid a Moving AI map', () => {
  const rows = formats.parseScenario('0 a.map 3 2 0 0 2 0 0\n0 a.map 3 2 1 0 1 1 0');
  expect(formats.scenarioProblem(grid, rows)).toEqual(fleet);
  expect(errorOf(() => formats.scenarioProblem({ width: 4, height: 2 }, rows)).path).toBe(
    'rows[0]',
  );
  expect(formats.formatMovingAiMap(grid)).toBe('type octile\nheight 2\nwidth 3\nmap\n...\n@..\n');
  expect(parseGrid(formats.formatMovingAiMap({ width: 2, height: 1 }))).toEqual({
    width: 2,
    height: 1,
  });
  expect(errorOf(() => formats.formatMovingAiMap({ costs: [[2]] })).code).toBe('unsupported');
});

describe('a League of Robot Runners instance', () => {
  const files = {
    m: 'type octile\nheight 2\nwidth 3\nmap\n.ES\n@..',
    a: '# version\n3\n0\n4\n5',
    t: '2\n1,2\n5',
  };
  const read = (changes = {}, teamSize = 2, save = SAVED_AS['as it is']) =>
    formats.parseRobotRunners(
      JSON.stringify({ mapFile: 'm', agentFile: 'a', taskFile: 't', teamSize }),
      {
        readFile: (name) => save({ ...files, ...changes }[name as 'm']),
      },
    );

  test.each(Object.entries(SAVED_AS))('is read from %s', (_, save) => {
    expect(read({}, 2, save)).toEqual({
      format: 'robot-runners',
      notes: [expect.stringContaining('Every cell of a task')],
      league: { year: 2023, deal: 'roundrobin', reveal: 1, actionTicks: 1 },
      grid,
      starts: [at(0, 0), at(1, 1)],
      tasks: [[at(1, 0), at(2, 0)], [at(2, 1)]],
    });
  });

  test.each([
    [{ t: '3\n1\n2' }, 't, line 1, column 1: the file gives a count of 3, but has 2 lines'],
    [{ t: '1\n1,6' }, 't, line 2, column 3: expected a cell'],
    [{ t: '1\n3' }, 'is a wall'],
    [{ a: '2\n0\n0' }, 'a second agent'],
    [{ a: '1\n0' }, 'the team is 2'],
    [{ m: 'private' }, 'the file "m" is not a League map'],
  ])('%j is refused', (changes, words) => {
    expect(errorOf(() => read(changes)).message).toContain(words);
  });
});
