import { fileURLToPath } from 'node:url';

/**
 * A path in the installed package, such as `dist/playground`. Bundling moves the command's modules
 * into dist/cli/ itself, so only a module that is already there can count on its own address.
 */
export function packagePath(relativePath: string): string {
  return fileURLToPath(new URL(`../../${relativePath}`, import.meta.url));
}
