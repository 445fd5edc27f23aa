/** What a grid has worked out about itself. It is built on first use and freed with the grid. */
export class Tables {
  /** By the function that built it, which must therefore be declared once, not made per call. */
  #held: Map<unknown, unknown> | undefined;

  /** The table that `build` makes. `source` may hold nothing that the owner does not fix. */
  get<Source, Table>(build: (source: Source) => Table, source: Source): Table {
    const held = (this.#held ??= new Map());
    if (!held.has(build)) held.set(build, build(source));
    return held.get(build) as Table;
  }

  /**
   * Lends working memory to one search at a time. A search that starts inside another's progress
   * callback gets its own, and memory that a search threw out of is never used again.
   */
  lend<Source, Scratch, Outcome>(
    build: (source: Source) => Scratch,
    source: Source,
    use: (scratch: Scratch) => Outcome,
  ): Outcome {
    const held = (this.#held ??= new Map());
    const scratch = (held.get(build) as Scratch | undefined) ?? build(source);
    held.set(build, undefined);
    const outcome = use(scratch);
    held.set(build, scratch);
    return outcome;
  }
}
