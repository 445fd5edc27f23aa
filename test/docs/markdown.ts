/** What the checks of the docs need from a page: fences, links and anchors. */
import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import Slugger from 'github-slugger';
import { marked } from 'marked';

export type Fence = ReturnType<typeof fencesOf>[number];

/** The tokens of these types, each with the line on which it starts, counted from 1. */
function tokensOf(page: string, ...types: string[]) {
  const found = [];
  let offset = 0;
  marked.walkTokens(marked.lexer(page), (token) => {
    if (!types.includes(token.type)) return;
    offset = page.indexOf(token.raw.split('\n')[0], offset);
    found.push({ ...token, line: page.slice(0, offset).split('\n').length });
    offset += token.raw.length;
  });
  return found;
}

/** `file` is the name in `file=NAME`. */
export function fencesOf(page: string) {
  return tokensOf(page, 'code').map(({ lang = '', raw, text, line }) => {
    if (!/```\s*$/.test(raw)) throw new Error(`The fence on line ${line} is never closed`);
    const file = /\bfile=(\S+)/.exec(lang)?.[1];
    return { language: lang.split(' ')[0], file, text: `${text}\n`, line };
  });
}

/** The anchors that GitHub gives a page. */
export function anchorsOf(page: string) {
  const slugger = new Slugger();
  return tokensOf(page, 'heading').map(({ tokens }) =>
    slugger.slug(tokens.map(({ text }) => text).join('')),
  );
}

/** A line for each link of a page that leads to no file, or to no heading in it. */
export function brokenLinks(page: string) {
  return tokensOf(readFileSync(page, 'utf8'), 'link', 'image', 'html').flatMap(
    ({ href, raw, line }) => {
      const target = href ?? /\b(?:href|src)="([^"]+)"/.exec(raw)?.[1];
      if (!target || URL.canParse(target)) return [];
      const [path, anchor] = target.split('#').map(decodeURIComponent);
      const file = path === '' ? page : resolve(dirname(page), path);
      if (!existsSync(file)) return [`line ${line}: ${target}: no such file`];
      const needsHeading = anchor !== undefined && file.endsWith('.md');
      if (needsHeading && !anchorsOf(readFileSync(file, 'utf8')).includes(anchor))
        return [`line ${line}: ${target}: no such heading`];
      return [];
    },
  );
}

/** As `wc -w` counts them, code included, less the bars and rules of tables. */
export function wordsIn(page: string) {
  const bare = page.replace(/^\|.*$/gm, (row) => row.replace(/(?<!\S)(\||:?-+:?)(?!\S)/g, ''));
  return bare.match(/\S+/g)?.length ?? 0;
}
