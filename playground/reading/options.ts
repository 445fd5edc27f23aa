/** The parse options under the names that the page gives them. */
import type { Hint } from 'gridmoves';
import type { ParseOptions } from 'gridmoves/formats';

type Key = keyof ParseOptions;
type Choice = readonly [key: Key, label: string, options: Readonly<Record<string, string>>];

const YES_NO = { true: 'yes', false: 'no' };

// prettier-ignore
export const CHOICES: readonly Choice[] = [
  ['kind', 'Kind', { route: 'route', path: 'path', peaceful: 'rooks', formation: 'formation', fleet: 'fleet' }],
  ['values', 'Values', { opensAt: 'opening times', walls: 'walls', costs: 'costs' }],
  ['separator', 'Separator', { comma: 'comma', semicolon: 'semicolon', tab: 'tab', space: 'space', pipe: 'pipe', none: 'none' }],
  ['decimal', 'Decimal mark', { point: 'point', comma: 'comma' }],
  ['header', 'Header row', YES_NO],
  ['rowLabels', 'Row labels', YES_NO],
  ['sizeLine', 'Size line', YES_NO],
  ['order', 'Order of pairs', { 'row,col': 'row, column', 'x,y': 'x, y' }],
  ['oneBased', 'One-based', YES_NO],
  ['oneWay', 'One-way tiles', { listed: 'open on the sides that they list', wall: 'walls', free: 'free' }],
  ['empty', 'Cells with no tile', { wall: 'walls', free: 'free' }],
  ['topTile', 'Only the top tile counts', YES_NO],
  ['overhang', 'Under a wall’s overhang', { wall: 'walls', free: 'free' }],
  ['unknown', 'Unknown space', { wall: 'walls', threshold: 'by its shade', free: 'free' }],
  ['wallShapes', 'Collision shapes are walls', YES_NO],
];

const list = (text: string): string[] => text.split(',').map((word) => word.trim());

/** Options that are typed: each with an example, and how its text is read. */
// prettier-ignore
export const TEXTS: readonly (readonly [Key, string, string, (text: string) => unknown])[] = [
  ['wall', 'Wall marks', '-1, X', list],
  ['free', 'Free marks', '0, _', list],
  ['layer', 'Layers that count', 'Ground, Walls', list],
  ['ignore', 'Leave out', 'Roof, Decor', list],
  ['wallTile', 'Wall tiles', '2, 5-9', list],
  ['freeTile', 'Free tiles', '0, 1', list],
  ['wallLayer', 'Wall layers', 'Walls, Water', list],
  ['wallProperty', 'Wall properties', 'solid, type=rock', list],
  ['wallClass', 'Wall classes', 'Rock', list],
  ['costLayer', 'Cost layers', 'Swamp=3', (text) =>
    Object.fromEntries(list(text).map((pair) => pair.split('=')).map(([name, cost]) => [name.trim(), Number(cost)]))],
  ['costProperty', 'Cost property', 'weight, or false', (text) => (text === 'false' ? false : text)],
  ['charLayer', 'Character layer', 'ground', String],
  ['radius', 'Robot’s radius, metres', '0.2', Number],
  ['level', 'LDtk level', 'Level_0', String],
];

export function valueOf(options: Choice[2], name: string): string | boolean | undefined {
  return name === '' ? undefined : options === YES_NO ? name === 'true' : name;
}

/** A hint as the page's fields name it, if one of them takes it. */
export function labelOf({ option, value, also = {} }: Hint): string | undefined {
  const labels = [[option, value] as const, ...Object.entries(also)].map(([name, setting]) => {
    const choice = CHOICES.find(([key]) => key === name);
    if (choice)
      return setting === undefined ? choice[1] : `${choice[1]}: ${choice[2][String(setting)]}`;
    const [, label] = TEXTS.find(([key]) => key === name) ?? [];
    return label && setting !== undefined ? `${label}: ${[setting].flat().join(', ')}` : label;
  });
  return labels.every(Boolean) ? labels.join('; ') : undefined;
}

/** A reader's message or note, naming the page's fields in place of flags. */
export function inPageWords(message: string, hints: readonly Hint[] = []): string {
  const named = hints.reduce((text, hint) => {
    const label = labelOf(hint);
    return label ? text.replaceAll(hint.text, () => `“${label}”`) : text;
  }, message);
  return named.replaceAll('pass “', 'choose “').replaceAll('Pass “', 'Choose “');
}
