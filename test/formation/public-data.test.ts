import { expect, test } from 'vitest';
import { dataText, describeWithData } from '../support/data.js';
import { optimum } from './checked.js';

const linesOf = (name: string) => dataText(name).trim().split(/\r?\n/);

function gridOf(map: string) {
  const lines = linesOf(`movingai/${map}`);
  return { walls: lines.slice(lines.indexOf('map') + 1).map((row) => row.replace(/[^.]/g, '#')) };
}

describeWithData('formations with known answers', () => {
  test('fewest moves', () => {
    const cases = linesOf('formations/fewest-moves.csv').slice(1);
    expect(cases).toHaveLength(7);
    for (const [map, scenario, rows, moves] of cases.map((line) => line.split(','))) {
      const table = linesOf(`movingai/${scenario}`)
        .slice(1, 1 + Number(rows))
        .map((line) => line.split('\t').map(Number));
      const cellsAt = (column: number) =>
        table.map((row) => ({ x: row[column], y: row[column + 1] }));
      const problem = { grid: gridOf(map), pieces: cellsAt(4), targets: cellsAt(6) };
      expect(optimum(problem, 'moves'), `${rows} rows of ${scenario}`).toBe(Number(moves));
    }
  });

  test('fewest ticks', () => {
    const cases = JSON.parse(dataText('formations/fewest-ticks.json'));
    expect(cases).toHaveLength(30);
    const cellsOf = (pairs) => pairs.map(([x, y]) => ({ x, y }));
    for (const [index, { map, ticks, piecesXY, targetsXY }] of cases.entries()) {
      const problem = { grid: gridOf(map), pieces: cellsOf(piecesXY), targets: cellsOf(targetsXY) };
      expect(optimum(problem, 'ticks'), `instance ${index}`).toBe(ticks);
    }
  });
});
