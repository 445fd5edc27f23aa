/** A quick test of one rook. The model's reader says what is wrong with one that fails. */
export function isPairOn(pair: unknown, side: number): pair is [row: number, column: number] {
  return Array.isArray(pair) && pair.length === 2 && isLine(pair[0], side) && isLine(pair[1], side);
}

function isLine(value: unknown, side: number): boolean {
  return typeof value === 'number' && (value & 0x7fffffff) === value && value < side;
}
