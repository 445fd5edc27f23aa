/**
 * An animation is a row of shots of equal length, each showing one tick. Whatever changes gives its
 * value in every shot, and gets CSS keyframes only where that value stops changing evenly.
 */
import { type Moment, sampleMoments, type Timeline } from '../timeline.js';
import { rounded } from './markup.js';

export interface Film {
  /** A moment is repeated for as long as the picture rests on it. */
  readonly shots: readonly Moment[];
  readonly seconds: number;
  /** Whether the plan is too long for every tick to have a shot. */
  readonly isTimeLapse: boolean;
}

/** CSS declarations at a time that is counted in shots. */
export type Stop = readonly [time: number, css: string];

const MOST_MOMENTS = 400;
const TARGET_SECONDS = 20;
const SLOWEST_SHOT = 0.5;
const BRISK_SHOT = 0.3;
const MOST_RESTING_SKIPS = 6;
const REST_SECONDS = { first: 0.6, skip: 1.6, last: 1.8 };
const INSTANT = 0.02;
const UNSEEN_PIXELS = 2;

export function filmOf(timeline: Timeline): Film {
  const moments = [...sampleMoments(timeline, MOST_MOMENTS)];
  const pace = moments.length <= 16 ? SLOWEST_SHOT : BRISK_SHOT;
  const shotSeconds = Math.min(pace, TARGET_SECONDS / moments.length);
  const restsOnSkips = moments.filter(({ skipped }) => skipped > 0).length <= MOST_RESTING_SKIPS;
  const restOf = ({ skipped }: Moment, i: number): number => {
    if (i === moments.length - 1) return REST_SECONDS.last;
    if (skipped > 0 && restsOnSkips) return REST_SECONDS.skip;
    return i === 0 ? REST_SECONDS.first : 0;
  };
  const shots = moments.flatMap((moment, i) =>
    Array<Moment>(1 + Math.round(restOf(moment, i) / shotSeconds)).fill(moment),
  );
  const seconds = rounded(shots.length * shotSeconds, 2);
  return { shots, seconds, isTimeLapse: moments.length < timeline.length };
}

/** Glides from each value, in pixels, to the next, or where `jumps` says so, changes at the last instant. */
export function glide<Value extends readonly number[]>(
  values: readonly Value[],
  css: (value: Value) => string,
  jumps: (shot: number) => boolean = () => false,
): Stop[] {
  const last = values.length - 1;
  const stops: Stop[] = [];
  const stopBetween = (from: number, to: number): void => {
    const turn = furthestOffCourse(values, from, to);
    if (turn === undefined) return;
    stopBetween(from, turn);
    stops.push([turn, css(values[turn])]);
    stopBetween(turn, to);
  };
  for (let from = 0, to = 0; from <= last; from = ++to) {
    while (to < last && !jumps(to)) to++;
    stops.push([from, css(values[from])]);
    stopBetween(from, to);
    if (to > from) stops.push([to, css(values[to])]);
    stops.push([to === last ? to + 1 : to + 1 - INSTANT, css(values[to])]);
  }
  return stops;
}

/** The shot that an even glide between two others would miss by most, if by enough to be seen. */
function furthestOffCourse(
  values: readonly (readonly number[])[],
  from: number,
  to: number,
): number | undefined {
  let [furthest, most]: [number | undefined, number] = [undefined, UNSEEN_PIXELS];
  for (let shot = from + 1; shot < to; shot++) {
    const share = (shot - from) / (to - from);
    values[shot].forEach((value, i) => {
      const miss = Math.abs(values[from][i] + share * (values[to][i] - values[from][i]) - value);
      if (miss > most) [furthest, most] = [shot, miss];
    });
  }
  return furthest;
}

/** Goes early in a step and comes late in one, so that a door is never seen shut on a mover. */
export function fade(isShown: readonly boolean[]): Stop[] {
  const css = (shot: number): string => `opacity:${isShown[shot] ? 1 : 0}`;
  const stops: Stop[] = [[0, css(0)]];
  for (let shot = 0; shot + 1 < isShown.length; shot++) {
    if (isShown[shot] === isShown[shot + 1]) continue;
    const begin = isShown[shot] ? shot + 0.05 : shot + 0.55;
    stops.push([begin, css(shot)], [begin + 0.4, css(shot + 1)]);
  }
  return [...stops, [isShown.length, css(isShown.length - 1)]];
}

/** Comes and goes at the last instant of a step, as a mark that jumps does. */
export function blink(isShown: readonly boolean[]): Stop[] {
  const changes = (shot: number): boolean => isShown[shot] !== isShown[shot + 1];
  const opacities = isShown.map((each) => [Number(each)]);
  return glide(opacities, ([opacity]) => `opacity:${opacity}`, changes);
}

/** Collects the keyframes of one film. */
export class Keyframes {
  /** About the length of `css`. */
  bytes = 0;
  readonly #film: Film;
  readonly #rules = new Map<string, string>();

  constructor(film: Film) {
    this.#film = film;
  }

  /** The style that plays these stops. */
  play(stops: readonly Stop[], timing = 'linear'): string {
    const timesOf = new Map<string, string[]>();
    for (const [time, css] of stops) {
      if (!timesOf.has(css)) timesOf.set(css, []);
      timesOf.get(css)?.push(`${rounded((100 * time) / this.#film.shots.length, 3)}%`);
    }
    const body = [...timesOf].map(([css, times]) => `${times.join()}{${css}}`).join('');
    // Named after its content, so that pictures inlined in one page cannot disturb each other.
    const name = `gm${hashOf(body)}`;
    if (!this.#rules.has(name)) this.bytes += body.length;
    this.#rules.set(name, `@keyframes ${name}{${body}}`);
    return `animation:${name} ${this.#film.seconds}s ${timing} infinite`;
  }

  get css(): string {
    return [...this.#rules.values()].join('');
  }
}

function hashOf(text: string): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let i = 0; i < text.length; i++) {
    low = Math.imul(low ^ text.charCodeAt(i), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ text.charCodeAt(i), 0x85ebca6b);
  }
  return ((high >>> 16) * 2 ** 32 + (low >>> 0)).toString(36);
}
