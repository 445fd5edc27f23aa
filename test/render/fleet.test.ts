import { stripVTControlCharacters } from 'node:util';
import { positionAt } from 'gridmoves';
import { renderSvg, renderText, textFrames } from 'gridmoves/render';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../support/errors.js';
import { ALCOVE, at, elementsOf, expectToStandAlone, marchingFleet, wordsOf } from './scenes.js';

const lines = (text: string) => text.split('\n');

describe('as text', () => {
  test('each mover and its goal carry its number', () => {
    const rowAt = (tick: number) => lines(renderText(...ALCOVE, { tick }))[3];
    expect([1, 6].map(rowAt)).toEqual(['1  +1   @0    ·   @1   +0', '1  ●1    ·    ·    ·   ●0']);
  });

  test('a still picture gives each trip, with its name', () => {
    expect(lines(renderText(...ALCOVE)).slice(-2)).toEqual([
      'Mover 0 Ada: (x 0, y 1) to (x 4, y 1), last step at tick 6.',
      'Mover 1: (x 4, y 1) to (x 0, y 1), last step at tick 5.',
    ]);
  });

  test('every frame has every mover on its cell', () => {
    const [problem, result] = marchingFleet(30, 12);
    for (const { tick, text } of textFrames(problem, result)) {
      const rows = lines(text).map((line) => line.trim().split(/ +/).slice(1));
      result.tracks.forEach((track, id) => {
        const { x, y } = positionAt(track, tick);
        expect(rows[1 + y][x]).toMatch(new RegExp(`^[@●]${id}$`));
      });
    }
  });

  test('movers differ in colour, and colour adds nothing else', () => {
    const coloured = renderText(...ALCOVE, { tick: 1, color: true });
    const inkOf = (mark: string) => coloured.split(mark)[0].split('\x1b').at(-1)!.split('m')[0];
    expect(inkOf('@0')).toBe(inkOf('+0'));
    expect(inkOf('@0')).not.toBe(inkOf('@1'));
    expect(stripVTControlCharacters(coloured)).toBe(renderText(...ALCOVE, { tick: 1 }));
  });

  test('a mover is picked out by index or by name, and leaves a trail', () => {
    const text = renderText(...ALCOVE, { tick: 1, follow: ['Ada'] });
    expect(lines(text)[3]).toBe('1   · → @0    ·    •   +0');
    expect(renderText(...ALCOVE, { tick: 1, follow: [0] })).toBe(text);
  });

  test('a followed mover is still seen among thousands in an overview', () => {
    const room = { columns: 60, rows: 20, tick: 2, follow: [1500] };
    const [map] = renderText(...marchingFleet(3000, 100), room).split('\n\n');
    expect(map.match(/@/g)).toHaveLength(1);
  });

  test('the goals of a running fleet change', () => {
    const goals = [
      { tick: 3, mover: 0 },
      { tick: 1, mover: 0, goal: at(2, 0) },
    ];
    const rowAt = (tick: number) => lines(renderText(...ALCOVE, { tick, goals }))[1];
    expect([0, 1, 4].map((tick) => rowAt(tick).includes('+0'))).toEqual([false, true, false]);
  });
});

describe('as SVG', () => {
  const partsOf = (svg: string, id: number) =>
    elementsOf(svg).filter(({ attributes }) => attributes.class?.split(' ').includes(`gm-m${id}`));

  test('the goal, trail and disc of a mover share a colour that the next does not have', () => {
    const svg = renderSvg(...ALCOVE);
    const colorsOf = (id: number) => partsOf(svg, id).map((g) => g.attributes.class.split(' ')[0]);
    expect(colorsOf(1)).toEqual(['gm-c1', 'gm-c1', 'gm-c1']);
    expect(new Set(colorsOf(0))).toEqual(new Set(['gm-c0']));
    expect(wordsOf(svg)).toMatch(/^Sum of costs 11 in 6 ticks .* Ada/);
  });

  test('a goal that movers share has no number', () => {
    const numbersWith = (second: object) => {
      const goals = [at(2, 0), second].map((goal, mover) => ({ tick: 0, mover, goal }));
      const parts = elementsOf(renderSvg(ALCOVE[0], undefined, { goals }));
      return parts.filter(({ attributes }) => attributes.class === 'gm-on-goal').length;
    };
    expect(numbersWith(at(0, 1)) - numbersWith(at(2, 0))).toBe(2);
  });

  test('a plan that is not proved best says so', () => {
    expect(wordsOf(renderSvg(...marchingFleet(3, 3)))).toContain('not proved best');
  });

  test.each([2, 150, 500, 10_001])('%d movers give a file that a page can hold', (count) => {
    const fleet = marchingFleet(count, Math.ceil(Math.sqrt(count)));
    for (const options of [{}, { animate: true, follow: [count - 1] }]) {
      const svg = renderSvg(...fleet, options);
      expectToStandAlone(svg);
      expect(svg.length).toBeLessThan(500_000);
      if (options.follow || count <= 500) expect(partsOf(svg, count - 1)).not.toEqual([]);
    }
  });
});

test('a name stays text', () => {
  const [problem, result] = ALCOVE;
  const movers = problem.movers.map((mover) => ({ ...mover, name: '<b>&\x1b[2J\n' }));
  const svg = renderSvg({ ...problem, movers }, result, { animate: true });
  expectToStandAlone(svg);
  expect(wordsOf(svg)).toContain('<b>&\\u001b[2J\\u000a');
  expect(renderText({ ...problem, movers }, result)).toContain('Mover 1 <b>&\\u001b[2J\\u000a:');
});

test.each<[object, string]>([
  [{ follow: [2] }, 'options.follow[0]: there is no mover 2; the fleet has 2 movers'],
  [{ follow: [0, 'Adda'] }, 'options.follow[1]: no mover is named "Adda"; did you mean "Ada"?'],
  [{ follow: 0 }, 'options.follow: '],
  [{ goals: [{ tick: 0, mover: 0, goal: at(9, 9) }] }, 'options.goals[0].goal'],
  [{ goals: [{ tick: 0, mover: 5 }] }, 'options.goals[0].mover'],
])('the options %j are refused', (options, message) => {
  for (const draw of [renderText, renderSvg, textFrames])
    expect(errorOf(() => draw(...ALCOVE, options)).message).toContain(message);
});

test('only a fleet can be followed', () => {
  const { grid } = ALCOVE[0];
  expect(errorOf(() => renderText({ grid }, undefined, { follow: [0] })).path).toBe(
    'options.follow',
  );
});
