/** The rules of a running fleet, read afresh from plain data. It shares no code with the planners. */
export const at = (x, y) => ({ x, y });
export const same = (a, b) => a?.x === b?.x && a?.y === b?.y;
const keyOf = ({ x, y }) => `${x},${y}`;
const AHEAD = { east: at(1, 0), south: at(0, 1), west: at(-1, 0), north: at(0, -1) };

export function isSideStep({ walls, barriers = [] }, diagonals, from, to) {
  const isFloor = ({ x, y }) => walls[y]?.[x] === '.';
  const isBarred = (a, b) => barriers.some((it) => same(it.from, a) && same(it.to, b));
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  if (!isFloor(to) || across > 1 || down > 1) return false;
  if (across + down < 2) return !isBarred(from, to);
  const corners = [at(from.x, to.y), at(to.x, from.y)];
  if (corners.some((corner) => isBarred(from, corner) || isBarred(corner, to))) return false;
  const needed = { never: 3, 'both-sides-free': 2, 'one-side-free': 1, always: 0 }[diagonals];
  return corners.filter(isFloor).length >= needed;
}

export function isShut({ opensAt, closures = [] }, cell, tick) {
  return (
    tick < (opensAt?.[cell.y][cell.x] ?? 0) ||
    closures.some(({ from, until = Infinity, every, ...place }) => {
      const time = every && tick >= from ? from + ((tick - from) % every) : tick;
      return same(place, cell) && from <= time && time < until;
    })
  );
}

/** Makes every call on a fleet, keeps its own books, and throws at the first thing that is wrong. */
export class Referee {
  movers = new Map();
  jobs = new Map();
  /** The last tick before which something happened that may make a promised step late. */
  upsetAt = -1;
  /** The ticks that movers have spent on shut cells. */
  caught = 0;
  report;

  constructor(
    public fleet,
    public rules,
    public commit = 0,
  ) {
    this.rules = { diagonals: 'never', turnTicks: 0, following: true, ...rules };
    rules.movers.forEach((mover, id) => this.#enrol(id, mover));
  }

  add(mover) {
    this.#enrol(this.fleet.add(mover), mover);
  }

  remove(id) {
    this.fleet.remove(id);
    this.#putBack(id);
    this.movers.delete(id);
  }

  setErrands(id, errands) {
    this.fleet.setErrands(id, errands);
    this.#putBack(id);
    this.movers.get(id).errands = [...errands];
  }

  addJob(errands) {
    this.jobs.set(this.fleet.addJob(errands), { errands, reached: 0 });
  }

  cancelJob(job) {
    this.fleet.cancelJob(job);
    this.jobs.delete(job);
  }

  setGrid(grid) {
    this.fleet.setGrid(grid);
    this.rules.grid = grid;
    this.upsetAt = this.fleet.tick;
  }

  step(held = []) {
    const { fleet } = this;
    for (const [id, mover] of this.movers) this.#readAhead(id, mover);
    const report = (this.report = fleet.step({ held }));
    if (held.length > 0) this.upsetAt = fleet.tick;
    const before = new Set([...this.movers.values()].map(({ cell }) => keyOf(cell)));
    const [cells, midpoints] = [new Set(), new Set()];
    const expected = { arrived: [], finished: [] };
    for (const [id, mover] of this.movers) {
      const [from, to] = [mover.cell, fleet.position(id)];
      const isLink = this.#checkMove(id, mover, held.includes(id));
      // Two that swap or cross pass the same midpoint.
      const midpoint = keyOf(at(from.x + to.x, from.y + to.y));
      this.#check(!cells.has(keyOf(to)), id, 'shares a cell');
      this.#check(isLink || !midpoints.has(midpoint), id, 'swaps or crosses');
      this.#check(this.rules.following || same(from, to) || !before.has(keyOf(to)), id, 'follows');
      cells.add(keyOf(to));
      if (!isLink) midpoints.add(midpoint);
      if (isShut(this.rules.grid, to, fleet.tick)) this.caught++;
      this.#readAhead(id, mover);
      this.#checkWork(id, mover, expected);
    }
    this.#check(JSON.stringify(report) === JSON.stringify(expected), 'the report', 'is wrong');
    this.#check(`${fleet.jobs}` === `${[...this.jobs.keys()]}`, 'the pool', 'has other jobs');
    return report;
  }

  #enrol(id, { start, goal, facing = 'east', pace = 1, forbidden = [] }) {
    const errands = goal ? [{ goal }] : [];
    const books = { promises: [], worked: 0, dwellsUntil: 0 };
    this.movers.set(id, { cell: start, facing, pace, forbidden, errands, ...books });
  }

