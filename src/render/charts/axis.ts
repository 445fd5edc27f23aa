/** An axis whose ends and labels are round numbers. */
import { grouped } from '../../model/text.js';

export interface Axis {
  /** Rising, from one end to the other. */
  readonly marks: readonly number[];
  /** 0 at the first mark, and 1 at the last. */
  shareOf(value: number): number;
}

export function linearAxis(
  least: number,
  most: number,
  { isWhole = false, mostGaps = 6 } = {},
): Axis {
  // A span too narrow to tell apart in a label is widened.
  const span = most - least > 1e-9 * Math.abs(most) ? most - least : Math.abs(most) || 1;
  const leastGap = Math.max(span / mostGaps, isWhole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(leastGap));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= leastGap) ?? 10);
  const first = Math.floor(least / gap);
  const gaps = Math.max(1, Math.ceil(most / gap) - first);
  const marks = Array.from({ length: gaps + 1 }, (_, i) => tidy((first + i) * gap));
  return { marks, shareOf: (value) => (value / gap - first) / gaps };
}

export function logAxis(least: number, most: number): Axis {
  const powers = linearAxis(Math.log10(least), Math.log10(most), { isWhole: true });
  return {
    marks: powers.marks.map((power) => tidy(10 ** power)),
    shareOf: (value) => powers.shareOf(Math.log10(value)),
  };
}

export function labelOf(value: number): string {
  return grouped(tidy(value));
}

/** Without the last digits' error, as in 3 × 0.1. */
function tidy(value: number): number {
  return Number(value.toPrecision(12));
}
