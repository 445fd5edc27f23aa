/** What a picture says in words: the things that its marks cannot show. */
import type { GridSize } from '../model/grid/data.js';
import { FACINGS } from '../model/grid/facing.js';
import type { Closure, Obstacle } from '../model/grid/types.js';
import { hasPlan, type Planned } from '../model/kinds/index.js';
import type { Kind } from '../model/result-types.js';
import { counted, describeCell, grouped, printable, shorten } from '../model/text.js';
import { goalAt, type Member } from '../scene/fleet.js';
import { type Door, patrolPost } from '../scene/hazards.js';
import { lastStepOf, type Pause, pausesOf, type Stretch } from '../scene/motion.js';
import type { Scene } from '../scene/scene.js';
import { type Area, contains } from './view.js';

const MOST_NOTES_OF_A_KIND = 3;
const LONGEST_NAME = 24;
/** So many movers of a fleet can each have a trail and a line of their own. */
export const FEW_MOVERS = 12;

/** A number short enough for a cell. `~` says that it was rounded. */
export function shortNumber(value: number): string {
  if (String(value).length <= 6) return String(value);
  const rounded = Number(value.toPrecision(value < 1e6 && value >= 0.01 ? 3 : 2));
  const text = String(rounded).length <= 6 ? String(rounded) : rounded.toExponential();
  return `${rounded === value ? '' : '~'}${text.replace('+', '')}`;
}

export function sidesOf({ width, height }: GridSize): string {
  return `${grouped(width)}×${grouped(height)}`;
}

interface Words<K extends Kind> {
  subject(scene: Scene): string;
  answer(result: Extract<Planned, { kind: K }>): string;
}

const movesInTicks = ({ moves, ticks }: { moves: number; ticks: number }): string =>
  `${counted(moves, 'move')} in ${counted(ticks, 'tick')}`;

const WORDS: { [K in Kind]: Words<K> } = {
  route: {
    subject: () => 'A route',
    answer: ({ arrival }) => `Arrives at tick ${grouped(arrival)}`,
  },
  peaceful: { subject: ({ starts }) => counted(starts.length, 'rook'), answer: movesInTicks },
  formation: {
    subject: ({ starts, goals }) =>
      `${counted(starts.length, 'piece')} and ${counted(goals.xs.length, 'target')}`,
    answer: movesInTicks,
  },
  fleet: {
    subject: ({ starts }) => `A fleet of ${counted(starts.length, 'mover')}`,
    answer: ({ sumOfCosts, ticks, status }) =>
      `Sum of costs ${grouped(sumOfCosts)} in ${counted(ticks, 'tick')}` +
      (status === 'solved' ? '' : ', not proved best'),
  },
  path: {
    subject: () => 'A path',
    answer: ({ cost }) =>
      `Cost ${grouped(Number(cost < 1 ? cost.toPrecision(3) : cost.toFixed(2)))}`,
  },
};

export function describeProblem(scene: Scene): string {
  const place = `${sidesOf(scene.size)} ${scene.terrain ? 'grid' : 'board'}`;
  return scene.kind ? `${WORDS[scene.kind].subject(scene)} on a ${place}` : `A ${place}`;
}

/** The answer in a few words, and if there is no plan, why not. */
export function describeResult({ result, fleet }: Scene): { answer?: string; message?: string } {
  if (!result || fleet?.isRunning) return {};
  if (hasPlan(result)) return { answer: (WORDS[result.kind] as Words<Kind>).answer(result) };
  return {
    answer: result.status === 'stopped' ? 'Stopped' : 'Impossible',
    message: result.message,
  };
}

export function describeCrop({ size }: Scene, { left, top, width, height }: Area): string[] {
  if (width === size.width && height === size.height) return [];
  const part = `x ${left} to ${left + width - 1}, y ${top} to ${top + height - 1}`;
  return [`Showing ${part} of ${sidesOf(size)}.`];
}

/** The mover's longest pauses of more than `longerThan` ticks, in the order in which they happen. */
export function describePauses(scene: Scene, longerThan = 0): string[] {
  if (scene.figure !== 'mover') return [];
  const ticksOf = ({ from, until }: Stretch): number => until - from;
  const pauses = scene.motions
    .flatMap(pausesOf)
    .filter((pause) => ticksOf(pause) > longerThan)
    .sort((a, b) => ticksOf(b) - ticksOf(a));
  const longest = pauses.slice(0, MOST_NOTES_OF_A_KIND).sort((a, b) => a.from - b.from);
  return [...longest.map(describePause), ...describeRest(pauses.length, 'pause')];
}

export function describeRules(scene: Scene, area: Area): string[] {
  const doors = scene.doors.filter((door) => contains(area, door.cell));
  const patrols = scene.obstacles.filter((patrol) =>
    contains(area, patrolPost(patrol, scene.startTime)),
  );
  return [
    ...doors.slice(0, MOST_NOTES_OF_A_KIND).map(describeDoor),
    ...describeRest(doors.length, 'door'),
    ...patrols.slice(0, MOST_NOTES_OF_A_KIND).map((patrol) => describePatrol(patrol, scene)),
    ...describeRest(patrols.length, 'patrol'),
  ];
}