  #putBack(id) {
    for (const job of this.jobs.values())
      if (job.mover === id) Object.assign(job, { mover: undefined, reached: 0 });
  }

  #readAhead(id, { promises }) {
    const ahead = this.fleet.ahead(id);
    this.#check(
      promises.every(({ cell }, i) => same(cell, ahead[i])),
      id,
      'takes back a promise',
    );
    for (const cell of ahead.slice(promises.length))
      promises.push({ cell, since: this.fleet.tick, worked: 0 });
    if (this.commit === 0) this.#check(ahead.length <= 1, id, 'promises too much');
  }

  /** Returns whether it took a link. */
  #checkMove(id, mover, isHeld) {
    const { fleet, commit } = this;
    const { grid, diagonals, turnTicks } = this.rules;
    const { tick } = fleet;
    const [from, faced] = [mover.cell, mover.facing];
    const [to, facing] = [(mover.cell = fleet.position(id)), (mover.facing = fleet.facing(id))];
    const isFree = !isHeld && tick > mover.dwellsUntil;
    if (isFree) mover.worked++;
    if (isFree && mover.promises[0]) mover.promises[0].worked++;
    if (same(from, to) && facing === faced) return false;
    const { worked } = mover;
    mover.worked = 0;
    this.#check(isFree, id, 'moves while it is held or dwells');
    if (facing !== faced) {
      const isQuarter = AHEAD[facing].x * AHEAD[faced].x + AHEAD[facing].y * AHEAD[faced].y === 0;
      this.#check(
        same(from, to) && isQuarter && turnTicks > 0 && worked >= turnTicks,
        id,
        'turns wrongly',
      );
      return false;
    }

    const isFaced = turnTicks === 0 || same(at(to.x - from.x, to.y - from.y), AHEAD[facing]);
    const links = (grid.links ?? []).filter((link) => same(link.from, from) && same(link.to, to));
    const ticks = Math.min(
      isFaced && isSideStep(grid, diagonals, from, to)
        ? (grid.costs?.[to.y][to.x] ?? 1) * mover.pace
        : Infinity,
      ...links.map(({ cost = 1 }) => cost),
    );
    const promise = mover.promises.shift() ?? { cell: to, since: tick, worked: 0 };
    this.#check(grid.walls[to.y][to.x] === '.' && ticks <= worked, id, 'takes no legal step');
    this.#check(same(promise.cell, to), id, 'breaks a promise');
    this.#check(promise.worked >= ticks - 1, id, 'had a head start');
    this.#check(promise.since <= Math.max(tick - commit, 0), id, 'gave too little notice');
    this.#check(!mover.forbidden.some((cell) => same(cell, to)), id, 'enters a forbidden cell');
    this.#check(!isShut(grid, to, tick) || this.upsetAt >= promise.since, id, 'enters a shut cell');
    return links.length > 0;
  }

  #checkWork(id, mover, { arrived, finished }) {
    const { fleet } = this;
    const own = mover.errands.length > 0;
    const isAt = ({ goal, within = 0 }) =>
      [goal].flat().some(({ x, y }) => {
        const [across, down] = [Math.abs(x - mover.cell.x), Math.abs(y - mover.cell.y)];
        return (
          (this.rules.diagonals === 'never' ? across + down : Math.max(across, down)) <= within
        );
      });
    const begun = [...this.jobs].find(([, job]) => job.mover === id)?.[0];
    const number = fleet.job(id) ?? this.report?.finished.find((each) => each.mover === id)?.job;
    this.#check(begun === undefined || begun === number, id, 'lost a job that it had begun');
    this.#check(!own || number === undefined, id, 'has a job beside its own errands');
    const job = this.jobs.get(number);
    this.#check(!job || (job.mover ?? id) === id, id, 'took a job that was begun');
    const errand = job ? job.errands[job.reached] : mover.errands[0];
    if (!errand || !isAt(errand)) return;
    arrived.push(id);
    mover.dwellsUntil = Math.max(mover.dwellsUntil, fleet.tick + (errand.dwell ?? 0));
    if (errand.dwell > 0 && mover.promises.length > 0) this.upsetAt = fleet.tick;
    if (!job) return void mover.errands.shift();
    job.mover = id;
    if (++job.reached < job.errands.length) return;
    finished.push({ job: number, mover: id });
    this.jobs.delete(number);
  }

  #check(holds, who, fault) {
    if (!holds) throw new Error(`Tick ${this.fleet.tick}: ${who} ${fault}`);
  }
}
