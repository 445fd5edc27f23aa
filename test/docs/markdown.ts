/** As much of Markdown as the checks of the docs need: fences, links and anchors. */

export interface Fence {
  language: string;
  /** The name in `file=NAME`. */
  file?: string;
  text: string;
  /** The line of the opening backticks, counted from 1. */
  line: number;
}

/** `prose` is the page with its fences blanked, so that its lines keep their numbers. */
export function splitPage(page: string) {
  const lines = page.split(/\r?\n/);
  const prose = [...lines];
  const fences: Fence[] = [];
  for (let first = 0; first < lines.length; first++) {
    const opening = /^( *)(`{3,})([^`]*)$/.exec(lines[first]);
    if (!opening) continue;
    const [, indent, ticks, info] = opening;
    const closing = new RegExp(`^ *${ticks}+ *$`);
    const last = lines.findIndex((line, i) => i > first && closing.test(line));
    if (last < 0) throw new Error(`The fence on line ${first + 1} is never closed`);
    const body = lines.slice(first + 1, last).map((line) => `${line.slice(indent.length)}\n`);
    fences.push({
      language: info.trim().split(/\s+/)[0],
      file: /\bfile=(\S+)/.exec(info)?.[1],
      text: body.join(''),
      line: first + 1,
    });
    prose.fill('', first, last + 1);
    first = last;
  }
  return { fences, prose };
}

const LINK_FORMS = [
  /\]\(<?([^\s)>]+)>?(?:\s+"[^"]*")?\)/g,
  /^ *\[[^\]^]+\]:\s+(\S+)/g,
  /\b(?:href|src|srcset)="([^"]+)"/g,
];

/** The targets of links and images, without those that lead to other sites. */
export function relativeLinks(page: string) {
  return splitPage(page).prose.flatMap((text, i) => {
    const withoutCode = text.replace(/(`+).*?\1/g, '');
    return LINK_FORMS.flatMap((form) => [...withoutCode.matchAll(form)])
      .map(([, target]) => ({ target, line: i + 1 }))
      .filter(({ target }) => !/^([a-z][a-z\d+.-]*:|\/\/)/i.test(target));
  });
}

/** The anchors that GitHub gives a page. */
export function anchorsOf(page: string) {
  const anchors = new Set<string>();
  for (const line of splitPage(page).prose) {
    for (const [, name] of line.matchAll(/<a (?:id|name)="([^"]+)"/g)) anchors.add(name);
    const heading = /^#{1,6} +(.*?) *$/.exec(line)?.[1];
    if (heading === undefined) continue;
    const slug = heading
      .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
    let anchor = slug;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    anchors.add(anchor);
  }
  return anchors;
}
