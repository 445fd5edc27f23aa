/** Ctrl-C for work that has something to show when it is cut short. */

/** npm and npx pass on the signal that the terminal has sent already, so one press may come twice. */
const ECHO_MILLISECONDS = 25;

/**
 * The first Ctrl-C aborts `signal`, and any later one ends the process as usual. It is heard only
 * when the event loop turns, so `job` must await something now and then.
 */
export async function untilInterrupted<T>(job: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const abort = (): void => {
    process.off('SIGINT', listener);
    controller.abort();
  };
  const listener = (): void => void setTimeout(abort, ECHO_MILLISECONDS);
  process.on('SIGINT', listener);
  try {
    return await job(controller.signal);
  } finally {
    process.off('SIGINT', listener);
  }
}
