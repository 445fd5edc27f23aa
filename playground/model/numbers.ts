/** Numbers as the page writes them. */

/** Whole numbers in full, and others to two decimals, or three figures if they are below 1. */
export function rounded(value: number): string {
  if (Number.isInteger(value)) return String(value);
  return String(Number(value < 1 ? value.toPrecision(3) : value.toFixed(2)));
}

/** Short enough for a cell: 99950, 100k, 7.8M, 1e12. A + says that digits were cut off. */
export function shortNumber(value: number): string {
  if (value < 100_000) return String(Number(value.toFixed(value < 1 ? 2 : value < 100 ? 1 : 0)));
  const power = Math.min(12, 3 * Math.floor(Math.log10(value) / 3));
  const step = 10 ** (Math.floor(Math.log10(value)) - 2);
  const kept = Math.floor(value / step) * step;
  const unit = { 3: 'k', 6: 'M' }[power] ?? `e${power}`;
  return `${kept / 10 ** power}${unit}${kept < value ? '+' : ''}`;
}

export function timeOf(milliseconds: number): string {
  return new Date(milliseconds).toLocaleString(undefined, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
}
