/**
 * A picture brings its own background, so it can be read on any page, even where the viewer's
 * colour scheme does not reach it.
 */
import { COLORS, type Colors, FLEET_COLORS, LINK_COLOR } from '../../scene/marks.js';

type Rules = Record<string, string>;
type Scheme = 'light' | 'dark';

function colorRules(scheme: Scheme): Rules {
  const color: Colors = COLORS[scheme];
  const solid = (fill: string): string => `fill:${fill};stroke:${color.floor}`;
  return {
    card: `fill:${color.card};stroke:${color.border}`,
    floor: `fill:${color.floor}`,
    lines: `stroke:${color.border}`,
    words: `fill:${color.text}`,
    faint: `fill:${color.faint}`,
    halo: `stroke:${color.floor};paint-order:stroke`,
    wall: `stroke:${color.wall}`,
    late: `stroke:${color.shut}`,
    cost: `stroke:${color.cost}`,
    vacated: `stroke:${color.faint}`,
    conflict: `stroke:${color.conflict}`,
    trail: `stroke:${color.plan}`,
    beat: `stroke:${color.patrol}`,
    link: `stroke:${LINK_COLOR[scheme]}`,
    mover: solid(color.plan),
    nose: `fill:${color.plan}`,
    patrol: solid(color.patrol),
    origin: `fill:${color.floor};stroke:${color.plan}`,
    goal: `fill:${color.goal};stroke:${color.goal}`,
    door: `fill:${color.shut};stroke:${color.door}`,
  };
}

// Every rule is tied to the picture's own class, as an inline SVG shares its styles with the page.
function written(rules: Rules): string {
  return Object.entries(rules)
    .map(([name, rule]) => `.gridmoves .gm-${name}{${rule}}`)
    .join('');
}

function themed(rulesOf: (scheme: Scheme) => Rules): string {
  return `${written(rulesOf('light'))}@media (prefers-color-scheme:dark){${written(rulesOf('dark'))}}`;
}

export const THEME = themed(colorRules);

const NUMBER = 'text-anchor:middle;font-weight:700';

/** The marks of a fleet take the colour of the group that they are in. */
export const FLEET_THEME =
  written({
    member: 'fill:currentColor',
    'member-nose': 'fill:currentColor',
    'member-goal': 'fill:currentColor;fill-opacity:.12;stroke:currentColor',
    'on-member': NUMBER,
    'on-goal': `fill:currentColor;${NUMBER}`,
    start: 'stroke:currentColor',
    dot: 'stroke:currentColor',
    way: 'stroke:currentColor;pointer-events:none',
    many: 'opacity:.4',
  }) +
  themed((scheme) => ({
    ...Object.fromEntries(FLEET_COLORS[scheme].map((hue, i) => [`c${i}`, `color:${hue}`])),
    other: `color:${COLORS[scheme].faint};opacity:.4`,
    member: `stroke:${COLORS[scheme].floor}`,
    'on-member': `fill:${COLORS[scheme].floor}`,
    start: `fill:${COLORS[scheme].floor}`,
  }));

/** Pointing at a mover or its goal fades all the others. An `<img>` gets no pointer. */
export function whenPointedAt(ids: readonly number[]): string {
  if (ids.length === 0) return '';
  const picked = ids.map((id) => `.gridmoves:has(.gm-m${id}:hover) .gm-m${id}`);
  const faded = '.gridmoves:has(.gm-own:hover) :is(.gm-own,.gm-way)';
  return `${faded}{opacity:.12}${picked.join()}{opacity:1!important}`;
}

/** The moving parts are hidden unless this holds, so a viewer that cannot animate shows the still. */
export function whenMotionIsWelcome(keyframes: string): string {
  const layers = written({
    live: 'display:inline',
    still: 'display:none',
    'playing .gm-few': 'opacity:.35',
    'playing .gm-many': 'opacity:0',
  });
  return `@media (prefers-reduced-motion:no-preference){${layers}${keyframes}}`;
}
