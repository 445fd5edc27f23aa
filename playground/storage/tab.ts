/**
 * Each tab writes under a name of its own, so none can overwrite another's work. The name lasts
 * across reloads. A duplicated tab is handed the name while it is still in use, and takes a new one.
 */
const KEY = 'gridmoves-tab';

interface Note {
  readonly id: string;
  readonly isInUse: boolean;
}

export interface Tab {
  readonly id: string;
  /** The name under which its work was kept before this load, if it has any. */
  readonly before?: string;
}

/** Nothing if there is none, it is damaged, or the browser allows no storage. */
export function readTabStorage<Value>(key: string): Value | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? '') ?? undefined;
  } catch {
    return undefined;
  }
}

/** Without a value, removes it. */
export function writeTabStorage(key: string, value?: object): void {
  try {
    if (value) sessionStorage.setItem(key, JSON.stringify(value));
    else sessionStorage.removeItem(key);
  } catch {
    // A reload is then a new tab, which opens on the last board.
  }
}

export const newId = (): string => crypto.getRandomValues(new Uint32Array(3)).join('-');

let tab: Tab | undefined;

export function thisTab(): Tab {
  if (tab) return tab;
  const note = readTabStorage<Note>(KEY);
  const id = note && !note.isInUse ? note.id : newId();
  const mark = (isInUse: boolean): void => writeTabStorage(KEY, { id, isInUse });
  mark(true);
  addEventListener('pageshow', () => mark(true));
  addEventListener('pagehide', () => mark(false));
  return (tab = { id, before: note?.id });
}
