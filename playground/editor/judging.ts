/** One run or submission at a time, and what came of the last. */
import { proxy } from 'comlink';
import type { Progress } from 'gridmoves';
import { Thread } from '../jobs/thread.js';
import { Store } from '../state/store.js';
import type { JudgeWorker } from './judge-worker.js';
import type { Finding, Request } from './messages.js';

interface State {
  request?: Request;
  progress?: Progress;
  /** Absent while the request is being worked on. */
  finding?: Finding;
}

export class Judging extends Store<State> {
  readonly #thread = new Thread<JudgeWorker>(
    () => new Worker(new URL('./judge-worker.ts', import.meta.url), { type: 'module' }),
  );

  constructor() {
    super({});
  }

  get isBusy(): boolean {
    return this.state.request !== undefined && this.state.finding === undefined;
  }

  /** It never settles if it is stopped. */
  async start(request: Request): Promise<Finding> {
    this.stop();
    this.set({ request });
    const onProgress = proxy((progress: Progress) => this.set({ progress }));
    const { output, failure } = await this.#thread.call((examine) => examine(request, onProgress));
    this.#thread.end();
    const finding = failure ? { trouble: failure.message } : output;
    this.set({ finding });
    return finding;
  }

  stop(): void {
    this.#thread.end();
    this.set({ request: undefined, progress: undefined, finding: undefined });
  }
}
