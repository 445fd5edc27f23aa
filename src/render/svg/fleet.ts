/**
 * A fleet. A mover's disc, goal and trail share its colour and its number, and a class by which
 * pointing at one of them picks out all three. A crowd too large for that is drawn as dots.
 */
import type { Cell } from '../../model/grid/types.js';
import { type Fleet, goalAt, type Member } from '../../scene/fleet.js';
import { colorIndexOf, FLEET_MARK, labelFont } from '../../scene/marks.js';
import { forEachRun, type Motion } from '../../scene/motion.js';
import { angleOf, endsOf } from '../../scene/scene.js';
import { contains } from '../view.js';
import { FEW_MOVERS, labelOf, nameOf } from '../words.js';
import { type Drawing, iconSizeFor, SAMPLE_SIZE } from './drawing.js';
import { blink, type Keyframes } from './film.js';
import { drawIcons, ICONS } from './icons.js';
import { arrowData, lineData, segmentsOf } from './lines.js';
import type { LiveLayers } from './live.js';
import { element, escaped, group, moved, path, rounded, text } from './markup.js';
import { drawNoses, type Heading } from './noses.js';
import { drawTrails, SMALLEST_CELL_WITH_ARROWS } from './still.js';
import { FLEET_THEME, whenPointedAt } from './theme.js';
import { centreOf, type Point } from './viewport.js';

const MOST_NUMBERED = 500;
const MOST_DOTS = 10_000;
const MOST_LEGS_IN_TRAILS = 12_000;
const MOST_IN_ROSTER = 30;
const SMALLEST_FONT = 6;
const BYTES_FOR_MOTION = { movers: 1_500_000, goals: 400_000 };
const ORIGIN: Point = [0, 0];
const NOSE = 'gm-member-nose';

export class FleetLayers {
  readonly #drawing: Drawing;
  readonly #fleet: Fleet;
  /** The movers that are drawn one by one. */
  readonly #numbered: ReadonlySet<Member>;
  readonly #crowd: readonly Member[];
  /** The side of the cell that the marks of those movers are sized for. */
  readonly #size: number;

