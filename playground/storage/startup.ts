/** Decides what the page opens on, and keeps the visitor's work as it is done. */
import { EXAMPLES } from '../gallery/examples.js';
import type { Outcome } from '../jobs/messages.js';
import { runOnce } from '../jobs/query.js';
import type { Board } from '../model/board.js';
import { Workbench } from '../state/workbench.js';
import { modeOfLink } from './link.js';
import { listSessions, loadSession, saveSession, type Session, type Viewpoint } from './session.js';
import { keeping } from './shelf.js';
import { readTabStorage, thisTab, writeTabStorage } from './tab.js';
import { dropOldSession, oldSession } from './version-1.js';

const VIEWPOINT_KEY = 'gridmoves-viewpoint';

interface Earlier {
  readonly session?: Session;
  /** Only if the session is this tab's own. */
  readonly viewpoint?: Viewpoint;
  /** Whether this tab's session has work in it that no other has. */
  readonly isTouched: boolean;
  /** Whether it is kept under this tab's name already. */
  readonly isKept?: boolean;
}

/** A link comes first, then a newly served file, then earlier work, then an example. */
export async function openWorkbench(): Promise<Workbench> {
  const earlier = await findEarlierWork();
  const { session, viewpoint } = earlier;
  const { hash } = location;
  const file = document.querySelector<HTMLMetaElement>('meta[name=gridmoves-problem]')?.content;
  const [served, linked] = await Promise.all([
    file && file !== viewpoint?.file
      ? runOnce('readServed', new URL(file, location.href).href)
      : undefined,
    hash && hash !== viewpoint?.link ? runOnce('readLink', hash) : undefined,
  ]);

  const arrived = linked?.output ?? served?.output;
  const first = arrived ?? EXAMPLES[0].board();
  const bench = new Workbench(session?.history ?? { past: [], board: first, future: [] });
  Object.assign(bench.attempt.kept, session?.attempts);
  bench.importer.set({ text: session?.draft ?? '' });
  if (session && !arrived) resume(bench, session, viewpoint);
  else bench.open(first);
  if (served?.failure)
    bench.page.set({ notice: `The file could not be opened: ${served.failure.message}` });
  if (linked) followLink(bench, hash, linked);
  else if (hash) bench.page.set({ link: hash });
  bench.refresh();

  followAddress(bench);
  keepSession(bench, { ...earlier, isKept: earlier.isKept && !arrived });
  keepViewpoint(bench, file);
  return bench;
}

/** This tab's own, or else that of the tab that was last worked in. */
async function findEarlierWork(): Promise<Earlier> {
  const { id, before } = thisTab();
  const [listed, own] = await Promise.all([
    listSessions(),
    before ? loadSession(before) : undefined,
  ]);
  if (own) {
    const isTouched = listed.some(({ key }) => key === id);
    return {
      session: own,
      viewpoint: readTabStorage(VIEWPOINT_KEY),
      isTouched,
      isKept: before === id,
    };
  }
  const old = oldSession();
  if (old) return { session: old, viewpoint: old, isTouched: true };
  return { session: listed[0] && (await loadSession(listed[0].key)), isTouched: false };
}

function resume(bench: Workbench, { mode }: Session, viewpoint?: Viewpoint): void {
  const { showsHeat = false, showsFlow, tick, method, lessonStep = 0 } = viewpoint ?? {};
  bench.cue(bench.board, tick);
  if (mode === 'walkthrough' || lessonStep > 0)
    bench.walkthrough.begin(bench.board, method, lessonStep);
  bench.page.set({ mode, showsHeat, showsFlow });
}

function followLink(bench: Workbench, link: string, { output, failure }: Outcome<Board>): void {
  if (failure) {
    return bench.page.set({ notice: `The shared problem could not be opened: ${failure.message}` });
  }
  bench.open(output, modeOfLink(link));
  bench.page.set({ link, notice: undefined });
}

function followAddress(bench: Workbench): void {
  const address = location.pathname + location.search;
  const showLink = (): void =>
    history.replaceState(null, '', address + (bench.page.state.link ?? ''));
  // A damaged link leaves the address too, or each reload would complain of it again.
  showLink();
  bench.page.watch('link', showLink);
  addEventListener('hashchange', async () => {
    const { hash } = location;
    if (hash) followLink(bench, hash, await runOnce('readLink', hash));
    showLink();
  });
}

/** A page that is closing cannot wait for storage, so each change is written when it is made. */
function keepSession(bench: Workbench, { isTouched, isKept }: Earlier): void {
  const { editor, page, attempt, importer } = bench;
  let isDue = false;
  const write = async (): Promise<void> => {
    isDue = false;
    const { past, board, future } = editor.state;
    const session = {
      history: { past, board, future },
      mode: page.state.mode,
      attempts: attempt.kept,
      draft: importer.state.text,
    };
    if (await saveSession(thisTab().id, session, isTouched)) dropOldSession();
  };
  const keep = (): void => {
    if (isDue || editor.state.isStroking) return;
    isDue = true;
    queueMicrotask(write);
  };
  const touch = (): void => {
    isTouched = true;
    keep();
  };
  if (!isKept) keep();
  editor.watch('board', touch);
  editor.watch('isStroking', keep);
  attempt.watch('steps', () => (attempt.state.steps.length > 0 ? touch() : keep()));
  importer.watch('text', touch);
  page.watch('mode', keep);
  addEventListener('beforeunload', (event) => {
    editor.endStroke();
    // What cannot be kept is not lost unasked: the browser asks whether to leave.
    const { writesUnderWay, refused } = keeping.state;
    const isLost = refused.some((name) => name !== 'boards' || isTouched);
    if (writesUnderWay > 0 || isLost) event.preventDefault();
  });
}

function keepViewpoint(bench: Workbench, file?: string): void {
  const { page, walkthrough } = bench;
  const keep = (): void => {
    const { link, showsHeat, showsFlow } = page.state;
    const { method, index } = walkthrough.state;
    const lessonStep = walkthrough.trace.state.input?.board === bench.board ? index : 0;
    const viewpoint: Viewpoint = {
      link,
      file,
      showsHeat,
      showsFlow,
      tick: bench.tickToKeep,
      method,
      lessonStep,
    };
    writeTabStorage(VIEWPOINT_KEY, viewpoint);
  };
  keep();
  page.subscribe(keep);
  // Phones may end a hidden page without another word.
  document.addEventListener('visibilitychange', keep);
  addEventListener('pagehide', keep);
}
