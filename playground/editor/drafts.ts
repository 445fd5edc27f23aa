/**
 * What the visitor has typed. It is kept in this browser alone: never in a link, a file or a request.
 * Each tab writes a draft of its own for each puzzle and language, so none is ever written over.
 */
import { Store } from '../state/store.js';
import { latestOn, Shelf } from '../storage/shelf.js';
import { newId, thisTab } from '../storage/tab.js';
import { oldDraft } from '../storage/version-1.js';

export interface Draft {
  /** Its topic, a slash, and the name of the tab that wrote it. */
  readonly key: string;
  readonly text: string;
  readonly savedAt: number;
}

const shelf = new Shelf<Omit<Draft, 'key'>>('drafts', true);

class Drafts extends Store<{ all: readonly Draft[] }> {
  /** Takes in what other tabs have written. */
  async refresh(): Promise<void> {
    const stored = await latestOn(shelf);
    // This tab's own are newer here, and are here even if they could not be stored.
    const own = this.state.all.filter(
      ({ key }) => isOwn(key) || !stored.some((each) => each.key === key),
    );
    const others = stored.filter(({ key }) => !own.some((each) => each.key === key));
    this.set({ all: [...own, ...others].sort((a, b) => b.savedAt - a.savedAt) });
  }

  /** The latest first. */
  of(topic: string): Draft[] {
    const text = oldDraft(topic);
    const old = text === undefined ? [] : [{ key: `${topic}/`, text, savedAt: 0 }];
    return [...this.state.all.filter(({ key }) => key.startsWith(`${topic}/`)), ...old];
  }

  /** This tab's draft, or else the latest of any. */
  recall(topic: string): string | undefined {
    const drafts = this.of(topic);
    const { id, before } = thisTab();
    const [own, inherited] = [id, before].map((tab) =>
      drafts.find(({ key }) => key === `${topic}/${tab}`),
    );
    return (own ?? inherited ?? drafts.at(0))?.text;
  }

  keep(topic: string, text: string, writer = thisTab().id): void {
    const [key, savedAt] = [`${topic}/${writer}`, Date.now()];
    this.set({
      all: [{ key, text, savedAt }, ...this.state.all.filter((each) => each.key !== key)],
    });
    void shelf.put(key, { text, savedAt });
  }

  /** Keeps a text that is about to be replaced, unless it is kept elsewhere too. */
  setAside(topic: string, text: string): void {
    if (!this.of(topic).some((each) => each.text === text && !isOwn(each.key)))
      this.keep(topic, text, newId());
  }
}

const isOwn = (key: string): boolean => key.endsWith(`/${thisTab().id}`);

export const drafts = new Drafts({ all: [] });

addEventListener('focus', () => void drafts.refresh());
await drafts.refresh();
