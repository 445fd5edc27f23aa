/** What the board shows in each mode. */
import type { Marks, Picture } from '../board/picture.js';
import type { Attempt } from '../lessons/attempt.js';
import { pointAt } from '../scene/motion.js';
import { firstTickOf, moversOf, type Scene, uses } from '../scene/scene.js';
import type { Workbench } from './workbench.js';

/** The scene before anything has moved. */
export function stillOf(scene: Scene): Picture {
  return { scene, tick: firstTickOf(scene), movers: moversOf(scene), motions: [] };
}

export function pictureOf(bench: Workbench): Picture {
  const still = stillOf(bench.scene);
  switch (bench.page.state.mode) {
    case 'plan':
      return planPicture(bench, still);
    case 'walkthrough':
      return { ...still, ...bench.walkthrough.state.slide };
    case 'try': {
      const { position, trail } = bench.attempt;
      return {
        ...still,
        tick: position.spent,
        movers: position.movers,
        motions: trail,
        marks: bench.solution && attemptMarks(bench.attempt),
        hover: bench.pointer.state.hover,
      };
    }
  }
}

/** While an edit is being solved, the last trails and heat stay, so that they do not flicker. */
function planPicture(bench: Workbench, still: Picture): Picture {
  const { scene, solver, heat, editor, solution } = bench;
  const { timeline, tick } = bench.player.state;
  const stillFits = (old?: Scene): boolean =>
    (['kind', 'width', 'height', 'title'] as const).every((key) => old?.[key] === scene[key]);
  const picture: Picture = {
    ...still,
    motions: stillFits(solver.state.input) ? timeline.motions : [],
    heat: stillFits(heat.state.input) ? heat.state.output : undefined,
    cursor: editor.state.cursor,
    hover: bench.pointer.state.hover,
  };
  if (!solution) return picture;
  const faults = solution.verdict.violations.flatMap(({ cell }) =>
    cell ? { cell, tone: 'danger' as const } : [],
  );
  const movers = timeline.motions.map((motion) => pointAt(motion, tick));
  return {
    ...picture,
    tick,
    movers: movers.length > 0 ? movers : still.movers,
    marks: { frames: faults },
  };
}

const AROUND = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => ({ dx, dy })));
const openSteps = new WeakMap<object, Marks['frames']>();

/** Frames the cells that the chosen mover may step to, and points out the hint. */
function attemptMarks(attempt: Attempt): Marks {
  const { position, scene, state } = attempt;
  const here = position.movers[state.chosen];
  if (!here || attempt.isFinished) return {};
  const frames =
    openSteps.get(state) ??
    AROUND.filter(({ dx, dy }) => dx !== 0 || dy !== 0)
      .filter((way) => !state.referee.objection(position, { mover: state.chosen, ...way }))
      .map(({ dx, dy }) => ({
        cell: { x: here.x + dx, y: here.y + dy },
        tone: 'mover' as const,
        isDashed: true,
      }));
  openSteps.set(state, frames);
  const hint = state.wantsHint ? attempt.hint : undefined;
  const from = hint && position.movers[hint.mover];
  return {
    frames: uses(scene, 'pieces') ? [...frames, { cell: here, tone: 'ink' }] : frames,
    arrows: from && [{ from, to: { x: from.x + hint.dx, y: from.y + hint.dy }, tone: 'ink' }],
  };
}
