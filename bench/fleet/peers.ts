/** The C++ planners that we race. A setting gives the path of each one's program. */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { BenchFleet } from './instances.js';

const SETTINGS = {
  lacam0: 'GRIDMOVES_LACAM0',
  lacam3: 'GRIDMOVES_LACAM3',
  localGuidance: 'GRIDMOVES_LLLG',
  lns2: 'GRIDMOVES_LNS2',
  cbs: 'GRIDMOVES_CBSH2_RTC',
  guidedPibt: 'GRIDMOVES_GUIDED_PIBT',
};
export type Peer = keyof typeof SETTINGS;

/** Whether the peer can be raced. If not, its recorded figures stand in. */
export function isRaced(peer: Peer): boolean {
  return Boolean(process.env[SETTINGS[peer]] && process.env.GRIDMOVES_DATA);
}

export function sourceOf(peer: Peer): string {
  return isRaced(peer) ? 'raced in this run' : `as recorded; set ${SETTINGS[peer]} to race it`;
}

export function dataPath(name: string): string {
  return resolve(process.env.GRIDMOVES_DATA ?? '', name);
}

/** The flags that name a fleet's map, scenario and number of movers. */
export function filesOf(fleet: BenchFleet, scenario = '-i', count = '-N'): string[] {
  const files = ['-m', dataPath(fleet.mapFile), scenario, dataPath(fleet.scenarioFile)];
  return [...files, count, `${fleet.problem.movers.length}`];
}

/**
 * Runs a peer on one core. Returns what it prints, and what it writes to the file of `output`; or
 * nothing if it crashes, or is still running after `seconds`.
 */
export function runPeer(
  peer: Peer,
  flags: readonly string[],
  output?: string,
  seconds = 600,
): string {
  const folder = mkdtempSync(join(tmpdir(), 'gridmoves-bench-'));
  const file = join(folder, 'result');
  const program = resolve(process.env[SETTINGS[peer]] as string);
  try {
    const command = [
      '-c',
      process.env.GRIDMOVES_PEER_CORE ?? '0',
      program,
      ...flags,
      ...(output ? [output, file] : []),
    ];
    const options = {
      cwd: folder,
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
      timeout: 1000 * seconds,
    } as const;
    const { stdout, stderr, error, signal } = spawnSync('taskset', command, options);
    if (signal) return '';
    // A peer that finds no plan may exit with an error too, but then it says so on stdout.
    if (error || (stderr && !stdout)) throw error ?? new Error(stderr);
    return existsSync(file) ? readFileSync(file, 'utf8') + stdout : stdout;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The number after `key=` at the start of a line, as the LaCAM family writes its results. */
export function valueIn(text: string, key: string): number {
  return Number(new RegExp(`^${key}=([\\d.]+)`, 'm').exec(text)?.[1]);
}
