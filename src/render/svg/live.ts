/** The layers that move: movers, patrols, doors, cells that open, and rooks in conflict. */
import type { Cell, Obstacle } from '../../model/grid/types.js';
import { isShut, patrolAt } from '../../scene/hazards.js';
import { MOVER_RADIUS } from '../../scene/marks.js';
import { angleAt, isJump, lastWhere, type Motion, pointAt, stretchAt } from '../../scene/motion.js';
import { blockMeans, contains } from '../view.js';
import { centreOf, type Point } from './viewport.js';
import { type Drawing, sampleOf } from './drawing.js';
import { blink, fade, type Film, glide, Keyframes, type Stop } from './film.js';
import { drawIcons, ICONS } from './icons.js';
import { isSame, lineData, type Segment } from './lines.js';
import { group, path, rounded } from './markup.js';
import { drawNoses } from './noses.js';
import { drawShading } from './shading.js';
import { drawConflicts, drawMovers, ruleSize, trailWidth } from './still.js';

const MOST_FIGURES = 1000;
const BYTES_FOR_MOVERS = 160_000;
const BYTES_FOR_RULES = 50_000;
const MOST_EXACTLY_OPENING_CELLS = 4096;
const MOST_GAPS_IN_TRAIL = 20;
const OPENING_WAVES = 12;
/** In a time lapse, gliding further than this many pixels would visibly cut through walls. */
const LONGEST_LAPSED_GLIDE = 12;

export class LiveLayers {
  readonly film: Film;
  readonly keyframes: Keyframes;
  readonly #drawing: Drawing;
  readonly ticks: readonly number[];
  readonly #sampledCss: string[] = [];

  constructor(drawing: Drawing, film: Film) {
    this.film = film;
    this.keyframes = new Keyframes(film);
    this.#drawing = drawing;
    this.ticks = film.shots.map((shot) => shot.tick);
  }

  get css(): string {
    return this.keyframes.css + this.#sampledCss.join('');
  }

  /** A shade on each cell until it opens. On a large map, cells open in a few waves. */
  lateCells(): string {
    const { scene, view } = this.#drawing;
    const opensAt = scene.terrain?.opensAt;
    if (!opensAt) return '';
    const ticks = this.ticks;
    const isExact = view.area.width * view.area.height <= MOST_EXACTLY_OPENING_CELLS;
    const wave = isExact ? 1 : Math.ceil(ticks.length / OPENING_WAVES);
    const shotsShut = (opening: number): number =>
      opening <= ticks[0] ? 0 : 1 + lastWhere(ticks, (tick) => tick < opening);
    return drawShading(view, {
      paint: 'late',
      shadesOf: (blocks) =>
        blockMeans(blocks, opensAt, scene.size.width).map((opening) => {
          const shots = shotsShut(opening);
          return shots === ticks.length ? shots : shots - (shots % wave);
        }),
      attributesOf: (shots) => ({
        'stroke-opacity': '.38',
        style: this.keyframes.play(fade(ticks.map((_, shot) => shot < shots))),
      }),
    });
  }

