import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Runs a compiled rival on its standard input and returns what it prints. It times itself. */
export type NativeRival = (input: string | Uint8Array) => string;

/** Builds `bench/rivals/NAME.cpp` with -O2; says so and returns nothing if that cannot be done. */
export function compileRival(name: string): NativeRival | undefined {
  const folder = mkdtempSync(join(tmpdir(), 'gridmoves-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const source = fileURLToPath(new URL(`../rivals/${name}.cpp`, import.meta.url));
  const program = join(folder, name);
  const build = spawnSync('g++', ['-O2', '-std=c++17', source, '-o', program], {
    encoding: 'utf8',
  });
  if (build.status !== 0) {
    const cause = build.error ? 'g++ is not installed' : build.stderr.split('\n')[0];
    console.log(`\nSkipped the C++ rival ${name}: ${cause}`);
    return undefined;
  }
  return (input) => execFileSync(program, { input, encoding: 'utf8', maxBuffer: 2 ** 28 });
}
