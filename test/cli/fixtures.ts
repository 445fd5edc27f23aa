import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { gridmoves, type RunOptions } from '../support/cli.js';

export const TIMES = '[[0,1,3,2],[5,1,2,5],[4,3,8,6]]';
export const ROOKS = '[[0,0],[0,1],[0,2]]';

export const at = (x: number, y: number) => ({ x, y });

/** A corridor whose middle cell is shut until tick 40. */
export const DOOR = JSON.stringify({
  kind: 'route',
  grid: { walls: ['...'], closures: [{ x: 1, y: 0, from: 0, until: 40 }] },
  start: at(0, 0),
  goal: at(2, 0),
});

export const MAP = 'type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n....\n';

/** Each row is start x, start y, goal x, goal y and length, on `MAP`. */
export function scenario(...rows: number[][]) {
  return `version 1\n${rows.map((row) => `0\tsmall.map\t4\t3\t${row.join('\t')}\n`).join('')}`;
}

/** The exit code and what `--quiet` prints. */
export function answer(args: string[], options?: RunOptions) {
  const { status, stdout, stderr } = gridmoves([...args, '--quiet'], options);
  expect(stderr).toBe('');
  return [status, stdout.trimEnd()];
}

export function json(args: string[], options?: RunOptions) {
  return JSON.parse(gridmoves([...args, '--json'], options).stdout);
}

/** The message of a refusal, which must be one line with exit code 2 and no other output. */
export function refusal(args: string[], options?: RunOptions) {
  const { status, stdout, stderr } = gridmoves(args, options);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^error: \P{Cc}+\n$/u);
  expect(stderr).not.toContain('unexpected failure');
  return stderr;
}

export const textOf = (folder: string, name: string) => readFileSync(join(folder, name), 'utf8');
