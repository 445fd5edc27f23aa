import { readFileSync } from 'node:fs';
import * as core from 'gridmoves';
import * as threads from 'gridmoves/async';
import * as formats from 'gridmoves/formats';
import * as render from 'gridmoves/render';
import * as simulation from 'gridmoves/simulation';
import * as textbook from 'gridmoves/textbook';
import { expect, test } from 'vitest';

test('the API page lists exactly what the entry points export', () => {
  const page = readFileSync(new URL('../../docs/api.md', import.meta.url), 'utf8');
  const listed = new Set([...page.matchAll(/`(\w+)[(`]/g)].map(([, name]) => name));
  for (const word of ['gridmoves', 'Grid', 'require']) listed.delete(word);
  const exported = [core, threads, formats, render, simulation, textbook].flatMap((entry) =>
    Object.keys(entry),
  );
  expect([...listed].sort()).toEqual(exported.sort());
});
