/** Decides which mark each block of a text picture gets. Later marks cover earlier ones. */
import type { Cell } from '../../model/grid/types.js';
import { barredEdges } from '../../scene/barriers.js';
import { type Fleet, goalAt } from '../../scene/fleet.js';
import { forEachPatrolStep, isShut, patrolAt, patrolPost } from '../../scene/hazards.js';
import { colorIndexOf } from '../../scene/marks.js';
import {
  forEachRun,
  isLeftTurn,
  isTurn,
  type Motion,
  pausesOf,
  type Stretch,
  stretchAt,
  turnsIn,
} from '../../scene/motion.js';
import { angleOf, cellsOf, endsOf, type Scene } from '../../scene/scene.js';
import { blockAt, blockMeans, type Blocks, isFullSize } from '../view.js';
import { FEW_MOVERS } from '../words.js';
import type { Layout } from './layout.js';
import {
  ARRIVED_MARKS,
  ARROWS,
  directionOf,
  DOUBLE_ARROWS,
  FACING_MARKS,
  FLEET_INKS,
  INK,
  LEFT_TURN,
  type Mark,
  MARKS,
} from './symbols.js';

/** The steps taken so far. */
export class Trail {
  /** For each block, a bit for every direction in which it was left. */
  readonly exits: Uint16Array;
  readonly lastExit: Uint8Array;
  /** The colour of the mover that was last traced through each block. */
  readonly inks: string[];
  readonly #blocks: Blocks;

  constructor(blocks: Blocks) {
    this.#blocks = blocks;
    this.exits = new Uint16Array(blocks.columns * blocks.rows);
    this.lastExit = new Uint8Array(this.exits.length);
    this.inks = Array<string>(this.exits.length).fill(INK.plan);
  }

  /** Adds what the movers with these indexes do between two ticks. */
  trace({ motions, fleet }: Scene, ids: Iterable<number>, after?: number, upTo?: number): void {
    if (motions.length === 0) return;
    for (const id of ids) {
      const ink = fleet ? FLEET_INKS[colorIndexOf(id)] : INK.plan;
      forEachRun(motions[id], (from, to) => this.#add(from, to, ink), after, upTo);
    }
  }

  #add(from: Cell, to: Cell, ink: string): void {
    const [dx, dy] = [Math.sign(to.x - from.x), Math.sign(to.y - from.y)];
    const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    const direction = directionOf(dx, dy);
    const stride = dx === 0 ? this.#blocks.blockHeight : this.#blocks.blockWidth;
    const leave = (step: number): void => {
      const block = blockAt(this.#blocks, { x: from.x + dx * step, y: from.y + dy * step });
      this.exits[block] |= 1 << direction;
      this.lastExit[block] = direction;
      this.inks[block] = ink;
    };
    for (let step = 0; step < steps; step += stride) leave(step);
    leave(steps - 1);
  }
}

/** One picture's worth of marks. */
export interface Sheet {
  readonly marks: readonly (Mark | undefined)[];
  readonly trail: Trail;
  /** Opening times up to this tick are past, and not shown. */
  readonly tick: number;
  /** Where the mover, the rooks or the pieces are. */
  readonly movers: readonly Cell[];
}

type Put = (cell: Cell, mark: Mark) => void;

/** The movers whose steps are shown. Too many trails would cover the picture. */
export function tracedIn(picture: 'still' | 'frame', scene: Scene, blocks: Blocks): number[] {
  const { fleet, figure, motions } = scene;
  const ids = fleet?.followed.map(({ id }) => id) ?? [...motions.keys()];
  const isFew = ids.length <= FEW_MOVERS;
  if (fleet) return isFew && (picture === 'still' || fleet.others.length > 0) ? ids : [];
  if (picture === 'frame') return figure === 'mover' ? ids : [];
  return isFew || isFullSize(blocks) ? ids : [];
}

export class Marker {
  readonly #scene: Scene;
  readonly #layout: Layout;
  /** What never changes: walls, costs and the paths of patrols. */
  readonly #ground: (Mark | undefined)[];
  readonly #opensAt?: Float64Array;
  readonly #goals = new Set<number>();

