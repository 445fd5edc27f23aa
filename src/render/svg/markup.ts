/** Writing XML. Text from a caller or a result reaches a picture only through `escaped`. */
import { printable } from '../../model/text.js';

type Attributes = Readonly<Record<string, string | number | undefined>>;

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

export function escaped(text: string): string {
  return printable(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd') // XML has no way to write these.
    .replace(/[&<>]/g, (mark) => ENTITIES[mark]);
}

/** A tenth of a pixel is as exact as a picture needs to be. */
export function rounded(value: number, places = 1): number {
  return Math.round(value * 10 ** places) / 10 ** places + 0;
}

export function element(name: string, attributes: Attributes, content = ''): string {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${typeof value === 'number' ? rounded(value) : value}"`)
    .join('');
  return content === '' ? `<${name}${written}/>` : `<${name}${written}>${content}</${name}>`;
}

/** Nothing, if there is nothing to group. */
export function group(attributes: Attributes, ...parts: string[]): string {
  const content = parts.join('');
  return content === '' ? '' : element('g', attributes, content);
}

export function path(d: string, attributes: Attributes): string {
  return d === '' ? '' : element('path', { ...attributes, d });
}

export function text(x: number, y: number, words: string, attributes: Attributes = {}): string {
  return element('text', { x, y, ...attributes }, escaped(words));
}

export function moved(x: number, y: number): string {
  return `translate(${rounded(x)} ${rounded(y)})`;
}
