/** A multi-valued decision diagram: all of a mover's best paths, as one level of cells a tick. */
export interface Mdd {
  /** Up to this tick, every lawful way to a node lies within the diagram. */
  readonly lastTick: number;
  /** The nodes of tick t are those from `levels[t + 1]` and below `levels[t]`. */
  readonly levels: Int32Array;
  readonly cells: Int32Array;
  /** A node's parents are at `firstParent[node]` and below `firstParent[node + 1]` in `parents`. */
  readonly firstParent: Int32Array;
  readonly parents: Int32Array;
}
