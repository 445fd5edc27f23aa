/**
 * Starts a program so that it can be killed together with everything it starts.
 *
 * It leads a process group of its own, which one signal ends. On Linux, a process that leaves the
 * group is still known by a random mark in the environment that it inherits. Being in another
 * group, the program never sees the terminal's Ctrl-C, so the judge kills it on its own way out.
 */
import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

const MARK_NAME = 'GRIDMOVES_JUDGE_RUN';
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
/** A process can start another between being found and being killed, so the search repeats. */
const MOST_SWEEPS = 50;

export interface Family {
  readonly child: ChildProcessWithoutNullStreams;
  /** Must be called in the end, however the program ends. Later calls do nothing. */
  readonly killAll: () => void;
}

export function startFamily(file: string, args: readonly string[]): Family {
  const mark = randomUUID();
  let child: ChildProcessWithoutNullStreams | undefined;
  let isOver = false;
  const killAll = (): void => {
    if (isOver) return;
    isOver = true;
    if (child?.pid !== undefined) killFamily(child, child.pid, mark);
    process.off('exit', killAll);
    // A signal that has arrived is lost if its last listener goes before its turn comes.
    setImmediate(() => setImmediate(stopListening));
  };
  const stopListening = (): void => SIGNALS.forEach((signal) => process.off(signal, onSignal));
  const onSignal = (signal: NodeJS.Signals): void => {
    killAll();
    stopListening();
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  // These come first, so that there is no moment at which a signal would leave the program behind.
  for (const signal of SIGNALS) process.on(signal, onSignal);
  process.on('exit', killAll);
  try {
    child = spawn(file, args, {
      detached: process.platform !== 'win32',
      env: { ...process.env, [MARK_NAME]: mark },
      windowsHide: true,
    });
  } catch (error) {
    killAll();
    throw error;
  }
  return { child, killAll };
}

function killFamily(child: ChildProcessWithoutNullStreams, pid: number, mark: string): void {
  if (process.platform === 'win32') {
    if (child.exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    return;
  }
  kill(-pid);
  if (process.platform !== 'linux') return;
  for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    const strays = markedProcesses(mark);
    if (strays.length === 0) return;
    strays.forEach(kill);
  }
}

function kill(pid: number): void {
  unlessGone(() => process.kill(pid, 'SIGKILL'));
}

/** Only processes younger than the judge are looked at. */
function markedProcesses(mark: string): number[] {
  const ownStart = startOf('self') ?? Infinity;
  const isMarked = (name: string): boolean | undefined =>
    /^\d+$/.test(name) &&
    (startOf(name) ?? -1) >= ownStart &&
    unlessGone(() => readFileSync(`/proc/${name}/environ`).includes(`${MARK_NAME}=${mark}`));
  return (unlessGone(() => readdirSync('/proc')) ?? []).filter(isMarked).map(Number);
}

/** The 22nd field of `stat`. The second is a name in brackets, which may hold spaces. */
function startOf(name: string): number | undefined {
  const stat = unlessGone(() => readFileSync(`/proc/${name}/stat`, 'latin1'));
  return stat === undefined
    ? undefined
    : Number(stat.slice(stat.lastIndexOf(')') + 2).split(' ')[19]);
}

/** A process may have ended by now, or belong to someone else. */
function unlessGone<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
