/**
 * The floor of a mover whose turns take time: four copies of the grid, one below the other and one
 * for each facing. On a copy the mover steps one way only, and a quarter turn is a link to the same
 * cell of another. Whatever searches a floor can so search this one, knowing nothing of facings.
 */
import { type GridData, type StoredLink, terrainOf } from '../model/grid/data.js';
import { Floor, isOn, type Visitor } from './floor.js';

/** The step of each facing, in the order of `FACINGS`. */
export const AHEAD = [
  { dx: 1, dy: 0 },
  { dx: 0, dy: 1 },
  { dx: -1, dy: 0 },
  { dx: 0, dy: -1 },
] as const;

function fourfold<T extends Uint8Array | Int32Array | Float64Array>(values: T): T {
  const copies = new (values.constructor as new (length: number) => T)(4 * values.length);
  for (let facing = 0; facing < 4; facing++) copies.set(values, facing * values.length);
  return copies;
}

function stacked(grid: GridData): GridData {
  const { size, terrain } = grid;
  return {
    ...grid,
    size: { ...size, height: 4 * size.height },
    terrain: terrainOf({
      walls: fourfold(terrain.walls),
      costs: terrain.costs && fourfold(terrain.costs),
      opensAt: terrain.opensAt && fourfold(terrain.opensAt),
    }),
  };
}

export class TurningFloor extends Floor {
  readonly #ground: Floor;
  readonly #cells: number;
  /** Only its cost is read. */
  readonly #turn: StoredLink;

  constructor(grid: GridData, turnTicks: number) {
    super(stacked(grid));
    this.#ground = new Floor(grid);
    this.#cells = grid.terrain.walls.length;
    this.#turn = { from: 0, to: 0, cost: turnTicks };
  }

  #placeOn(cell: number, facing: number): number {
    return facing * this.#cells + cell;
  }

  override copiesOf(cell: number): number[] {
    return AHEAD.map((_, facing) => this.#placeOn(cell, facing));
  }

  override forEachStep(from: number, visit: Visitor): void {
    const ground = this.#ground;
    const cell = from % this.#cells;
    const facing = (from - cell) / this.#cells;
    const { dx, dy } = AHEAD[facing];
    const x = cell % this.width;
    if (isOn(ground, x + dx, (cell - x) / this.width + dy) && ground.allows(cell, dx, dy))
      visit(from + dy * this.width + dx, from, false);
    visit(this.#placeOn(cell, (facing + 1) % 4), from, false, this.#turn);
    visit(this.#placeOn(cell, (facing + 3) % 4), from, false, this.#turn);
    for (const link of ground.linksFrom(cell)) visit(from - cell + link.to, from, false, link);
  }

  override forEachStepInto(to: number, visit: Visitor): void {
    const ground = this.#ground;
    const cell = to % this.#cells;
    if (ground.walls[cell]) return;
    const facing = (to - cell) / this.#cells;
    const { dx, dy } = AHEAD[facing];
    const x = cell % this.width;
    const behind = cell - dy * this.width - dx;
    const isInside = isOn(ground, x - dx, (cell - x) / this.width - dy);
    if (isInside && !ground.walls[behind] && ground.allows(behind, dx, dy))
      visit(to, to - cell + behind, false);
    visit(to, this.#placeOn(cell, (facing + 1) % 4), false, this.#turn);
    visit(to, this.#placeOn(cell, (facing + 3) % 4), false, this.#turn);
    for (const link of ground.linksInto(cell)) visit(to, to - cell + link.from, false, link);
  }
}
