import { describe, expect, test } from 'vitest';
import { folderWith, gridmoves } from '../support/cli.js';
import { answer, at, DOOR, json, MAP, refusal, scenario, textOf } from './fixtures.js';

const ALCOVE = ['###.###\n.......', '--mover', '0,1:6,1', '--mover', '6,1:0,1'];
const SWAP = scenario([0, 0, 3, 0, 3], [3, 0, 0, 0, 3], [0, 2, 1, 2, 1]);
const YAML = `map: {dimensions: [3, 2], obstacles: []}
agents: [{name: "<cart>", start: [0, 0], goal: [2, 0]}, {name: b, start: [2, 1], goal: [0, 1]}]`;

/** Two rows of movers trade sides of a room, which no first plan proves best. */
const CROWD = JSON.stringify({
  kind: 'fleet',
  grid: { width: 6, height: 6 },
  movers: [0, 1, 4, 5].flatMap((y) =>
    [0, 1, 2, 3, 4, 5].map((x) => ({ start: at(x, y), goal: at(5 - x, 5 - y) })),
  ),
});

describe('fleet', () => {
  test('prints the figure that it minimised', () => {
    expect(gridmoves(['fleet', ...ALCOVE]).stdout).toMatch(/^Least sum of costs: 15 \(in 8 ticks/);
    expect(answer(['fleet', ...ALCOVE, '--minimize', 'ticks'])).toEqual([0, '8']);
  });

  test("takes a scenario's first rows, and writes a plan that verify accepts", () => {
    const cwd = folderWith({ 'small.map': MAP, rows: SWAP });
    const movers = ['--scenario', 'rows', '--rows', '2'];
    // One goes straight, and the other round the block.
    expect(answer(['fleet', 'small.map', ...movers, '--mapf-plan', 'plan'], { cwd })).toEqual([
      0,
      '10',
    ]);
    expect(textOf(cwd, 'plan')).toMatch(/^0:\(0,0\),\(3,0\),\n/);
    expect(answer(['verify', 'small.map', 'plan', ...movers], { cwd })).toEqual([0, 'valid']);
  });

  test('gives a plan that is not proved best with its bound, and exit code 0', () => {
    const args = ['fleet', CROWD, '--gap', 'Infinity', '--seed', '3'];
    const { status, sumOfCosts, lowerBound } = json(args);
    expect(status).toBe('feasible');
    const shown = gridmoves(args);
    expect(shown.status).toBe(0);
    expect(shown.stdout).toMatch(
      new RegExp(
        `^Sum of costs: ${sumOfCosts} .*\nNot proved best: no plan is below ${lowerBound},`,
      ),
    );
    expect(json(['solve', ...args.slice(1)]).sumOfCosts).toBe(sumOfCosts);
  });

  test('exits with 1 if there is no plan, and with 3 if a limit comes first', () => {
    const line = ['fleet', '...', '--mover', '0,0:2,0'];
    expect(answer([...line, '--mover', '2,0:0,0'])).toEqual([1, '-1']);
    expect(answer([...line, '--barrier', '1,0:2,0'])).toEqual([1, '-1']);
    const { status, stderr } = gridmoves(['fleet', CROWD, '--time-limit', '0']);
    expect([status, stderr]).toEqual([3, expect.stringContaining('--time-limit')]);
  });

  test('reads YAML, and follows a mover by name in its pictures', () => {
    const cwd = folderWith({ 'robots.yaml': YAML });
    const args = ['robots.yaml', '--follow', '<cart>', '--svg', 'a.svg', '-o', 'result.json'];
    const { stdout } = gridmoves(['fleet', ...args, '--animate'], { cwd });
    expect(stdout).toContain('@0');
    expect(stdout).not.toContain('@1');
    expect(textOf(cwd, 'a.svg')).toContain('&lt;cart&gt;');
    expect(answer(['verify', 'robots.yaml', 'result.json'], { cwd })).toEqual([0, 'valid']);
  });

  test('convert makes a fleet of a scenario, unless a formation is asked for', () => {
    const args = ['convert', MAP, '--scenario', SWAP];
    expect(json(args).movers[1]).toEqual({
      start: at(3, 0),
      goal: at(0, 0),
    });
    expect(json([...args, '--minimize', 'ticks']).kind).toBe('fleet');
    for (const asked of [
      ['--kind', 'formation'],
      ['--minimize', 'moves'],
    ])
      expect(json([...args, ...asked]).kind).toBe('formation');
  });

  test.each([
    [['fleet', MAP], 'no movers given'],
    [
      ['fleet', MAP, '--scenario', scenario([0, 0, 3, 0, 3], [0, 2, 3, 0, 5])],
      /line 3: goal: .*line 2/,
    ],
    [['fleet', MAP, '--mover', '1,1:0,0'], /--mover: .* is a wall/],
    [['fleet', ...ALCOVE, '--gap', '-1'], 'Expected a share'],
    [['fleet', ...ALCOVE, '--follow', '2'], 'there is no mover "2"'],
    [['solve', DOOR, '--seed', '1'], '--seed is for fleets'],
    [['solve', DOOR, '--follow', '0'], '--follow is for fleets'],
  ])('refuses bad input (%#)', (args, cause) => {
    expect(refusal(args)).toMatch(cause);
  });
});
