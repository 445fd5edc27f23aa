/**
 * Several threads on one fleet. Each searches by itself, and every few milliseconds tells what has
 * changed in its plan: a helper tells the leader, and the leader tells each helper. The leader takes
 * the helpers' gains into its plan, and a helper takes its own into the leader's. So the plans stay
 * close, and most gains fit both.
 */
import type { Incumbent, Instance } from '../fleet/instance.js';
import type { TimedPath } from '../timed/path.js';
import { Merger } from './merge.js';
import type { Port } from './platform.js';

export interface News {
  readonly paths: readonly (readonly [mover: number, path: TimedPath])[];
  readonly lowerBound: number;
}

export type PeerPort = Port<News, News>;

interface Peer {
  readonly port: PeerPort;
  /** Its plan, and ours as it knows it. */
  readonly heard: TimedPath[];
  readonly told: TimedPath[];
  toldBound: number;
  hasNews: boolean;
}

export class Exchange {
  readonly #peers: readonly Peer[];
  readonly #merger: Merger;

  constructor(
    instance: Instance,
    private readonly best: Incumbent,
    ports: readonly PeerPort[],
    private readonly isLeader: boolean,
  ) {
    this.#merger = new Merger(instance);
    this.#peers = ports.map((port) => {
      const peer: Peer = { port, heard: [], told: [], toldBound: 0, hasNews: false };
      port.onmessage = ({ data }) => this.#hear(peer, data);
      return peer;
    });
  }

  /** Takes in what has been heard. */
  merge(): void {
    const { best } = this;
    for (const peer of this.#peers.filter(({ hasNews }) => hasNews)) {
      peer.hasNews = false;
      const theirs = peer.heard.slice();
      const ours = best.paths ?? theirs;
      const [base, other] = this.isLeader ? [ours, theirs] : [theirs, ours];
      const mixed = this.#merger.merge(base, other);
      if (mixed.some((path, mover) => path !== best.paths?.[mover])) best.offer(mixed);
    }
  }

  tell(): void {
    const { paths: plan = [], lowerBound } = this.best;
    for (const peer of this.#peers) {
      const paths = changesOf(plan, peer.told).map((mover) => [mover, plan[mover]] as const);
      if (paths.length > 0 || lowerBound > peer.toldBound)
        peer.port.postMessage({ paths, lowerBound });
      peer.toldBound = lowerBound;
    }
  }

  close(): void {
    for (const { port } of this.#peers) port.close();
  }

  #hear(peer: Peer, { paths, lowerBound }: News): void {
    this.best.raiseBound(lowerBound);
    for (const [mover, path] of paths) {
      // Much of what is heard is our own path come back, which need not be planned round again.
      const own = this.best.paths?.[mover];
      peer.heard[mover] = own && isSame(own, path) ? own : path;
      peer.hasNews = true;
    }
  }
}

/** The movers whose paths are not those in `known`, which is brought up to date. */
export function changesOf(plan: readonly TimedPath[], known: TimedPath[]): number[] {
  const movers = [];
  for (let mover = 0; mover < plan.length; mover++) {
    if (known[mover] !== plan[mover]) movers.push(mover);
    known[mover] = plan[mover];
  }
  return movers;
}

function isSame(one: TimedPath, other: TimedPath): boolean {
  const { cells, ticks } = one;
  if (one.links || other.links || cells.length !== other.cells.length) return false;
  for (let i = 0; i < cells.length; i++)
    if (cells[i] !== other.cells[i] || ticks[i] !== other.ticks[i]) return false;
  return true;
}
