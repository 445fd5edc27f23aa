/** The command on a pseudo-terminal, which util-linux's `script` provides. */
import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { COMMAND, environment, folderWith } from '../support/cli.js';
import { MAP, scenario, TIMES } from './fixtures.js';

const hasScript = spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout?.includes(
  'util-linux',
);
if (!hasScript)
  console.warn('Skipped the tests on a terminal: they need `script` from util-linux.');

/** Makes every run look long: the clock gains a second each time it is read. */
const FAST_CLOCK = 'let now = 0; Date.now = () => (now += 1000);';

function onTerminal(line: string, env: Record<string, string> = {}, input = '') {
  const rows = scenario(...Array(4).fill([0, 0, 3, 2, 5]));
  const cwd = folderWith({ times: TIMES, 'small.map': MAP, rows, 'clock.cjs': FAST_CLOCK });
  const command = `stty cols 60 rows 24; "${process.execPath}" "${COMMAND}" ${line}`;
  return spawnSync('script', ['--quiet', '--return', '--command', command, 'log'], {
    cwd,
    input,
    env: environment({ TERM: 'xterm', ...env }),
    encoding: 'utf8',
    timeout: 60_000,
  }).stdout;
}

describe.skipIf(!hasScript)('on a terminal', () => {
  test('output is coloured, unless NO_COLOR or a dumb terminal says otherwise', () => {
    expect(onTerminal('min-time times')).toContain('\x1b[32m7');
    expect(onTerminal('min-time times --quiet')).toBe('7\r\n');
    for (const env of [{ NO_COLOR: '1' }, { TERM: 'dumb' }]) {
      expect(onTerminal('min-time times', env)).not.toContain('\x1b');
      expect(onTerminal('--help', env)).not.toContain('\x1b');
    }
  });

  test('a picture fits the window', () => {
    const shown = onTerminal(`path S${'.'.repeat(90)}G`, { NO_COLOR: '1' });
    const row = shown.split('\r\n').find((line) => /S.*→.*G$/.test(line));
    expect(row?.length).toBeLessThanOrEqual(60);
  });

  test('a long run shows progress on standard error, and erases it', () => {
    const slow = { NODE_OPTIONS: '--require ./clock.cjs', NO_COLOR: '1' };
    const shown = onTerminal('path small.map --scenario rows', slow);
    expect(shown).toContain('Rows: 2 of 4');
    expect(shown).toContain('\x1b[2KLengths that match');
    expect(onTerminal('path small.map --scenario rows 2>errors; cat errors', slow)).toMatch(
      /^Lengths.*\r\n$/,
    );
  });

  test("a fleet's progress has its cost and bound, and a simulation's its goals", () => {
    const slow = { NODE_OPTIONS: '--require ./clock.cjs', NO_COLOR: '1' };
    const movers = '--mover 0,0:3,0 --mover 3,0:0,0';
    expect(onTerminal(`fleet small.map ${movers} -q`, slow)).toMatch(/cost \d+, bound \d+/);
    expect(onTerminal(`simulate small.map ${movers} --ticks 9 -q`, slow)).toMatch(
      /\d done; tick: \d of 9/,
    );
  });

  test('- says that it waits for typing, and reads it', () => {
    const shown = onTerminal('min-time - --quiet', {}, `${TIMES}\n\x04`);
    expect(shown).toMatch(/Ctrl-D.*\n7\r\n$/s);
  });
});
