/** A worker that starts when it is first needed, and is ended to call off what it is doing. */
import { type Remote, wrap } from 'comlink';
import type { Outcome } from './messages.js';

const LOST = 'A part of the page could not run. Check that it is still served, and reload.';

export class Thread<Api> {
  #running?: { worker: Worker; remote: Remote<Api> };

  constructor(readonly start: () => Worker) {}

  /** One call at a time. It never settles if the thread is ended first. */
  call<Output>(use: (remote: Remote<Api>) => Promise<Outcome<Output>>): Promise<Outcome<Output>> {
    const worker = this.#running?.worker ?? this.start();
    const { remote } = (this.#running ??= { worker, remote: wrap(worker) });
    return new Promise((resolve) => {
      const answer = (outcome: Outcome<Output>): void => {
        if (worker === this.#running?.worker) resolve(outcome);
      };
      worker.onerror = () => {
        answer({ failure: { message: LOST } });
        if (worker === this.#running?.worker) this.end();
      };
      void use(remote).then(answer);
    });
  }

  end(): void {
    this.#running?.worker.terminate();
    this.#running = undefined;
  }
}
