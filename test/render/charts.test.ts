import { parseXml } from '@rgrove/parse-xml';
import { renderHeatMap, renderPlot } from 'gridmoves/render';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';

const wordsIn = (svg) => Array.from(svg.matchAll(/<text[^>]*>([^<]*)/g), ([, words]) => words);
const labels = { xLabel: 'movers', yLabel: 'jobs' };
const pointsOf = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

describe('renderPlot', () => {
  test('puts each point where the labels of the axes say', () => {
    const svg = renderPlot({ ...labels, series: [{ points: pointsOf([20, 0.3], [100, 0.1]) }] });
    const labelAt = (words) => new RegExp(`x="([\\d.]+)" y="([\\d.]+)"[^>]*>${words}<`).exec(svg)!;
    const dots = Array.from(svg.matchAll(/cx="([\d.]+)" cy="([\d.]+)"/g), ([, x, y]) => [+x, +y]);
    expect(dots.map(([x]) => x)).toEqual([+labelAt('20')[1], +labelAt('100')[1]]);
    expect(dots[0][1]).toBeCloseTo(+labelAt('0.3')[2] - 4);
    expect(dots[1][1]).toBeCloseTo(+labelAt('0.1')[2] - 4);
  });

  test('marks a log axis by powers of ten, and need not start from 0', () => {
    const series = [{ points: pointsOf([3, 1004], [700, 1001]), steps: true }];
    const words = wordsIn(renderPlot({ ...labels, series, logX: true, fromZero: false }));
    expect(words).toEqual(expect.arrayContaining(['1', '10', '100', '1,000', '1,001', '1,004']));
    expect(words).not.toContain('0');
  });

  test.each([[[]], [[[0, 0]]], [[[5, -2]]], [[[1e15, 1e-9]]]])('draws the points %j', (pairs) => {
    const series = [{ name: '</text><b>', points: pointsOf(...pairs) }];
    for (const fromZero of [true, false]) {
      const svg = renderPlot({ ...labels, title: 'a & b', series, fromZero });
      expect(svg).not.toMatch(/NaN|Infinity|<b>/);
      expect(parseXml(svg).root!.text).toContain('</text><b>');
    }
  });

  test('names the point that it cannot draw', () => {
    const series = [{ points: pointsOf([1, 1], [0, 1]) }];
    expect(errorOf(() => renderPlot({ ...labels, series, logX: true })).path).toBe(
      'plot.series[0].points[1].x',
    );
  });
});

describe('renderHeatMap', () => {
  test('shades each cell as its scale says', () => {
    const svg = renderHeatMap({ walls: ['...#'] }, [0, 10, 55, 0], { unit: 'ticks' });
    expect(wordsIn(svg).join(' ')).toContain('0 10 20 30 40 50 60 ticks');
    const shades = svg.matchAll(/opacity="([\d.]+)" d="m(\d)/g);
    expect(Array.from(shades, ([, opacity, x]) => [+x, +opacity])).toEqual([
      [1, 0.12],
      [2, 1],
    ]);
  });

  test('keeps one hot cell of a large map, in a small file', () => {
    const values = new Uint32Array(1000 * 1000);
    values[123_456] = 9;
    const svg = renderHeatMap({ width: 1000, height: 1000 }, values);
    expect(svg).toMatch(/opacity="1.00" d="m[^]*merged into blocks/);
    expect(svg.length).toBeLessThan(10_000);
  });

  test('refuses values that do not fit the grid', () => {
    expect(errorOf(() => renderHeatMap({ walls: ['..'] }, [1])).path).toBe('values');
    expect(errorOf(() => renderHeatMap({ walls: ['..'] }, [1, NaN])).path).toBe('values[1]');
  });
});
