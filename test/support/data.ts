import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe } from 'vitest';

const folder = process.env.GRIDMOVES_DATA;

export const dataPath = (name: string) => resolve(folder ?? '', name);
export const dataText = (name: string) => readFileSync(dataPath(name), 'utf8');

/** Tests on the public data. Read files inside the tests: a skipped suite's body still runs. */
export function describeWithData(name: string, body: () => void) {
  if (folder) return describe(name, body);
  console.warn(`Skipped "${name}": GRIDMOVES_DATA does not name the folder of public data.`);
  describe.skip(name, body);
}
