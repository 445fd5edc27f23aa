/**
 * Several threads on one fleet. Each searches by itself, and every few milliseconds tells what has
 * changed in its plan: a helper tells the leader, and the leader tells each helper. The leader takes
 * the helpers' gains into its plan, and a helper takes its own into the leader's. So the plans stay
 * close, and most gains fit both.
 */
import type { Incumbent, Instance } from '../fleet/instance.js';
import { partingOf, tailFrom, withTail } from '../fleet/repair/tails.js';
import type { TimedPath } from '../timed/path.js';
import { Merger } from './merge.js';
import type { Port } from './platform.js';

export interface News {
  /** Each takes the place of the end of the path that was last told. */
  readonly tails: readonly (readonly [mover: number, place: number, tail: TimedPath])[];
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
      const tails: News['tails'][number][] = [];
      plan.forEach((path, mover) => {
        const told = peer.told[mover];
        peer.told[mover] = path;
        if (told && isSame(path, told)) return;
        const place = told ? partingOf(path, told) : 0;
        tails.push([mover, place, tailFrom(path, place)]);
      });
      if (tails.length > 0 || lowerBound > peer.toldBound)
        peer.port.postMessage({ tails, lowerBound });
      peer.toldBound = lowerBound;
    }
  }

  close(): void {
    for (const { port } of this.#peers) port.close();
  }

  #hear(peer: Peer, { tails, lowerBound }: News): void {
    this.best.raiseBound(lowerBound);
    for (const [mover, place, tail] of tails) {
      const path = place === 0 ? tail : withTail(peer.heard[mover], place, tail);
      // Much of what is heard is our own path come back, which need not be planned round again.
      const own = this.best.paths?.[mover];
      peer.heard[mover] = own && isSame(own, path) ? own : path;
      peer.hasNews = true;
    }
  }
}

function isSame(one: TimedPath, other: TimedPath): boolean {
  const { length } = one.cells;
  return one === other || (length === other.cells.length && partingOf(one, other) === length - 1);
}
