import { parseInput, parseRobotRunners } from 'gridmoves/formats';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import { IS_THOROUGH } from '../support/random.js';

const mapOf = (...rows) => `type octile\nheight 2\nwidth 3\nmap\n${rows.join('\n')}\n`;
const FILES = { m: mapOf('...', '@.T'), a: '2\n0\n2\n', t: '2\n4\n1\n' };

function read(fields = {}, files = {}, options = {}) {
  const instance = { mapFile: 'm', agentFile: 'a', taskFile: 't', teamSize: 2, ...fields };
  return parseRobotRunners(JSON.stringify(instance), {
    ...options,
    readFile: (name) => ({ ...FILES, ...files })[name],
  });
}

describe('a League instance is read as far as its kit reads', () => {
  test.each([
    ['a start twice, after the team', { a: '3\n0\n2\n0\n' }],
    ['starts cut short, after the team', { a: '9\n0\n2\nx' }],
    ['a map saved twice in its file', { m: FILES.m + FILES.m }],
    ['more tasks than their count', { t: '2\n4\n1\n0\n' }],
    ['other marks for free cells', { m: mapOf('eSr', '@1T') }],
    ["a spreadsheet's padding", { t: '2,,\n4,,\n,,\n1,,\n' }],
  ])('%s', (_, files) => {
    expect({ ...read({}, files), notes: [] }).toEqual(read());
  });

  test('but a mark that is free to the kit and a wall to others must be named', () => {
    const files = { m: mapOf('...', '#.T') };
    expect(errorOf(() => read({}, files)).message).toMatch(/^m, line 6, column 1: .*--wall '#'/);
    expect(read({}, files, { wall: ['#'] }).grid).toEqual(read().grid);
  });
});

describe("an instance's rules", () => {
  const delayConfig = { minDelay: 2, maxDelay: 8, pDelay: 0.01, eventModel: 'poisson', note: '' };

  test.each([
    [
      { taskAssignmentStrategy: 'greedy', numTasksReveal: 2 },
      { year: 2023, deal: 'greedy', reveal: 2 },
    ],
    [
      { version: '2024 LoRR', taskAssignmentStrategy: 'greedy' },
      { year: 2024, deal: 'pool', reveal: 1 },
    ],
    [{ numTasksReveal: 1.5 }, { year: 2024, deal: 'pool', reveal: 1.5, actionTicks: 1 }],
    [{ version: 'my own, 3rd try' }, { year: 2023, deal: 'roundrobin' }],
    [{ version: '2026 LoRR' }, { year: 2026, actionTicks: 10 }],
    [
      { agentCounter: 3, delayConfig },
      { year: 2026, actionTicks: 3, delays: { maxDelay: 8, eventModel: 'poisson' } },
    ],
  ])('%j', (fields, league) => {
    expect(read(fields).league).toMatchObject(league);
  });

  test.each([
    [{ taskAssignmentStrategy: 'round-robin' }, 'taskAssignmentStrategy'],
    [{ taskAssignmentStrategy: 'roundrobin', numTasksReveal: 1.5 }, 'numTasksReveal'],
    [{ numTasksReveal: 1e9 }, 'numTasksReveal'],
    [{ numTasksReveal: 0.1 }, 'numTasksReveal'],
    [{ version: '2031 LoRR' }, 'version'],
    [{ agentCounter: 0 }, 'agentCounter'],
    [{ delayConfig: { ...delayConfig, maxDelay: 1 } }, 'delayConfig.maxDelay'],
    [{ delayConfig: { ...delayConfig, pDelay: 2 } }, 'delayConfig.pDelay'],
  ])('%j is refused', (fields, path) => {
    expect(errorOf(() => read(fields))).toMatchObject({ path, line: 1 });
  });
});

test('a League output is told from a problem, though both have a start', () => {
  const output = { actionModel: 'MAPF_T', start: [[0, 0, 'E']], actualPaths: ['F'] };
  expect(parseInput(JSON.stringify(output)).leagueOutput).toEqual(output);
});

test.runIf(IS_THOROUGH)("the commas in a large output's paths do not count as values", () => {
  const paths = Array(70).fill(`"${'F,'.repeat(1_000_000)}F"`);
  const { leagueOutput } = parseInput(`{"actualPaths":[${paths}]}`);
  expect(leagueOutput.actualPaths.length).toBe(70);
});
