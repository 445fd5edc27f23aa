import type { JSX } from 'preact';
import type { Palette } from '../../canvas/palette.js';
import { type Icon as Mark, ICONS as MARKS } from '../../../src/scene/icons.js';

const ring = (radius: number): string =>
  `M${12 - radius} 12a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
const outlineOf = (mark: Mark, side: number): string => `M12 12${mark.shape(side)}`;
const BOX = 'M6 4h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2z';

/** For each icon, the path that is stroked and the path that is filled. */
const ICONS = {
  move: ['M6 4l12.5 7-5.6 1.9L11 18.5z', ''],
  wall: [BOX, BOX],
  time: [`${ring(8)}M12 7.5V12l3 2`, ''],
  cost: [`${BOX}M9 9l6 6M15 9l-6 6`, ''],
  door: [outlineOf(MARKS.door, 18), ''],
  patrol: ['', outlineOf(MARKS.patrol, 25)],
  start: ['', ring(8)],
  goal: [outlineOf(MARKS.goal, 17), ''],
  rook: ['', outlineOf(MARKS.rook, 27)],
  piece: ['', ring(7)],
  target: [outlineOf(MARKS.goal, 17), ''],
  mover: ['M14 4h6v6h-6zM10.5 13.5l1.5-1.5', 'M3 17a4 4 0 1 0 8 0a4 4 0 1 0-8 0'],
  hold: [
    'M8 13V6.5a1.4 1.4 0 0 1 2.8 0V11M10.8 11V5a1.4 1.4 0 0 1 2.8 0v6M13.6 11V6.5a1.4 1.4 0 0 1 2.8 0V12M16.4 12V9a1.3 1.3 0 0 1 2.6 0v5.5a6 6 0 0 1-10.8 3.6l-3.2-4.3a1.4 1.4 0 0 1 2.1-1.8L8 13',
    '',
  ],
  station: [`${BOX}M12 8v7M9 12.5l3 3 3-3`, ''],
  facing: ['', 'M14.5 6.5L22 12l-7.5 5.5a7 7 0 1 1 0-11z'],
  loaded: ['', ring(7)],
  thinWall: ['', 'M3 10h18v4H3z'],
  ledge: ['M3 10h5.5l3.5 5 3.5-5H21', ''],
  teleporter: ['M3 16a4 4 0 1 0 8 0a4 4 0 1 0-8 0M10 9.5q3-4.5 10-3.5M17.5 3l3 3-3.5 2.5', ''],
  flow: [
    'M4 8h7M8.5 5.5L11 8l-2.5 2.5M17 5v7M14.5 9.5L17 12l2.5-2.5M8 17h8M13.5 14.5L16 17l-2.5 2.5',
    '',
  ],
  origin: [ring(4.5), ''],
  frame: [outlineOf(MARKS.memberGoal, 16), ''],
  held: [BOX, ''],
  trail: ['M3 17h9V7h9', ''],
  beat: ['M3 12h18', ''],
  conflict: ['M2 8h20v8H2z', ''],
  closed: ['M8.5 11V8a3.5 3.5 0 0 1 7 0v3', 'M6 11h12v9H6z'],
  erase: ['M9 19h11M9 19l-4.5-4.5a1.5 1.5 0 0 1 0-2L12.5 4.5l7 7L12 19M8.5 8.5l7 7', ''],
  undo: ['M8.5 5.5L4 10l4.5 4.5M4 10h10.5a5 5 0 0 1 0 10H11', ''],
  redo: ['M15.5 5.5L20 10l-4.5 4.5M20 10H9.5a5 5 0 0 0 0 10H13', ''],
  play: ['M8.5 5.5v13l10-6.5z', 'M8.5 5.5v13l10-6.5z'],
  pause: ['M7.5 6h2v12h-2zM14.5 6h2v12h-2z', 'M7.5 6h2v12h-2zM14.5 6h2v12h-2z'],
  back: ['M14.5 6l-6 6 6 6', ''],
  forward: ['M9.5 6l6 6-6 6', ''],
  up: ['M6 14.5l6-6 6 6', ''],
  down: ['M6 9.5l6 6 6-6', ''],
  rewind: ['M6.5 6v12M17.5 6l-6 6 6 6', ''],
  plus: ['M12 6v12M6 12h12', ''],
  zoomOut: ['M6 12h12', ''],
  fit: ['M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4', ''],
  heat: [
    'M12 3.5c.5 3.5 6 6 6 11a6 6 0 0 1-12 0c0-2 1-3.5 2.2-4.7.3 1.2 1 2 1.8 2.2-.4-3 .2-6 2-8.5z',
    '',
  ],
  open: ['M4 17V7a2 2 0 0 1 2-2h3.5l2 2.5H18a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2z', ''],
  save: ['M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14', ''],
  share: [
    'M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11',
    '',
  ],
  copy: [
    'M10 9h8a1.5 1.5 0 0 1 1.5 1.5V18a1.5 1.5 0 0 1-1.5 1.5h-7.5A1.5 1.5 0 0 1 9 18v-8a1 1 0 0 1 1-1zM5 15V6.5A1.5 1.5 0 0 1 6.5 5H15',
    '',
  ],
  theme: [ring(8), 'M12 4a8 8 0 0 1 0 16z'],
  help: [`${ring(8.5)}M9.7 9.7a2.4 2.4 0 1 1 3.3 2.3c-.6.3-1 .7-1 1.4M12 16.4v.1`, ''],
  close: ['M6.5 6.5l11 11M17.5 6.5l-11 11', ''],
  check: ['M5.5 12.5l4.3 4.3 8.7-9.3', ''],
  warning: ['M12 4.5l8.5 14.5h-17zM12 10.5v3.5M12 16.5v.1', ''],
  shuffle: [`${BOX}M8.5 8.5v.1M15.5 8.5v.1M12 12v.1M8.5 15.5v.1M15.5 15.5v.1`, ''],
  hint: [
    'M9.5 17v-1.5C8 14.5 6.5 12.8 6.5 10a5.5 5.5 0 0 1 11 0c0 2.8-1.5 4.5-3 5.5V17zM10 20.5h4',
    '',
  ],
} as const;

/** A tool's icon has the colour of what it draws. */
// prettier-ignore
const TINTS: Partial<Record<IconName, keyof Palette>> = {
  wall: 'wall', time: 'door', door: 'door', cost: 'costly', patrol: 'patrol',
  start: 'mover', rook: 'mover', piece: 'mover', goal: 'goal', target: 'goal',
  mover: 'mover', origin: 'mover', frame: 'mover', trail: 'mover', held: 'danger', beat: 'patrol',
  loaded: 'loaded', station: 'goal', facing: 'mover', conflict: 'danger', closed: 'door', thinWall: 'wall', ledge: 'wall', teleporter: 'link',
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  const [stroked, filled] = ICONS[name];
  const color = TINTS[name] && `var(--${TINTS[name]})`;
  return (
    <svg class={`icon icon-${name}`} style={{ color }} viewBox="0 0 24 24" aria-hidden="true">
      {stroked && <path d={stroked} />}
      {filled && <path d={filled} class="filled" />}
    </svg>
  );
}
