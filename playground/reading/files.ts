/** Files as they were chosen or dropped, and which of them a map means by a path. */

export interface Chosen {
  /** As much of it as is known. A browser tells the folders only of files inside one that was chosen. */
  readonly path: string;
  readonly file: File;
}

export const baseOf = (path: string): string => path.slice(path.search(/[^\\/]*$/));

export const chosenOf = (file: File): Chosen => ({
  path: file.webkitRelativePath || file.name,
  file,
});

/** The files that were dropped or pasted, and all that are in the folders among them. */
export async function chosenIn({ items }: DataTransfer): Promise<Chosen[]> {
  const taken = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : file ? [chosenOf(file)] : [];
  });
  return (await Promise.all(taken)).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<Chosen[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Chosen[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (some.length === 0) return found;
    found.push(...(await Promise.all(some.map(filesUnder))).flat());
  }
}

/** Where a path leads from a file's folder. */
export function pathFrom(file: string, path: string): string {
  const parts = file.split('/').slice(0, -1);
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** How many of their last parts two paths share, or 0 if those that both have differ. */
function overlapOf(a: string, b: string): number {
  const [first, second] = [a, b].map((path) =>
    path
      .split('/')
      .filter((part) => part !== '..')
      .reverse(),
  );
  const shared = Math.min(first.length, second.length);
  return first.slice(0, shared).every((part, i) => part === second[i]) ? shared : 0;
}

/**
 * The one file that fits a path best. Its name alone will do only if none of the other paths that
 * are `wanted` could mean it too: floor/tileset.tsx is not walls/tileset.tsx.
 */
export function findChosen<Item extends { path: string }>(
  files: readonly Item[],
  path: string,
  wanted: Iterable<string>,
): Item | undefined {
  const rivals = [...wanted].filter((other) => other !== path);
  const fitting = files.filter(
    (file) =>
      file.path === path ||
      (overlapOf(file.path, path) > 0 && !rivals.some((other) => overlapOf(file.path, other) > 0)),
  );
  const scoreOf = (file: Item): number => overlapOf(file.path, path);
  const [best, next] = fitting.sort((a, b) => scoreOf(b) - scoreOf(a));
  return next && scoreOf(next) === scoreOf(best) ? undefined : best;
}
