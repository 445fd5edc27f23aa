/** Work that is done off the page's thread, where only the latest question matters. */
import { Store } from '../state/store.js';
import type { InputOf, JobName, OutputOf } from './jobs.js';
import type { Failure, Outcome, Report } from './messages.js';
import { Thread } from './thread.js';
import type { JobWorker } from './worker.js';

/** Starting a worker costs more than most jobs, so one that is out of date gets this long to end. */
const GRACE_MILLISECONDS = 120;

export type Work<Input, Output> = (
  input: Input,
  signal: AbortSignal,
  report: (progress: Report) => void,
) => Promise<Outcome<Output>>;

export interface QueryState<Input, Output> {
  /** The question that `output` or `failure` answers. While `isBusy`, a newer one has been asked. */
  input?: Input;
  output?: Output;
  failure?: Failure;
  isBusy: boolean;
  progress?: Report;
}

export class Query<Input, Output> extends Store<QueryState<Input, Output>> {
  #wanted?: Input;
  #running?: { stop: AbortController; since: number };
  #deadline?: ReturnType<typeof setTimeout>;

  constructor(readonly work: Work<Input, Output>) {
    super({ isBusy: false });
  }

  /** Cancels whatever was asked before. Without an input, that is all it does. */
  ask(input?: Input): void {
    if (input === this.#wanted) return;
    this.#wanted = input;
    if (input) this.set({ isBusy: true, progress: undefined });
    else this.set({ isBusy: false, input, output: undefined, failure: undefined });
    if (!this.#running) return void this.#start();
    const left = this.#running.since + GRACE_MILLISECONDS - performance.now();
    this.#deadline ??= setTimeout(() => {
      this.#running?.stop.abort();
      void this.#start();
    }, left);
  }

  #rest(): void {
    clearTimeout(this.#deadline);
    this.#deadline = this.#running = undefined;
  }

  async #start(): Promise<void> {
    this.#rest();
    const input = this.#wanted;
    if (!input) return;
    const stop = new AbortController();
    this.#running = { stop, since: performance.now() };
    const { output, failure } = await this.work(input, stop.signal, (progress) => {
      if (input === this.#wanted) this.set({ progress });
    });
    if (stop.signal.aborted) return;
    if (input !== this.#wanted) return this.#start();
    this.#rest();
    this.set({ input, output, failure, isBusy: false, progress: undefined });
  }
}

type Job<Name extends JobName> = (
  input: InputOf<Name>,
  signal: AbortSignal,
) => Promise<Outcome<OutputOf<Name>>>;

/** Does a job in a worker of its own, which it keeps until a signal aborts. */
export function inWorker<Name extends JobName>(name: Name): Job<Name> {
  const thread = new Thread<JobWorker>(
    () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  );
  return (input, signal) => {
    signal.addEventListener('abort', () => thread.end());
    return thread.call((run) => run(name, input) as Promise<Outcome<OutputOf<Name>>>);
  };
}

export async function runOnce<Name extends JobName>(
  name: Name,
  input: InputOf<Name>,
): Promise<Outcome<OutputOf<Name>>> {
  const done = new AbortController();
  const outcome = await inWorker(name)(input, done.signal);
  done.abort();
  return outcome;
}