  constructor(scene: Scene, layout: Layout) {
    this.#scene = scene;
    this.#layout = layout;
    this.#ground = groundOf(scene, layout);
    if (scene.terrain?.opensAt && !layout.hasNumbers)
      this.#opensAt = blockMeans(layout.blocks, scene.terrain.opensAt, scene.size.width);
    for (const goal of cellsOf(scene.goals)) this.#goals.add(blockAt(layout.blocks, goal));
    this.#goals.delete(-1);
  }

  /** The whole plan at once. */
  still(): Sheet {
    const scene = this.#scene;
    const { blocks, hasArrowGaps } = this.#layout;
    const trail = new Trail(blocks);
    trail.trace(scene, tracedIn('still', scene, blocks));
    const { marks, put } = this.#begin(0, trail);
    const hasPlan = scene.motions.length > 0;
    const movers = endsOf(scene);

    if (scene.fleet) {
      // The others end where they do long after a followed mover has passed.
      for (const { id } of scene.fleet.others)
        if (!trail.exits[blockAt(blocks, movers[id])]) put(movers[id], MARKS.other);
      this.#putTimetables(put);
      for (const { id } of hasPlan ? scene.fleet.followed : [])
        put(scene.starts[id], markOf(id, MARKS.origin));
      const tick = hasPlan ? Infinity : 0;
      putGoals(scene.fleet, tick, put);
      putFleet(scene, movers, tick, put);
    } else if (scene.figure === 'mover') {
      for (const cell of [...scene.starts, ...movers]) this.#putBody(cell, MARKS.body, put);
      for (const motion of scene.motions)
        for (const turn of turnsIn(motion)) put(turn.cell, turnMark(motion, turn));
      for (const { leg, cell } of scene.motions.flatMap(pausesOf)) {
        if (leg.kind === 'wait') {
          put(cell, MARKS.wait);
        } else {
          leg.kind satisfies 'bounce';
          if (!hasArrowGaps) put(cell, DOUBLE_ARROWS[directionOf(leg.dx, leg.dy)]);
        }
      }
      this.#putTimetables(put);
      if (hasPlan) put(movers[0], MARKS.end);
      for (const block of this.#goals) marks[block] = MARKS.goal;
      for (const start of scene.starts) put(start, MARKS.start);
    } else {
      for (const block of this.#goals) marks[block] = MARKS.target;
      for (const start of scene.starts) put(start, MARKS.origin);
      this.#putPieces(movers, hasPlan ? MARKS.unplaced : MARKS.piece, put);
    }
    return { marks, trail, tick: 0, movers };
  }

  /** How things stand at one tick. */
  frame(tick: number, movers: readonly Cell[], trail: Trail): Sheet {
    const scene = this.#scene;
    const { marks, put } = this.#begin(tick, trail);
    if (scene.fleet) {
      putGoals(scene.fleet, tick, put);
      this.#putHazards(tick, put);
      for (const { id } of scene.fleet.others) put(movers[id], MARKS.other);
      putFleet(scene, movers, tick, put);
    } else if (scene.figure === 'mover') {
      for (const start of scene.starts) put(start, MARKS.start);
      for (const block of this.#goals) marks[block] = MARKS.goal;
      this.#putHazards(tick, put);
      for (const mover of movers) this.#putBody(mover, moverMark(scene, 0, tick, false), put);
    } else {
      for (const block of this.#goals) marks[block] = MARKS.target;
      this.#putPieces(movers, MARKS.piece, put);
    }
    return { marks, trail, tick, movers };
  }

  #begin(tick: number, trail: Trail): { marks: (Mark | undefined)[]; put: Put } {
    const { blocks, hasArrowGaps } = this.#layout;
    const marks = this.#ground.map((ground, block) => {
      if (trail.exits[block] !== 0 && !hasArrowGaps)
        return { ...ARROWS[trail.lastExit[block]], ink: trail.inks[block] };
      const isWall = ground === MARKS.wall || ground === MARKS.someWall;
      return !isWall && this.#opensAt && this.#opensAt[block] > tick ? MARKS.late : ground;
    });
    const put = putterOf(marks, blocks);
    for (const { to } of this.#scene.links) put(to, MARKS.linkExit);
    for (const { from } of this.#scene.links) put(from, MARKS.link);
    return { marks, put };
  }

  #putTimetables(put: Put): void {
    const { doors, obstacles, startTime } = this.#scene;
    for (const door of doors) put(door.cell, MARKS.door);
    for (const patrol of obstacles) put(patrolPost(patrol, startTime), MARKS.patrol);
  }

  #putHazards(tick: number, put: Put): void {
    for (const door of this.#scene.doors) {
      if (isShut(door.closures, tick)) put(door.cell, MARKS.shutDoor);
      else if (!this.#isGoal(door.cell)) put(door.cell, MARKS.openDoor);
    }
    for (const patrol of this.#scene.obstacles) {
      const cell = patrolAt(patrol, tick);
      if (cell) put(cell, MARKS.patrol);
    }
  }

  /** On every cell that the mover covers. The picture's other marks cover a body of one cell. */
  #putBody({ x, y }: Cell, mark: Mark, put: Put): void {
    const { moverSize } = this.#scene;
    const { blockWidth, blockHeight } = this.#layout.blocks;
    for (let dy = 0; dy < moverSize; dy += blockHeight)
      for (let dx = 0; dx < moverSize; dx += blockWidth) put({ x: x + dx, y: y + dy }, mark);
  }

  #isGoal(cell: Cell): boolean {
    return this.#goals.has(blockAt(this.#layout.blocks, cell));
  }

