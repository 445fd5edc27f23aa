import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describePlayground, eventually, type Visitor } from '../visit.js';

const reference = (name) =>
  readFileSync(new URL(`../../../examples/solutions/${name}`, import.meta.url), 'utf8');

const expectVerdict = ({ text }: Visitor, pattern: RegExp) =>
  eventually(() => text('verdict')).toMatch(pattern);

describePlayground('the editor', (visit) => {
  test('is fetched when opened, runs on the board, and keeps its code to itself', async () => {
    const visitor = await visit();
    const { page, press, keys } = visitor;
    const fetched = () =>
      page.evaluate(() =>
        performance
          .getEntriesByType('resource')
          .map(({ name }) => name)
          .join(),
      );
    expect(await fetched()).not.toContain('Desk');
    await press('Code');
    await visitor.write('const minimumTime = (grid) => (console.log("<b>secret", grid[0]), 7);');
    expect(await fetched()).toContain('Desk');
    await keys('End', 'Space', 'h', 'Backspace', 'ControlOrMeta+Enter');
    await expectVerdict(
      visitor,
      /^Right on this board.*Expected\s+7\s+Yours\s+7\s+<b>secret \[ 0, 1, 3, 2 \]/s,
    );

    await page.reload();
    await eventually(() => page.getByLabel('Your code').innerText()).toContain('secret');
    expect(await visitor.save('problem.json')).not.toContain('secret');
  });

  test('a solution that lets a boxed-in start wait is shown the board that breaks it', async () => {
    const visitor = await visit();
    await visitor.press('Code');
    await visitor.write(reference('min-time.js').replace('return -1;', ';'));
    await visitor.press('Submit');
    await expectVerdict(visitor, /^Wrong answer on case 2 of 60.*Expected\s+-1\s+Yours\s+4/s);
    expect((await visitor.problem()).grid.opensAt.flat()).toEqual([0, 2, 2, 0]);
  });

  test('an endless loop leaves the page usable, and is ended', async () => {
    const visitor = await visit();
    const { press, button } = visitor;
    await press('Code');
    await visitor.write('function minimumTime() { console.log("in"); while (true) {} }');
    await press('Run');
    await press('Stop');
    await expectVerdict(visitor, /^Run tries/);
    await press('Run');
    await press('Use the dark theme');
    await button('Use the light theme').waitFor();
    await expectVerdict(visitor, /^Time-out on this board.*\nin$/s);
  });

  test('TypeScript has its errors by line, lodash, and new globals for each case', async () => {
    const visitor = await visit();
    await visitor.example('Seven rooks');
    await visitor.press('Code');
    await visitor.page.getByLabel('Language').selectOption('TypeScript');
    for (const [source, verdict] of [
      ['\nlet a: = 1;', /^Compile error\s+solution\.ts:2:/],
      [
        'type A = 1;\nexport function minMoves(rooks: A[][]) {\nrooks[9][0]; }',
        /^Crash.*TypeError.*\(line 3\)/,
      ],
      ['function minMoves() {}', /^No number.*returned undefined/],
      ['let a = 1;', /no function minMoves/],
    ]) {
      await visitor.write(source);
      await visitor.press('Run');
      await expectVerdict(visitor, verdict);
    }
    const fresh = 'if (Array.seen) throw 1; Array.seen = true;\n';
    await visitor.write(fresh + reference('peaceful.ts').replace('= 0', '= _.sum([])'));
    await visitor.press('Submit');
    await expectVerdict(visitor, /^Accepted: 60 cases passed/);
  });

  test('the board is edited beside the code, and each has its own undo', async () => {
    const visitor = await visit();
    const { page, press, button, click, keys, expectAnswer } = visitor;
    const code = () => page.getByLabel('Your code').innerText();
    const place = await button('Code').boundingBox();
    await press('Code');
    await visitor.write('const minimumTime = (grid) => grid[2][3];');
    expect(await button('Code').boundingBox()).toEqual(place);
    await click([3, 2]);
    await keys('2', '0', 'Enter');
    await press('Run');
    await expectVerdict(visitor, /Expected\s+21\s+Yours\s+20/);
    await page.getByLabel('Your code').click();
    await keys('Control+z', 'Control+z');
    await eventually(code).toContain('return 0');
    await expectAnswer(21);
    await button('Run').focus();
    await keys('Control+z');
    await expectAnswer(7);
  });

  test('another language is there to read, with the command that judges it', async () => {
    const { page, press, text } = await visit();
    await press('Code');
    await page.getByLabel('Language').selectOption('C++');
    await press('Solution');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      press('Download reference.cpp'),
    ]);
    expect(readFileSync(await download.path(), 'utf8')).toBe(reference('min-time.cpp'));
    await eventually(() => page.getByLabel('C++, to read').innerText()).toContain('priority_queue');
    expect(await text('command')).toBe('gridmoves judge min-time --solution reference.cpp');
  });

  test('a syntax error has its line and no case, and a loop that eats memory is ended', async () => {
    const visitor = await visit();
    await visitor.press('Code');
    expect(await visitor.text('statement')).toContain('first tick at which a cell may be entered');
    await visitor.write('function minimumTime() {\n  let a;\n  let a;\n}');
    await visitor.press('Submit');
    await expectVerdict(visitor, /^Compile error\s+solution\.js:3:/);
    await visitor.titled('Minimum time');
    await visitor.write(
      'function minimumTime() {\nconst all = [];\nfor (;;) all.push(Array(1e6).fill(0)); }',
    );
    await visitor.press('Run');
    await expectVerdict(visitor, /^Crash on this board.*256 MB of memory \(line 3\)/);
  });

  test('so is one huge call of a built-in, and a modest one does what it always did', async () => {
    const visitor = await visit();
    await visitor.press('Code');
    for (const [i, call] of [
      'new Array(1e9).fill(0)',
      '[...Array(1e9).keys()]',
      'Array.from({ length: 1e9 })',
      'Object.assign([], { length: 1e9 }).fill(0)',
      'Array(1e5).fill().map(() => Array(1e5).fill(0))',
      'Array.from({ length: 1e5 }, () => new Int32Array(1e5).fill(1))',
    ].entries()) {
      await visitor.write(`function minimumTime() {${'\n'.repeat(i)}return ${call}; }`);
      await visitor.press('Run');
      await expectVerdict(visitor, new RegExp(`256 MB of memory \\(line ${i + 1}\\)`));
    }
    await visitor.write(`function minimumTime() {
      const row = Array(1e5).fill(1);
      const shared = Array.from({ length: 1e5 }, () => row);
      for (let i = 0; i < 600; i++) [0, 1].map(() => row.slice());
      const keys = []; for (const key in shared.slice(0, 1)) keys.push(key);
      return [3].map(function (n, i) { return this.n + n + i + keys.length; }, { n: 3 })[0]; }`);
    await visitor.press('Run');
    await expectVerdict(visitor, /^Right on this board/);
  });
});
