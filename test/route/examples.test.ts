import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('the example parks 100 robots without a collision', () => {
  const output = execFileSync(process.execPath, ['examples/robots.js'], { encoding: 'utf8' });
  expect(output).toMatch(/^100 robots parked by tick \d+, with 0 collisions\.$/m);
});
