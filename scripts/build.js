/** Builds dist/ from nothing: the library, then the command, then the playground. */
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });

const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
// Standard output stays clean for `npm pack`, which prints the tarball's name there.
for (const step of [
  [tsc, '-p', 'tsconfig.build.json'],
  ['scripts/build-cli.js'],
  ['scripts/build-playground.js'],
]) {
  execFileSync(process.execPath, step, { stdio: ['ignore', 2, 2] });
}
