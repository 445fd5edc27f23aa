/**
 * What the peers reach on the public fleets. Racing them all takes some 20 minutes, so each figure
 * is kept in the file that GRIDMOVES_PEER_FIGURES names, and raced only if it is not there.
 */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import type { BenchFleet } from './instances.js';
import { filesOf, isRaced, runPeer, valueIn } from './peers.js';

export const SECONDS = 10;
export const IMPROVERS = ['lacam3', 'localGuidance', 'lns2'] as const;
export type PlanningPeer = 'lacam0' | (typeof IMPROVERS)[number];

/** A first plan that takes less than this is timed as the best of three, on both sides. */
export const BRIEF_MILLISECONDS = 400;

/** `cost` is null for a run that gave no plan. Each peer checks its own plan before it reports one. */
export interface PeerFigures {
  cost: number | null;
  milliseconds?: number;
}

type Kept = Record<string, Partial<Record<PlanningPeer, PeerFigures>>>;

/** Undefined if they are not kept, and the peer cannot be raced. */
export function figuresOf(peer: PlanningPeer, fleet: BenchFleet): PeerFigures | undefined {
  const file = process.env.GRIDMOVES_PEER_FIGURES;
  const read = (): Kept => (file && existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {});
  const kept = read()[fleet.name]?.[peer];
  if (kept || !isRaced(peer)) return kept;
  const figures = race(peer, fleet);
  // Another process may be racing another peer.
  const all = read();
  all[fleet.name] = { ...all[fleet.name], [peer]: figures };
  if (file) writeFileSync(file, JSON.stringify(all, undefined, 1));
  return figures;
}

function race(peer: PlanningPeer, fleet: BenchFleet): PeerFigures {
  const limit = ['-t', `${SECONDS}`];
  switch (peer) {
    case 'lacam0': {
      const once = (): Required<PeerFigures> => raceLacam(peer, fleet, ['-t', '30']);
      const first = once();
      if (first.milliseconds > BRIEF_MILLISECONDS || first.cost === null) return first;
      const times = [first, once(), once()].map(({ milliseconds }) => milliseconds);
      return { cost: first.cost, milliseconds: Math.min(...times) };
    }
    case 'lacam3':
      return raceLacam(peer, fleet, limit);
    case 'localGuidance':
      return raceLacam(peer, fleet, [
        ...limit,
        '--lg',
        '--lg_window',
        '20',
        '--strict_goal',
        '--lns',
      ]);
    case 'lns2': {
      // By default it stops at its first plan.
      const flags = [...filesOf(fleet, '-a', '-k'), ...limit, '--maxIterations', '1000000000'];
      const cost = /^LNS\(.*?, solution cost = (\d+)/m.exec(
        runPeer(peer, flags, undefined, 60),
      )?.[1];
      return { cost: cost === undefined ? null : Number(cost) };
    }
  }
}

function raceLacam(peer: PlanningPeer, fleet: BenchFleet, flags: string[]): Required<PeerFigures> {
  const text = runPeer(
    peer,
    [...filesOf(fleet), '-l', ...flags],
    '-o',
    peer === 'lacam0' ? 120 : 45,
  );
  const cost = valueIn(text, 'solved') === 1 ? valueIn(text, 'soc') : null;
  return { cost, milliseconds: valueIn(text, 'comp_time') };
}
