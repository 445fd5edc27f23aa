import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { anchorsOf, relativeLinks } from './markdown.js';

/** A line for each link of a page that leads to no file, or to no heading in it. */
export function brokenLinks(page: string) {
  return relativeLinks(readFileSync(page, 'utf8')).flatMap(({ target, line }) => {
    const [path, anchor] = target.split('#').map(decodeURIComponent);
    const file = path === '' ? page : resolve(dirname(page), path);
    if (!existsSync(file)) return [`line ${line}: ${target}: no such file`];
    const needsHeading = anchor !== undefined && file.endsWith('.md');
    if (needsHeading && !anchorsOf(readFileSync(file, 'utf8')).has(anchor))
      return [`line ${line}: ${target}: no such heading`];
    return [];
  });
}
