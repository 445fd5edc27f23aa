/** All that the server can give out, read once into memory. No request ever names a file. */
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { UsageError } from '../errors.js';

export interface Resource {
  readonly type: string;
  readonly body: Buffer;
  /** Its name changes with its content, so a browser may keep it. */
  readonly isLasting: boolean;
}

/** By the path of the address. */
export type Site = ReadonlyMap<string, Resource>;

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.json': 'application/json',
};

function resourceOf(name: string, body: Buffer | string, isLasting = false): Resource {
  const type = TYPES[extname(name)] ?? 'application/octet-stream';
  return { type, body: Buffer.from(body), isLasting };
}

/** The built page in `folder`, which opens on `board` if that JSON is given. */
export function readSite(folder: string, board?: string): Site {
  if (!existsSync(join(folder, 'index.html')))
    throw new UsageError('the playground is missing from this installation; run "npm run build"');
  const site = new Map<string, Resource>();
  for (const name of readdirSync(join(folder, 'assets'))) {
    site.set(`/assets/${name}`, resourceOf(name, readFileSync(join(folder, 'assets', name)), true));
  }

  let page = readFileSync(join(folder, 'index.html'), 'utf8');
  if (board !== undefined) {
    // By the digest a reloaded page knows whether this is the file that it has been editing.
    const digest = createHash('sha256').update(board).digest('hex').slice(0, 16);
    const tag = `<meta name="gridmoves-problem" content="problem.json?${digest}" />`;
    page = page.replace('</head>', `${tag}</head>`);
    site.set('/problem.json', resourceOf('problem.json', board));
  }
  for (const path of ['/', '/index.html']) site.set(path, resourceOf('index.html', page));
  return site;
}
