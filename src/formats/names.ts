/** What the name of a layer, a class, a property or a value suggests, in any level editor. */

const WALL_WORD =
  /\b(?:walls?|solids?|colli[ds][a-z]*|obstacles?|block(?:s|ed|ing|ers?)?|impassable|unwalkable)\b/;
const FLOOR_WORD = /\b(?:walk(?:able)?|passable|traversable|navigable|nav ?mesh)\b/;
const ONLY_WALL =
  /^(?:is |has )?(?:walls?|solid|collides?|collisions?|collidable|collider|obstacles?|block(?:ed|ing)|impassable|unwalkable)$/;
const ONLY_FLOOR = /^(?:is )?(?:walkable|passable|traversable)$/;

/** `isWall` and `IS_WALL_2` as `is wall`. */
export function wordsOf(name: string, gap = /[^a-z]+/g): string {
  const spaced = name.slice(0, 100).replace(/([a-z])(?=[A-Z])/g, '$1 ');
  return spaced.toLowerCase().replace(gap, ' ').trim();
}

/** `noCollision` and `wallJump` suggest a wall, and only `collision` and `wall` plainly say so. */
export const suggestsWall = (name: string): boolean => WALL_WORD.test(wordsOf(name));
export const saysWall = (name: string): boolean => ONLY_WALL.test(wordsOf(name));
export const suggestsFloor = (name: string): boolean => FLOOR_WORD.test(wordsOf(name));
export const saysFloor = (name: string): boolean => ONLY_FLOOR.test(wordsOf(name));
export const suggestsCost = (name: string): boolean => /\b(?:costs?|weight)\b/.test(wordsOf(name));

/** As `collideDown`, `enter_from` and `OneWayPlatform` do. */
export function suggestsOneWay(name: string): boolean {
  const words = wordsOf(name).replace(/(?<=collides?)(?=up|down|left|right)/, ' ');
  if (/\b(?:one ?way|(?:enter|exit) from|(?:jump|pass|drop) ?through)\b/.test(words)) return true;
  const hasSide = /\b(?:up|down|left|right|top|bottom|north|south|east|west)$/.test(words);
  return hasSide && /\b(?:collides?|collision|block(?:s|ed)?|passable)\b/.test(words);
}
