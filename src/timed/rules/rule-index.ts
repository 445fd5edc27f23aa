/**
 * One block store for a whole family of grids made by `withRules` and its kin. Before a query it
 * is moved to that grid's rules, by removing what the grid lacks and adding what it has. A
 * simulation that adds a mover, or drops one, therefore pays for that mover alone.
 */
import type { GridData, GridSize } from '../../model/grid/data.js';
import { NO_RULES, type RuleNode, rulesOnlyIn } from '../../model/grid/rule-set.js';
import { BlockStore } from './block-store.js';
import { Blocks, PLACES_PER_CELL } from './blocks.js';

class RuleIndex {
  readonly #size: GridSize;
  #store: BlockStore;
  #held = NO_RULES;

  constructor(size: GridSize) {
    this.#size = size;
    this.#store = this.#emptyStore();
  }

  moveTo(root: RuleNode): BlockStore {
    if (root === this.#held) return this.#store;
    const removed = rulesOnlyIn(this.#held, root);
    const areFewKept = 2 * removed.length > this.#held.count;
    if (areFewKept) [this.#store, this.#held] = [this.#emptyStore(), NO_RULES];
    else if (removed.length > 0) this.#store.remove(new Blocks(this.#size, removed));
    this.#store.add(new Blocks(this.#size, rulesOnlyIn(root, this.#held)));
    this.#held = root;
    return this.#store;
  }

  #emptyStore(): BlockStore {
    return new BlockStore(PLACES_PER_CELL * this.#size.width * this.#size.height);
  }
}

const newIndex = (size: GridSize): RuleIndex => new RuleIndex(size);

/** The blocks of a grid, for a search that outlasts its call. Without rules there is no store. */
export function blockStoreOf({ size, rules }: GridData): BlockStore | undefined {
  return rules && newIndex(size).moveTo(rules.root);
}

/** Lends the blocks of a grid. Without rules there is no store. */
export function withBlockStore<Outcome>(
  { size, rules }: GridData,
  use: (store: BlockStore | undefined) => Outcome,
): Outcome {
  if (!rules) return use(undefined);
  return rules.tables.lend(newIndex, size, (index) => use(index.moveTo(rules.root)));
}
