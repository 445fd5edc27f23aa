/**
 * The command's own judge, off the page's thread. It gives each case a new worker, which it ends
 * at the time limit. Ending this worker ends those too.
 */
import { expose } from 'comlink';
import type { Progress } from 'gridmoves';
import { DEFAULT_CASES, DEFAULT_SECONDS } from '../../src/judge/cases.js';
import { judge, judgeOne, PUZZLES, type Runner } from '../../src/judge/judge.js';
import { inWordsOf, LANGUAGES } from '../../src/judge/languages.js';
import { CompileError, hasNothingToCall, type Run } from '../../src/judge/outcome.js';
import { scriptOf } from '../../src/judge/script.js';
import type { Outcome } from '../jobs/messages.js';
import { instrumented } from './instrument.js';
import {
  type Call,
  type Finding,
  NOT_FETCHED,
  type Request,
  type SolutionMessage,
} from './messages.js';

function runAfresh(call: Call): Promise<Run> {
  const worker = new Worker(new URL('./solution-worker.ts', import.meta.url), { type: 'module' });
  let [stdout, began] = ['', 0];
  let timer: ReturnType<typeof setTimeout> | undefined;
  return new Promise<Run>((resolve, reject) => {
    const end = (ending: Run['ending'], status: number, stderr = ''): void =>
      resolve({ ending, status, stdout, stderr, milliseconds: performance.now() - began });
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(NOT_FETCHED));
    };
    worker.onmessage = ({ data }: MessageEvent<SolutionMessage>) => {
      if (data.kind === 'started') {
        began = performance.now();
        timer = setTimeout(() => end('timeout', 1), DEFAULT_SECONDS * 1000);
      } else if (data.kind === 'threw') {
        if (began) end('exit', 1, data.text);
        else reject(new Error(NOT_FETCHED));
      } else {
        stdout += `${data.text}\n`;
        if (data.kind === 'returned') end('exit', 0);
      }
    };
    worker.postMessage(call);
  }).finally(() => {
    clearTimeout(timer);
    worker.terminate();
  });
}

async function examine(
  { source, input, ...names }: Request,
  onProgress: (progress: Progress) => void,
): Promise<Finding> {
  const [puzzle, language] = [PUZZLES[names.puzzle], LANGUAGES[names.language]];
  const fileName = `solution.${language.extensions[0]}`;
  const script = instrumented(scriptOf(source, language, fileName), fileName);
  const runner: Runner = async (input) => {
    const run = await runAfresh({ script, functionName: puzzle.functionName, input });
    if (hasNothingToCall(run)) throw new Error(`There is no ${inWordsOf(puzzle, language.needs)}.`);
    return run;
  };
  if (input) return { report: await judgeOne(puzzle, runner, input) };
  const settings = { cases: DEFAULT_CASES, seed: Date.now() >>> 0, seconds: DEFAULT_SECONDS };
  return { report: await judge(puzzle, runner, settings, (progress) => void onProgress(progress)) };
}

const answer = (...call: Parameters<typeof examine>): Promise<Outcome<Finding>> =>
  examine(...call).then(
    (output) => ({ output }),
    (error: Error) =>
      error instanceof CompileError
        ? { output: { compileError: error.message } }
        : { failure: { message: error.message } },
  );

export type JudgeWorker = typeof answer;

expose(answer);
