/** Spans of ticks, `from <= tick < until`, in order and apart. */
export class Spans {
  constructor(readonly spans: readonly (readonly [from: number, until: number])[]) {}

  /** The first span that ends after `tick`. */
  next(tick: number): readonly [from: number, until: number] | undefined {
    let low = 0;
    for (let high = this.spans.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.spans[middle][1] > tick) high = middle;
      else low = middle + 1;
    }
    return this.spans[low];
  }

  /** `tick`, or the end of the span that it falls in. */
  skip(tick: number): number {
    const span = this.next(tick);
    return span && span[0] <= tick ? span[1] : tick;
  }
}

export const ALWAYS = new Spans([[0, Infinity]]);
