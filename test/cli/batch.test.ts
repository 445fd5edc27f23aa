import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test, vi } from 'vitest';
import { crowdedFleet } from '../async/support.js';
import { folderWith, gridmoves, startGridmoves } from '../support/cli.js';
import { refusal, textOf } from './fixtures.js';

const mapOf = (...rows: string[]) =>
  `type octile\nheight ${rows.length}\nwidth ${rows[0].length}\nmap\n${rows.join('\n')}\n`;
const scenarioOf = (map: string, size: string, trips: string[]) =>
  `version 1\n${trips.map((trip) => `0\t${map}\t${`${size} ${trip} 0`.replaceAll(' ', '\t')}\n`).join('')}`;

const FILES = {
  'mapf-map/alcove.map': mapOf('@@@.@@@', '.......'),
  'mapf-map/lane.map': mapOf('...'),
  'scen/alcove.scen': scenarioOf('alcove.map', '7 2', ['0 1 6 1', '6 1 0 1']),
  'scen/lane.scen': scenarioOf('maps\\mapf\\lane.map', '3 1', ['0 0 2 0', '2 0 0 0']),
};

function rowsOf(csv: string) {
  const { data } = Papa.parse(csv, { header: true, skipEmptyLines: true, dynamicTyping: true });
  const keyOf = ({ scenario, movers, seed }) => `${scenario} ${movers} ${seed}`;
  return data.sort((a, b) => keyOf(a).localeCompare(keyOf(b)));
}

test('it plans each scenario, size and seed, and writes a row and a line for each', () => {
  const cwd = folderWith(FILES);
  const args = 'batch scen/alcove.scen --rows 1,2 --seed 4,5 -o out.csv --svg out.svg'.split(' ');
  const { status, stdout, stderr } = gridmoves(args, { cwd });
  expect([status, stdout]).toEqual([0, '']);
  expect(stderr).toMatch(
    /^(\[\d\/4\] alcove, \d movers?, seed \d: solved, cost \d+, bound \d+\n){4}$/,
  );
  const rows = rowsOf(textOf(cwd, 'out.csv'));
  expect(rows).toMatchObject(
    [
      [1, 4, 6],
      [1, 5, 6],
      [2, 4, 15],
      [2, 5, 15],
    ].map(([movers, seed, cost]) => ({ map: 'alcove.map', movers, seed, cost, bound: cost })),
  );
  for (const row of rows) expect(row.first_plan_ms).toBeLessThanOrEqual(row.time_ms);
  expect(textOf(cwd, 'out.svg')).toMatch(/^<svg.*alcove, 2 movers, seed 5/s);
});

test('the rules of movement and the figure reach each run', () => {
  const args = 'batch scen/alcove.scen --rows 1 --pace 2 --minimize ticks'.split(' ');
  expect(rowsOf(gridmoves(args, { cwd: folderWith(FILES) }).stdout)).toMatchObject([{ cost: 12 }]);
});

test('a run that is stopped names the flag to raise', () => {
  const args = 'batch scen/alcove.scen --max-states 1'.split(' ');
  const [row] = rowsOf(gridmoves(args, { cwd: folderWith(FILES) }).stdout);
  expect(row).toMatchObject({
    status: 'stopped',
    message: expect.stringContaining('--max-states'),
  });
});

test('a bad instance gets its row, and does not end the rest', () => {
  const cwd = folderWith({
    ...FILES,
    'scen/._alcove.scen': '\0',
    'scen/broken.scen': 'version 1\nnonsense',
    'scen/lost.scen': scenarioOf('=1+1.map', '3 1', ['0 0 2 0']),
    'scen/short.scen': scenarioOf('lane.map', '3 1', ['0 0 2 0']),
    'scen/walled.scen': scenarioOf('alcove.map', '7 2', ['0 1 6 1', '0 0 0 1']),
  });
  const { status, stdout } = gridmoves(['batch', 'scen', '--rows', '2'], { cwd });
  const failure = (words: string) => ({ status: 'error', message: expect.stringContaining(words) });
  expect(rowsOf(stdout)).toMatchObject([
    { status: 'solved', cost: 15 },
    failure('line 2'),
    { status: 'impossible', cost: null },
    { ...failure('--maps'), map: "'=1+1.map" },
    failure('only 1 row'),
    failure('line 3'),
  ]);
  expect(status).toBe(2);
});

test.each([
  [['scen', '-o', 'mapf-map/lane.map'], 'it is an input'],
  [['scen', '--maps', 'nowhere'], 'not a folder'],
  [['scen', '--maps', 'scen'], 'is not in scen'],
  [['scen', '--rows', '1,000'], 'write 1000'],
  [['mapf-map'], 'no .scen file'],
  [['mistyped.scen', '-o', 'old.csv'], 'no such file'],
])('%j is refused, and nothing is overwritten', (args, cause) => {
  const cwd = folderWith({ ...FILES, 'old.csv': 'earlier' });
  expect(refusal(['batch', ...args], { cwd })).toContain(cause);
  expect(textOf(cwd, 'old.csv')).toBe('earlier');
});

test('rows are written as they come, and Ctrl-C keeps them and the plot', async () => {
  const { movers } = crowdedFleet(60, 12);
  const trips = movers.map(({ start, goal }) => `${start.x} ${start.y} ${goal.x} ${goal.y}`);
  const cwd = folderWith({
    'open.map': mapOf(...Array(12).fill('.'.repeat(12))),
    'open.scen': scenarioOf('open.map', '12 12', trips),
  });
  const args = 'batch open.scen --rows 1,60,59 --jobs 1 --time-limit 1e7 -o out.csv --svg out.svg';
  const child = startGridmoves(args.split(' '), { cwd });
  const hasRow = () => existsSync(join(cwd, 'out.csv')) && /solved/.test(textOf(cwd, 'out.csv'));
  await vi.waitUntil(hasRow, { timeout: 120_000 });
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([3, null]);
  expect(rowsOf(textOf(cwd, 'out.csv'))).toMatchObject([
    { movers: 1, status: 'solved' },
    { movers: 60, message: 'Cut short by Ctrl-C.' },
  ]);
  expect(textOf(cwd, 'out.svg')).toMatch(/<\/svg>\n$/);
});
