import { GridmovesError, tooLarge } from '../model/errors.js';
import { describeValue, grouped } from '../model/text.js';
import type { Verdict, Violation, ViolationCode } from '../model/result-types.js';

export type Optimal = Verdict['optimal'];

export type Whereabouts = Pick<Violation, 'tick' | 'cell' | 'piece'>;

export const MOST_VIOLATIONS = 100;

/** The violations found so far. Those past the cap are dropped. */
export class Findings {
  readonly #violations: Violation[] = [];

  get any(): boolean {
    return this.#violations.length > 0;
  }

  get full(): boolean {
    return this.#violations.length >= MOST_VIOLATIONS;
  }

  add(code: ViolationCode, message: string, where: Whereabouts = {}): void {
    if (!this.full) this.#violations.push({ code, message, ...where });
  }

  /** What one of the model's readers returns; its refusal becomes a violation. */
  read<T>(code: ViolationCode, reader: () => T, where?: Whereabouts): T | undefined {
    try {
      return reader();
    } catch (error) {
      if (!(error instanceof GridmovesError)) throw error;
      this.add(code, error.message, where);
      return undefined;
    }
  }

  /** For a count. A sum of counts that has passed 2^53 is rounded, so no claim can agree with it. */
  checkFigure(name: string, claimed: unknown, actual: number): void {
    if (actual > Number.MAX_SAFE_INTEGER)
      throw tooLarge(`result.${name}`, 'it reaches 2^53, and cannot be counted exactly');
    if (claimed !== actual) this.wrongFigure(name, claimed, actual);
  }

  wrongFigure(name: string, claimed: unknown, actual: number): void {
    const given = typeof claimed === 'number' ? grouped(claimed) : describeValue(claimed);
    this.add(
      'wrong-figure',
      `The result gives ${given} for "${name}", but its plan comes to ${grouped(actual)}.`,
    );
  }

  notImpossible(why: string): Optimal {
    this.add('not-impossible', `The result says that there is no plan, but ${why}.`);
    return 'refuted';
  }

  /** Violations go by tick, those without one last. Nothing invalid is ever `proved`. */
  verdict(optimal: Optimal): Verdict {
    const order = ({ tick }: Violation): number => tick ?? Number.MAX_VALUE;
    return {
      valid: !this.any,
      optimal: this.any && optimal === 'proved' ? 'unchecked' : optimal,
      violations: this.#violations.sort((a, b) => order(a) - order(b)),
    };
  }
}
