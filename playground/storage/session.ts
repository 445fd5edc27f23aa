/** What each tab has been working on. It outlasts the tab. */
import type { Moves } from '../lessons/attempt.js';
import type { Method } from '../lessons/walkthrough.js';
import type { Board } from '../model/board.js';
import type { Mode } from '../model/modes.js';
import type { History } from '../state/editor.js';
import { type PackedHistory, packHistory, unpackHistory } from './history.js';
import { latestOn, Shelf } from './shelf.js';

/** Those with work in them are kept until the visitor forgets them. */
const MOST_UNTOUCHED_SESSIONS = 10;

export interface Session {
  readonly history: History;
  readonly mode: Mode;
  /** By the fingerprints of their boards. */
  readonly attempts?: Readonly<Record<string, Moves>>;
  /** What is typed in the Open dialog. */
  readonly draft: string;
}

/** How the tab was looking at it. This changes with every frame, and lasts only across a reload. */
export interface Viewpoint {
  /** The link and the served file that are already open, and must not be opened over this again. */
  readonly link?: string;
  readonly file?: string;
  readonly showsHeat: boolean;
  readonly showsFlow?: boolean;
  readonly tick: number;
  readonly method: Method;
  readonly lessonStep: number;
}

export interface Summary extends Pick<Board, 'title' | 'kind' | 'width' | 'height'> {
  readonly savedAt: number;
  /** Until then it is a copy of another tab's work, or the first example. */
  readonly isTouched: boolean;
}

const sessions = new Shelf<Omit<Session, 'history'> & PackedHistory>('boards', true);
const summaries = new Shelf<Summary>('summaries');

/** Whether it was kept. */
export async function saveSession(
  id: string,
  session: Session,
  isTouched: boolean,
): Promise<boolean> {
  const { history, ...rest } = session;
  const { title, kind, width, height } = history.board;
  const [isKept] = await Promise.all([
    sessions.put(id, { ...rest, ...packHistory(history) }),
    summaries.put(id, { title, kind, width, height, savedAt: Date.now(), isTouched }),
  ]);
  return isKept;
}

/** Nothing if there is none, or it is damaged. */
export async function loadSession(id: string): Promise<Session | undefined> {
  const stored = await sessions.get(id);
  try {
    return stored && { ...stored, history: unpackHistory(stored) };
  } catch {
    return undefined;
  }
}

/** The sessions that have work in them, the latest first. Old ones that have none are dropped. */
export async function listSessions(): Promise<(Summary & { key: string })[]> {
  const all = await latestOn(summaries);
  const spare = all.filter(({ isTouched }) => !isTouched).slice(MOST_UNTOUCHED_SESSIONS);
  if (spare.length > 0) await forgetSessions(spare.map(({ key }) => key));
  return all.filter(({ isTouched }) => isTouched);
}

export async function forgetSessions(ids: string[]): Promise<void> {
  await Promise.all([sessions.remove(ids), summaries.remove(ids)]);
}
