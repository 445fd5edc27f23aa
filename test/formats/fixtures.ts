import { readFileSync } from 'node:fs';

export const FIXTURES = ['route', 'puzzle', 'peaceful', 'formation', 'path', 'impossible'];

export const fixture = (name: string, role: 'problem' | 'result') =>
  readFileSync(new URL(`../fixtures/v1/${name}.${role}.json`, import.meta.url), 'utf8');
