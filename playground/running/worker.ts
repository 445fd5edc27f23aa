import type { Board } from '../model/board.js';
import { failureOf, type Outcome } from '../jobs/messages.js';
import { type Frame, RunningFleet, type TickRequest } from './run.js';

let fleet: RunningFleet | undefined;

/** The first request has the board. */
onmessage = ({ data }: MessageEvent<TickRequest>) => {
  const reply = (outcome: Outcome<Frame>): void => postMessage(outcome);
  try {
    fleet ??= new RunningFleet(data.board as Board, data.effort);
    reply({ output: fleet.step(data) });
  } catch (error) {
    reply({ failure: failureOf(error) });
  }
};
