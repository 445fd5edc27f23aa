import { expose } from 'comlink';
import { type Outcome, outcomeOf } from '../jobs/messages.js';
import type { Board } from '../model/board.js';
import { type Frame, Run, type TickRequest } from './run.js';

let run: Run | undefined;

const step = (request: TickRequest): Promise<Outcome<Frame>> =>
  outcomeOf(() => (run ??= new Run(request.board as Board, request.effort)).step(request));

export type RunWorker = typeof step;

expose(step);