export function describeLinks({ links }: Scene): string[] {
  const describeLink = ({ from, to, cost }: Scene['links'][number]): string =>
    `Link ${describeCell(from)} to ${describeCell(to)}: costs ${grouped(cost)}.`;
  return [
    ...links.slice(0, MOST_NOTES_OF_A_KIND).map(describeLink),
    ...describeRest(links.length, 'link'),
  ];
}

export function describeTurning({ turning, kind, fleet }: Scene): string[] {
  if (!turning) return [];
  const { price, facings } = turning;
  const turn = kind === 'path' ? `costs ${grouped(price)}` : `takes ${counted(price, 'tick')}`;
  const first =
    fleet || facings.length === 0 ? '' : ` The mover starts facing ${FACINGS[facings[0]]}.`;
  return [`A quarter turn ${turn}.${first}`];
}

export function describeSize({ moverSize: side }: Scene): string[] {
  const cells = sidesOf({ width: side, height: side });
  return side === 1
    ? []
    : [`The mover covers ${cells} cells. Steps are those of the top-left one.`];
}

export function nameOf({ name = '' }: Member): string {
  return shorten(printable(name), LONGEST_NAME);
}

/** Its number, and its name if it has one. */
export function labelOf(member: Member): string {
  return `${member.id} ${nameOf(member)}`.trim();
}

/** The names of a few followed movers, on one line. */
export function describeNames({ fleet }: Scene): string[] {
  const named = fleet && fleet.followed.length <= FEW_MOVERS ? fleet.followed.filter(nameOf) : [];
  return named.length === 0 ? [] : [`Movers: ${named.map(labelOf).join(', ')}.`];
}

/** A line for each of a few followed movers, as one's mark may cover another's. */
export function describeTrips({ fleet, starts, motions, turning }: Scene): string[] {
  if (!fleet || fleet.isRunning || fleet.followed.length > FEW_MOVERS) return [];
  return fleet.followed.map((member) => {
    const facing = turning ? ` facing ${FACINGS[turning.facings[member.id]]}` : '';
    const trip = `${describeCell(starts[member.id])}${facing} to ${describeCell(goalAt(member, 0)!)}`;
    const lastStep = motions.length > 0 ? lastStepOf(motions[member.id]) : undefined;
    const arrival = lastStep ? `, last step at tick ${grouped(lastStep.until)}` : '';
    return `Mover ${labelOf(member)}: ${trip}${arrival}.`;
  });
}

function describeRest(count: number, noun: string): string[] {
  const rest = count - MOST_NOTES_OF_A_KIND;
  return rest > 0 ? [`And ${counted(rest, `more ${noun}`)}.`] : [];
}

function describePause({ leg, cell, from, until }: Pause): string {
  const action = { wait: 'Waits', bounce: 'Bounces' }[leg.kind];
  return `${action} at ${describeCell(cell)} for ${counted(until - from, 'tick')} from tick ${grouped(from)}.`;
}

function describeDoor({ cell, closures }: Door): string {
  const times = closures.slice(0, 2).map(describeClosure);
  if (closures.length > 2) times.push(`and ${counted(closures.length - 2, 'more closure')}`);
  return `Door ${describeCell(cell)}: shut ${times.join('; ')}.`;
}

function describeClosure({ from, until, every }: Closure): string {
  if (until === undefined) return `from tick ${grouped(from)} on`;
  if (until === from) return 'at no tick';
  const span =
    until === from + 1
      ? `at tick ${grouped(from)}`
      : `at ticks ${grouped(from)} to ${grouped(until - 1)}`;
  return every ? `${span}, again every ${counted(every, 'tick')}` : span;
}

function describePatrol(patrol: Obstacle, scene: Scene): string {
  const { path, startTime = 0, after = 'stay' } = patrol;
  const endings = {
    loop: `loops every ${counted(path.length, 'tick')}`,
    stay: `stands still from tick ${grouped(startTime + path.length - 1)}`,
    vanish: `is gone from tick ${grouped(startTime + path.length)}`,
  };
  const entrance = startTime > scene.startTime ? `appears at tick ${grouped(startTime)}, ` : '';
  return `Patrol ${describeCell(patrolPost(patrol, scene.startTime))}: ${entrance}${endings[after]}.`;
}

/** Fills lines with as many items as fit. An item wider than a line gets one to itself. */
export function fillLines<T>(
  items: readonly T[],
  widthOf: (item: T) => number,
  gap: number,
  width: number,
): T[][] {
  const lines: T[][] = [];
  let used = Infinity;
  for (const item of items) {
    used += gap + widthOf(item);
    if (used > width) {
      lines.push([]);
      used = widthOf(item);
    }
    lines[lines.length - 1].push(item);
  }
  return lines;
}

/** Breaks text at spaces, and inside any word that is wider than a line. */
export function wrap(
  text: string,
  width: number,
  widthOf = (word: string) => word.length,
): string[] {
  const piece = new RegExp(`.{1,${Math.floor(width / widthOf('W'))}}`, 'gu');
  const words = (text.match(/\S+/g) ?? []).flatMap((word) =>
    widthOf(word) <= width ? word : word.match(piece)!,
  );
  return fillLines(words, widthOf, widthOf(' '), width).map((line) => line.join(' '));
}
