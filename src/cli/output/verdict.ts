/** What the independent check comes to: as an exit code and for a person. */
import type { Result, Ruling, Verdict } from '../../index.js';
import { hasPlan } from '../../model/kinds/index.js';
import { counted, grouped, printable } from '../../model/text.js';
import { EXIT } from '../errors.js';
import type { Paint } from '../terminal.js';

const MOST_VIOLATIONS_SHOWN = 20;

export const EXIT_FOR_RULING: Readonly<Record<Ruling, number>> = {
  valid: EXIT.yes,
  invalid: EXIT.no,
  refuted: EXIT.no,
  stopped: EXIT.stopped,
};

/** `label` heads a result that has passed. */
export function describeVerdict(
  verdict: Verdict,
  ruling: Ruling,
  result: Result,
  paint: Paint,
  label: string,
): string {
  const { optimal } = verdict;
  if (ruling === 'invalid') return describeViolations(verdict, paint);
  if (ruling === 'stopped')
    return `${paint.yellow('Stopped:')} the result holds no plan, so there is nothing to check.`;
  if (ruling === 'refuted') {
    const why = hasPlan(result)
      ? 'the plan follows the rules, but is not optimal as "solved" claims: a better one exists.'
      : 'there is no path, but the one given as "closest" is not the best.';
    return `${paint.red('Refuted:')} ${why}`;
  }
  if (!hasPlan(result)) {
    return optimal === 'proved'
      ? `${paint.green(`${label}:`)} the independent check confirms that there is no plan.`
      : `${paint.yellow('Unproved:')} the claim that there is no plan was not checked, as the search for one is too large.`;
  }
  const finding = {
    proved: 'the plan follows the rules, and is proved optimal.',
    refuted: 'the plan follows the rules, but is not optimal: a better one exists.',
    unchecked: 'the plan follows the rules; whether it is optimal was not checked.',
  }[optimal];
  const line = `${paint[optimal === 'refuted' ? 'yellow' : 'green'](`${label}:`)} ${finding}`;
  const bound = result.status === 'feasible' && optimal !== 'proved' ? result.lowerBound : 0;
  return bound > 0 ? `${line}\nThe bound of ${bound} was not checked.` : line;
}

export function describeViolations(
  { violations }: Pick<Verdict, 'violations'>,
  paint: Paint,
): string {
  const shown = violations.slice(0, MOST_VIOLATIONS_SHOWN);
  const lines = shown.map(
    ({ code, message }) => `  ${printable(message)} ${paint.dim(`[${code}]`)}`,
  );
  if (violations.length > shown.length)
    lines.push(`  and ${grouped(violations.length - shown.length)} more, which --json lists`);
  return [`${paint.red('Invalid:')} ${counted(violations.length, 'violation')}.`, ...lines].join(
    '\n',
  );
}
