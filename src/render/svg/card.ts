/** The file round a picture or a chart: its name for screen readers, its styles and its background. */
import { shorten } from '../../model/text.js';
import { element, escaped, group, moved } from './markup.js';
import type { Band } from './page.js';
import { THEME } from './theme.js';

const PADDING = 18;
const FONTS = "system-ui,-apple-system,'Segoe UI',Helvetica,Arial,sans-serif";

export function card(
  content: Band,
  width: number,
  { title, description, css }: { title: string; description: string; css: string },
): string {
  const size = { width: width + 2 * PADDING, height: content.height + 2 * PADDING - 6 };
  const parts = [
    element('title', {}, escaped(shorten(title, 400))),
    element('desc', {}, escaped(shorten(description, 600))),
    element('style', {}, THEME + css),
    element('rect', {
      class: 'gm-card',
      x: 0.5,
      y: 0.5,
      width: size.width - 1,
      height: size.height - 1,
      rx: 10,
    }),
    group({ transform: moved(PADDING, PADDING - 2) }, content.markup),
  ];
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    class: 'gridmoves',
    role: 'img',
    ...size,
    viewBox: `0 0 ${size.width} ${size.height}`,
    fill: 'none',
    'font-family': FONTS,
    'stroke-linecap': 'round',
    'stroke-linejoin': 'round',
  };
  return `${element('svg', root, `\n${parts.join('\n')}\n`)}\n`;
}
