/** A fleet's search in a worker, in slices between which it hears its messages. */
import { type FleetSearch, startFleet } from '../fleet/plan-fleet.js';
import type { FleetProblem, Progress } from '../model/problem-types.js';
import type { StopSignal } from '../model/read/options.js';
import type { TimedPath } from '../timed/path.js';
import { Exchange } from './exchange.js';
import type { Job, PlanUpdate, Report } from './messages.js';
import { packTrack } from './packed-tracks.js';
import { hearMessages } from './platform.js';

/** Short, since two threads' gains fit together less often the longer they go unshared. */
const SLICE_MILLISECONDS = 4;
/** A slice is at least this many times as long as the pause before it, up to the longest. */
const SEARCH_PER_PAUSE = 10;
const LONGEST_SLICE_MILLISECONDS = 40;
/** About the most work that an abort can lose, on a machine of any speed. */
const MILLISECONDS_BETWEEN_UPDATES = 50;

export async function runFleet(
  problem: FleetProblem,
  { options, wantsProgress, wantsPlans, team }: Job,
  signal: StopSignal,
  tell: (report: Report) => void,
): Promise<Report> {
  let progress: Progress | undefined;
  const onProgress = (latest: Progress): void => void (progress = latest);
  const search = startFleet(problem, { ...options, signal, onProgress }, team?.thread);
  const isLeader = !team || team.thread.index === 0;
  const exchange = team && new Exchange(search.instance, search.best, team.ports, isLeader);
  const sent: TimedPath[] = [];
  let [sentCost, sendAt] = [Infinity, 0];

  for (let goesOn = true, pauseAt = 0; goesOn;) {
    goesOn = !search.steps.next().done;
    const pausedAt = performance.now();
    // The plan goes with each report too, so that an abort gives one as good as was last reported.
    const isPlanDue = wantsPlans && search.best.cost < sentCost && pausedAt >= sendAt;
    if (isLeader && (isPlanDue || (progress && (wantsProgress || wantsPlans)))) {
      tell({ progress, plan: wantsPlans ? updateOf(search, sent) : undefined });
      [sentCost, sendAt] = [search.best.cost, performance.now() + MILLISECONDS_BETWEEN_UPDATES];
    }
    progress = undefined;
    if (pausedAt < pauseAt && goesOn) continue;
    await hearMessages();
    exchange?.merge();
    exchange?.tell();
    const now = performance.now();
    const slice = SEARCH_PER_PAUSE * (now - pausedAt);
    pauseAt = now + Math.min(LONGEST_SLICE_MILLISECONDS, Math.max(SLICE_MILLISECONDS, slice));
  }
  exchange?.close();
  if (signal.aborted) return { end: {} };
  if (!isLeader && search.best.paths) return { end: {} };
  const plan = updateOf(search, sent);
  return plan ? { plan, end: {} } : { end: { result: search.result() } };
}

function updateOf(search: FleetSearch, sent: TimedPath[]): PlanUpdate | undefined {
  const { paths, cost, sumOfCosts, ticks, lowerBound } = search.best;
  // A sum too large to count is for `result` to refuse.
  if (!paths || !Number.isSafeInteger(sumOfCosts)) return undefined;
  const tracks: PlanUpdate['tracks'][number][] = [];
  paths.forEach((path, mover) => {
    if (sent[mover] !== path) tracks.push([mover, packTrack(search.trackOf(mover))]);
    sent[mover] = path;
  });
  const status = cost === lowerBound ? 'solved' : 'feasible';
  return { kind: 'fleet', status, sumOfCosts, ticks, lowerBound, tracks };
}
