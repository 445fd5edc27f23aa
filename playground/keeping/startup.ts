/** Decides what the page opens on, and keeps the visitor's work when it is left. */
import { EXAMPLES } from '../gallery/examples.js';
import { runOnce } from '../jobs/query.js';
import type { Scene } from '../scene/scene.js';
import { Workbench } from '../state/workbench.js';
import { loadSession, saveSession, type Session, type Sources } from './session.js';

interface Arrival {
  readonly scene?: Scene;
  readonly complaint?: string;
}

/** A link comes first, then this tab's earlier work, then the served file, then the first example. */
export async function openWorkbench(): Promise<Workbench> {
  const session = loadSession();
  const sources: Sources = { ...session?.sources };
  const served = await readNewFile(sources);
  const linked = await readNewLink(sources);
  const arrived = linked.scene ?? served.scene;

  const first = arrived ?? EXAMPLES[0].scene();
  const bench = new Workbench(session?.history ?? { past: [], scene: first, future: [] });
  if (session && !arrived) resume(bench, session);
  else bench.open(first);
  bench.refresh();
  const complaint = linked.complaint ?? served.complaint;
  if (complaint) bench.page.set({ notice: complaint });

  followAddress(bench, sources);
  keepOnLeaving(bench, sources);
  return bench;
}

async function readNewFile(sources: Sources): Promise<Arrival> {
  const file = document.querySelector<HTMLMetaElement>('meta[name=gridmoves-problem]')?.content;
  if (!file || file === sources.file) return {};
  sources.file = file;
  const { output, failure } = await runOnce('readServed', new URL(file, location.href).href);
  return {
    scene: output,
    complaint: failure && `The file could not be opened: ${failure.message}`,
  };
}

async function readNewLink(sources: Sources): Promise<Arrival> {
  const { hash } = location;
  if (hash.length < 2 || hash === sources.link) return {};
  const { output, failure } = await runOnce('readLink', hash);
  if (output) sources.link = hash;
  return {
    scene: output,
    complaint: failure && `The shared problem could not be opened: ${failure.message}`,
  };
}

function resume(bench: Workbench, session: Session): void {
  const { mode, showsHeat, tick, method, lessonStep, steps, draft } = session;
  bench.cue(bench.scene, tick);
  bench.importer.set({ text: draft });
  if (mode === 'walkthrough' || lessonStep > 0)
    bench.walkthrough.begin(bench.scene, method, lessonStep);
  if (steps.length > 0) bench.attempt.begin(bench.scene, steps);
  bench.page.set({ mode, showsHeat });
}

/** The address holds a link only while the board is that link's. */
function followAddress(bench: Workbench, sources: Sources): void {
  bench.editor.watch('scene', () => {
    sources.link = undefined;
    if (location.hash) history.replaceState(null, '', location.pathname + location.search);
  });
  addEventListener('hashchange', async () => {
    const { hash } = location;
    const { scene, complaint } = await readNewLink(sources);
    if (complaint) bench.page.set({ notice: complaint });
    if (!scene) return;
    bench.page.set({ notice: undefined });
    bench.open(scene);
    sources.link = hash;
    history.replaceState(null, '', hash);
  });
}

function keepOnLeaving(bench: Workbench, sources: Sources): void {
  const { editor, page, player, walkthrough, attempt, importer } = bench;
  const keep = (): boolean => {
    const { past, scene, future } = editor.state;
    return saveSession({
      history: { past, scene, future },
      sources,
      mode: page.state.mode,
      showsHeat: page.state.showsHeat,
      tick: player.state.isPlaying ? 0 : player.state.tick,
      method: walkthrough.state.method,
      lessonStep: walkthrough.trace.state.input?.scene === scene ? walkthrough.state.index : 0,
      steps: attempt.scene === scene ? attempt.state.steps : [],
      draft: importer.state.text,
    });
  };
  // Phones may end a hidden page without another word.
  document.addEventListener('visibilitychange', () => document.hidden && keep());
  addEventListener('beforeunload', (event) => {
    // What cannot be kept is not lost unasked: the browser asks whether to leave.
    if (!keep() && editor.state.past.length > 0) event.preventDefault();
  });
}
