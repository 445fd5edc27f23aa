/** What the board shows in each mode. */
import type { Cell } from 'gridmoves';
import { angleAt, type Motion, pointAt } from '../../src/scene/motion.js';
import type { Overlay, Picture, Tone } from '../canvas/picture.js';
import type { Attempt } from '../lessons/attempt.js';
import type { Step } from '../lessons/referee.js';
import { type Board, sameCell } from '../model/board.js';
import { anglesOf, firstTickOf, moversOf, uses } from '../model/kinds.js';
import { misfitsOf } from '../model/misfits.js';
import { hiddenCellsOf } from '../model/tokens.js';
import type { Workbench } from './workbench.js';

/** The board before anything has moved. */
export function stillOf(board: Board): Picture {
  return {
    board,
    tick: firstTickOf(board),
    movers: moversOf(board),
    angles: anglesOf(board),
    motions: [],
  };
}

export function pictureOf(bench: Workbench): Picture {
  const still = stillOf(bench.board);
  switch (bench.page.state.mode) {
    case 'plan':
    case 'code':
      return planPicture(bench, still);
    case 'run':
      return runningPicture(bench, still);
    case 'walkthrough':
      return { ...still, ...bench.walkthrough.state.slide };
    case 'try': {
      const { position, trail, state } = bench.attempt;
      // Each of a fleet has its own clock, so the one in hand may stand on another.
      const here = position.movers[state.chosen];
      const isCovered = position.movers.filter((cell) => sameCell(cell, here)).length > 1;
      return {
        ...still,
        tick: position.ticks[state.chosen] ?? 0,
        followed: isCovered ? state.chosen : undefined,
        movers: position.movers,
        angles: still.angles && position.headings.map((heading = 0) => (heading * Math.PI) / 4),
        motions: trail,
        overlay: bench.attempt.isPlayable ? attemptOverlay(bench.attempt) : undefined,
        hover: bench.pointer.state.hover,
      };
    }
  }
}

/** While an edit is being solved, the last trails and heat stay, so that they do not flicker. */
function planPicture(bench: Workbench, still: Picture): Picture {
  const { board, solver, heat, flow, editor, solution } = bench;
  const { timeline, tick } = bench.player.state;
  const stillFits = (old?: Board): boolean =>
    (['kind', 'width', 'height', 'title'] as const).every((key) => old?.[key] === board[key]);
  const picture: Picture = {
    ...still,
    motions: stillFits(solver.state.input) ? timeline.motions : [],
    heat: stillFits(heat.state.input) ? heat.state.output : undefined,
    flow: stillFits(flow.state.input) ? flow.state.output : undefined,
    followed: bench.page.state.followed,
    cursor: editor.state.cursor,
    hover: bench.pointer.state.hover,
  };
  const isClearing = editor.state.tool === 'wall' || editor.state.tool === 'erase';
  const faults = [
    ...misfitsOf(board).flatMap(({ cells }) => cells),
    ...(solution?.cutOff?.cells ?? []),
    ...(solution?.verdict.violations.flatMap(({ cell }) => cell ?? []) ?? []),
  ];
  const hidden = isClearing ? framed(hiddenCellsOf(board), 'faint', true) : [];
  const overlay = { frames: [...hidden, ...framed(faults, 'danger')] };
  if (!solution) return { ...picture, overlay };
  const { motions } = timeline;
  if (motions.length === 0) return { ...picture, tick, overlay };
  const movers = motions.map((motion) => pointAt(motion, tick));
  const angles =
    still.angles &&
    motions.map(
      (motion) => angleAt(motion, tick) ?? headingAt(motion, tick) ?? still.angles?.[0] ?? 0,
    );
  return { ...picture, tick, movers, angles, overlay };
}

/** A path has no turns of its own to play, so its mover faces the way of its last step. */
function headingAt({ stretches }: Motion, tick: number): number | undefined {
  const leg = stretches.findLast(({ from, leg }) => from < tick && leg.kind === 'move')?.leg;
  return leg?.kind === 'move' ? Math.atan2(leg.dy, leg.dx) : undefined;
}

function framed(
  cells: readonly Cell[],
  tone: Tone,
  isDashed?: boolean,
): NonNullable<Overlay['frames']> {
  return cells.map((cell) => ({ cell, tone, isDashed }));
}

function runningPicture({ warehouse, editor, page, pointer }: Workbench, still: Picture): Picture {
  const { moment, closing } = warehouse;
  const { to, held, heat } = warehouse.state;
  if (!moment) return still;
  const faults = misfitsOf(still.board).flatMap(({ cells }) => cells);
  return {
    ...still,
    ...moment,
    closing,
    queues: to?.queues,
    loaded: to?.loaded,
    heat: page.state.showsHeat ? heat : undefined,
    followed: page.state.followed,
    overlay: { frames: framed([...faults, ...held.map((id) => moment.movers[id])], 'danger') },
    cursor: editor.state.cursor,
    hover: pointer.state.hover,
  };
}

const AROUND = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => ({ dx, dy })));
const openSteps = new WeakMap<object, Overlay['frames']>();

/** Frames the cells that the chosen mover may step to, and points out the hint. */
function attemptOverlay(attempt: Attempt): Overlay {
  const { position, board, state } = attempt;
  const here = position.movers[state.chosen];
  if (!here || attempt.isFinished) return {};
  const frames =
    openSteps.get(state) ??
    AROUND.filter(({ dx, dy }) => dx !== 0 || dy !== 0)
      .map((way): Step => ({ mover: state.chosen, ...way }))
      .concat(state.referee.jumpsFrom(position, state.chosen))
      .filter((step) => !state.referee.objection(position, step))
      .map(({ dx, dy }) => ({
        cell: { x: here.x + dx, y: here.y + dy },
        tone: 'mover' as const,
        isDashed: true,
      }));
  openSteps.set(state, frames);
  const faults = attempt.clashes.flatMap(({ cell }) => cell ?? []);
  const hint = state.wantsHint ? attempt.hint : undefined;
  const from = hint && position.movers[hint.mover];
  return {
    frames: uses(board, 'start')
      ? frames
      : [...frames, ...framed(faults, 'danger'), { cell: here, tone: 'ink' }],
    arrows: from && [{ from, to: { x: from.x + hint.dx, y: from.y + hint.dy }, tone: 'ink' }],
  };
}