  conflicts(): string {
    const { motions } = this.#drawing.scene;
    const boards = (): Cell[][] =>
      this.ticks.map((tick) => motions.map((rook) => pointAt(rook, tick)));
    return drawConflicts(this.#drawing, boards, (isShown) => this.keyframes.play(fade(isShown)));
  }

  doors(): string {
    const drawing = this.#drawing;
    const doors = drawing.scene.doors.filter((door) => contains(drawing.view.area, door.cell));
    return this.sampled(doors, 'doors', BYTES_FOR_RULES, (door, keyframes) => {
      const [size, centre] = [ruleSize(drawing), [centreOf(drawing.view, door.cell)]];
      const style = keyframes.play(fade(this.ticks.map((tick) => isShut(door.closures, tick))));
      const bars = group({ style }, drawIcons(ICONS.door, size, centre));
      return drawIcons(ICONS.doorway, size, centre) + bars;
    });
  }

  patrols(): string {
    const { scene, view } = this.#drawing;
    const placesOf = (patrol: Obstacle): (Cell | undefined)[] =>
      this.ticks
        .map((tick) => patrolAt(patrol, tick))
        .map((cell) => (cell && contains(view.area, cell) ? cell : undefined));
    const icon = drawIcons(ICONS.patrol, ruleSize(this.#drawing), [[0, 0]]);
    return this.sampled(scene.obstacles, 'patrols', BYTES_FOR_RULES, (patrol, keyframes) =>
      this.comeAndGo(icon, placesOf(patrol), keyframes, 'glides'),
    );
  }

  /** A mark that is on the given cell in each shot, and hidden in those that give none. */
  comeAndGo(
    mark: string,
    places: readonly (Cell | undefined)[],
    keyframes: Keyframes,
    manner: 'glides' | 'jumps',
  ): string {
    const first = places.find(Boolean);
    if (!first) return '';
    let last = first;
    const cells = places.map((cell) => (last = cell ?? last));
    const jumps = (shot: number): boolean => manner === 'jumps' && cells[shot] !== cells[shot + 1];
    const figure = group({ style: keyframes.play(this.#travel(cells, jumps)) }, mark);
    if (places.every(Boolean)) return figure;
    const shown = (manner === 'jumps' ? blink : fade)(places.map(Boolean));
    return group({ style: keyframes.play(shown) }, figure);
  }

  /** A mark that goes where the motion does. */
  follow(mark: string, motion: Motion, keyframes: Keyframes): string {
    const stops = this.#travel(this.#cellsOf(motion), (shot) => this.#takesLink(motion, shot));
    return group({ style: keyframes.play(stops) }, mark);
  }

  /** The nose of a disc around (0, 0), which turns as the motion does. Nothing if that faces no way. */
  nose(paint: string, radius: number, motion: Motion, keyframes: Keyframes): string {
    const mark = motion.quarters && drawNoses(paint, radius, [[[0, 0], 0]]);
    if (!mark) return '';
    const degrees = this.ticks.map((tick) => [(180 * angleAt(motion, tick)!) / Math.PI]);
    const stops = glide(degrees, ([angle]) => `transform:rotate(${rounded(angle)}deg)`);
    return group({ style: keyframes.play(stops) }, mark);
  }

  /** The line behind a single mover, which grows as it goes. */
  growingTrail(): string {
    const { scene, view } = this.#drawing;
    if (scene.figure !== 'mover' || scene.motions.length === 0) return '';
    const [motion] = scene.motions;
    const cells = this.#cellsOf(motion);
    const points = cells.map((cell) => centreOf(view, cell));
    const steps = points.slice(1).map((to, shot) => {
      const from = this.#takesLink(motion, shot) ? to : points[shot];
      return [from, to] as const;
    });
    const isLapsed = (shot: number): boolean =>
      !this.#takesLink(motion, shot) && this.#isJump(cells[shot], cells[shot + 1]);
    if (steps.some((_, shot) => isLapsed(shot))) return '';
    // Dashes start afresh after a gap in a line, so each walk between links is a line of its own.
    const gaps = steps.flatMap((_, shot) => (this.#takesLink(motion, shot) ? [shot] : []));
    if (gaps.length > MOST_GAPS_IN_TRAIL) return '';
    return [0, ...gaps].map((first, i) => this.#growingLine(steps, first, gaps[i])).join('');
  }

  movers(): string {
    const { scene, figure } = this.#drawing;
    if (scene.motions.length === 0) return drawMovers(this.#drawing);
    const icon = drawIcons(...figure, [[0, 0]]);
    const radius = MOVER_RADIUS * figure[1];
    return this.sampled(scene.motions, `${scene.figure}s`, BYTES_FOR_MOVERS, (motion, keyframes) =>
      this.follow(icon + this.nose('gm-nose', radius, motion, keyframes), motion, keyframes),
    );
  }

  /** `steps[shot]` leads from that shot to the next. */
  #growingLine(steps: readonly Segment[], first: number, end = steps.length): string {
    let length = 0;
    const covered = steps.map(([from, to], shot) => [
      (length += shot >= first && shot < end ? distance(from, to) : 0),
    ]);
    const whole = Math.ceil(length) + 1;
    const stops = glide(
      [[0], ...covered],
      ([part]) => `stroke-dashoffset:${rounded(whole - part)}px`,
    );
    return path(lineData(steps.slice(first, end).filter(([from, to]) => !isSame(from, to))), {
      class: 'gm-trail',
      'stroke-width': trailWidth(this.#drawing),
      'stroke-dasharray': whole,
      style: this.keyframes.play(stops),
    });
  }

  /** Whether the next shot finds it just out of a link. */
  #takesLink(motion: Motion, shot: number): boolean {
    const [now, next] = [this.ticks[shot], this.ticks[shot + 1]];
    const stretch = stretchAt(motion, now);
    return stretch !== undefined && isJump(stretch.leg) && next >= stretch.until;
  }

  #cellsOf(motion: Motion): Cell[] {
    return this.ticks.map((tick) => pointAt(motion, tick));
  }

  #isJump(from: Cell, to: Cell): boolean {
    const cells = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    return cells > 1 && cells * this.#drawing.view.cell > LONGEST_LAPSED_GLIDE;
  }

  #travel(cells: readonly Cell[], jumps: (shot: number) => boolean): Stop[] {
    return glide(
      cells.map((cell) => centreOf(this.#drawing.view, cell)),
      ([x, y]) => `transform:translate(${x}px,${y}px)`,
      (shot) => jumps(shot) || this.#isJump(cells[shot], cells[shot + 1]),
    );
  }

  /** Draws as many of the items as `bytes` allows, and says so if that is not all. */
  sampled<T>(
    items: readonly T[],
    name: string,
    bytes: number,
    draw: (item: T, keyframes: Keyframes) => string,
  ): string {
    for (let most = MOST_FIGURES; ;) {
      const keyframes = new Keyframes(this.film);
      const sample = sampleOf(items, most);
      let [markup, drawn] = ['', 0];
      while (drawn < sample.length && markup.length + keyframes.bytes <= bytes)
        markup += draw(sample[drawn++], keyframes);
      if (drawn === sample.length) {
        this.#sampledCss.push(keyframes.css);
        this.#drawing.noteShare(sample.length, items.length, `${name} in motion`);
        return markup;
      }
      most = Math.max(1, Math.floor(0.95 * drawn));
    }
  }
}

function distance(from: Point, to: Point): number {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}
