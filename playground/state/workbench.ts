/** The page's state, and how a change in one part reaches the others. */
import type { Cell } from 'gridmoves';
import { hasPlan } from '../../src/model/kinds/index.js';
import { Camera } from '../canvas/camera.js';
import type { Theme } from '../canvas/palette.js';
import { inWorker, Query } from '../jobs/query.js';
import { createSolver, type Solution } from '../jobs/solving.js';
import { Attempt } from '../lessons/attempt.js';
import { Walkthrough } from '../lessons/walkthrough.js';
import type { Board } from '../model/board.js';
import { hasFlow, uses } from '../model/kinds.js';
import { type Mode, modesOf } from '../model/modes.js';
import { countingTo, timelineOf } from '../model/timeline.js';
import { type Tool, toolsFor } from '../model/tools.js';
import { Editor, type History } from './editor.js';
import { Importer } from '../reading/importer.js';
import { Player } from './player.js';
import { Store } from './store.js';
import { Warehouse } from '../running/warehouse.js';

export interface PageState {
  mode: Mode;
  showsHeat: boolean;
  showsFlow?: boolean;
  /** The mover of a fleet that is picked out. */
  followed?: number;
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
  readonly solver = createSolver();
  readonly heat = new Query(inWorker('heat'));
  readonly flow = new Query(inWorker('flow'));
  readonly warehouse = new Warehouse();
  readonly player = new Player(ticksPerSecond);
  readonly walkthrough = new Walkthrough();
  readonly importer = new Importer(
    () => this.board,
    ({ board, mode }) => {
      this.page.set({ dialog: undefined, notice: undefined });
      this.open(board, mode);
    },
    () => this.page.set({ dialog: 'open' }),
  );
  readonly editor: Editor;
  readonly attempt: Attempt;
  /** Where the plan of a board that was just opened should be put, once there is one. */
  #cue?: { board: Board; tick?: number };

  constructor(history: History) {
    this.editor = new Editor(history);
    this.attempt = new Attempt(history.board, this.solver);
    let shown = history.board;
    this.editor.watch('board', () => {
      const { board } = this;
      if (board.width !== shown.width || board.height !== shown.height) this.camera.fit(board);
      if (board.movers.length < shown.movers.length) this.page.set({ followed: undefined });
      shown = board;
      this.page.set({ link: undefined });
      this.refresh();
    });
    this.solver.watch('input', () => this.#loadPlan());
    this.page.watch('mode', () => {
      this.editor.pickTool(this.editor.state.tool);
      this.player.pause();
      this.walkthrough.player.pause();
      this.refresh();
    });
    this.page.watch('showsHeat', () => this.refresh());
    this.page.watch('showsFlow', () => this.refresh());
    this.page.watch('dialog', () => this.page.state.dialog === 'open' || this.importer.abandon());
    this.camera.fit(history.board);
  }

  get board(): Board {
    return this.editor.state.board;
  }

  /** Nothing while the board is being solved, or if it was refused. */
  get solution(): Solution | undefined {
    const { input, output } = this.solver.state;
    return input === this.board ? output : undefined;
  }

  /** The clock that the controls under the board work. */
  get activePlayer(): Player {
    return this.page.state.mode === 'walkthrough' ? this.walkthrough.player : this.player;
  }

  /** What Space and the keys that step work. */
  get clock(): Player | Warehouse {
    return this.page.state.mode === 'run' ? this.warehouse : this.activePlayer;
  }

  get tools(): readonly Tool[] {
    return toolsFor(this.board, this.page.state.mode);
  }

  /** Whether the board shows its plan and takes edits. */
  get isEditing(): boolean {
    return this.page.state.mode === 'plan' || this.page.state.mode === 'code';
  }

  /** The tick in view, or the one that will be once the plan is ready. */
  get tickToKeep(): number {
    const cued = this.#cue?.board === this.board ? this.#cue.tick : undefined;
    return cued ?? Math.round(this.player.state.tick);
  }

  open(board: Board, mode?: Mode, steps: readonly Board[] = []): void {
    this.cue(board);
    this.warehouse.end();
    this.editor.open(board, steps);
    this.editor.pickTool('move');
    this.page.set({ followed: undefined, ...(mode && { mode }) });
    this.refresh();
    this.camera.fit(board);
    this.#loadPlan();
  }

  /** Without a tick, the plan is played once. */
  cue(board: Board, tick?: number): void {
    this.#cue = { board, tick };
  }

  /** Asks for whatever the board and the mode now need. */
  refresh(): void {
    const { board } = this;
    const { mode, showsHeat, showsFlow } = this.page.state;
    if (!modesOf(board).includes(mode)) return this.page.set({ mode: 'plan' });
    const { tools, editor } = this;
    if (!tools.some(({ name }) => name === editor.state.tool))
      editor.set({ tool: tools.at(0)?.name ?? 'move' });
    if (this.solver.state.input !== board) this.player.seek(this.player.state.timeline.first);
    this.solver.ask(mode === 'run' && !this.solution ? undefined : board);
    this.flow.ask(showsFlow && hasFlow(board) ? board : undefined);
    if (mode === 'run') this.warehouse.follow(board);
    else this.warehouse.end();
    this.heat.ask(showsHeat && uses(board, 'start') ? board : undefined);
    if (mode === 'walkthrough') this.walkthrough.begin(board);
    if (mode === 'try') this.attempt.begin(board);
  }

  #loadPlan(): void {
    const result = this.solution?.result;
    this.player.load(result ? timelineOf(this.board, result) : countingTo(0));
    const cue = this.#cue;
    if (cue?.board !== this.board || !result) return;
    this.#cue = undefined;
    if (cue.tick !== undefined) this.player.seek(cue.tick);
    else if (this.page.state.mode === 'plan' && hasPlan(result)) {
      this.player.preview();
    }
  }
}
