/** The page's state, and how a change in one part reaches the others. */
import type { Cell } from 'gridmoves';
import { Camera } from '../board/camera.js';
import type { Theme } from '../board/palette.js';
import type { Solution } from '../jobs/jobs.js';
import { Query } from '../jobs/query.js';
import { Attempt } from '../lessons/attempt.js';
import { Walkthrough } from '../lessons/walkthrough.js';
import { motionOf } from '../scene/motion.js';
import { type Scene, uses } from '../scene/scene.js';
import { countingTo, tracksOf } from '../scene/timeline.js';
import { Editor, type History } from './editor.js';
import { Importer } from './importer.js';
import type { Mode } from './mode.js';
import { Player } from './player.js';
import { Store } from './store.js';

export interface PageState {
  mode: Mode;
  showsHeat: boolean;
  theme: Theme;
  dialog?: 'open' | 'save' | 'share' | 'help';
  /** Why a link or a file did not open. It stays until it is dismissed. */
  notice?: string;
  /** The link in the address, from its `#`. It is there only while the board is that link's. */
  link?: string;
}

/** Three ticks a second, or faster so that no plan takes more than twelve. */
const ticksPerSecond = (beats: number): number => Math.max(3, beats / 12);

export class Workbench {
  readonly page = new Store<PageState>({ mode: 'plan', showsHeat: false, theme: 'light' });
  readonly pointer = new Store<{ hover?: Cell }>({});
  readonly camera = new Camera();
  readonly solver = new Query('solve');
  readonly heat = new Query('heat');
  readonly player = new Player(ticksPerSecond);
  readonly walkthrough = new Walkthrough();
  readonly importer = new Importer({
    onRead: (scene) => {
      this.page.set({ dialog: undefined, notice: undefined });
      this.open(scene);
    },
    onFailure: () => this.page.set({ dialog: 'open' }),
  });
  readonly editor: Editor;
  readonly attempt: Attempt;
  /** Where the plan of a board that was just opened should be put, once there is one. */
  #cue?: { scene: Scene; tick?: number };

  constructor(history: History) {
    this.editor = new Editor(history);
    this.attempt = new Attempt(history.scene);
    let shown = history.scene;
    this.editor.watch('scene', () => {
      const { scene } = this;
      if (scene.width !== shown.width || scene.height !== shown.height) this.camera.fit(scene);
      shown = scene;
      this.page.set({ link: undefined });
      this.refresh();
    });
    this.solver.watch('input', () => this.#loadPlan());
    this.page.watch('mode', () => {
      this.editor.endStroke();
      this.player.pause();
      this.walkthrough.player.pause();
      this.refresh();
    });
    this.page.watch('showsHeat', () => this.refresh());
    this.camera.fit(history.scene);
  }

  get scene(): Scene {
    return this.editor.state.scene;
  }

  /** Nothing while the scene is being solved, or if it was refused. */
  get solution(): Solution | undefined {
    const { input, output } = this.solver.state;
    return input === this.scene ? output : undefined;
  }

  /** The clock that the controls under the board work. */
  get activePlayer(): Player {
    return this.page.state.mode === 'walkthrough' ? this.walkthrough.player : this.player;
  }

  open(scene: Scene): void {
    this.cue(scene);
    this.editor.open(scene);
    this.camera.fit(scene);
    if (this.solution) this.#loadPlan();
  }

  /** Without a tick, the plan is played once. */
  cue(scene: Scene, tick?: number): void {
    this.#cue = { scene, tick };
  }

  /** Asks for whatever the scene and the mode now need. */
  refresh(): void {
    const { scene } = this;
    const { mode, showsHeat } = this.page.state;
    if (this.solver.state.input !== scene) this.player.seek(this.player.state.timeline.first);
    this.solver.ask(scene);
    this.heat.ask(showsHeat && uses(scene, 'start') ? scene : undefined);
    if (mode === 'walkthrough') this.walkthrough.begin(scene);
    if (mode === 'try') this.attempt.begin(scene);
  }

  #loadPlan(): void {
    const { span = countingTo(0), result } = this.solution ?? {};
    this.player.load({ ...span, motions: tracksOf(result).map(motionOf) });
    const cue = this.#cue;
    if (cue?.scene !== this.scene) return;
    this.#cue = undefined;
    if (cue.tick !== undefined) this.player.seek(cue.tick);
    else if (this.page.state.mode === 'plan' && result?.status === 'solved') {
      this.player.preview();
    }
  }
}
