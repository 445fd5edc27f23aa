/** The number that answers a problem, and the words for it. */
import type { Result } from 'gridmoves';
import type { Scene } from './scene.js';

export function figureOf(scene: Scene, result: Result & { status: 'solved' }): number {
  if (result.kind === 'route') return result.arrival;
  if (result.kind === 'path') return result.cost;
  return result.kind === 'formation' && scene.minimize === 'ticks' ? result.ticks : result.moves;
}

export function questionOf({ kind, minimize }: Scene): string {
  if (kind === 'route') return 'Earliest arrival';
  if (kind === 'path') return 'Least cost';
  return kind === 'formation' && minimize === 'ticks' ? 'Fewest ticks' : 'Fewest moves';
}

/** Whole numbers in full, and others to two decimals, or three figures if they are below 1. */
export function rounded(value: number): string {
  if (Number.isInteger(value)) return String(value);
  return String(Number(value < 1 ? value.toPrecision(3) : value.toFixed(2)));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}