  constructor(drawing: Drawing, fleet: Fleet) {
    const { followed, others } = fleet;
    const isCrowd = followed.length > MOST_NUMBERED;
    this.#drawing = drawing;
    this.#fleet = fleet;
    this.#numbered = new Set(isCrowd ? [] : followed);
    this.#crowd = isCrowd ? followed : [];
    this.#size = iconSizeFor(drawing.view, followed.length);
    drawing.css.push(FLEET_THEME, whenPointedAt([...this.#numbered].map(({ id }) => id)));
    const named = followed.length > MOST_IN_ROSTER ? [] : followed.filter(({ name }) => name);
    for (const member of named)
      drawing.roster.push([nameOf(member), this.#own(member, disc(member.id, 22, ORIGIN))]);
    if (others.length > 0)
      drawing.legend.set('another mover', this.#dots('gm-other', [ORIGIN], SAMPLE_SIZE));
  }

  /** As they are at the end. One that is shared has no number, as several would blot each other. */
  goals(): string {
    const { view, scene } = this.#drawing;
    const members = [...this.#numbered];
    const sharers = sharedGoals(members, Infinity);
    const frames = members.map((member) => {
      const goal = goalAt(member, Infinity);
      if (!goal || !contains(view.area, goal)) return '';
      this.#explain('its goal', frame(0, SAMPLE_SIZE, ORIGIN));
      const id = sharers.has(member) ? undefined : member.id;
      return this.#own(member, frame(id, this.#size, centreOf(view, goal)));
    });
    const goals = this.#crowd.flatMap((member) => goalAt(member, Infinity) ?? []);
    const isNeeded = goals.length > 0 && (scene.motions.length === 0 || this.#fleet.isRunning);
    return frames.join('') + (isNeeded ? this.#drawing.wash('goal', 'goals', () => goals) : '');
  }

  /** A running fleet's goals jump to their next cell as they are reached. */
  changingGoals(live: LiveLayers): string {
    const { view } = this.#drawing;
    const members = [...this.#numbered];
    const sharing = live.ticks.map((tick) => sharedGoals(members, tick));
    return live.sampled(members, 'goals', BYTES_FOR_MOTION.goals, (member, keyframes) => {
      const places = live.ticks
        .map((tick) => goalAt(member, tick))
        .map((goal) => (goal && contains(view.area, goal) ? goal : undefined));
      const isOwn = sharing.map((sharers) => !sharers.has(member));
      const number = label(member.id, this.#size, ORIGIN, 'gm-on-goal');
      const style = number && isOwn.includes(false) ? keyframes.play(blink(isOwn)) : undefined;
      const mark =
        frame(undefined, this.#size, ORIGIN) + (style ? group({ style }, number) : number);
      return this.#own(member, live.comeAndGo(mark, places, keyframes, 'jumps'));
    });
  }

  /** With many movers or many trips the trails are faint, and in motion they show only when pointed at. */
  trails(isPlaying: boolean): string {
    const { scene, view } = this.#drawing;
    const members = scene.motions.length > 0 ? [...this.#numbered] : [];
    const legs = members.reduce((sum, { id }) => sum + scene.motions[id].stretches.length, 0);
    const { others, isRunning } = this.#fleet;
    const isFew = members.length <= FEW_MOVERS;
    if (this.#crowd.length > 0 || (!isFew && legs > MOST_LEGS_IN_TRAILS))
      return isPlaying ? '' : drawTrails(this.#drawing).line;
    const fewClass = others.length > 0 ? 'gm-picked' : isRunning ? 'gm-many' : 'gm-few';
    const width = Math.max(isFew ? 2 : 1, 0.06 * view.cell);
    const lanes = Math.min(members.length, FEW_MOVERS);
    const trails = members.map(({ id }, i) => {
      const motion = scene.motions[id];
      const segments = segmentsOf(view, (visit) => forEachRun(motion, visit));
      const hasArrows = isFew && view.cell >= SMALLEST_CELL_WITH_ARROWS;
      // Each keeps to a lane of its own, so that trails through one corridor do not hide each other.
      const lane = ((i % lanes) - (lanes - 1) / 2) * Math.min(0.1, 0.6 / lanes) * view.cell;
      return group(
        {
          class: `gm-c${colorIndexOf(id)} gm-m${id} gm-way ${isFew ? fewClass : 'gm-many'}`,
          transform: moved(lane, lane),
        },
        path(lineData(segments) + (hasArrows ? arrowData(segments, view.cell) : ''), {}),
        this.#startMark(motion),
      );
    });
    return group({ 'stroke-width': width }, ...trails);
  }

  /** Where they end, or with no plan, where they start. */
  movers(): string {
    const ends = endsOf(this.#drawing.scene);
    const discs = [...this.#numbered].map((member) => {
      const heading = this.#lastHeading(member, ends);
      const nose = drawNoses(NOSE, FLEET_MARK.radius * this.#size, [heading]);
      return this.#own(member, disc(member.id, this.#size, heading[0], nose));
    });
    if (this.#fleet.followed.length > 0)
      this.#explain('mover', disc(this.#crowd.length > 0 ? undefined : 0, 22, ORIGIN));
    const crowd = this.#standing(this.#crowd, ends, ({ id }) => `gm-c${colorIndexOf(id)}`);
    return this.#standing(this.#fleet.others, ends, () => 'gm-other') + crowd + discs.join('');
  }

  movingMovers(live: LiveLayers): string {
    const { scene, view } = this.#drawing;
    if (scene.motions.length === 0) return this.movers();
    const moving = ({ id }: Member, mark: string, keyframes: Keyframes): string =>
      live.follow(mark, scene.motions[id], keyframes);
    const bytes = BYTES_FOR_MOTION.movers;
    const nose = ({ id }: Member, size: number, keyframes: Keyframes, paint = NOSE): string =>
      live.nose(paint, FLEET_MARK.radius * size, scene.motions[id], keyframes);
    const dot = (member: Member, paint: string, keyframes: Keyframes): string =>
      this.#dots(paint, [ORIGIN], view.cell) +
      nose(member, view.cell, keyframes, `${paint} ${NOSE}`);
    const numbered = (member: Member, keyframes: Keyframes): string =>
      disc(member.id, this.#size, ORIGIN, nose(member, this.#size, keyframes));
    const others = live.sampled(this.#fleet.others, 'other movers', bytes, (member, keyframes) =>
      moving(member, dot(member, 'gm-other', keyframes), keyframes),
    );
    const followed = live.sampled(this.#fleet.followed, 'movers', bytes, (member, keyframes) =>
      this.#numbered.has(member)
        ? this.#own(member, moving(member, numbered(member, keyframes), keyframes))
        : moving(member, dot(member, `gm-c${colorIndexOf(member.id)}`, keyframes), keyframes),
    );
    return others + followed;
  }

  #lastHeading({ id }: Member, cells: readonly Cell[]): Heading {
    const { scene, view } = this.#drawing;
    return [centreOf(view, cells[id]), angleOf(scene, id, Infinity)];
  }

  #own(member: Member, markup: string): string {
    const { id } = member;
    const title = element('title', {}, escaped(labelOf(member)));
    return markup && group({ class: `gm-c${colorIndexOf(id)} gm-m${id} gm-own` }, title, markup);
  }

  #explain(meaning: string, sample: string): void {
    this.#drawing.legend.set(meaning, group({ class: 'gm-c0' }, sample));
  }

  #startMark({ start, stretches }: Motion): string {
    if (stretches.length === 0) return '';
    const ring = (size: number, at: Point): string =>
      drawIcons({ ...ICONS.origin, paint: 'start' }, size, [at]);
    this.#explain('start', ring(1.5 * SAMPLE_SIZE, ORIGIN));
    return ring(0.8 * this.#size, centreOf(this.#drawing.view, start));
  }

  #standing(
    members: readonly Member[],
    cells: readonly Cell[],
    paintOf: (member: Member) => string,
  ): string {
    const { view } = this.#drawing;
    if (members.length > MOST_DOTS)
      return this.#drawing.wash('vacated', 'movers', () => members.map(({ id }) => cells[id]));
    return [...new Set(members.map(paintOf))]
      .map((paint) => {
        const alike = members.filter((member) => paintOf(member) === paint);
        const headings = alike.map((member) => this.#lastHeading(member, cells));
        const noses = drawNoses(`${paint} ${NOSE}`, FLEET_MARK.radius * view.cell, headings);
        return (
          this.#dots(
            paint,
            headings.map(([centre]) => centre),
            view.cell,
          ) + noses
        );
      })
      .join('');
  }

  /** A line of no length with round ends is the shortest way to write a dot. */
  #dots(paint: string, points: readonly Point[], cell: number): string {
    const width = Math.max(3, 2 * FLEET_MARK.radius * cell);
    const data = points.map(([x, y]) => `M${x} ${y}h0`).join('');
    return path(data, { class: `${paint} gm-dot`, 'stroke-width': width });
  }
}

/** The members whose goal at `tick` is another's too. */
function sharedGoals(members: readonly Member[], tick: number): Set<Member> {
  const [firsts, sharers] = [new Map<string, Member>(), new Set<Member>()];
  for (const member of members) {
    const goal = goalAt(member, tick);
    if (!goal) continue;
    const key = `${goal.x},${goal.y}`;
    const first = firsts.get(key);
    if (first) sharers.add(first).add(member);
    else firsts.set(key, member);
  }
  return sharers;
}

function disc(id: number | undefined, size: number, at: Point, nose = ''): string {
  return drawIcons(ICONS.member, size, [at]) + nose + label(id, size, at, 'gm-on-member');
}

function frame(id: number | undefined, size: number, at: Point): string {
  return drawIcons(ICONS.memberGoal, size, [at]) + label(id, size, at, 'gm-on-goal');
}

function label(id: number | undefined, size: number, [x, y]: Point, paint: string): string {
  const font = id === undefined ? 0 : rounded(labelFont(id) * size);
  if (font < SMALLEST_FONT) return '';
  return text(x, y + 0.36 * font, String(id), { class: paint, 'font-size': font });
}
