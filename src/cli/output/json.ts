/** The writers of `gridmoves/formats`, apart from its readers, so that they load alone. */
import { formatMapfPlan } from '../../formats/index.js';
import type { Result } from '../../index.js';

export { formatJson } from '../../formats/index.js';

export function* mapfPlanFile(result: Result): Generator<string> {
  for (const line of formatMapfPlan(result)) yield `${line}\n`;
}
