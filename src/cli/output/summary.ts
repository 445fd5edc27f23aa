/** A result, in words for a person. */
import type { Problem, Result } from '../../index.js';
import { figureOf, hasPlan, objectiveOf, type Planned } from '../../model/kinds/index.js';
import { describeCell, printable } from '../../model/text.js';
import { flagName } from '../commands/flags.js';
import { recordOf } from '../kinds.js';
import type { Paint } from '../terminal.js';

/** The figure that was minimised, or -1 when there is no plan. */
export function answerOf(problem: Problem, result: Result): number {
  return hasPlan(result) ? figureOf(result, objectiveOf(problem).figure) : -1;
}

/** Sums of √2 run to 17 digits, of which a person needs few. */
export function rounded(figure: number): string {
  return String(Number(figure >= 1 ? figure.toFixed(4) : figure.toPrecision(5)));
}

export function answerLine(title: string, answer: number, paint: Paint): string {
  return `${title}: ${paint.bold(paint[answer < 0 ? 'red' : 'green'](rounded(answer)))}`;
}

/** A plan's figure, by a name that does not call it the best. */
export function figureLine(problem: Problem, plan: Planned, paint: Paint): string {
  return planLine(withoutSuperlative(objectiveOf(problem).title), problem, plan, paint);
}

function withoutSuperlative(title: string): string {
  return title.replace(/^\w+ (.)/, (_, first) => first.toUpperCase());
}

function planLine(title: string, problem: Problem, plan: Planned, paint: Paint): string {
  const answer = answerLine(title, answerOf(problem, plan), paint);
  const aside = recordOf(problem.kind).aside?.(plan, problem);
  return aside ? `${answer} (${aside})` : answer;
}

export function headline(title: string, problem: Problem, result: Result, paint: Paint): string {
  if (result.status === 'solved') return planLine(title, problem, result, paint);
  if (result.status === 'feasible') {
    const line = planLine(withoutSuperlative(title), problem, result, paint);
    return `${line}\n${describeBound(answerOf(problem, result), result.lowerBound)}`;
  }
  const answer = answerLine(title, -1, paint);
  const lines = [`${answer} (impossible)`, printable(result.message)];
  if ('closest' in result && result.closest) {
    const cell = describeCell(result.closest.waypoints.at(-1)!);
    lines.push(`The closest cell is ${cell}, at a cost of ${rounded(result.closest.cost)}.`);
  }
  return lines.join('\n');
}

function describeBound(figure: number, lowerBound: number): string {
  const percent = Math.ceil((1000 * (figure - lowerBound)) / lowerBound) / 10;
  const excess = lowerBound > 0 ? `, so this one is at most ${percent}% above the best` : '';
  return `Not proved best: no plan is below ${lowerBound}${excess}.`;
}

/** The library names its options; here they are flags. */
export function whyStopped({ message }: { message: string }): string {
  return printable(message.replace(/maxStates|timeLimit/g, flagName));
}
