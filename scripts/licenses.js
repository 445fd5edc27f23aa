/** Vite's own list of licences leaves out what only a worker bundles, so this gathers them all. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * A plugin that adds to `folders` the folder of each package with code in a bundle.
 * @param {Set<string>} folders
 * @returns {import('vite').Plugin}
 */
export function gatherPackages(folders) {
  return {
    name: 'gather-packages',
    generateBundle(_, bundle) {
      const ids = Object.values(bundle).flatMap((file) =>
        'moduleIds' in file ? file.moduleIds : [],
      );
      for (const id of ids) {
        const [folder] = /^[^\0].*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id) ?? [];
        if (folder) folders.add(folder);
      }
    },
  };
}

/** @param {Set<string>} folders */
export function licensesOf(folders) {
  const sections = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(
      readFileSync(join(folder, 'package.json'), 'utf8'),
    );
    const texts = readdirSync(folder)
      .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
      .map((file) => readFileSync(join(folder, file), 'utf8').trim());
    return [`## ${name} - ${version} (${license})`, ...texts].join('\n\n');
  });
  const heading = '# Licenses\n\nThe page and its workers bundle these packages.';
  return `${[heading, ...new Set(sections.sort())].join('\n\n')}\n`;
}
