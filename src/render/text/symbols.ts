/** The characters of a text picture. Each has one meaning in a picture, so colour only helps. */

/** The parameters of an ANSI colour sequence; empty for the terminal's own colour. */
export const INK = {
  plain: '',
  faint: '2',
  wall: '90',
  plan: '1;36',
  goal: '1;32',
  shut: '33',
  patrol: '1;35',
  patrolPath: '35',
  conflict: '1;31',
  link: '1;34',
} as const;

/** The nearest of a terminal's 256 colours to those of a fleet, that read on light and on dark. */
export const FLEET_INKS = [33, 166, 35, 170, 136, 99, 37, 204, 70, 137].map(
  (hue) => `1;38;5;${hue}`,
);

export interface Mark {
  readonly glyph: string;
  readonly ink: string;
  /** Its words in the legend. */
  readonly meaning: string;
  /** The number of the fleet's mover that it belongs to, written after it if there is room. */
  readonly label?: string;
}

const mark = (glyph: string, ink: string, meaning: string): Mark => ({ glyph, ink, meaning });

export const MARKS = {
  mover: mark('@', INK.plan, 'mover'),
  body: mark('▫', INK.plan, 'covered by the mover'),
  arrived: mark('●', INK.plan, 'mover on its goal'),
  facing: mark('▷', INK.plan, 'mover, facing that way'),
  arrivedFacing: mark('►', INK.plan, 'on its goal'),
  ownGoal: mark('+', INK.plan, 'its goal'),
  other: mark('•', INK.faint, 'another mover'),
  start: mark('S', INK.plan, 'start'),
  goal: mark('G', INK.goal, 'goal'),
  end: mark('E', INK.plan, 'end'),
  rook: mark('R', INK.plan, 'rook'),
  piece: mark('o', INK.plan, 'piece'),
  origin: mark('o', INK.plain, 'started here'),
  placed: mark('●', INK.goal, 'piece on a target'),
  unplaced: mark('x', INK.plan, 'ends off target'),
  target: mark('+', INK.goal, 'empty target'),
  step: mark('→', INK.plan, 'step'),
  bothWays: mark('↔', INK.plan, 'back and forth'),
  wait: mark('*', INK.plan, 'wait'),
  turn: mark('↻', INK.plan, 'turn'),
  door: mark('D', INK.shut, 'door'),
  openDoor: mark('/', INK.shut, 'open door'),
  shutDoor: mark('X', INK.shut, 'shut door'),
  patrol: mark('P', INK.patrol, 'patrol'),
  patrolPath: mark('~', INK.patrolPath, 'its path'),
  link: mark('◇', INK.link, 'link'),
  linkExit: mark('◆', INK.link, 'its exit'),
  oneWay: mark('▸', INK.shut, 'one way'),
  thinWall: mark('┃', INK.wall, 'thin wall'),
  barred: mark('|', INK.shut, 'by a barrier'),
  opening: mark('n', INK.shut, 'opens at tick n'),
  cost: mark('×n', INK.plain, 'costs n'),
  late: mark(':', INK.shut, 'opens later'),
  costly: mark('^', INK.plain, 'costs more'),
  cheap: mark('_', INK.plain, 'costs less'),
  conflict: mark('!', INK.conflict, 'shared row or column'),
  wall: mark('█', INK.wall, 'wall'),
  someWall: mark('▒', INK.wall, 'partly wall'),
} as const;

export const FLOOR = mark('·', INK.faint, 'free');

/** A direction is `3 * (dy + 1) + (dx + 1)`, so its opposite is 8 minus itself. */
export function directionOf(dx: number, dy: number): number {
  return 3 * (Math.sign(dy) + 1) + Math.sign(dx) + 1;
}

// These stand in the legend as `step` and `bothWays`, whose meanings they share.
export const ARROWS = [...'↖↑↗←·→↙↓↘'].map((glyph) => ({ ...MARKS.step, glyph }));
export const DOUBLE_ARROWS = [...'⤡↕⤢↔·↔⤢↕⤡'].map((glyph) => ({ ...MARKS.bothWays, glyph }));
export const ONE_WAYS = [...' ▴ ◂ ▸ ▾ '].map((glyph) => ({ ...MARKS.oneWay, glyph }));
export const LEFT_TURN = { ...MARKS.turn, glyph: '↺' };
// These two are in the order of `FACINGS`.
export const FACING_MARKS = [...'▷▽◁△'].map((glyph) => ({ ...MARKS.facing, glyph }));
export const ARRIVED_MARKS = [...'►▼◄▲'].map((glyph) => ({ ...MARKS.arrivedFacing, glyph }));
export const LEVEL_THIN_WALL = { ...MARKS.thinWall, glyph: '━' };
export const CROSSING = { ...MARKS.step, glyph: '╳' };

export function paint(text: string, ink: string, color: boolean): string {
  return color && ink !== '' ? `\x1b[${ink}m${text}\x1b[0m` : text;
}

export function withoutPaint(text: string): string {
  const [first, ...painted] = text.split('\x1b');
  return first + painted.map((part) => part.slice(part.indexOf('m') + 1)).join('');
}