  #putPieces(pieces: readonly Cell[], offTarget: Mark, put: Put): void {
    const elsewhere = this.#scene.figure === 'rook' ? MARKS.rook : offTarget;
    for (const cell of pieces) put(cell, this.#isGoal(cell) ? MARKS.placed : elsewhere);
  }
}

function turnMark(motion: Motion, turn: Stretch): Mark {
  return isLeftTurn(motion, turn) ? LEFT_TURN : MARKS.turn;
}

/** A mover that has a facing shows it, or between two facings, the way that it turns. */
function moverMark(scene: Scene, id: number, tick: number, hasArrived: boolean): Mark {
  const angle = angleOf(scene, id, tick);
  if (angle === undefined) return hasArrived ? MARKS.arrived : MARKS.mover;
  const motion = scene.motions.at(id);
  const stretch = motion && stretchAt(motion, tick);
  if (stretch && isTurn(stretch) && tick > stretch.from) return turnMark(motion!, stretch);
  return (hasArrived ? ARRIVED_MARKS : FACING_MARKS)[Math.round(angle / (Math.PI / 2)) & 3];
}

function markOf(id: number, mark: Mark): Mark {
  return { ...mark, ink: FLEET_INKS[colorIndexOf(id)], label: String(id) };
}

function putGoals({ followed }: Fleet, tick: number, put: Put): void {
  for (const member of followed) {
    const goal = goalAt(member, tick);
    if (goal) put(goal, markOf(member.id, MARKS.ownGoal));
  }
}

function putFleet(scene: Scene, cells: readonly Cell[], tick: number, put: Put): void {
  for (const member of scene.fleet!.followed) {
    const [cell, goal] = [cells[member.id], goalAt(member, tick)];
    const hasArrived = goal?.x === cell.x && goal.y === cell.y;
    put(cell, markOf(member.id, moverMark(scene, member.id, tick, hasArrived)));
  }
}

function putterOf(marks: (Mark | undefined)[], blocks: Blocks): Put {
  return (cell, mark) => {
    const block = blockAt(blocks, cell);
    if (block >= 0) marks[block] = mark;
  };
}

function groundOf(scene: Scene, layout: Layout): (Mark | undefined)[] {
  const { terrain, size, obstacles } = scene;
  const { blocks, hasNumbers, hasArrowGaps } = layout;
  const marks = Array<Mark | undefined>(blocks.columns * blocks.rows).fill(undefined);
  if (!terrain) return marks;
  if (terrain.costs && !hasNumbers) {
    blockMeans(blocks, terrain.costs, size.width).forEach((cost, block) => {
      if (cost !== 1) marks[block] = cost > 1 ? MARKS.costly : MARKS.cheap;
    });
  }
  const put = putterOf(marks, blocks);
  if (!hasArrowGaps)
    for (const { from } of barredEdges(scene, blocks.area)) put(from, MARKS.barred);
  for (const patrol of obstacles) {
    forEachPatrolStep(patrol, (from, to) => {
      put(from, MARKS.patrolPath);
      put(to, MARKS.patrolPath);
    });
  }
  blockMeans(blocks, terrain.walls, size.width).forEach((share, block) => {
    if (share >= 0.25) marks[block] = share > 0.75 ? MARKS.wall : MARKS.someWall;
  });
  return marks;
}
