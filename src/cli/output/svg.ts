import type { Problem, Result } from '../../index.js';
import { renderSvg } from '../../render/index.js';
import type { OutputFlags } from '../commands/flags.js';

export function svgFile(problem: Problem, result: Result | undefined, flags: OutputFlags): string {
  return `${renderSvg(problem, result, { animate: !flags.still }).trimEnd()}\n`;
}
