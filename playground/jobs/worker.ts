import { expose } from 'comlink';
import { type JobName, JOBS } from './jobs.js';
import { type Outcome, outcomeOf } from './messages.js';

const run = (name: JobName, input: unknown): Promise<Outcome<unknown>> =>
  outcomeOf<unknown>(() => JOBS[name](input as never));

export type JobWorker = typeof run;

expose(run);
