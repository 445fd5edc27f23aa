/** The peaceful board as it is usually solved. Neither version checks its input. */

/** The textbook solution: plain arrays and a comparator. */
export function sortArrays(rooks: number[][]): number {
  const rows = rooks.map((rook) => rook[0]).sort((a, b) => a - b);
  const columns = rooks.map((rook) => rook[1]).sort((a, b) => a - b);
  let moves = 0;
  for (let i = 0; i < rooks.length; i++) moves += Math.abs(rows[i] - i) + Math.abs(columns[i] - i);
  return moves;
}

/** The same on typed arrays, which the engine sorts natively. */
export function sortTypedArrays(rooks: number[][]): number {
  const rows = new Int32Array(rooks.length);
  const columns = new Int32Array(rooks.length);
  for (let i = 0; i < rooks.length; i++) {
    rows[i] = rooks[i][0];
    columns[i] = rooks[i][1];
  }
  rows.sort();
  columns.sort();
  let moves = 0;
  for (let i = 0; i < rooks.length; i++) moves += Math.abs(rows[i] - i) + Math.abs(columns[i] - i);
  return moves;
}
