/** Prints results as Markdown, ready for docs/benchmarks.md. */

export function figure(value: number): string {
  return value >= 100
    ? Math.round(value).toLocaleString('en-US')
    : String(Number(value.toPrecision(3)));
}

export function ratio(value: number): string {
  return `${figure(value)}×`;
}

export function printTable(title: string, rows: readonly Record<string, string | number>[]): void {
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const cells = rows.map((row) =>
    columns.map((column) =>
      typeof row[column] === 'number' ? figure(row[column]) : (row[column] ?? ''),
    ),
  );
  const widths = columns.map((column, i) =>
    Math.max(3, column.length, ...cells.map((row) => row[i].length)),
  );
  const line = (row: string[]): string =>
    `| ${row.map((text, i) => text.padEnd(widths[i])).join(' | ')} |`;
  const rule = widths.map((width) => '-'.repeat(width));
  console.log(`\n### ${title}\n\n${[columns, rule, ...cells].map(line).join('\n')}\n`);
}

export function printTarget(
  job: string,
  measured: number,
  target: { atLeast: number } | { atMost: number },
  unit = '×',
): void {
  const met = 'atLeast' in target ? measured >= target.atLeast : measured <= target.atMost;
  const wanted = 'atLeast' in target ? `at least ${target.atLeast}` : `at most ${target.atMost}`;
  console.log(
    `- ${job}: ${figure(measured)}${unit} (target ${wanted}${unit}: ${met ? 'met' : 'MISSED'})`,
  );
}
