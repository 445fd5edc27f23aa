/** Steps through a textbook method's trace for the puzzle on the board. */
import type { BruteForceStep, DijkstraStep, GreedyStep } from 'gridmoves/textbook';
import { Query } from '../jobs/query.js';
import type { Scene } from '../scene/scene.js';
import { countingTo } from '../scene/timeline.js';
import { Player } from '../state/player.js';
import { Store } from '../state/store.js';
import { type Method, methodsFor } from './methods.js';
import { dijkstraSlide, rookSlide, type Slide } from './slides.js';

/** Slow enough to read each sentence, unless there are too many to read. */
const stepsPerSecond = (steps: number): number => Math.max(0.5, steps / 120);

export class Walkthrough extends Store<{ method: Method; index: number; slide?: Slide }> {
  readonly trace = new Query('trace');
  readonly player = new Player(stepsPerSecond);
  #scene?: Scene;
  #resumeAt = 0;

  constructor() {
    super({ method: 'dijkstra', index: 0 });
    this.trace.watch('output', () => {
      const { output } = this.trace.state;
      this.set({ slide: undefined });
      this.player.load(countingTo(output ? output.steps.length - 1 : 0));
      if (output) this.player.seek(this.#resumeAt);
      this.#turn();
    });
    this.player.subscribe(() => this.#turn());
  }

  /** Nothing is worked out unless the scene is a puzzle. */
  begin(scene: Scene, wanted = this.state.method, step = 0): void {
    const methods = methodsFor(scene);
    const method = methods.includes(wanted) ? wanted : (methods[0] ?? wanted);
    if (scene === this.#scene && method === this.state.method) return;
    this.#scene = scene;
    this.#resumeAt = step;
    this.trace.ask();
    this.set({ method });
    if (methods.length > 0) this.trace.ask({ scene, method });
  }

  #turn(): void {
    const { input, output } = this.trace.state;
    const index = Math.floor(this.player.state.tick);
    if (!input || !output || (this.state.slide && index === this.state.index)) return;
    const steps = output.steps.slice(0, index + 1);
    const slide =
      input.method === 'dijkstra'
        ? dijkstraSlide(input.scene, steps as DijkstraStep[])
        : rookSlide(input.scene, steps as (GreedyStep | BruteForceStep)[]);
    this.set({ index, slide });
  }
}
