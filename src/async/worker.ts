/** What a worker runs: one job at a time. Any error but a refusal is left to end the worker. */
import { GridmovesError } from '../model/errors.js';
import type { FleetProblem, Problem, Progress } from '../model/problem-types.js';
import { solve } from '../solve.js';
import { runFleet } from './fleet-job.js';
import { GridReceiver } from './grids.js';
import type { Job, Order, Report } from './messages.js';
import { parentPort } from './platform.js';

const port = parentPort<Order, Report>();
const grids = new GridReceiver();
const tell = (report: Report): void => port.postMessage(report);
let signal = { aborted: false };

port.onmessage = ({ data }) => {
  if (data === 'stop') signal.aborted = true;
  else run(data).then(tell).catch(refuse);
};

async function run(job: Job): Promise<Report> {
  signal = { aborted: false };
  const problem = job.grid ? { ...job.problem, grid: grids.receive(job.grid) } : job.problem;
  tell({ hasBegun: true });
  if (problem.kind === 'fleet') return runFleet(problem as FleetProblem, job, signal, tell);
  const onProgress = job.wantsProgress ? (progress: Progress) => tell({ progress }) : undefined;
  return { end: { result: solve(problem as Problem, { ...job.options, onProgress }) } };
}

function refuse(error: unknown): void {
  if (error instanceof GridmovesError) {
    const { code, detail, path, hints } = error;
    return tell({ end: { refusal: { code, detail, path, hints } } });
  }
  // A browser tells the caller of an error that is thrown, but not of a rejected promise.
  setTimeout(() => {
    throw error;
  });
}
