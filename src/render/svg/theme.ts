/**
 * Colours. The hues of the marks follow Okabe and Ito's palette for colour-blind readers, and everything that
 * has a colour has its own shape too. A picture brings its own background, so it can be read on any
 * page, even where the viewer's colour scheme does not reach it.
 */
const LIGHT = {
  card: '#ffffff',
  border: '#d5dbe3',
  floor: '#f3f5f8',
  text: '#1c2430',
  faint: '#566274',
  wall: '#465266',
  plan: '#0069b4',
  goal: '#00875f',
  shut: '#e69f00',
  door: '#a86400',
  cost: '#8467c9',
  patrol: '#c8380a',
  conflict: '#d55e00',
};

const DARK: typeof LIGHT = {
  card: '#11161d',
  border: '#2f3946',
  floor: '#1a212b',
  text: '#e8edf3',
  faint: '#a0acbc',
  wall: '#627086',
  plan: '#56b4e9',
  goal: '#2fd0a0',
  shut: '#f0b429',
  door: '#f5b83d',
  cost: '#8f74dc',
  patrol: '#ff7a52',
  conflict: '#ff7a30',
};

function colorRules(color: typeof LIGHT): Record<string, string> {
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
    mover: solid(color.plan),
    patrol: solid(color.patrol),
    origin: `fill:${color.floor};stroke:${color.plan}`,
    goal: `fill:${color.goal};stroke:${color.goal}`,
    door: `fill:${color.shut};stroke:${color.door}`,
  };
}

// Every rule is tied to the picture's own class, as an inline SVG shares its styles with the page.
function written(rules: Record<string, string>): string {
  return Object.entries(rules)
    .map(([name, rule]) => `.gridmoves .gm-${name}{${rule}}`)
    .join('');
}

export const THEME = `${written(colorRules(LIGHT))}@media (prefers-color-scheme:dark){${written(colorRules(DARK))}}`;

/** The moving parts are hidden unless this holds, so a viewer that cannot animate shows the still. */
export function whenMotionIsWelcome(keyframes: string): string {
  const layers = written({ live: 'display:inline', still: 'display:none' });
  return `@media (prefers-reduced-motion:no-preference){${layers}${keyframes}}`;
}
