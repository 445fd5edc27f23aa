/** Builds a mover's diagram backwards from its goal, by its earliest arrivals. For uniform fleets. */
import { grown } from '../../../search/grown.js';
import { type Arrivals, NO_ARRIVAL } from './arrivals.js';
import type { Constraints } from './constraints.js';
import type { Mdd } from './mdd.js';
import type { Work } from '../work.js';
import { PROOFS } from '../../tuning.js';

const MOST_NODES = 2 ** 18;

export class MddBuilder {
  #nodeArrivals = new Int32Array(256);
  #firstParent = new Int32Array(256);
  #parents = new Int32Array(256);
  /** The latest node of each arrival; stale unless that node says the same. */
  #nodeOf = new Int32Array(256);

  constructor(
    readonly arrivals: Arrivals,
    readonly work: Work,
  ) {}

  build(constraints: Constraints, goal: number): Mdd | null {
    const { arrivals } = this;
    const { cost, deadline } = constraints;
    arrivals.load(constraints);
    const mostNodes = Math.min(arrivals.count + PROOFS.spareDiagramNodes, MOST_NODES);
    if (cost >= mostNodes) return null;
    if (this.#nodeOf.length < arrivals.count) this.#nodeOf = new Int32Array(arrivals.states.length);
    if (this.#nodeArrivals.length < mostNodes + 10) {
      this.#nodeArrivals = new Int32Array(2 * mostNodes);
      this.#firstParent = new Int32Array(2 * mostNodes);
    }
    const nodeArrivals = this.#nodeArrivals;
    const firstParent = this.#firstParent;
    const nodeOf = this.#nodeOf;
    const levels = new Int32Array(cost + 2);
    nodeArrivals[0] = arrivals.at(goal, cost);
    let nodes = 1;
    let edges = 0;
    for (let tick = cost; tick > 0 && nodes <= mostNodes; tick--) {
      const end = (levels[tick] = nodes);
      for (let node = levels[tick + 1]; node < end && nodes <= mostNodes; node++) {
        if (edges + 9 > this.#parents.length) this.#parents = grown(this.#parents, 2 * edges);
        firstParent[node] = edges;
        const count = arrivals.stepsBack(
          nodeArrivals[node],
          tick,
          tick < cost || deadline !== undefined,
        );
        for (let i = 0; i < count; i++) {
          const source = arrivals.sources[i];
          let parent = nodeOf[source];
          if (parent < end || parent >= nodes || nodeArrivals[parent] !== source) {
            parent = nodeOf[source] = nodes++;
            nodeArrivals[parent] = source;
          }
          this.#parents[edges++] = parent;
        }
      }
    }
    this.work.spend(20 + (nodes >> 1));
    if (nodes > mostNodes) return null;
    levels[0] = nodes;
    firstParent[nodes - 1] = firstParent[nodes] = edges;
    const cells = nodeArrivals.slice(0, nodes);
    for (let node = 0; node < nodes; node++) cells[node] = arrivals.states[cells[node]];
    // A mover that must finish late may also wait its way onto the last node, and leave again.
    const isLastShared = deadline === undefined && arrivals.at(goal, cost - 1) !== NO_ARRIVAL;
    return {
      lastTick: isLastShared ? cost - 1 : cost,
      levels,
      cells,
      firstParent: firstParent.slice(0, nodes + 1),
      parents: this.#parents.slice(0, edges),
    };
  }
}
